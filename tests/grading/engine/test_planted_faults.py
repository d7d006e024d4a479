"""Whatever goes wrong in the boundary, a cell is held or has its right mark."""

import json
import subprocess
import sys

import pytest

from tests.support.course import REPO

pytestmark = pytest.mark.confined


@pytest.mark.parametrize("seeds", [8, pytest.param(40, marks=pytest.mark.slow)])
def test_no_planted_fault_gives_a_wrong_mark(tmp_path, seeds):
    script = [sys.executable, "-m", "tests.grading.engine.planted_faults", tmp_path, str(seeds)]
    subprocess.run(script, cwd=REPO, check=True)
    found = json.loads((tmp_path / "found.json").read_text())
    assert [(seed, key) for seed, key, deserved, score, held in found if not held and score != deserved] == []
    assert all(score <= deserved for _, _, deserved, score, _ in found)
    # The faults are real: they fail right answers, and pass wrong ones.
    assert {deserved for _, _, deserved, _, held in found if held} == {0, 1}
    assert len({seed for seed, *_, held in found if held}) >= seeds / 2
