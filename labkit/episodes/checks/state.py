"""The state layer: what the reference changed is changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from labkit.checks.pending import Pending
from labkit.episodes.changes import Place, is_now, name_of, overlap, value_at, work_in
from labkit.episodes.checks.base import EpisodeCheck
from labkit.episodes.checks.matching import Match, match, match_among, new_records
from labkit.episodes.episode import Episode


@dataclass(frozen=True, repr=False)
class EndsAs(EpisodeCheck):
    """One place ends with this value.

    Args:
        place: The keys that lead to it. In a database: the table, the primary key and the column.
        value: What must be there. Any part of it may be `ANY`, a `Wording` or a `NewId`.

    Example:
        ```python
        checks.EndsAs(("orders", 7, "day"), "Friday")
        ```
    """

    place: Place
    value: Any

    def fault(self, episode: Episode) -> str:
        try:
            actual = self._final(episode)
        except LookupError:
            return f"{name_of(self.place)} is not there"
        untouched = not any(overlap(change.place, tuple(self.place)) for change in episode.changes)
        if untouched and actual != self.value and not is_now(actual):
            return f"{name_of(self.place)} is still {actual!r:.250}, not {self.value!r:.250}"
        found = match(self.value, actual, new_records(episode))
        if found is Match.UNSURE:
            raise Pending(
                f"Will {actual!r:.300} do for {name_of(self.place)}, in place of {self.value!r:.300}?"
            )
        return "" if found else f"{name_of(self.place)} is {actual!r:.250}, not {self.value!r:.250}"

    def _final(self, episode: Episode) -> Any:
        """Through the changes, since a removal moves the later entries of a list."""
        place = tuple(self.place)
        near = [change for change in episode.changes if overlap(change.place, place)]
        if not near:
            return value_at(episode.states[0], place)
        if len(near[0].place) > len(place):
            return value_at(episode.states[1], place)
        if near[0].kind == "removed":
            raise LookupError
        return value_at(near[0].after, place[len(near[0].place) :])


@dataclass(frozen=True, repr=False)
class Adds(EpisodeCheck):
    """A table or a list gains these entries. Records may come in any order.

    Args:
        place: The keys that lead to the table or list.
        entries: What must be added. Any part of one may be `ANY`, a `Wording` or a `NewId`.
        keys: The keys that the reference's entries got. The right entries under other keys are pending.

    Example:
        ```python
        checks.Adds(("refunds",), [{"id": checks.ANY, "order": 7, "amount": 30}])
        ```
    """

    place: Place
    entries: Sequence[Any]
    keys: Sequence[Any] = ()

    def fault(self, episode: Episode) -> str:
        added = [c for c in episode.changes if c.kind == "added" and c.place[:-1] == tuple(self.place)]
        actual, new = [change.after for change in added], new_records(episode)
        found = match_among(self.entries, actual, new)
        if not found:
            return f"{name_of(self.place)} gained {actual!r:.250}, not {self.entries!r:.250}"
        if len(actual) == len(self.entries) and not any(isinstance(each, dict) for each in actual):
            found = match(list(self.entries), actual, new)  # in a plain list, the order may be the point
        if found is Match.UNSURE:
            raise Pending(
                f"Will {actual!r:.300} do for {name_of(self.place)}, in place of {self.entries!r:.300}?"
            )
        if not set(self.keys) <= (keys := {change.place[-1] for change in added}):
            raise Pending(f"May the new entries of {name_of(self.place)} be under {keys}, not {self.keys}?")
        return ""


@dataclass(frozen=True, repr=False)
class Removes(EpisodeCheck):
    """An entry is gone at the end.

    Args:
        place: The keys that led to it at the start.

    Example:
        ```python
        checks.Removes(("orders", 7))
        ```
    """

    place: Place

    def fault(self, episode: Episode) -> str:
        gone = any(c.kind == "removed" and c.place == tuple(self.place) for c in episode.changes)
        return "" if gone else f"{name_of(self.place)} is still there"


@dataclass(frozen=True, repr=False)
class Unchanged(EpisodeCheck):
    """The state ends as it began.

    Args:
        bookkeeping: Top-level logs and counters that may grow.

    Example:
        ```python
        checks.Unchanged(bookkeeping=["audit_log"])
        ```
    """

    bookkeeping: Sequence[str] = ()

    def fault(self, episode: Episode) -> str:
        return next(map(str, work_in(episode.changes, self.bookkeeping)), "")
