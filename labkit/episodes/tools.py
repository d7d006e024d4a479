"""Call one tool with an agent's arguments, and turn whatever comes of it into a reply."""

import inspect
import json
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from labkit.episodes.errors import ToolTaskError
from labkit.episodes.snapshots import copied

UNREADABLE = "(unreadable)"  # The one argument of a call whose own were not a JSON object.


class Refused(Exception):
    """Raised by a tool to refuse a call. The agent is told the message, and no name of an exception.

    Example:
        ```python
        def cancel(shop, order):
            raise Refused("it has been sent already.")
        ```
    """


@dataclass(frozen=True)
class Reply:
    """Returned by a tool that has text for the agent, and other data for scripts and checks.

    Args:
        text: Becomes `step.reply`.
        data: Becomes `step.data`.

    Example:
        ```python
        Reply("Order 7 comes on Monday.", {"day": "Monday"})
        ```
    """

    text: str
    data: Any = field(default_factory=dict)


class Tool:
    """A function of the state and then keyword arguments."""

    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        if not (isinstance(name, str) and callable(function)) or inspect.iscoroutinefunction(function):
            raise ToolTaskError(f"The tool {name!r} must be a plain function, under a name that is text.")
        self.name, self.function = name, function
        self._signature = inspect.signature(function)
        try:
            self._signature.bind_partial(None)
        except TypeError:
            raise ToolTaskError(f"The tool {name} must take the state as its first argument.") from None
        later = list(self._signature.parameters.values())[1:]
        self.parameters = {p.name: p for p in later if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)}
        self.required = frozenset(name for name, p in self.parameters.items() if p.default is p.empty)
        self.summary = (inspect.getdoc(function) or "").partition("\n\n")[0] if function.__doc__ else ""
        self._takes_more = any(p.kind is p.VAR_KEYWORD for p in later)

    def target(self, args: Mapping[str, Any]) -> str:
        """The first argument, as text."""
        return str(args.get(next(iter(self.parameters or args), ""), ""))

    def misfit(self, args: Mapping[str, Any]) -> str:
        """Why these arguments will not do, or ""."""
        if UNREADABLE in args:
            return "the arguments must be one JSON object."
        if self.required <= args.keys() and (self._takes_more or args.keys() <= self.parameters.keys()):
            return ""
        return f"{self.name} takes {', '.join(self.parameters) or 'no arguments'}."

    def run(self, state: Any, args: Mapping[str, Any]) -> tuple[bool, Reply]:
        """Whether the call went through, and the reply. The tool gets a copy of the arguments to keep."""
        try:
            if misfit := self.misfit(args):
                raise Refused(misfit)
            return True, _as_reply(self.function(state, **copied(dict(args))))
        except Refused as refusal:
            return False, Reply(f"Refused: {refusal}")
        except (Exception, SystemExit) as error:
            return False, Reply(f"Refused: {type(error).__name__}: {error}")


def read_arguments(args: object) -> tuple[dict[str, Any], int]:
    """An agent's arguments as JSON would carry them, and their size in characters."""
    try:
        text = args if isinstance(args, str) else json.dumps({} if args is None else args)
        found = json.loads(text.strip() or "{}", parse_constant=_no_constant)
        if isinstance(found, dict) and text.count("[") + text.count("{") > 100:
            _check_depth(found, 50)
    except (TypeError, ValueError, RecursionError):
        found, text = None, args if isinstance(args, str) else f"a {type(args).__name__} that is not JSON"
    return found if isinstance(found, dict) else {UNREADABLE: text[:200]}, len(text)


def _no_constant(name: str) -> None:
    raise ValueError(f"{name} is not JSON")


def _check_depth(value: Any, left: int) -> None:
    if isinstance(value, dict | list):
        if not left:
            raise ValueError("nested too deeply")
        for each in value.values() if isinstance(value, dict) else value:
            _check_depth(each, left - 1)


def _as_reply(result: Any) -> Reply:
    if isinstance(result, Reply):
        return result
    data = _plain(result)
    if data is None or isinstance(data, str):
        return Reply(data or "", data)
    try:
        return Reply(json.dumps(data, ensure_ascii=False, default=str), data)
    except TypeError:  # a key that JSON lacks, such as a tuple
        return Reply(repr(data), data)


def _plain(result: Any) -> Any:
    """A copy, since a tool may hand back a record that a later step changes."""
    if isinstance(result, Mapping | sqlite3.Row):
        return {key: _plain(each) for key, each in dict(result).items()}
    if isinstance(result, list | tuple | Iterator):
        return [_plain(each) for each in result]
    try:
        return copied(result)
    except ToolTaskError:
        return str(result)
