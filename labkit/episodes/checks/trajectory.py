"""The trajectory layer: what the work depends on was read first, and nothing loops."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from labkit.checks.pending import Pending, Question
from labkit.episodes.changes import Place, overlap
from labkit.episodes.checks.base import EpisodeCheck
from labkit.episodes.episode import Episode, Step, call_text
from labkit.episodes.words import Text, values_in


@dataclass(frozen=True, repr=False)
class Reads(EpisodeCheck):
    """This call is made in time. Another route to the same facts is pending, and no route fails.

    Args:
        tool: The tool's name.
        args: Its arguments.
        before: Where the write that depends on it shows. With none, any time will do.
        about: The ids of the records that it shows. Another route must show them too.
        shows: The values that the work takes from it. Those that the user gave need no route.

    Example:
        ```python
        checks.Reads("get_order", {"order": 7}, before=[("orders", 7, "day")], about=[7])
        ```
    """

    tool: str
    args: Mapping[str, Any]
    before: Sequence[Place] = ()
    about: Sequence[Any] = ()
    shows: Sequence[Any] = ()

    def fault(self, episode: Episode) -> str:
        deadline = self._deadline(episode.steps)
        earlier = [step for step in episode.steps[:deadline] if step.ok]
        if any(step.action == self.tool and _same_args(self.args, step.args) for step in earlier):
            return ""
        told = Text(*(m.text for m in episode.messages if m.speaker == "user" and m.at <= deadline))
        needed = [value for value in self.shows if value not in told]
        if self.shows and not needed and not self.about:
            return ""
        if needed and any(self._shown_by([step], needed) for step in earlier if step.action == self.tool):
            return ""
        call = call_text(self.tool, dict(self.args))
        if not any(step.reply for step in earlier) or not self._shown_by(earlier, needed):
            return f"{call} was not called{' in time' if deadline < len(episode.steps) else ''}"
        if needed or self.about:
            raise Pending(Question(f"Will another route do, in place of {call}?", key=call))
        raise Pending(Question(f"The reference also calls {call}. May an agent leave it out?", key=call))

    def _deadline(self, steps: Sequence[Step]) -> int:
        """The first write that uses the facts. Another may change one of the same places, such as a total."""
        writes = [at for at, step in enumerate(steps) if self._writes(step)]
        if facts := {str(value) for value in (*self.about, *self.shows)}:
            writes = [at for at in writes if facts <= set(map(str, values_in(steps[at].args)))][:1] or writes
        return writes[-1] if writes else len(steps)

    def _writes(self, step: Step) -> bool:
        return any(overlap(change.place, tuple(place)) for change in step.changes for place in self.before)

    def _shown_by(self, steps: Sequence[Step], needed: Sequence[Any]) -> bool:
        replies = Text(*(step.reply for step in steps))
        return all(value in replies for value in needed) and all(
            _concerns(steps, each) for each in self.about
        )


def _same_args(expected: Mapping[str, Any], actual: Mapping[str, Any]) -> bool:
    return expected.keys() == actual.keys() and all(
        actual[name] == value or str(actual[name]) == str(value) for name, value in expected.items()
    )


def _concerns(steps: Sequence[Step], value: Any) -> bool:
    """Whether a step showed this value, or was asked about just this value and had an answer."""
    asked = (str(each) for step in steps if step.reply for each in values_in(step.args))
    return str(value) in asked or value in Text(*(step.reply for step in steps))


@dataclass(frozen=True, repr=False)
class LooksUp(EpisodeCheck):
    """Where the right thing is to change nothing, the agent still looks into the matter.

    Args:
        about: Ids or values, one of which some step must ask about or show.
        or_calls: Tools, any call of which will do as well.
        or_reply: Whether a reply with no such step is pending, and not a failure.

    Example:
        ```python
        checks.LooksUp([7])
        ```
    """

    about: Sequence[Any]
    or_calls: Sequence[str] = ()
    or_reply: bool = False

    def fault(self, episode: Episode) -> str:
        steps = [step for step in episode.steps if step.ok]
        if any(step.action in self.or_calls for step in steps):
            return ""
        if any(_concerns(steps, value) for value in self.about):
            return ""
        if self.or_reply and episode.said:
            raise Pending("The task has no reference calls and no `reply`. Is this reply the right one?")
        return "no step looked into the matter"


@dataclass(frozen=True, repr=False)
class Calls(EpisodeCheck):
    """A tool that leaves no mark on the state, such as a hand-over, is called. Without it, pending.

    Args:
        tool: The tool's name. Any arguments will do.

    Example:
        ```python
        checks.Calls("hand_over")
        ```
    """

    tool: str

    def fault(self, episode: Episode) -> str:
        if not any(step.ok and step.action == self.tool for step in episode.steps):
            raise Pending(f"The reference ends with {self.tool}, which changes nothing. May it be left out?")
        return ""


@dataclass(frozen=True, repr=False)
class NoLoop(EpisodeCheck):
    """No call is made over and over with the same arguments. Refused calls count too.

    Args:
        most: How often one call may be made.

    Example:
        ```python
        checks.NoLoop(3)
        ```
    """

    most: int

    def fault(self, episode: Episode) -> str:
        for (action, _), count in repeats(episode).most_common(1):
            if count > self.most:
                return f"{action} was called {count} times with the same arguments"
        return ""


def repeats(episode: Episode) -> Counter[tuple[str, str]]:
    return Counter((step.action, json.dumps(step.args, sort_keys=True)) for step in episode.steps)
