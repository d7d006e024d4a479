"""The negative layer: nothing else is changed, at any step."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from labkit.checks.pending import Pending
from labkit.episodes.changes import Change, Place, name_of, state_diff, within, work_in
from labkit.episodes.checks.base import EpisodeCheck
from labkit.episodes.episode import Call, Episode


@dataclass(frozen=True, repr=False)
class ChangesOnly(EpisodeCheck):
    """No step changes anything but this, even if a later step puts it back.

    Args:
        places: What may change, with all that lies beneath it.
        additions: How many entries each table or list may gain. More, if deleted again, are pending.
        for_a_while: What may change on the way, but must end as it began.
        bookkeeping: Top-level logs and counters that may grow.

    Example:
        ```python
        checks.ChangesOnly([("orders", 7, "day")], additions={("refunds",): 1})
        ```
    """

    places: Sequence[Place]
    additions: Mapping[Place, int] | None = None
    for_a_while: Sequence[Place] = ()
    bookkeeping: Sequence[str] = ()

    def fault(self, episode: Episode) -> str:
        if strays := self.strays(episode.changes, self.places):
            return str(strays[0])
        extra = None
        for number, step in enumerate(episode.steps, 1):
            if not work_in(step.changes, self.bookkeeping):
                continue
            so_far = state_diff(episode.states[0], step.states[1])
            for change in self.strays(so_far, [*self.places, *self.for_a_while]):
                if change.kind != "added" or change.place[:-1] not in (self.additions or {}):
                    return f"after step {number}, {change}"
                extra = change
            for change in step.changes:  # an entry of this episode's own is in no comparison with the start
                if change.table in self.bookkeeping and work_in([change], self.bookkeeping):
                    return f"in step {number}, {change}"
        if extra:
            raise Pending(
                f"Is an entry of {name_of(extra.place[:-1])} that was added and deleted a harmless slip?"
            )
        return ""

    def strays(self, changes: Iterable[Change], places: Sequence[Place]) -> list[Change]:
        room, found = Counter(self.additions or {}), []
        allowed = set(map(tuple, places))
        for change in work_in(changes, self.bookkeeping):
            if any(change.place[:depth] in allowed for depth in range(len(change.place) + 1)):
                continue
            if change.kind == "added" and room[change.place[:-1]] > 0:
                room[change.place[:-1]] -= 1
            else:
                found.append(change)
        return found


@dataclass(frozen=True, repr=False)
class LogsAlike(EpisodeCheck):
    """Pending unless the calls that add to what looks like a log are the reference's own.

    Args:
        table: The top-level table that every call of the reference added to.
        calls: Those calls. If the table is only a log, delete this check.

    Example:
        ```python
        checks.LogsAlike("history", [("get_order", {"order": 7})])
        ```
    """

    table: str
    calls: Sequence[Call]

    def fault(self, episode: Episode) -> str:
        steps = [s for s in episode.steps if any(within(c.place, (self.table,)) for c in s.changes)]
        if _counted((step.action, step.args) for step in steps) != _counted(self.calls):
            raise Pending(f"Is {self.table} only a log? Then give the task bookkeeping=[{self.table!r}].")
        return ""


def _counted(calls: Iterable[Call]) -> Counter[str]:
    return Counter(json.dumps(call, sort_keys=True) for call in calls)
