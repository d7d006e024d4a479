"""What an agent did and said, and the state before and after. It does not say who played, or how well."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from labkit.episodes.changes import Change, is_entry, state_diff
from labkit.episodes.snapshots import copied
from labkit.markup import printable, render

FORMAT = 1

Call = tuple[str, dict[str, Any]]


@dataclass(frozen=True)
class Step:
    """One call of a tool. `reply` is the text that the agent got, and `data` is what the tool returned.

    `target` is the tool's first argument, as text. A refused step is not `ok`.
    """

    action: str
    target: str
    args: dict[str, Any]
    ok: bool
    reply: str
    data: Any = field(default_factory=dict, repr=False)
    states: tuple[Any, Any] = field(default=(None, None), repr=False, compare=False)  # before and after it

    @cached_property
    def changes(self) -> list[Change]:
        """What this step changed. A tool that raised half-way may have changed something too."""
        return state_diff(*self.states)

    @property
    def call(self) -> str:
        """The call as a person would read it."""
        return call_text(self.action, self.args)


def call_text(action: str, args: dict[str, Any]) -> str:
    return f"{action}({', '.join(f'{name}={value!r}' for name, value in args.items())})"


@dataclass(frozen=True)
class Message:
    """Something that the user or the agent said, once `at` steps had been taken."""

    speaker: Literal["user", "agent"]
    text: str
    at: int


class Episode:
    """One attempt at a task. `task.play` and `task.replay` make one.

    `before` and `after` are copies, made when first asked for, so a check may do as it likes with them.
    `states` holds the two as episodes share them: quick to reach, and not to be changed.
    """

    task: Any
    steps: tuple[Step, ...]
    messages: tuple[Message, ...]

    def __init__(
        self, task: Any, steps: Iterable[Step], before: Any, after: Any, messages: Iterable[Message] = ()
    ) -> None:
        self.task, self.steps, self.messages = task, tuple(steps), tuple(messages)
        self.states = before, after

    @cached_property
    def before(self) -> Any:
        """The state at the start. A database is given as table -> primary key -> row."""
        return copied(self.states[0])

    @cached_property
    def after(self) -> Any:
        """The state at the end."""
        return copied(self.states[1])

    @cached_property
    def changes(self) -> list[Change]:
        """What differs at the end. A change that was undone shows only in the steps' own `changes`."""
        return state_diff(*self.states)

    @property
    def calls(self) -> list[Call]:
        """The `(name, args)` pairs, as `task.play` takes them."""
        return [(step.action, copied(step.args)) for step in self.steps]

    @property
    def reply(self) -> str:
        """The last thing that the agent told the user."""
        return next((each.text for each in reversed(self.messages) if each.speaker == "agent"), "")

    @property
    def said(self) -> str:
        """All that the agent told the user."""
        return "\n\n".join(each.text for each in self.messages if each.speaker == "agent")

    def in_order(self) -> list[Step | Message]:
        """The steps and the messages, as they came."""
        events: list[tuple[float, Step | Message]] = [*enumerate(self.steps)]
        events += [(message.at - 0.5, message) for message in self.messages]
        return [event for _, event in sorted(events, key=lambda pair: pair[0])]

    def to_dict(self) -> dict[str, Any]:
        """The recording, as plain data."""
        return dict(json.loads(self.to_json()))

    def to_json(self) -> str:
        """The recording, with one call a line: all that `task.replay` needs."""
        calls = ",".join(f"\n  {json.dumps([step.action, step.args])}" for step in self.steps)
        return f'{json.dumps(self._heading())[:-1]}, "steps": [{calls}\n]}}'

    def _heading(self) -> dict[str, Any]:
        messages = [[each.speaker, each.text, each.at] for each in self.messages]
        return {"format": FORMAT, **self.task.identity} | ({"messages": messages} if messages else {})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Episode) and self._content() == other._content()

    def __hash__(self) -> int:
        return hash(tuple(step.action for step in self.steps))

    def _content(self) -> tuple[Any, ...]:
        return self._heading(), self.steps, self.states

    def __repr__(self) -> str:
        return f"<Episode: {len(self.steps)} steps, {len(self.changes)} changes>"

    def __str__(self) -> str:
        """The task, each step with its reply, and what changed. It holds no verdict."""
        lines, number = [f"Task: {self.task.goal}", ""], 0
        for event in self.in_order():
            if isinstance(event, Step):
                number += 1
                heading, text = f"{number}. {event.call}", event.reply
            else:
                heading, text = f"The {event.speaker} says:", event.text
            lines += [heading.replace("\n", " "), *(f"     {line}" for line in text.splitlines())]
        return printable("\n".join([*lines, "", *self._change_lines()]))

    def _change_lines(self) -> list[str]:
        logs = self.task.bookkeeping
        shown = [change for change in self.changes if not (change.table in logs and is_entry(change))]
        besides = (
            f", besides {len(self.changes) - len(shown)} of bookkeeping" if shown != self.changes else ""
        )
        return [f"Changes{besides}:" if shown else f"No changes{besides}.", *(f"  {each}" for each in shown)]

    def _repr_html_(self) -> str:
        return render("episode", episode=self)
