"""Plain data becomes dataclasses and back, and a wrong value names its key."""

import json
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from enum import StrEnum

import pytest

from labkit.files.validating import Validator, WrongKey


class Colour(StrEnum):
    RED = "red"


@dataclass
class Entry:
    colour: Colour
    other: Colour | None = None
    when: datetime | None = None
    days: dict[str, list[date]] = field(default_factory=dict)


def test_values_come_back_with_their_types():
    entry = Entry(Colour.RED, Colour.RED, datetime(2026, 1, 2, 3, tzinfo=UTC), {"a": [date(2026, 1, 2)]})
    read = Validator().read(json.loads(json.dumps(Validator().plain(entry))), Entry)
    assert read == entry and read.colour is read.other is Colour.RED


@pytest.mark.parametrize(
    ("data", "key", "what"),
    [
        ({}, ("colour",), "is missing"),
        ({"color": "red"}, ("color",), "Did you mean `colour`"),
        ({"colour": "blue"}, ("colour",), "blue"),
        ({"colour": "red", "days": {"a": "2026-01-02"}}, ("days", "a"), "must be a list"),
    ],
)
def test_a_wrong_value_names_its_key(data, key, what):
    with pytest.raises(WrongKey, match=what) as wrong:
        Validator().read(data, Entry)
    assert wrong.value.key == key
