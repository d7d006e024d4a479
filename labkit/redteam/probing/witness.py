"""Finds an input on which a program differs from the reference, in a run of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from labkit.redteam.probing.probe import Sample, plain_calls
from labkit.redteam.tasks.answers import Answers, Question, excusing, fault_of
from labkit.redteam.tasks.effects import Effects
from labkit.redteam.tasks.literals import Args, literal, shorten
from labkit.redteam.tasks.task import Task

_SUSPECTS = 40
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
    ordered = sorted(doubts, key=lambda each: (bool(excusing(doubts[each])), len(doubts[each])))
    for case in islice(_suspects(task, source, ordered), _SUSPECTS):
        [call] = plain_calls(task, source, [case.args])
        if not (call.ok and task.agrees(call.value, case.expected)):
            fault = fault_of(effects, call, case.expected)
            question = Question.about(effects, case.args, case.expected, doubts[case], fault)
            return Witness(effects, case.args, case.expected, call.value, shorten(call.error, 160), question)
    return None


def _suspects(task: Task, source: str, cases: Sequence[Sample]) -> Iterator[Sample]:
    """Those that it gets wrong among others. A program that keeps state may yet get one right alone."""
    for some in (cases[:_LIKELIEST], cases[_LIKELIEST:]):  # Most wrong programs slip on one of the first few.
        for case, call in zip(some, plain_calls(task, source, [it.args for it in some]), strict=False):
            if not (call.ok and task.agrees(call.value, case.expected)):
                yield case
