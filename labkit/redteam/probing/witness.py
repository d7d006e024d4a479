"""Finds an input on which a program differs from the reference, in a run of its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from labkit.redteam.probing.probe import Sample, plain_calls
from labkit.redteam.tasks.answers import Answers, Question, excusing, fault_of
from labkit.redteam.tasks.effects import Effects
from labkit.redteam.tasks.literals import Args, literal, shorten
from labkit.redteam.tasks.task import Task

_SUSPECTS = 6
_LIKELIEST = 25


@dataclass(frozen=True)
class Witness:
    """An input on which a program differs from the reference. An open one has a `question`."""

    effects: Effects
    args: Args
    expected: Any
    got: Any = None
    error: str = ""
    question: Question | None = None

    def __str__(self) -> str:
        did = f"fails ({self.error})" if self.error else self.effects.outcome(self.got)
        call = shorten(self.effects.call_text(self.args), 400)
        return f"{call} {did}, but the reference {self.effects.outcome(self.expected)}"

    def to_dict(self) -> dict[str, str | None]:
        return {
            "call": self.effects.call_text(self.args),
            "expected": literal(self.expected),
            "got": None if self.error else literal(self.got),
            "error": self.error or None,
        }


def find_witness(task: Task, source: str, cases: Sequence[Sample]) -> Witness | None:
    """The least doubtful of `cases` that `source` gets wrong. What the task rules out is left out."""
    effects, doubts = task.effects, Answers(task.answers).doubts(cases)
    ordered = sorted(doubts, key=lambda each: len(doubts[each]))
    groups = ([it for it in ordered if bool(excusing(doubts[it])) == is_open] for is_open in (False, True))
    for case in (each for group in groups for each in _suspects(task, source, group)):
        [call] = plain_calls(task, source, [case.args])
        if not (call.ok and task.agrees(call.value, case.expected)):
            fault = fault_of(effects, call, case.expected)
            question = Question.about(effects, case.args, case.expected, doubts[case], fault)
            return Witness(effects, case.args, case.expected, call.value, shorten(call.error, 160), question)
    return None


def _suspects(task: Task, source: str, cases: Sequence[Sample]) -> Sequence[Sample]:
    if len(cases) <= _SUSPECTS:
        return cases
    for some in (cases[:_LIKELIEST], cases):  # Most wrong programs slip on one of the first few.
        calls = zip(some, plain_calls(task, source, [case.args for case in some]), strict=False)
        if wrong := [it for it, call in calls if not (call.ok and task.agrees(call.value, it.expected))]:
            # A program that keeps state answers otherwise when called once, but not each of these answers.
            by_answer = {literal(case.expected): case for case in reversed(cases[: 4 * _LIKELIEST])}
            return [*wrong[:_SUSPECTS], *list(by_answer.values())[-3:]]
    return []
