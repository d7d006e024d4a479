"""Compare what an episode wrote with what the reference wrote: the same, different, or hard to say."""

import math
from collections.abc import Collection, Sequence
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
    """Stands for the id of a record that the episode adds. Another of its new ids is pending.

    Args:
        value: The id that the reference got.

    Example:
        ```python
        checks.Adds(("lines",), [{"order_id": checks.NewId(9), "item": "tea"}])
        ```
    """

    value: Any


def new_ids(episode: Episode) -> list[Any]:
    added = [change for change in episode.changes if change.kind == "added"]
    records = [change for change in added if isinstance(change.after, dict)]
    return [change.after.get("id", change.place[-1]) for change in records]


def match(expected: Any, actual: Any, ids: Collection[Any]) -> Match:
    if expected is ANY:
        return Match.SAME
    if isinstance(expected, Wording):
        if not isinstance(actual, str) or not actual.strip():
            return Match.DIFFERENT
        return Match.SAME if words_of(actual) == words_of(expected.text) else Match.UNSURE
    if isinstance(expected, NewId):
        return Match.SAME if actual == expected.value else Match.UNSURE if actual in ids else Match.DIFFERENT
    if isinstance(expected, dict) and isinstance(actual, dict) and expected.keys() == actual.keys():
        return min((match(expected[key], actual[key], ids) for key in expected), default=Match.SAME)
    if isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        in_order = min((match(*pair, ids) for pair in zip(expected, actual, strict=True)), default=Match.SAME)
        return in_order or min(Match.UNSURE, match_among(expected, actual, ids))
    if isinstance(expected, float) and isinstance(actual, int | float) and abs(actual) < 1e300:
        both_nan = expected != expected and actual != actual
        close = both_nan or math.isclose(expected, actual, rel_tol=1e-12, abs_tol=1e-12)
        return Match.SAME if close else Match.DIFFERENT
    if expected == actual or (expected != expected and actual != actual):
        return Match.SAME
    return Match.DIFFERENT


def match_among(expected: Sequence[Any], actual: Sequence[Any], ids: Collection[Any]) -> Match:
    """Whether each expected value has an actual one of its own, in any order."""
    wanted, left = list(expected), list(actual)
    for level in (Match.SAME, Match.UNSURE):
        unmatched = []
        for value in wanted:
            at = next((at for at, each in enumerate(left) if match(value, each, ids) >= level), None)
            if at is None:
                unmatched.append(value)
            else:
                del left[at]
        if not (wanted := unmatched):
            return level
    return Match.DIFFERENT
