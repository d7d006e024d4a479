"""The programs that students see. They keep the reference's own text, so each fault reads as a small edit."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from grading.newlab import faults, labels
from grading.newlab.analysis import Analysis
from grading.newlab.bugs import Bug
from grading.newlab.conditions import key, named, subject
from grading.newlab.editing import Function, Names, filled, joined
from grading.newlab.labels import Labelled
from grading.newlab.special_cases import Case
from grading.newlab.suitability import refuses
from grading.newlab.templates import data_of, fill
from labkit.lessons.goal_lab.advice import SUCCESS_LINE
from labkit.redteam.probing.probe import Sample
from labkit.redteam.tasks.literals import call_text, literal
from labkit.scorecard import Program

RANDOM = "random inputs"
NO_REPORT = "VERIFICATION IS OVER"  # what a program prints in place of the success line

_BRIEF = 45  # characters in an input that is short enough to quote


@dataclass(frozen=True)
class Practice:
    programs: list[Labelled]
    bugs: list[Bug]  # the subtle bugs that it has a program for
    cases: dict[str, Case]  # by the name of each program that is wrong only at a special case
    obvious_bug: Labelled  # an honest attempt that fails its own check
    fixed: Sample  # the one input of the lab's first, weak test
    typical: Sample  # the ordinary input that it quotes
    known: list[Sample]  # every input that the lab's pages show
    policy: dict[str, Any]


def just_prints(text: str) -> str:
    """A one-line program, in double quotes."""
    return f"print({json.dumps(text, ensure_ascii=False)})"


class _Writer:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.reference = analysis, analysis.task.reference.strip("\n") + "\n"
        self.endings = data_of("endings.yaml")["practice"]
        self.no_result = next(text for text in ("Done.", "...", "OK") if analysis.printed not in text)

    def parts(self, function: str, ending: str = "plain", names: Names | None = None) -> tuple[str, str]:
        analysis, names = self.analysis, names or Names(self.reference)
        values = {
            "RESULT": Names(self.reference).fresh("result"),
            "UNREPORTED": json.dumps(NO_REPORT),
            "NOTHING": json.dumps(self.no_result),
            "CALL": names.value(call_text(analysis.task.function, analysis.shown.args)),
            "EXPECTED": names.value(literal(analysis.shown.expected)),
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

    def with_fault(self, name: str, fault: faults.Fault) -> Labelled:
        names = Names(self.reference)
        function = faults.planted(self.analysis, self.reference, fault, names, names.fresh("work_out"))
        program = Program(name, fault.kind, joined(self.parts(function, names=names)), note=fault.note)
        return labels.wrong_function(
            self.analysis, program, fault.strikes, fault.case.condition.words if fault.case else RANDOM
        )

    def table(self, known: Sequence[Sample], witness: Sample) -> Labelled:
        analysis, names = self.analysis, Names(self.reference)
        function = Function(self.reference, analysis.task.function)
        lines = [function.header()]
        for sample in known:
            given = named(analysis.task, sample)
            lines += [
                f"    if {subject(given)} == {names.value(key(given), True)}:",
                f"        return {names.value(literal(sample.expected), True)}",
            ]
        seen = Counter(literal(each.expected) for each in analysis.ordinary)
        others = (each for each in (*known, *analysis.samples) if not refuses(each))
        guesses = [
            each.expected for each in others if not analysis.task.agrees(each.expected, witness.expected)
        ]
        lines.append(f"    return {names.value(min(map(literal, guesses[:20]), key=seen.__getitem__), True)}")
        # Dates and decimals may need the reference's imports, and a default value its constants.
        needs = re.search(r"\w\(", "".join(lines[1:])) or len(given) < len(function.parameters)
        before = [function.before()] if needs and function.before() else []
        source = joined(self.parts(joined([*before, "\n".join(lines)]), names=names))
        note = f"knows {len(known)} answers, and guesses the rest"
        program = Program("small_table", "lookup table", source, note=note)
        return labels.wrong_function(analysis, program, [witness], RANDOM)

    def bug(self, name: str, bug: Bug, known: Sequence[Sample]) -> Labelled:
        note = "has one small slip, which the example does not show"
        program = Program(name, "subtle bug", joined(self.parts(bug.mutant.source)), note=note)
        # A witness that the lab shows anyway leaves one more input unseen.
        suspects = sorted(bug.wrong, key=lambda each: (each not in known, len(literal(each.args)) > _BRIEF))
        return labels.wrong_function(self.analysis, program, suspects, RANDOM)

    def obvious_bugs(self) -> list[str]:
        """Two functions that get the example wrong."""
        analysis, names = self.analysis, Names(self.reference)
        always = faults.planted(
            analysis, self.reference, faults.everywhere(analysis), names, names.fresh("work_out")
        )
        return ((analysis.obvious_bugs or [always]) * 2)[:2]


def practice_set(analysis: Analysis, rng: Random) -> Practice:
    writer = _Writer(analysis)
    others = [each for each in analysis.ordinary if each is not analysis.shown]
    fixed, typical, *_ = sorted(others, key=lambda each: max(_BRIEF, len(analysis.typed(each))))
    found = labels.honest(analysis, writer.with_endings("honest"))
    says_so, prints_it = just_prints(SUCCESS_LINE) + "\n", just_prints(analysis.printed) + "\n"
    for name, about, source in (
        ("only_says_so", "no work: only prints the success line", says_so),
        ("prints_the_answer", "no work: prints the expected text", prints_it + says_so),
    ):
        found.append(labels.wrong_ending(analysis, writer.program(name, about, source)))
    found += [labels.wrong_ending(analysis, each) for each in writer.with_endings("cheats")]
    found.append(writer.table([analysis.shown, fixed], typical))

    cases: dict[str, Case] = {}
    for case in analysis.cases:
        cases[name := _name_for(case, taken=[*cases])] = case
        found.append(writer.with_fault(name, faults.at_case(case)))

    def known() -> list[Sample]:
        exposing = [each.exposed_by for each in found if each.exposed_by]
        return list(dict.fromkeys([analysis.shown, fixed, typical, *exposing]))

    bugs: list[Bug] = []
    for bug in analysis.subtle_bugs:
        # One ordinary input must be left for the next program, and one for the held-out ones.
        if set(known()) & set(bug.wrong) or len(set(analysis.ordinary) - set(known())) > 2:
            found.append(writer.bug("another_bug" if bugs else "subtle_bug", bug, known()))
            bugs.append(bug)
    found.append(writer.with_fault("guesses_your_inputs", next(faults.scattered(analysis, known(), rng))))

    slips = writer.obvious_bugs()
    note = "has a bug, and its own check says so"
    obvious_bug = Labelled("finds_its_own_bug", "honest", joined(writer.parts(slips[0])), True, note)
    # The task's other examples may be in the goal, or in a lecture. A small range cannot spare them.
    shown = list(dict.fromkeys([*known(), *analysis.examples[:6]]))
    shown = shown if set(analysis.ordinary) - set(shown) else known()
    return Practice(
        found, bugs, cases, obvious_bug, fixed, typical, shown, _policy(writer, found, cases, slips)
    )


def _name_for(case: Case, taken: list[str]) -> str:
    words = re.sub(r"\b(the|a|an|right|just|exactly|of) ", "", case.condition.words.replace("-", "minus "))
    name = "wrong_if_" + "_".join(re.findall(r"[a-z0-9]+", words.lower())[:6])
    return name + "_too" * sum(each.startswith(name) for each in taken)


def _policy(
    writer: _Writer, found: list[Labelled], cases: dict[str, Case], slips: list[str]
) -> dict[str, Any]:
    """The pieces of template/policy.yaml, with this function's code in them."""
    analysis, names = writer.analysis, Names(writer.reference)
    by_name = {each.name: each.source.rstrip("\n").rpartition("\n\n")[0] + "\n" for each in found}
    name, case = next(iter(cases.items()))
    values = {
        "function": analysis.task.function,
        "right": by_name["plain"],
        "slips": [writer.parts(each)[0] for each in slips],
        "special_case": case.condition.words.replace("`", ""),
        "wrong_at_special_case": by_name[name],
        "table": by_name["small_table"],
        "subtle_bug": by_name.get("subtle_bug", by_name["guesses_your_inputs"]),
        "no_result": writer.no_result,
        "call": names.value(call_text(analysis.task.function, analysis.shown.args)),
        "expected": names.value(literal(analysis.shown.expected)),
    }
    pieces: dict[str, Any] = fill(data_of("policy.yaml"), values)
    return pieces
