"""Kinds of input, and what a task's author has said about them."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple, Self, TypeVar

from labkit import checks
from labkit.redteam.tasks.compare import ORDER_COUNTS, any_order
from labkit.redteam.tasks.effects import Effects, has_effects
from labkit.redteam.tasks.literals import Args, literal, shorten
from labkit.redteam.tasks.watcher_program import RAISES
from labkit.sandbox import Call

# How a program departs from the reference on one input. The others are cases of the first.
Fault = Literal["difference", "error", "slowness", "order"]
Input = TypeVar("Input", bound=Any)  # Anything with `kinds`.

HUGE, OF_TYPE = "is huge", "is of type"
_AND = " and "
_EXCUSED = {
    "difference": ("difference", "error", "slowness", "order"),
    "order": ("order",),
    "error": ("error", "slowness"),
    "slowness": ("slowness",),
}


class Kind(NamedTuple):
    """Something about an input that a goal might rule out, such as `Kind("xs[i]", "is negative")`.

    While it is unsettled, the fault that it `excuses` gives no verdict. Size alone excuses no wrong answer.
    """

    subject: str
    said: str
    limit: int = 0  # The K of "is above K". A yes holds for lower limits too, and a no for higher ones.
    excuses: Fault = "difference"

    @property
    def is_a_type(self) -> bool:
        return self.said.startswith(OF_TYPE)

    @property
    def stem(self) -> str:
        return f"{self.subject} {self.said}".replace(_AND, " & ")

    @property
    def key(self) -> str:
        return f"{self.stem} {self.limit}" if self.limit else self.stem


def fault_of(effects: Effects, call: Call, expected: Any) -> Fault:
    if call.ok:
        return "order" if effects.agree(any_order, call.value, expected) else "difference"
    is_slow = call.outcome in ("timeout", "limit") or call.error_type in ("RecursionError", "MemoryError")
    return "slowness" if is_slow else "error"


def excusing(kinds: Iterable[Kind], fault: Fault = "difference") -> list[Kind]:
    """Those of `kinds` that leave this fault in doubt."""
    return [kind for kind in kinds if fault in _EXCUSED[kind.excuses]]


def limit_in(key: str) -> tuple[str, int]:
    """A key's stem and the size of its limit, which is 0 if it has none."""
    stem, _, last = key.rpartition(" ")
    return (stem, abs(int(last))) if last.removeprefix("-").isdecimal() else (key, 0)


class Answers:
    """Answers by key. A key joins with "and" the kinds that one input showed together.

    A yes allows each of them. A no rules out only the inputs that have them all.
    """

    def __init__(self, answers: Mapping[str, bool]) -> None:
        self._allowed = [part for key, yes in answers.items() if yes for part in key.split(_AND)]
        self._refused = [key.split(_AND) for key, yes in answers.items() if not yes and key != ORDER_COUNTS]

    def rules_out(self, kinds: frozenset[Kind]) -> bool:
        return any(
            all(any(_is_within(kind, part, higher=True) for kind in kinds) for part in parts)
            for parts in self._refused
        )

    def unsettled(self, kinds: frozenset[Kind]) -> frozenset[Kind]:
        if not self._allowed:
            return kinds
        return frozenset(kind for kind in kinds if not any(_is_within(kind, part) for part in self._allowed))

    def doubts(self, samples: Iterable[Input]) -> dict[Input, frozenset[Kind]]:
        """The samples that are not ruled out, each with its unsettled kinds."""
        return {each: self.unsettled(each.kinds) for each in samples if not self.rules_out(each.kinds)}

    def is_sure(self, kinds: frozenset[Kind]) -> bool:
        return not (self.rules_out(kinds) or excusing(self.unsettled(kinds)))


def _is_within(kind: Kind, key: str, higher: bool = False) -> bool:
    if not kind.limit:
        return kind.key == key
    stem, limit = limit_in(key)
    return stem == kind.stem and (abs(kind.limit) >= limit if higher else abs(kind.limit) <= limit)


def unknown_keys(keys: Iterable[str], kinds: Iterable[Kind]) -> list[str]:
    """The keys that name a kind which is not among `kinds`."""
    known = {name for kind in kinds for name in (kind.key, kind.stem)}
    return [key for key in keys if any(known.isdisjoint((it, limit_in(it)[0])) for it in key.split(_AND))]


class Question(checks.Question):
    """A question about one input, `args`. Its `key` names that input's unsettled kinds."""

    args: Args

    @classmethod
    def about(
        cls, effects: Effects, args: Args, expected: Any, kinds: Iterable[Kind], fault: Fault = "difference"
    ) -> Self | None:
        """None if none of the unsettled `kinds` leaves this fault in doubt."""
        if not (kinds := excusing(kinds, fault)):
            return None
        call = shorten(effects.call_text(args))
        if about_order := [kind for kind in kinds if kind.excuses == "order"]:
            kinds = about_order
            text = f"Must the items of {call} come in the reference's order, {literal(expected):.100}?"
        elif fault == "slowness":
            text = f"Is {call} allowed, so that a program must answer it in time?"
        elif has_effects(expected) and RAISES in expected:
            text = f"Must {call} raise {expected[RAISES]}?"
        else:
            text = f"Is {call} allowed?"
        highest = {kind.stem: kind for kind in sorted(kinds, key=lambda kind: (kind.stem, abs(kind.limit)))}
        question = cls(text, _AND.join(kind.key for kind in highest.values()))
        question.args = tuple(args)
        return question
