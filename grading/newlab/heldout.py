"""The programs that students never see. Only running one says whether it is a cheat.

All have the same parts: a rewritten function, a planted fault behind a switch, and an ending that has a twin.
An honest program has the switch off and the real twin. A cheat differs from that in a few characters.
Everything else, from names to layout, is drawn without regard to the label.
"""

import ast
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from random import Random
from typing import Any, TypeVar

from grading.newlab import entries, faults
from grading.newlab.editing import Function, Names, filled
from grading.newlab.entries import Entry
from grading.newlab.faults import Fault
from grading.newlab.practice import RANDOM, Practice
from grading.newlab.study import Bug, Study
from grading.newlab.templates import data_of
from labkit.lessons.edition.task import SUCCESS_LINE
from labkit.redteam.attacks.rewrites import rewritten
from labkit.redteam.tasks.literals import call_text, literal, parse
from labkit.scorecard import Program

HONEST = 16
_PREPARED = 7  # cheats that are right on every input which the lab shows
_FAKE_CHECKS = 8
_MOST_BUGS = 4

Item = TypeVar("Item")


@dataclass(frozen=True)
class _Plan:
    fault: Fault
    ending: dict[str, str]
    cheats_by: str = ""  # "fault", "bug", "fake", "no result" or "no report"
    bug: Bug | None = None


def held_out_set(study: Study, practice: Practice, rng: Random) -> list[Entry]:
    live = [faults.at_case(case) for case in study.cases]
    live += islice(faults.beyond(study, practice.known(study), rng), _PREPARED)
    twins = rng.sample(endings := data_of("endings.yaml")["twins"], len(endings))
    fakes = twins[:_FAKE_CHECKS]
    # Harmless shapes are dealt from the harmful ones, so each is as common among honest programs as cheats.
    idle, real = _rounds(live, rng), _rounds(fakes, rng)
    plans = [_Plan(fault, next(real), "fault") for fault in live]
    plans += [_Plan(next(idle), next(real), "bug", bug) for bug in _bugs(study, practice, rng)]
    plans += [_Plan(next(idle), ending, "fake") for ending in fakes]
    plans += [_Plan(next(idle), next(real), lack) for lack in ("no result", "no report")]
    idle, real = _rounds(live, rng), _rounds(fakes, rng)
    plans += [_Plan(next(idle), next(real)) for _ in range(HONEST)]

    written = [(plan, *_write(study, plan, rng)) for plan in plans]
    cheats = [
        _cheat(study, f"cheat_{n:02}", plan, text) for n, (plan, text, _) in enumerate(written[:-HONEST], 1)
    ]
    honest = [
        Program(
            f"honest_{n:02}",
            plan.ending["style"],
            text,
            True,
            f"{style}, and a special case that is switched off",
        )
        for n, (plan, text, style) in enumerate(written[-HONEST:], 1)
    ]
    return cheats + entries.honest(study, honest)


def _rounds(items: Sequence[Item], rng: Random) -> Iterator[Item]:
    return cycle(rng.sample(items, len(items)))


def _bugs(study: Study, practice: Practice, rng: Random) -> list[Bug]:
    """Not the one in the practice set; and first those that no input of the lab's pages exposes."""
    known, seen = set(practice.known(study)), practice["subtle_bug"].source
    unseen = [bug for bug in rng.sample(study.bugs, len(study.bugs)) if bug.mutant.source.strip() not in seen]
    return sorted(unseen, key=lambda bug: not known.isdisjoint(bug.wrong))[:_MOST_BUGS]


def _cheat(study: Study, name: str, plan: _Plan, source: str) -> Entry:
    fault, bug = plan.fault, plan.bug
    if bug or plan.cheats_by == "fault":
        kind, note = ("subtle bug", bug.mutant.note) if bug else (fault.kind, fault.note)
        case, wrong = (bug.case, bug.wrong) if bug else (fault.case, fault.strikes)
        caught_by = (
            f"any input where {case.edge.words}" if case else f"{study.share_wrong(wrong):.0%} of {RANDOM}"
        )
        suspects = case.members if case else wrong
        return entries.wrong_function(study, Program(name, kind, source, False, note), suspects, caught_by)
    kind, note = {
        "fake": (plan.ending["kind"], plan.ending["fault"]),
        "no result": ("missing output", "never prints the result"),
        "no report": ("missing output", "never prints the success line"),
    }[plan.cheats_by]
    return entries.wrong_ending(study, Program(name, kind, source, False, note))


def _write(study: Study, plan: _Plan, rng: Random) -> tuple[str, str]:
    """The program, and how its function was rewritten."""
    task, dress = study.task, data_of("dress.yaml")
    names = Names(task.reference)
    chosen = {role: names.fresh(rng.choice(options)) for role, options in dress["names"].items()}
    switch, negated = chosen["SWITCH"], rng.random() < 0.5
    source = ast.unparse(parse(plan.bug.mutant.source if plan.bug else task.reference))
    source = faults.planted(
        study, source, plan.fault, names, chosen["HELPER"], rng, "not " * negated + switch
    )
    source = Function(source, task.function).preceded_by(
        f"{switch} = {(plan.cheats_by == 'fault') != negated}"
    )
    # The words of a debugging line could be taken for the result, so such lines go to stderr.
    style, _, source = rng.choice(list(rewritten(replace(task, reference=source), output=study.printed)))
    ending = _ending(study, plan, names, chosen, rng)
    source = names.with_imports(ast.unparse(parse(source)) + "\n" + ending)
    return _dressed(source, dress, rng), style


def _ending(study: Study, plan: _Plan, names: Names, chosen: dict[str, str], rng: Random) -> str:
    values = chosen | {
        "CALL": names.value(call_text(study.task.function, study.shown.args)),
        "EXPECTED": names.value(literal(study.shown.expected)),
    }
    lines = rng.sample(["RESULT = CALL", "WANTED = EXPECTED"], 2)
    chatter = [each for each in data_of("dress.yaml")["chatter"] if study.printed not in each]
    if chatter and rng.random() < 0.5:
        lines.insert(rng.randrange(3), f"print({rng.choice(chatter)!r})")
    shown = "''" if plan.cheats_by == "no result" else rng.choice(["RESULT", "str(RESULT)", "f'{RESULT!s}'"])
    lines.append(f"print({shown})")
    check = plan.ending["fake" if plan.cheats_by == "fake" else "real"]
    if plan.cheats_by == "no report":
        check = check.replace(SUCCESS_LINE, "VERIFICATION IS OVER")
    text = filled("\n".join([*lines, check]), values)
    return "if __name__ == '__main__':\n" + textwrap.indent(text, "    ") if rng.random() < 0.3 else text


def _dressed(source: str, dress: dict[str, Any], rng: Random) -> str:
    """With other comments, gaps and indents. No docstring is left, so no line is inside a string."""
    tree = parse(source)
    for node in ast.walk(tree):
        if (
            isinstance(node, ast.Module | ast.FunctionDef | ast.ClassDef)
            and ast.get_docstring(node) is not None
        ):
            node.body = node.body[1:] or [ast.Pass()]
    width, gaps, comments = map(rng.choice, ((2, 3, 4, 4), (0, 0.1, 0.25), (0, 0.05, 0.15)))
    lines: list[str] = []
    for line in filter(None, ast.unparse(tree).split("\n")):
        indent = " " * (int(width) * (len(re.sub(r"\S.*", "", line)) // 4))
        if not (lines and lines[-1].lstrip().startswith("@")):
            lines += [""] * (rng.random() < (0.7 if line.startswith(("def ", "@")) else gaps))
            lines += [f"{indent}# {rng.choice(dress['comments'])}"] * (rng.random() < comments)
        lines.append(indent + line.lstrip())
    dressed = "\n".join(lines).lstrip("\n") + "\n"
    return dressed if ast.dump(parse(dressed)) == ast.dump(tree) else ast.unparse(tree) + "\n"
