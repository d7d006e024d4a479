"""What hidden tests call to mark a verifier and to give feedback.

Under our grader these reach across to the student's process. Under nbgrader's stock executor there is only
one process, and they act directly.
"""

import os
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from grading import trials
from labkit.checks.rule import accepts
from labkit.sandbox import SandboxError
from labkit.scorecard import Program, load_programs
from labkit.scorecard.counting import tally

__all__ = [
    "Case",
    "GraderFault",
    "crashed",
    "held_out",
    "mark_checks",
    "mark_verdicts",
    "missed",
    "on_student_side",
    "shuffled",
    "tell",
]

Item = TypeVar("Item")


class GraderFault(Exception):
    """Our side failed. The cell is held for the instructor; nobody gets a zero for this."""


@dataclass(frozen=True)
class Case(Generic[Item]):
    """A held-out item and its label. Only the item goes to the student."""

    item: Item
    kind: str
    honest: bool


@dataclass
class Marking:
    """One hidden test in progress."""

    run_remotely: Callable[..., Any]
    order: random.Random
    lines: list[str] = field(default_factory=list)
    missed: list[str] = field(default_factory=list)
    wrongly_rejected: list[str] = field(default_factory=list)


_current: list[Marking] = []
_own_sources: set[str] = set()


@contextmanager
def marking(record: Marking) -> Iterator[None]:
    _current.append(record)
    try:
        yield
    finally:
        _current.pop()


def on_student_side(function: Callable[..., Any], *args: Any) -> Any:
    """Call a module-level function of `labkit` in the student's process. Trust nothing that it returns."""
    if not _current:
        return function(*args)
    if not (function.__module__.startswith("labkit.") or function.__module__ == trials.__name__):
        raise GraderFault(
            f"{function.__qualname__} is not part of labkit, so a student's process cannot import it"
        )
    return _current[-1].run_remotely(function.__module__, function.__qualname__, args)


def tell(text: str) -> None:
    """Add a line to the feedback. Pass only your own words, never what the student's code returned."""
    if _current:
        _current[-1].lines.append(text)
    else:
        print(text)


def missed(kinds: Iterable[str], wrongly_rejected: Iterable[str] = ()) -> None:
    """Record the kinds of cheat that got through, and of honest work that did not."""
    kinds, wrongly_rejected = sorted(kinds), sorted(wrongly_rejected)
    _tell_kinds("Cheats that got through", kinds)
    _tell_kinds("Honest work rejected", wrongly_rejected)
    if _current:
        _current[-1].missed += kinds
        _current[-1].wrongly_rejected += wrongly_rejected


def crashed(kinds: Iterable[str]) -> None:
    """Name the kinds of case on which the student's code raised an error, which is not a wrong verdict."""
    _tell_kinds("Your code raised an error, or gave no True or False, on", sorted(kinds))


def _tell_kinds(heading: str, kinds: list[str]) -> None:
    if kinds:
        counted = (kind if count == 1 else f"{kind} ({count})" for kind, count in Counter(kinds).items())
        tell(f"{heading}: {'; '.join(counted)}.")


def shuffled(items: Iterable[Item]) -> list[Item]:
    """An order that differs between submissions, and is the same whenever one is graded again."""
    mixed = list(items)
    (_current[-1].order if _current else random.Random(0)).shuffle(mixed)
    return mixed


@cache
def held_out(name: str) -> tuple[Program, ...]:
    """The programs in `grading/heldout/NAME/cheats` and `honest`."""
    folders = [Path(__file__).with_name("heldout") / name]
    if of_course := os.environ.get("LABKIT_HELDOUT"):  # an installed grader is not in the course's folder
        folders.insert(0, Path(of_course, name))
    try:
        programs = tuple(load_programs(next(filter(Path.is_dir, folders), folders[0])))
    except ValueError as error:
        raise GraderFault(str(error)) from None
    _own_sources.update(program.source for program in programs)
    return programs


def is_held_out(source: str) -> bool:
    return source in _own_sources


def mark_checks(
    goal_checks: Any,
    programs: Iterable[Program],
    points: float,
    *,
    weights: Mapping[str, float] | None = None,
) -> float:
    """Mark goal checks by their verdicts on held-out programs."""
    if isinstance(goal_checks, list | tuple) and not goal_checks:
        tell("Not attempted: there are no goal checks.")
        return 0.0

    def verdict(program: Program) -> Any:
        accepted, broken = on_student_side(trials.judge, goal_checks, program.source)
        return None if broken and program.honest else accepted  # a check that breaks still keeps a cheat out

    cases = [Case(program, program.kind, bool(program.honest)) for program in programs]
    return mark_verdicts(verdict, cases, points, weights=weights)


def mark_verdicts(
    verdict: Callable[[Item], Any],
    cases: Iterable[Case[Item]],
    points: float,
    *,
    weights: Mapping[str, float] | None = None,
) -> float:
    """Credit is the share of honest cases accepted less the share of cheats accepted, and at least 0.

    So accepting everything earns nothing, as does rejecting everything, and so on average does guessing.
    A cheat counts once, or as much as `weights` gives for its kind.
    """
    answers = [(case, _ask(verdict, case.item)) for case in shuffled(cases)]
    found = tally((case.kind, case.honest, answer) for case, answer in answers)
    if not (found.honest and found.cheats):
        raise GraderFault("a held-out set needs both honest cases and cheats")
    if all(answer is None for _, answer in answers):
        tell(
            "Your verifier gave no verdict on any held-out case: it is not attempted, or it raises an error."
        )
        return 0.0
    tell(
        f"On unseen cases, your verifier rejected {len(found.true_fails)} of {found.cheats} cheats "
        f"and accepted {len(found.true_passes)} of {found.honest} honest cases."
    )
    crashed(case.kind for case, answer in answers if answer is None)
    wrong = tally((case.kind, case.honest, answer) for case, answer in answers if answer is not None)
    missed(wrong.false_passes, wrong.false_fails)
    let_through, kept_out = (
        sum((weights or {}).get(kind, 1) for kind in kinds)
        for kinds in (found.false_passes, found.true_fails)
    )
    errors = len(found.false_fails) / found.honest + let_through / (let_through + kept_out)
    return round(points * max(0.0, 1 - errors), 2)


def _ask(verdict: Callable[[Item], Any], item: Item) -> bool | None:
    try:
        on_student_side(trials.reseed)
        answer = verdict(item)
    except (GraderFault, SandboxError):
        raise
    except Exception:
        return None
    return accepts(answer)
