"""Checks that release 2ccd653 drafted and approved still load, and give the verdicts that they gave."""

import json
import pickle
from pathlib import Path

import pytest

from labkit import run_python_code, verify_goal
from labkit.checks import seeded
from labkit.redteam import load_checks

FOLDER = Path(__file__).parent / "data/2ccd653/checks"
VERDICTS = json.loads((FOLDER / "verdicts.json").read_text("utf-8"))


def assert_the_same_verdicts(checks, name):
    for then in VERDICTS[name]:
        with seeded(0):
            now = verify_goal(checks, run_python_code(then["source"]))
        assert (now.outcome, now.reason) == (then["outcome"], then["reason"]), then["source"]


@pytest.mark.parametrize("name", VERDICTS)
def test_saved_checks_give_the_same_verdicts_also_once_saved_again(name, tmp_path):
    checks = load_checks(FOLDER / f"{name}.checks")
    assert_the_same_verdicts(checks, name)
    checks.save(tmp_path / "again.checks")
    assert_the_same_verdicts(load_checks(tmp_path / "again.checks"), name)


def test_pickled_checks_give_the_same_verdicts():
    assert_the_same_verdicts(pickle.loads((FOLDER / "shared.pickle").read_bytes()), "shared")
