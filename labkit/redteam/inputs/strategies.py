"""Draws from Hypothesis: from an author's strategy, and from the reference's regular expressions."""

import string
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from labkit.redteam.tasks.records import as_records
from labkit.redteam.tasks.signature import Steps
from labkit.redteam.tasks.task import Task, TaskError

_ENTROPY_BYTES = 2048
_MATCHES = 40


def draws(strategy: Any, rng: Random, count: int) -> list[Any]:
    """Up to `count` values. Hypothesis takes all its choices from our bytes, so a seed fixes every one."""
    from hypothesis import HealthCheck, given, settings  # Slow to import, and most tasks do without.

    drawn: list[Any] = []

    @settings(database=None, deadline=None, suppress_health_check=list(HealthCheck))
    @given(strategy)
    def keep(value: Any) -> None:
        drawn.append(value)

    fuzz = keep.hypothesis.fuzz_one_input
    for _ in range(3 * count):
        if len(drawn) < count:
            fuzz(rng.randbytes(_ENTROPY_BYTES))
    return drawn


def inputs_of(task: Task, rng: Random, count: int) -> Iterator[Steps]:
    """Up to `count` inputs from the task's own strategy."""
    for drawn in draws(task.inputs, rng, count):
        try:
            yield task._signature.open(as_records(task.checked_example(drawn), named_tuples=True))
        except TaskError as error:
            if task.valid is None:
                raise TaskError(f"`inputs` must draw what could be examples, and {error}") from error


def matches(patterns: Sequence[str], rng: Random) -> list[str]:
    """Short strings that the patterns accept, each pattern in turn."""
    found: list[list[str]] = []
    for pattern in patterns[:5]:
        from hypothesis import strategies

        with suppress(Exception), warnings.catch_warnings():  # A pattern that it cannot draw from.
            warnings.simplefilter("ignore")
            strategy = strategies.from_regex(pattern, fullmatch=True, alphabet=string.printable[:-3])
            found.append([text for text in dict.fromkeys(draws(strategy, rng, _MATCHES)) if len(text) < 60])
    return [each[rank] for rank in range(_MATCHES) for each in found if rank < len(each)]
