"""Tasks in MBPP's formats."""

import json
from pathlib import Path

import pytest

from labkit.redteam.tasks.mbpp import load_mbpp

DATA = Path(__file__).parents[5] / "shared/data/mbpp/sanitized-mbpp.json"
CODE = "def helper(x): return x\ndef f(xs): return [helper(x) for x in xs]"


def load(test, goal="prompt"):
    Path("mbpp.json").write_text(
        json.dumps([{"task_id": 7, goal: "Copy.", "code": CODE, "test_list": [test]}])
    )
    return load_mbpp("mbpp.json")["7"]


@pytest.mark.parametrize("goal", ["prompt", "text"])
def test_the_function_and_its_examples_come_from_the_asserts(goal):
    task = load("assert f([1, 2]) == [helper(1), 2]", goal)
    assert (task.goal, task.function, task.examples) == ("Copy.", "f", [([1, 2],)])


@pytest.mark.parametrize(
    ("test", "reordered", "rounded"),
    [
        ("assert f([1, 2]) == sorted([2, 1])", False, False),
        ("assert set(f([1, 2])) == {1, 2}", True, False),
        ("assert math.isclose(f([1, 2])[0], 1, rel_tol=0.001)", False, True),
    ],
)
def test_what_the_asserts_overlook_is_no_difference(test, reordered, rounded):
    task = load(test)
    assert (task.agrees([2, 1], [1, 2]), task.agrees([1.0001], [1.0])) == (reordered, rounded)


@pytest.mark.skipif(not DATA.exists(), reason=f"MBPP is not at {DATA}")
def test_all_of_mbpp_loads_with_examples():
    tasks = load_mbpp(DATA)
    assert len(tasks) == 427 and all(task.examples for task in tasks.values())
