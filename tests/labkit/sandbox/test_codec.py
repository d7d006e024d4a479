"""Dates, arrays, frames and records cross between processes with their types, and forged ones are refused."""

import json
import subprocess
import sys
from collections import Counter, OrderedDict, deque, namedtuple
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from uuid import UUID
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from labkit.sandbox import run_calls
from labkit.sandbox.codec import plain
from labkit.sandbox.codec.values import revived

DAYS = pd.date_range("2030-01-01", periods=3, tz="Europe/Oslo", name="day")
FRAME = pd.DataFrame(
    {
        "int": [1, 2, 3],
        "float": [0.5, np.nan, np.inf],
        "text": ["a", None, "ü"],
        "objects": pd.Series(["a", "b", "c"], dtype=object),
        "mixed": [1, "a", [2]],
        "nullable": pd.array([1, None, 3], "Int64"),
        "kind": pd.Categorical(list("aba"), ["b", "a"], ordered=True),
        "bins": pd.cut([1, 5, 9], 2),
        "when": DAYS,
        "span": pd.to_timedelta([1, None, 3], "h"),
        "month": pd.period_range("2030-01", periods=3, freq="M"),
    }
)
FRAMES = [
    FRAME,
    FRAME.set_index(["text", "kind"]),
    FRAME.set_index(DAYS),
    FRAME[[]],
    FRAME[:0],
    FRAME[["int"] * 2],
]
VALUES = [
    *(date(2030, 1, 2), time(3, 4, tzinfo=UTC), timedelta(-1, 2, 3), Decimal("1.10"), Fraction(-1, 3)),
    *(datetime(2030, 10, 27, 2, 30, fold=1, tzinfo=ZoneInfo("Europe/Oslo")), UUID(int=5), Path("a/b")),
    *(Counter("aab"), OrderedDict(b=1, a=2), deque([1], 3), range(1, 9, 2), bytearray(b"x"), slice(1, None)),
    *(np.arange(6, dtype="u1").reshape(2, 3).T, np.array(["a", "bc"]), np.empty((0, 3)), np.array(2.5)),
    *(np.array([None, [1]], object), np.array([(1, 2.0)], [("a", "i4"), ("b", "f8")])),
    *(np.array(["2030-01"], "M8[M]"), np.ma.masked_less([1, 2], 2), DAYS[0], pd.Timedelta(5), pd.NA, pd.NaT),
    *(FRAME["text"].unique(), FRAME.columns),
]


def crossed(value):
    return plain.to_plain(value, typed=True)


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_a_value_keeps_its_type(value):
    assert (type(crossed(value)), repr(crossed(value))) == (type(value), repr(value))


@pytest.mark.parametrize("frame", FRAMES, ids=range(len(FRAMES)))
def test_a_frame_and_its_columns_arrive_the_same(frame):
    pd.testing.assert_frame_equal(crossed(frame), frame, check_index_type=True, check_column_type=True)
    for _, column in frame.items():
        pd.testing.assert_series_equal(crossed(column), column)


@dataclass(frozen=True)
class Point:
    x: int
    since: date


def test_a_dataclass_crosses_as_its_name_and_fields():
    point = Point(1, date.min)
    (arrived,) = plain.to_plain([point])
    assert (arrived, arrived.x, repr(arrived)) == (point, 1, repr(point))
    assert arrived != plain.to_plain(Point(2, date.min))
    assert type(revived({"a": [arrived]}, {"Point": Point})["a"][0]) is Point
    assert crossed(namedtuple("Pair", "a b")(1, 2)).b == 2


def test_a_program_gets_arrays_and_dates_and_its_arrays_come_back_as_lists():
    source = "def f(a, day): return a * 2, day.replace(year=2031)"
    assert run_calls(source, "f", [(np.arange(2), date(2030, 1, 1))], 30)[0].value == (
        [0, 2],
        date(2031, 1, 1),
    )


def tagged(*parts):
    return {"tuple": list(parts)}


EIGHT_BYTES = {"bytes": "QUFBQUFBQUE="}
FORGED = {
    "pointers from bytes": {"array": [tagged("O", tagged(1), EIGHT_BYTES), True]},
    "pointers by another name": {"array": [tagged("|O8", tagged(1), EIGHT_BYTES), True]},
    "pointers in a field": {"array": [tagged(tagged(tagged("a", "O")), tagged(1), EIGHT_BYTES), True]},
    "more items than bytes": {"array": [tagged("<f8", tagged(10**9), EIGHT_BYTES), True]},
    "empty but endless": {"array": [tagged("<f8", tagged(10**12, 0), {"bytes": ""}), True]},
    "an endless range": {"range": [0, 10**15, 1]},
    "an endless index": {"range index": [0, 10**15, 1, None]},
    "a zone that is a file": {"zone": ["../../../etc/passwd"]},
    "an order to NumPy": {"record": ["R", tagged(tagged("__array_interface__", 1))]},
    "code as a name": {"namedtuple": ["a(): pass\nimport os", tagged(), tagged()]},
    "a module of the sender's choice": {"missing": ["read_pickle"]},
    "columns of two lengths": {
        "frame": [
            {"range index": [0, 5, 1, None]},
            {"range index": [0, 1, 1, None]},
            tagged(tagged("numpy", tagged("<f8", tagged(1), EIGHT_BYTES))),
        ]
    },
}


@pytest.mark.parametrize("name", FORGED)
def test_a_forged_value_is_refused(name):
    with pytest.raises(plain.NotPlainError):
        plain.decode(json.dumps(FORGED[name]).encode())


@given(st.integers(0, 10**6), st.sampled_from([b"0", b"-1", b"99999999999", b"null", b'"O"', b"[]"]))
def test_a_frame_with_one_part_changed_is_a_frame_or_refused(where, forged):
    parts = plain.encode(FRAME.set_index(["text", "kind"])).split(b",")
    parts[where % len(parts)] = forged
    with suppress(plain.NotPlainError):
        assert plain.decode(b",".join(parts)).shape == (3, 9)


def test_the_codec_loads_no_library_until_it_is_needed():
    code = "import sys, labkit.sandbox.codec.plain; print({'numpy', 'pandas', 'zoneinfo'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
