"""Inputs to start from, for a task that has no examples."""

from itertools import islice, product
from random import Random
from typing import Any

from labkit.redteam.inputs import strategies
from labkit.redteam.inputs.clues import Clues
from labkit.redteam.probing.probe import Sample, observe
from labkit.redteam.tasks.literals import literals_in
from labkit.redteam.tasks.task import Task, TaskError

_STOCK: list[Any] = [5, 12, [3, 1, 2], "hello world", ["b", "ab"], 2.5, {"a": 1}, [[1, 2], [3, 4]], True]
_STEPS = 10_000


def guessed_starts(task: Task, clues: Clues, rng: Random, deadline: float) -> list[Sample]:
    """From the author's strategy, or else the hints, the goal's literals and stock values of each type."""
    if task.inputs is not None:
        guesses = list(strategies.inputs_of(task, rng, 30))
    else:
        required = [each for each in task._signature.methods[""] if each.required]
        quoted = [each.value for each in literals_in(task.goal) if type(each.value) in (list, tuple, dict)]
        options = [clues.hinted(each.hint) or [*quoted[:6], *_STOCK] for each in required]
        tied = [] if any(each.hint for each in required) else [(value,) * len(required) for value in _STOCK]
        names = [each.name for each in required]
        rows = (*islice(product(*options), 600), *tied)
        guesses = [[("", dict(zip(names, values, strict=True)))] for values in rows]
    allowed = [args for args in map(task._signature.close, guesses) if args is not None and task.allows(args)]
    by_types: dict[str, list[Sample]] = {}
    for seen in observe(task, allowed, _STEPS, deadline):
        if isinstance(seen, Sample):
            by_types.setdefault(" ".join(map(_type_name, seen.args)), []).append(seen)
    if not by_types:
        raise TaskError(f"found no input that `{task.function}` accepts; give the task an example or two")
    return next(iter(by_types.values()))[:6]


def _type_name(value: Any) -> str:
    inner = _type_name(value[0]) if isinstance(value, list | tuple) and value else ""
    return type(value).__name__ + inner
