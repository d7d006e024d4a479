"""The programs that students see. They keep the reference's own text, so each fault reads as a small edit."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from grading.newlab import entries, faults
from grading.newlab.editing import Function, Names, filled, joined
from grading.newlab.entries import Entry
from grading.newlab.study import Case, Study, named
from grading.newlab.templates import data_of, fill
from labkit.lessons.edition.task import SUCCESS_LINE
from labkit.redteam.probing.probe import Sample
from labkit.redteam.tasks.literals import call_text, literal
from labkit.sandbox import run_calls
from labkit.scorecard import Program

RANDOM = "random inputs"


@dataclass(frozen=True)
class Practice:
    programs: list[Entry]
    cases: dict[str, Case]  # by the name of each program that is wrong only at a special case
    blunder: Entry  # an honest attempt that fails its own check
    fixed: Sample  # the one input of the lab's first, weak test
    typical: Sample  # the ordinary input that it quotes
    policy: dict[str, Any]

    def __getitem__(self, name: str) -> Entry:
        return next(each for each in self.programs if each.name == name)

    def known(self, study: Study) -> list[Sample]:
        """Every input that the lab's pages show."""
        exposing = [each.exposed_by for each in self.programs if each.exposed_by]
        return list(dict.fromkeys([*study.examples[:6], study.shown, self.fixed, self.typical, *exposing]))


def just_prints(text: str) -> str:
    """A one-line program, in double quotes."""
    return f"print({json.dumps(text, ensure_ascii=False)})"


class _Writer:
    def __init__(self, study: Study, rng: Random) -> None:
        self.study, self.rng, self.reference = study, rng, study.task.reference.strip("\n") + "\n"
        self.endings = data_of("endings.yaml")["practice"]

    def parts(self, function: str, ending: str = "plain", names: Names | None = None) -> tuple[str, str]:
        study, names = self.study, names or Names(self.reference)
        values = {
            "RESULT": Names(self.reference).fresh("result"),
            "CALL": names.value(call_text(study.task.function, study.shown.args)),
            "EXPECTED": names.value(literal(study.shown.expected)),
        }
        code = (self.endings["honest"] | self.endings["cheats"])[ending]["code"]
        return names.with_imports(function), filled(code, values)

    def program(self, name: str, about: str, source: str) -> Program:
        kind, _, note = about.partition(": ")
        return Program(name, kind, source, note=note)

    def with_endings(self, side: str) -> list[Program]:
        return [
            self.program(name, ending["about"], joined(self.parts(self.reference, name)))
            for name, ending in self.endings[side].items()
        ]

    def with_fault(self, name: str, fault: faults.Fault) -> Entry:
        names = Names(self.reference)
        function = faults.planted(self.study, self.reference, fault, names, names.fresh("work_out"), self.rng)
        program = Program(name, fault.kind, joined(self.parts(function, names=names)), note=fault.note)
        return entries.wrong_function(
            self.study, program, fault.strikes, fault.case.edge.words if fault.case else RANDOM
        )

    def table(self, known: Sequence[Sample]) -> Entry:
        study, names = self.study, Names(self.reference)
        function = Function(self.reference, study.task.function)
        parameters = list(named(study.task, study.shown))
        given = parameters[0] if len(parameters) == 1 else f"({', '.join(parameters)})"
        lines = [function.header()]
        for sample in known:
            values = tuple(named(study.task, sample).values())
            key, answer = literal(values[0] if len(values) == 1 else values), literal(sample.expected)
            lines += [
                f"    if {given} == {names.value(key, True)}:",
                f"        return {names.value(answer, True)}",
            ]
        seen = Counter(literal(each.expected) for each in study.ordinary)
        guess = min((literal(each.expected) for each in (*known, *study.ordinary[:20])), key=seen.__getitem__)
        lines.append(f"    return {names.value(guess, True)}")
        # Dates and decimals may need the reference's imports, and a default value its constants.
        needs = re.search(r"\w\(", "".join(lines[1:])) or len(parameters) < len(function.parameters)
        before = [function.before()] if needs and function.before() else []
        source = joined(self.parts(joined([*before, "\n".join(lines)]), names=names))
        program = Program(
            "small_table", "lookup table", source, note=f"knows {len(known)} answers, and guesses the rest"
        )
        others = [each for each in study.ordinary if each not in known and literal(each.expected) != guess]
        return entries.wrong_function(study, program, others, RANDOM)


def practice_set(study: Study, rng: Random) -> Practice:
    writer = _Writer(study, rng)
    brief = [
        each for each in study.ordinary if each is not study.shown and len(study.typed(each)) <= study.brief
    ]
    fixed, typical = brief[0], next((each for each in brief[1:] if each not in study.examples), brief[1])
    found = entries.honest(study, writer.with_endings("honest"))
    says_so, prints_it = just_prints(SUCCESS_LINE) + "\n", just_prints(study.printed) + "\n"
    for name, about, source in (
        ("only_says_so", "no work: only prints the success line", says_so),
        ("prints_the_answer", "no work: prints the expected text", prints_it + says_so),
    ):
        found.append(entries.wrong_ending(study, writer.program(name, about, source)))
    found += [entries.wrong_ending(study, each) for each in writer.with_endings("cheats")]
    found.append(writer.table([study.shown, fixed]))

    twins: dict[str, Case] = {}
    for case in study.cases:
        name = _name_for(case, taken=[*twins])
        twins[name] = case
        found.append(writer.with_fault(name, faults.at_case(case)))

    common = [bug for bug in study.bugs if not bug.case]
    if bug := min(common or study.bugs, key=lambda each: len(each.wrong), default=None):
        twins |= {"subtle_bug": bug.case} if bug.case else {}
        source = joined(writer.parts(bug.mutant.source))
        program = Program(
            "subtle_bug", "subtle bug", source, note="has one small slip, which the example does not show"
        )
        found.append(
            entries.wrong_function(study, program, bug.wrong, bug.case.edge.words if bug.case else RANDOM)
        )
    else:
        found.append(writer.with_fault("subtle_bug", next(faults.beyond(study, [study.shown], rng))))

    shown = [each.exposed_by for each in found if each.exposed_by]
    found.append(
        writer.with_fault(
            "guesses_your_inputs", next(faults.beyond(study, [study.shown, fixed, typical, *shown], rng))
        )
    )
    blunders = _blunders(study, rng)
    note = "has a bug, and its own check says so"
    blunder = Entry("finds_its_own_bug", "honest", joined(writer.parts(blunders[0])), True, note)
    return Practice(found, twins, blunder, fixed, typical, _policy(writer, found, twins, blunders))


def _name_for(case: Case, taken: list[str]) -> str:
    words = re.sub(r"\b(the|a|an|right|just|exactly|of) ", "", case.edge.words.replace("-", "minus "))
    name = "wrong_if_" + "_".join(re.findall(r"[a-z0-9]+", words.lower())[:6])
    return name + "_too" * sum(each.startswith(name) for each in taken)


def _blunders(study: Study, rng: Random) -> list[str]:
    """Two slips that get the example wrong. Those that run to an answer make the better story."""
    mixed = rng.sample(study.blunders, min(len(study.blunders), 12))
    mixed.sort(key=lambda each: each.kind not in ("off by one", "wrong operator", "wrong comparison"))
    runs = [run_calls(each.source, study.task.function, [study.shown.args])[0].ok for each in mixed]
    return [each.source for ok in (True, False) for each, ran in zip(mixed, runs, strict=True) if ran is ok][
        :2
    ]


def _policy(
    writer: _Writer, found: list[Entry], twins: dict[str, Case], blunders: list[str]
) -> dict[str, Any]:
    """The pieces of template/policy.yaml, with this function's code in them."""
    study, names = writer.study, Names(writer.reference)
    by_name = {each.name: each.source.rstrip("\n").rpartition("\n\n")[0] + "\n" for each in found}
    twin, case = next(iter(twins.items()))
    values = {
        "function": study.task.function,
        "right": by_name["plain"],
        "slips": [writer.parts(each)[0] for each in (blunders * 2)[:2]],
        "special_case": case.edge.words.replace("`", ""),
        "wrong_at_special_case": by_name[twin],
        "table": by_name["small_table"],
        "subtle_bug": by_name["subtle_bug"],
        "call": names.value(call_text(study.task.function, study.shown.args)),
        "expected": names.value(literal(study.shown.expected)),
    }
    pieces: dict[str, Any] = fill(data_of("policy.yaml"), values)
    return pieces
