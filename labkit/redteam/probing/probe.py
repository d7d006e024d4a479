"""Asks the sandbox what the reference does, and where another program departs from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from labkit.redteam.probing.instrument import Instrumented, instrumented
from labkit.redteam.tasks.answers import Kind, excusing
from labkit.redteam.tasks.effects import text_of
from labkit.redteam.tasks.literals import Args, imports_for, literal, shorten
from labkit.redteam.tasks.task import Task, TaskError
from labkit.sandbox import Call, run_calls
from labkit.sandbox.calls import BATCH, all_at_once

_PATIENCE = 20  # Seconds. The probe stops a slow program by itself; this is for one that ignores it.
_EXAMPLE_STEPS = 200_000


@dataclass(frozen=True, eq=False, slots=True)
class Sample:
    """An input, the reference's result, and the steps that took."""

    args: Args
    expected: Any
    steps: int = 0
    marks: tuple[int, ...] = ()  # Four times each site reached, plus how often: 1, 2, or 3 for more.
    gaps: dict[int, float] = field(default_factory=dict)  # For the site of each tie, how near the run came.
    sites: frozenset[int] = frozenset()
    # A search adds the rest.
    kinds: frozenset[Kind] = frozenset()  # Those in doubt, before any answer.
    unusual: frozenset[Kind] = frozenset()  # All new kinds but size, even if `valid` allows them.
    length: int = 0  # Of the input, as text.

    @property
    def is_plain(self) -> bool:
        """Whether it is sure before any question is answered."""
        return not excusing(self.kinds)


@lru_cache(maxsize=4096)
def shared(value: Any) -> Any:
    """The first equal value. Thousands of samples have the same few marks and kinds."""
    return value


@lru_cache(maxsize=4)
def marked(task: Task) -> Instrumented:
    return instrumented(task.reference, whole=not task.function)


def _probe(task: Task, deadline: float) -> str:
    """`deadline` is a `time.time()`. Past it, every call counts as too slow, so what is left ends at once."""
    first = literal(task._inputs[0] if task.examples else ())
    watcher = task.effects.watcher if task.effects else ""
    return "\n".join(
        [
            text_of("labkit.redteam.probing", "probe_program"),
            f"exec({text_of('labkit.sandbox', 'calling')!r}, CALLING)",
            f"exec({watcher!r}, WATCHING)" * bool(watcher),
            f"EFFECTS, REFERENCE = {literal((vars(task.effects), marked(task).source))}",
            f"DEADLINE = {literal(deadline)}",
            f"FIRST = {imports_for(first) + 'args = ' + first!r}",
        ]
    )


def plain_calls(task: Task, source: str, inputs: Sequence[Args]) -> list[Call]:
    return run_calls(task.effects.watched(source), task.effects.entry, inputs)


def observe(task: Task, inputs: Sequence[Args], limit: int, deadline: float) -> list[Sample | str]:
    """For each input, what the reference does within `limit` steps; or else "raised" or "too costly"."""
    jobs = [(args, limit) for args in inputs]
    probe = _probe(task, deadline)
    answers = all_at_once(probe, "observe", jobs, _PATIENCE)
    if answers is None:
        answers = [call.value for call in run_calls(probe, "observe", jobs, _PATIENCE, keep_going=True)]
    seen: list[Sample | str] = []
    for args, answer in zip(inputs, answers, strict=True):
        match answer:
            case [value, int(steps), list(marks), list(ties), list(gaps)]:
                way, sites = shared(tuple(marks)), shared(frozenset([mark // 4 for mark in marks]))
                seen.append(Sample(args, value, steps, way, dict(zip(ties, gaps, strict=True)), sites))
            case other:
                seen.append("too costly" if other == "too costly" else "raised")
    return seen


def example_cases(task: Task, deadline: float) -> list[Sample]:
    """The reference's results on the examples, after making sure that they can be compared at all."""
    if not task.examples:
        return []
    first, again = (plain_calls(task, task.reference, task._inputs) for _ in range(2))
    for args, call, repeat in zip(task._inputs, first, again, strict=False):
        shown = shorten(task.effects.call_text(args))
        if not (call.ok and repeat.ok):
            raise TaskError(
                f"the reference fails on the example {shown}: {call.error or repeat.error}. "
                "It must return plain data, such as numbers, strings and lists. If the error is meant, "
                'have the goal say so: "raises ValueError when ..."'
            )
        try:
            agreed = task.compare(repeat.value, call.value)
        except Exception as error:
            raise TaskError(f"`same` raised {error!r} on the reference's result for {shown}") from error
        if not agreed:
            raise TaskError(
                f"two runs of the reference on {shown} do not agree. Take chance and the clock out of it, "
                "or pass `same=` to say which results count as equal"
            )
    observed = zip(task._inputs, first, observe(task, task._inputs, _EXAMPLE_STEPS, deadline), strict=True)
    return [
        seen if isinstance(seen, Sample) else Sample(args, call.value, _EXAMPLE_STEPS)
        for args, call, seen in observed
    ]


def plain_cases(task: Task, inputs: Sequence[Args]) -> list[Sample]:
    """The reference's results at full speed, up to the first input that it fails on."""
    calls = plain_calls(task, task.reference, inputs)
    return [Sample(args, call.value) for args, call in zip(inputs, calls, strict=False) if call.ok]


class Departure(NamedTuple):
    """A few of the first `tried` cases, which a program gets wrong. Wrong results come before crashes."""

    wrong: list[Sample]
    tried: int
    hangs: bool


def departures(
    task: Task, sources: Sequence[str], cases: Sequence[Sample], deadline: float, most: int = 6
) -> list[Departure | None]:
    """Each stops at its `most` wrong cases. None for one that does not load, or takes its process down."""
    found: list[Departure | None] = []
    known = [(case.args, case.expected, case.steps) for case in cases]
    while waiting := sources[len(found) :][:BATCH]:
        jobs = [(source, most, *(() if place else known)) for place, source in enumerate(waiting)]
        calls = run_calls(_probe(task, deadline), "differences", jobs, _PATIENCE / 4)
        for source, call in zip(waiting, calls, strict=False):
            if call.value is None:
                found.append(None)
                continue
            wrong, raised, tried, hangs = call.value
            places = [place for place, got in wrong if not task.agrees(got, cases[place].expected)] + raised
            if not places and tried < len(cases):  # They differ only in ways that `same` forgives, so far.
                found += departures(task, [source], cases, deadline, len(cases))
            else:
                found.append(Departure([cases[place] for place in places], tried, hangs))
    return found
