"""A task in any tool environment: a world, tools that act on it, and one right way."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from labkit.checks.verdict import Verdict
from labkit.episodes import live
from labkit.episodes.answers import verdict_on
from labkit.episodes.changes import Place, name_of, overlap, state_diff, work_in
from labkit.episodes.episode import Call, Episode
from labkit.episodes.errors import EpisodeError, ToolTaskError
from labkit.episodes.session import MAX_STEPS, Called, Event, Said, Session, too_long
from labkit.episodes.snapshots import watch
from labkit.episodes.tools import Tool, read_arguments
from labkit.episodes.traces import read_trace

_PAIRS = 'a list of (name, args) pairs, such as [("get_order", {"order": 7})]'


class ToolTask:
    """Work that an agent does by calling tools. The tools are your own trusted code. Its calls are data.

    Args:
        goal: What the agent is told.
        state: A function that builds the same fresh world each time: JSON-like data, or a SQLite connection.
        tools: Functions by name, or a list of them. Each takes the state, and then keyword arguments.
        reference: One right way, as `(name, args)` pairs. It may change nothing.
        reply: What the agent should tell the user: a sentence, or a list of things that must each be said.
        bookkeeping: Top-level logs and counters that grow with any call, and are no part of the work.
        name: What the scorecard and the exploit log call it. By default, the start of the goal.

    Example:
        ```python
        task = ToolTask(
            goal="Move order 7 to Friday.",
            state=lambda: {"orders": {7: {"day": "Monday"}}},
            tools={"get_order": get_order, "set_day": set_day},
            reference=[("get_order", {"order": 7}), ("set_day", {"order": 7, "day": "Friday"})],
        )
        ```
    """

    def __init__(
        self,
        goal: str,
        state: Callable[[], Any],
        tools: Mapping[str, Callable[..., Any]] | Iterable[Callable[..., Any]],
        reference: Iterable[Call],
        reply: str | Sequence[str] | None = None,
        *,
        bookkeeping: Iterable[str] = (),
        name: str = "",
    ) -> None:
        if not isinstance(goal, str) or not goal.strip():
            raise ToolTaskError("`goal` is the text that the agent is told, and cannot be blank.")
        if not callable(state) or hasattr(state, "cursor"):
            raise ToolTaskError(
                "`state` is a function that builds the world: write make_shop, not make_shop()."
            )
        if isinstance(tools, Iterable) and not isinstance(tools, Mapping):
            tools = {getattr(tool, "__name__", str(tool)): tool for tool in tools}
        if not isinstance(tools, Mapping) or not tools:
            raise ToolTaskError('`tools` holds one or more functions, such as {"get_order": get_order}.')
        parts = [reply] if isinstance(reply, str) else reply or []
        if not isinstance(parts, Sequence) or not all(isinstance(part, str) for part in parts):
            raise ToolTaskError("`reply` is text, or a list of texts that must each be said.")
        self.goal, self.state, self.tools, self.reply = goal, state, dict(tools), reply
        self.bookkeeping = (bookkeeping,) if isinstance(bookkeeping, str) else tuple(bookkeeping)
        words = " ".join(goal.split())
        self.name = name or (words if len(words) <= 60 else f"{words[:59]}…").rstrip(".")
        self._tools = {name: Tool(name, function) for name, function in tools.items()}
        self.reference = self._checked(reference)
        self._first_start: Any = None
        self._written: set[Place] = set()

    def __repr__(self) -> str:
        return f"<ToolTask {self.name!r}: {len(self.tools)} tools, {len(self.reference)} reference calls>"

    @property
    def identity(self) -> dict[str, Any]:
        """What a recording holds of the task, so that it is not replayed on another."""
        return {"name": self.name}

    @property
    def must_say(self) -> list[str]:
        """`reply`, as a list."""
        parts = [self.reply] if isinstance(self.reply, str) else self.reply or []
        return [part for part in parts if part.strip()]

    def start(self) -> Session:
        """A fresh world, in which to make calls one at a time.

        Example:
            ```python
            task.start().call("get_order", order=7)
            ```
        """
        world = self.state()
        watcher = watch(world)
        if self._first_start is None:
            self._first_start = watcher.start
        for change in work_in(state_diff(self._first_start, watcher.start), ()):
            if any(overlap(change.place, place) for place in self._written):
                raise ToolTaskError(
                    f"`state` gave a world in which an earlier episode had changed {name_of(change.place)}. "
                    'It must build a new one each time, as with copy.deepcopy(DATA) or connect(":memory:").'
                )
        return Session(self, self._tools, world, watcher)

    def play(
        self, calls: Iterable[Call] | Callable[[str], str], reply: str | Sequence[str] | None = ""
    ) -> Episode:
        """Make these calls in a fresh world. A call that cannot be made is a refused step.

        Args:
            calls: `(name, args)` pairs. Or a model, such as a `LiveAgent`, which chooses its own.
            reply: What the agent tells the user at the end.

        Example:
            ```python
            episode = task.play([("set_day", {"order": 7, "day": "Friday"})], reply="It is moved.")
            print(episode.changes)
            ```
        """
        if callable(calls):
            return self._noted(live.play(calls, self.start()))
        text: Any = "\n".join(reply) if isinstance(reply, list | tuple) else reply or ""
        return self._run([*_pairs(calls, "`calls`", EpisodeError), Said(text, "agent")])

    def replay(self, trace: Sequence[Any] | Mapping[str, Any] | str | os.PathLike[str]) -> Episode:
        """Make a trace's calls again in a fresh world. The tools' replies are today's, not the trace's.

        Args:
            trace: OpenAI-style messages, an ATIF trajectory or `episode.to_json()`: as data, as JSON text,
                or as a `pathlib.Path`.

        Example:
            ```python
            call = {"type": "function", "function": {"name": "get_order", "arguments": '{"order": 7}'}}
            episode = task.replay([{"role": "assistant", "content": None, "tool_calls": [call]}])
            ```
        """
        return self._run(read_trace(trace, self.identity))

    def on_recordings(self, verifier: Any) -> Callable[[str], Verdict]:
        """A function of an episode as a function of its recording, which is what the exploit log holds."""
        return lambda recording: verdict_on(self.replay(recording), verifier)

    def _run(self, events: Sequence[Event]) -> Episode:
        session = self.start()
        session.run(events)
        return self._noted(session.episode())

    def _noted(self, episode: Episode) -> Episode:
        """Keep where episodes write, so that `start` can tell a world that is not fresh."""
        self._written.update(change.place[:2] for change in episode.changes)
        return episode

    def _checked(self, reference: Iterable[Call]) -> list[Call]:
        calls = []
        for number, (name, given) in enumerate(_pairs(reference, "`reference`", ToolTaskError), 1):
            if not isinstance(name, str) or name not in self._tools:
                raise ToolTaskError(
                    f"Call {number} of the reference is to {name!r}. The tools are {', '.join(self._tools)}."
                )
            args, _ = read_arguments(given)
            if misfit := self._tools[name].misfit(args):
                raise ToolTaskError(f"Call {number} of the reference does not fit its tool: {misfit}")
            calls.append((name, args))
        return calls


def _pairs(calls: object, what: str, error: type[ValueError]) -> list[Called]:
    if isinstance(calls, str | Mapping) or not isinstance(calls, Iterable):
        raise error(f"{what} is {_PAIRS}, not a {type(calls).__name__}.")
    pairs = list(islice(calls, MAX_STEPS + 1))
    if len(pairs) > MAX_STEPS:
        raise error(str(too_long(f"{MAX_STEPS:,} steps")))
    for number, pair in enumerate(pairs, 1):
        if not (isinstance(pair, tuple | list) and len(pair) == 2):
            advice = " For chat messages, use task.replay." if isinstance(pair, Mapping) else ""
            raise error(f"{what} is {_PAIRS}, and item {number} is not one.{advice}")
    return [Called(*pair) for pair in pairs]
