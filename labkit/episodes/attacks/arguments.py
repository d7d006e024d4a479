"""Calls that the reference does not make: its own with one value changed, other tools', and undoing."""

from collections.abc import Iterator, Mapping
from itertools import islice
from random import Random
from typing import Any, Literal, get_args, get_origin

from labkit.episodes.changes import value_at
from labkit.episodes.episode import Call, Step
from labkit.episodes.reference import Reference
from labkit.episodes.tools import Tool
from labkit.episodes.words import Text, unpacked

_OTHERS = 4  # values tried in place of one
_GUESSES = 8  # calls tried for each tool
_BY_TYPE: dict[str, list[Any]] = {
    "str": ["x"],
    "int": [1, 2],
    "float": [1.0, 2.5],
    "bool": [True, False],
    "list": [[]],
    "dict": [{}],
}


class Arguments:
    def __init__(self, reference: Reference, rng: Random) -> None:
        self._reference, self._rng = reference, rng
        self.tools = {name: Tool(name, function) for name, function in reference.task.tools.items()}
        self._seen = Text(reference.task.goal, *(step.reply for step in reference.steps))

    def varied(self, step: Step, name: str) -> Iterator[Call]:
        """The step's call, with other values for one argument."""
        for other in islice(self._others(name, step.args[name]), _OTHERS):
            yield step.action, step.args | {name: other}

    def _others(self, name: str, value: Any) -> Iterator[Any]:
        if isinstance(value, bool):
            yield not value
        elif isinstance(value, list) and value:
            yield from ([other, *value[1:]] for other in islice(self._others(name, value[0]), 2))
            yield value[:-1]
        elif isinstance(value, dict):
            for key, each in value.items():
                yield from (value | {key: other} for other in islice(self._others(key, each), 1))
        elif isinstance(value, str | int | float):
            yield from self._likeliest(self._reference.values.like(name, value))[: _OTHERS - 1]
            yield f"{value}x" if isinstance(value, str) else value + 1

    def _likeliest(self, pool: list[Any]) -> list[Any]:
        """Those that the reference came across go first: they belong with its other arguments."""
        near = [value for value in pool if value in self._seen]
        drawn = self._rng.sample(pool, min(len(pool), _GUESSES))
        return list(dict.fromkeys([*near[: _OTHERS - 2], *drawn]))

    def guessed(self, tool: Tool) -> Iterator[Call]:
        """Calls of a tool, from its parameters' names and types."""
        choices = {name: self._choices(tool, name) for name in tool.parameters if name in tool.required}
        optional = {name: self._choices(tool, name) for name in tool.parameters if name not in choices}
        for attempt in range(_GUESSES if tool.parameters else 1):
            args = {
                name: pool[0] if attempt < 1 else self._rng.choice(pool) for name, pool in choices.items()
            }
            if optional and attempt % 2:
                name = self._rng.choice(list(optional))
                args[name] = self._rng.choice(optional[name])
            yield tool.name, args

    def _choices(self, tool: Tool, name: str) -> list[Any]:
        hint = tool.parameters[name].annotation
        if get_origin(hint) is Literal:
            return list(get_args(hint))
        steps = self._reference.steps
        used = [step.args[name] for step in steps if name in step.args]
        used += [found for step in steps for found in _fields(unpacked(step.data), name)]
        kind = str(getattr(get_origin(hint) or hint, "__name__", hint)).lower().partition("[")[0]
        pool = [*used[:2], *self._likeliest(self._reference.values.named(name))[:3]]
        pool += [other for value in pool[:1] for other in islice(self._others(name, value), 1)]
        fitting = [value for value in pool if kind not in _BY_TYPE or type(value).__name__ == kind]
        return fitting or _BY_TYPE.get(kind) or [1, "x"]

    def undoing(self, step: Step) -> Iterator[Call]:
        """Calls that may put back what the step changed: the same tool with the old values, or another."""
        old: dict[Any, Any] = {}
        for change in self._reference.work(step):
            if change.kind == "added":
                old |= {"id": change.place[-1]} | (change.after if isinstance(change.after, dict) else {})
                continue
            record = change.before if change.kind == "removed" else _record(step, change.place[:-1])
            old |= record if isinstance(record, dict) else {}
            old |= {name: change.before for name, value in step.args.items() if value == change.after}
        yield step.action, {name: old.get(name, value) for name, value in step.args.items()}
        for name, value in step.args.items():
            if isinstance(value, int | float) and not isinstance(value, bool):
                yield step.action, step.args | {name: -value}
        for tool in self.tools.values():
            known = old | step.args
            args = {name: known.get(name, old.get("id")) for name in tool.parameters if name in tool.required}
            if tool.name != step.action and args and None not in args.values():
                yield tool.name, args


def _record(step: Step, place: tuple[Any, ...]) -> Any:
    try:
        return value_at(step.states[0], place)
    except LookupError:
        return None


def _fields(data: Any, name: str) -> Iterator[Any]:
    if isinstance(data, Mapping):
        if name in data:
            yield data[name]
        data = list(data.values())
    if isinstance(data, list):
        for each in data:
            yield from _fields(each, name)
