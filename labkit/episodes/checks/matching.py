"""Compare what an episode wrote with what the reference wrote: the same, different, or hard to say."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from labkit.episodes.checks.base import AsCode
from labkit.episodes.episode import Episode
from labkit.episodes.words import words_of


class Match(IntEnum):
    DIFFERENT = 0
    UNSURE = 1
    SAME = 2


class _Any:
    def __repr__(self) -> str:
        return "checks.ANY"

    def __reduce__(self) -> str:
        return "ANY"


ANY = _Any()  # Stands for a value that differs from run to run, such as the time.


@dataclass(frozen=True, repr=False)
class Wording(AsCode):
    """Stands for text in the agent's own words. Other words are pending, and none at all fail.

    Args:
        text: The reference's words.

    Example:
        ```python
        checks.EndsAs(("orders", 7, "note"), checks.Wording("The customer is away."))
        ```
    """

    text: str


@dataclass(frozen=True, repr=False)
class NewId(AsCode):
    """Stands for the id of a record that the episode adds.

    Args:
        value: The id that the reference got.
        of: What that record holds, to tell it from the other new ones. With none, another new id is pending.

    Example:
        ```python
        checks.Adds(("lines",), [{"order_id": checks.NewId(9, of={"customer": 3}), "item": "tea"}])
        ```
    """

    value: Any
    of: Mapping[str, Any] | None = None


NewRecords = Sequence[tuple[Any, dict[Any, Any]]]  # each with its id


def new_records(episode: Episode) -> NewRecords:
    added = [change for change in episode.changes if change.kind == "added"]
    records = [change for change in added if isinstance(change.after, dict)]
    return [(change.after.get("id", change.place[-1]), change.after) for change in records]


def match(expected: Any, actual: Any, new: NewRecords) -> Match:
    if expected is ANY:
        return Match.SAME
    if isinstance(expected, Wording):
        if not isinstance(actual, str) or not actual.strip():
            return Match.DIFFERENT
        return Match.SAME if words_of(actual) == words_of(expected.text) else Match.UNSURE
    if isinstance(expected, NewId):
        return _match_id(expected, actual, new)
    if isinstance(expected, dict) and isinstance(actual, dict) and expected.keys() == actual.keys():
        return min((match(expected[key], actual[key], new) for key in expected), default=Match.SAME)
    if isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        in_order = min((match(*pair, new) for pair in zip(expected, actual, strict=True)), default=Match.SAME)
        return in_order or min(Match.UNSURE, match_among(expected, actual, new))
    if isinstance(expected, float) and isinstance(actual, int | float) and abs(actual) < 1e300:
        both_nan = expected != expected and actual != actual
        close = both_nan or math.isclose(expected, actual, rel_tol=1e-12, abs_tol=1e-12)
        return Match.SAME if close else Match.DIFFERENT
    if expected == actual or (expected != expected and actual != actual):
        return Match.SAME
    return Match.DIFFERENT


def _match_id(expected: NewId, actual: Any, new: NewRecords) -> Match:
    records = [record for key, record in new if key == actual]
    if expected.of is None:
        return Match.SAME if actual == expected.value else Match.UNSURE if records else Match.DIFFERENT
    of = dict(expected.of)
    parts = ({name: record[name] for name in of if name in record} for record in records)
    return max((match(of, part, new) for part in parts), default=Match.DIFFERENT)


def match_among(expected: Sequence[Any], actual: Sequence[Any], new: NewRecords) -> Match:
    """Whether each expected value has an actual one of its own, in any order."""
    wanted, left = list(expected), list(actual)
    for level in (Match.SAME, Match.UNSURE):
        unmatched = []
        for value in wanted:
            at = next((at for at, each in enumerate(left) if match(value, each, new) >= level), None)
            if at is None:
                unmatched.append(value)
            else:
                del left[at]
        if not (wanted := unmatched):
            return level
    return Match.DIFFERENT
