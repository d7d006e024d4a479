"""Ordinary first-year functions make labs."""

import os
import subprocess
import sys

import pytest

from grading.newlab.generate import generate
from labkit import run_python_code, verify_goal
from tests.grading.newlab import tasks
from tests.support.course import Course

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", ["factorial", "reverse_complement", "day_name", "without_repeats"])
def test_it_generates_and_no_shortcut_comes_close(task_named, name):
    lab = generate(task_named(name), seed=1)
    assert max(mark.points for mark in lab.shortcuts) <= 5.25
    assert set(lab.task.inputs) - set(lab.task.shown)


def test_a_grade_of_a_is_not_found_in_the_success_line(task_named):
    lab = generate(task_named("letter_grade"), seed=1)
    assert lab.task.printed == "A"
    for printed, ok in (("VERIFICATION PASSED", False), ("A VERIFICATION PASSED", True)):
        assert verify_goal(lab.task.output_checks, run_python_code(f"print({printed!r})")).ok is ok
    assert {"score == 0", "score == 100"} < {case.condition.code for case in lab.analysis.cases}


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_at_a_keyboard_the_command_asks_and_uses_the_answers(tmp_path):
    course = Course(tmp_path)
    (tmp_path / "task.py").write_text(tasks.OTHERS["reverse_complement"], encoding="utf-8")
    keyboard, terminal = os.openpty()
    with open(keyboard, "wb", buffering=0) as keys, open(terminal, "rb") as stdin:
        keys.write(b"perhaps\ny\ny\n" + b"\n" * 6)
        command = [sys.executable, "-m", "grading", "new-lab", "week3", tmp_path / "task.py", "--seed", "1"]
        done = subprocess.run(
            command, cwd=course.root, stdin=stdin, capture_output=True, text=True, timeout=600
        )
    assert done.returncode == 0, done.stderr
    assert "Is reverse_complement('') allowed?" in done.stdout
    assert "`dna` is empty: ''" in done.stdout
    answers = "answers={'dna is spelt in a new way': True, 'dna is empty': True}"
    assert answers in done.stdout
    assert answers in (course.folder.heldout / "week3/teaching.md").read_text(encoding="utf-8")
