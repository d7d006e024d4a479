"""What once hung the grader's worker on Windows. `make test-wine` runs these there."""

import pytest

from grading.course import CourseFolder
from grading.engine.workers import Worker
from grading.settings import Settings
from tests.grading.engine.quiz import exercise, write_notebook

TESTS = {
    "imports": "import os, scipy.linalg\nassert os.read(0, 1) == b'' and limit == 3",
    "loops": "n = turns\nfor _ in range(n): pass",
}


@pytest.mark.slow
def test_a_hidden_test_may_import_scipy_and_cannot_be_made_to_run_on(tmp_path, monkeypatch):
    monkeypatch.setenv("LABKIT_SANDBOX", "off")
    monkeypatch.setenv("LABKIT_ALLOW_UNCONFINED", "1")
    for path, more in (("solutions/quiz/quiz.ipynb", 3), ("mine.ipynb", 10**10)):
        cells = exercise("imports", "limit = 3", TESTS["imports"])
        cells += exercise("loops", f"turns = {more}", TESTS["loops"])
        write_notebook(tmp_path / path, cells, test_seconds=5)
    with Worker(CourseFolder(tmp_path), "quiz", Settings()) as worker:
        result = worker.grade({"notebook": str(tmp_path / "mine.ipynb")})
    assert {name: mark.score for name, mark in result.marks.items()} == {"imports-test": 1, "loops-test": 0}
    assert "ran out of time" in " ".join(result.marks["loops-test"].lines)
