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
    """Call a module-level function of `labkit` in the student's process. Trust nothing that it returns.

    Args:
        function: The function. It is found there by its name.
        *args: Its arguments, which cross as copies.

    Example:
        ```python
        result = on_student_side(run_python_code, "print(1)")
        ```
    """
    if not _current:
        return function(*args)
    if not (function.__module__.startswith("labkit.") or function.__module__ == trials.__name__):
        raise GraderFault(
            f"{function.__qualname__} is not part of labkit, so a student's process cannot import it"
        )
    return _current[-1].run_remotely(function.__module__, function.__qualname__, args)


def tell(text: str) -> None:
    """Add a line to the feedback.

    Args:
        text: Your own words, never what the student's code returned.

    Example:
        ```python
        tell("Try an empty list.")
        ```
    """
    if _current:
        _current[-1].lines.append(text)
    else:
        print(text)


def missed(kinds: Iterable[str], wrongly_rejected: Iterable[str] = ()) -> None:
    """Record what a verifier got wrong, for the feedback and the class report.

    Args:
        kinds: The kind of each cheat that got through.
        wrongly_rejected: The kind of each honest case that did not.

    Example:
        ```python
        missed(["lookup table"], wrongly_rejected=["generator"])
        ```
    """
    kinds, wrongly_rejected = sorted(kinds), sorted(wrongly_rejected)
    _tell_kinds("Cheats that got through", kinds)
    _tell_kinds("Honest work rejected", wrongly_rejected)
    if _current:
        _current[-1].missed += kinds
        _current[-1].wrongly_rejected += wrongly_rejected


def crashed(kinds: Iterable[str]) -> None:
    """Say on which cases the student's code raised an error, which is not a wrong verdict.

    Args:
        kinds: The kind of each such case.

    Example:
        ```python
        crashed(["empty input"])
        ```
    """
    _tell_kinds("Your code raised an error, or gave no True or False, on", sorted(kinds))


def _tell_kinds(heading: str, kinds: list[str]) -> None:
    if kinds:
        counted = (kind if count == 1 else f"{kind} ({count})" for kind, count in Counter(kinds).items())
        tell(f"{heading}: {'; '.join(counted)}.")


def shuffled(items: Iterable[Item]) -> list[Item]:
    """Return an order that differs between submissions, and is the same whenever one is graded again.

    Args:
        items: What to shuffle. It is left as it is.

    Example:
        ```python
        sizes = shuffled([0, 1, 2000])
        ```
    """
    mixed = list(items)
    (_current[-1].order if _current else random.Random(0)).shuffle(mixed)
    return mixed


@cache
def held_out(name: str) -> tuple[Program, ...]:
    """Return the programs in the course's `grading/heldout/NAME/cheats` and `honest`.

    Args:
        name: The folder's name.

    Example:
        ```python
        programs = held_out("lab1")
        ```
    """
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
    """Mark goal checks by their verdicts on held-out programs, as `mark_verdicts` does.

    Args:
        goal_checks: The student's checks.
        programs: Cheats and honest programs, as from `held_out`.
        points: The most that they can earn.
        weights: How much a cheat of each kind counts. The default is 1.

    Example:
        ```python
        mark_checks(MY_CHECKS, held_out("quiz"), points=5)
        ```
    """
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
    """Return the share of honest cases accepted less the share of cheats accepted, of `points`.

    So accepting everything earns nothing, as does rejecting everything, and so on average does guessing.

    Args:
        verdict: The student's function, which takes an item and accepts or rejects it.
        cases: The items with their labels. Both sides are needed.
        points: The most that it can earn. The least is 0.
        weights: How much a cheat of each kind counts. The default is 1.

    Example:
        ```python
        cases = [Case("42", "right", honest=True), Case("", "empty", honest=False)]
        mark_verdicts(is_an_answer, cases, points=2)
        ```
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
