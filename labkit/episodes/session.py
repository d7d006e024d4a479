"""One episode in the making: every call is checked, run and recorded."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from labkit.episodes.episode import Episode, Message, Step
from labkit.episodes.errors import EpisodeError
from labkit.episodes.snapshots import DataWatcher, SqliteWatcher
from labkit.episodes.tools import Reply, Tool, read_arguments

MAX_STEPS = 1000
MAX_CHARACTERS = 2_000_000  # of an episode's arguments and messages


class Called(NamedTuple):
    action: object
    arguments: object


class Said(NamedTuple):
    text: str
    speaker: Literal["user", "agent"]


Event = Called | Said


class Session:
    """A fresh world in which to make calls one at a time. `task.start()` gives one.

    Example:
        ```python
        session = task.start()
        print(session.call("get_order", order=7).reply)
        session.say("It comes on Monday.")
        episode = session.episode()
        ```
    """

    task: Any
    _step_type = Step

    def __init__(
        self, task: Any, tools: Mapping[str, Tool], state: Any, watcher: DataWatcher | SqliteWatcher
    ) -> None:
        self.task, self.tools = task, tools
        self.steps: list[Step] = []
        self._state, self._watcher = state, watcher
        self._start = self._now = watcher.start
        self._messages: list[Message] = []
        self._characters = 0

    @property
    def steps_left(self) -> int:
        return MAX_STEPS - len(self.steps)

    @property
    def finished(self) -> bool:
        """Whether a model that plays should stop: here, once it has replied."""
        return bool(self._messages) and self._messages[-1].speaker == "agent"

    def call(self, action: str, /, **arguments: object) -> Step:
        """Call a tool. An unknown tool, bad arguments or an exception is a refused step, not an error.

        Args:
            action: The tool's name.
            **arguments: Its arguments, as JSON-like data.

        Example:
            ```python
            step = session.call("set_day", order=7, day="Friday")
            ```
        """
        return self.take(action, arguments)

    def take(self, action: object, arguments: object) -> Step:
        """`call`, for a name and arguments just as an agent gave them: a dict, JSON text, or nonsense."""
        if not self.steps_left:
            raise too_long(f"{MAX_STEPS:,} steps")
        name = action if isinstance(action, str) else f"({type(action).__name__})"
        args, size = read_arguments(arguments)
        self._count(len(name) + size)
        return self._take(name, args)

    def _take(self, name: str, args: dict[str, Any]) -> Step:
        if tool := self.tools.get(name):
            ok, reply = tool.run(self._state, args)
        else:
            ok, reply = False, Reply(f"Refused: the tools are {', '.join(self.tools)}.")
        before, self._now = self._now, self._watcher.look()
        step = self._step_type(
            name, self._target(name, args), args, ok, reply.text, reply.data, (before, self._now)
        )
        self.steps.append(step)
        return step

    def say(self, text: str, speaker: Literal["user", "agent"] = "agent") -> None:
        """Record what the agent tells the user, or the user the agent.

        Args:
            text: The message. A blank one is left out.
            speaker: "agent" or "user".

        Example:
            ```python
            session.say("Order 7 now comes on Friday.")
            ```
        """
        if not isinstance(text, str) or speaker not in ("user", "agent"):
            raise EpisodeError(
                f'A message is text from "agent" or "user", not {text!r:.40} from {speaker!r}.'
            )
        self._count(len(text))
        if text.strip():
            self._messages.append(Message(speaker, text, len(self.steps)))

    def run(self, events: Sequence[Event]) -> None:
        """Make a trace's calls, and record its messages. Too many calls are refused before any is made."""
        if len(self.steps) + sum(isinstance(event, Called) for event in events) > MAX_STEPS:
            raise too_long(f"{MAX_STEPS:,} steps")
        for event in events:
            if isinstance(event, Called):
                self.take(*event)
            else:
                self.say(*event)

    def episode(self) -> Episode:
        """The episode so far. Play can go on afterwards."""
        return Episode(self.task, self.steps, self._start, self._now, self._messages)

    def _target(self, action: str, args: Mapping[str, Any]) -> str:
        return self.tools[action].target(args) if action in self.tools else ""

    def _count(self, characters: int) -> None:
        self._characters += characters
        if self._characters > MAX_CHARACTERS:
            raise too_long(f"{MAX_CHARACTERS:,} characters of arguments and messages")


def too_long(limit: str) -> EpisodeError:
    return EpisodeError(f"The episode has more than {limit}, which is the limit. Split the task up.")
