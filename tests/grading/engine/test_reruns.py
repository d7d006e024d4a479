"""Stopping, running again, and faults of the grader's own."""

import subprocess
import sys
import time
from datetime import datetime

import pytest
from nbformat import v4
from nbgrader.api import Gradebook

from grading.course import stamp
from grading.engine.batch import autograde
from tests.grading.engine.quiz import cell, course_with_quiz, exercise, write_master

pytestmark = pytest.mark.confined
ESSAY = cell("essay", "Because.", solution=True, points=3, make=v4.new_markdown_cell)


@pytest.mark.slow
def test_a_killed_grader_loses_nothing_and_a_rerun_does_only_the_rest(tmp_path):
    course = course_with_quiz(tmp_path, ESSAY)
    slow = "import time; time.sleep(0.3)\ndef double(x): return 2 * x"
    for number in range(6):
        course.submit(f"s{number}", "quiz", solved=True, answers={"double": slow})
    command = [sys.executable, "-m", "grading", "autograde", "quiz", "--jobs", "1"]
    with subprocess.Popen(command, cwd=course.root, stdout=subprocess.DEVNULL) as grader:
        while not list(course.folder.autograded.glob("s2/quiz/*.ipynb")) and grader.poll() is None:
            time.sleep(0.02)
        grader.kill()
    before = course.scores("quiz")
    assert 2 <= len(before) < 6
    assert all(scores == {"double-test": 2, "essay": None} for scores in before.values())

    with Gradebook(course.folder.db_url) as book:
        book.find_grade("essay", "quiz", "quiz", "s0").manual_score = 2.5
        book.find_comment("essay", "quiz", "quiz", "s0").manual_comment = "Well put."
        book.db.commit()
    course.submit("s0", "quiz", solved=True, answers={"double": "def double(x): return x"})
    untouched = course.folder.autograded / "s1" / "quiz" / "quiz.ipynb"
    written = untouched.stat().st_mtime_ns
    course.autograde("quiz")
    after = course.scores("quiz")
    assert after.pop("s0") == {"double-test": 0, "essay": 2.5}
    assert list(after.values()) == [{"double-test": 2, "essay": None}] * 5
    assert untouched.stat().st_mtime_ns == written
    with Gradebook(course.folder.db_url) as book:
        assert book.find_comment("essay", "quiz", "quiz", "s0").comment == "Well put."
    course.run("nbgrader", "export")
    assert (course.root / "grades.csv").read_text().count("quiz,") == 6


def test_a_fault_in_a_hidden_test_is_never_a_students_zero(tmp_path):
    course = course_with_quiz(tmp_path, *exercise("one", "ONE = 1", "assert ONE == 1"))
    write_master(course, *exercise("one", "ONE = 1", "import missing_module\nassert ONE == 1"))
    course.submit("ada", "quiz", solved=True)
    held = autograde(course.folder, "quiz").held
    assert "one-test" in held["ada"] and "missing_module" in held["ada"]
    assert course.scores("quiz") == {"ada": {"double-test": 2, "one-test": 0}}

    write_master(course, *exercise("one", "ONE = 1", "assert ONE == 1"))
    with (course.root / "nbgrader_config.py").open("a") as config:
        config.write("c.LateSubmissionPlugin.penalty_method = 'zero'\n")
    with Gradebook(course.folder.db_url) as book:
        book.update_or_create_assignment("quiz", duedate="2030-01-01 00:00:00 UTC")
    course.submit("late", "quiz", solved=True)
    stamp(course.folder, "late", "quiz", datetime(2030, 1, 2))
    assert autograde(course.folder, "quiz").graded == ["ada", "late"]
    assert course.scores("quiz")["ada"] == course.full_marks("quiz")
    with Gradebook(course.folder.db_url) as book:
        assert book.find_submission("quiz", "late").late_submission_penalty == 3
