"""A change that cannot be made to some value is skipped, and the search goes on."""

import time
from datetime import UTC, date, datetime, timedelta
from datetime import time as clock
from decimal import Decimal
from fractions import Fraction

import pytest

from labkit import Task
from labkit.redteam.inputs.search import QUICK, Search

ODD = {
    "beyond a float": (10**400, 3),
    "no numbers": (float("inf"), float("nan")),
    "decimals": (Decimal("Infinity"), Decimal("1E+30")),
    "fractions": (Fraction(10**400, 3), 2j),
    "the ends of time": (date.max, [date.min, timedelta.max]),
    "with and without a zone": (datetime(2024, 2, 29, tzinfo=UTC), [datetime.max, clock(23, 59)]),
    "empty": ([[], (), {}, set()], ""),
    "bytes": (b"", [b"\xff"]),
    "mixed keys": ({1: None, "a": [2], (3, 4): {}}, {(1, 2), "b"}),
    "unreal dates and other digits": ("99/99/0000 25:61 0000-01-01", "٣² 1_0 " + "9" * 5000),
}


@pytest.mark.parametrize("name", ODD)
def test_the_search_finds_more_inputs(name):
    reference = "def f(a, b, c=None): return len(repr((a, b, c))) > 12"
    task = Task(goal="Define f.", function="f", reference=reference, examples=[ODD[name]])
    search = Search(task, "odd", QUICK._replace(surveyed=60, inputs=40, mutants=1), time.time() + 300)
    assert len(search.samples) > 30
