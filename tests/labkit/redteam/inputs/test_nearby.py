import ast
import subprocess
import sys
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest

from labkit.redteam.inputs import nearby as module
from labkit.redteam.inputs.nearby import nearby, nearby_calls


@pytest.mark.parametrize(
    ("value", "some"),
    [
        (5, [0, -5, 6, 41]),
        (Decimal("2.50"), [Decimal("0.00"), Decimal("-2.50")]),
        ("ab 1", ["", "AB 1", "ab 2", "ab 01"]),
        (b"ab", [b"", b"ba"]),
        ((3, 4), [(), (3, 4, 4), (3, -4)]),
        ({"a": [1]}, [{}, {"a": []}, {"a": [0]}]),
        ({1, 2}, [set(), {1, 3}]),
        (date(2023, 5, 1), [date(2024, 2, 29)]),
    ],
)
def test_neighbours_keep_the_type_and_come_once(value, some):
    found = list(nearby(value, [40]))
    assert all(each in found for each in some)
    assert {type(each) for each in found} == {type(value)}
    assert value not in found and len(set(map(repr, found))) == len(found)


def test_arguments_take_turns_and_an_unknown_type_is_left_alone():
    thing = object()
    calls = nearby_calls({"self": thing, "n": 3, "flag": True, "edge": date.max}, most=3)
    assert [(call["n"], call["flag"]) for call in calls] == [(4, True), (3, False), (2, True)]
    assert all(call["self"] is thing for call in calls)


def test_the_file_runs_alone_in_an_older_python():
    text = Path(module.__file__).read_text("utf-8")
    ast.parse(text, feature_version=(3, 8))
    program = text + "print(nearby_calls({'n': 1}, 1))"
    run = subprocess.run([sys.executable, "-IS", "-"], input=program.encode(), capture_output=True)
    assert run.stdout.strip() == b"[{'n': 2}]"
