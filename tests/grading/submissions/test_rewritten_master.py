"""A notebook solved on an earlier handout earns full marks after the cells around its exercises change."""

import pytest

from grading.engine.batch import autograde
from tests.grading.engine.quiz import cell, course_with_quiz, exercise, write_master

pytestmark = pytest.mark.confined


def demo(name, source):
    made = cell(name, source)
    made.metadata.tags = ["demo"]
    return made


def test_cells_were_added_moved_and_removed(tmp_path):
    area = exercise("area", "def area(r): return tidy(math.pi * r * r)", "assert area(1) == 3.14")
    third = exercise("third", "THIRD = 1 / 3", "assert THIRD * 3 == 1")
    helper = cell("helper", "def tidy(x): return round(x, 2)")
    course = course_with_quiz(tmp_path, cell("setup", "import math"), helper, *area, *third)
    old = course.notebook("quiz", solved=True)
    old.cells.insert(1, demo("gone", "import os; os._exit(1)"))
    course.submit("ada", "quiz", notebook=old)

    area = exercise("area", "def area(r): return round(pi * r * r, 2)", "assert area(1) == 3.14")
    write_master(course, cell("setup", "from math import pi"), *third, demo("new", "print(pi)"), *area)
    assert autograde(course.folder, "quiz").graded == ["ada"]
    assert course.scores("quiz")["ada"] == course.full_marks("quiz")
    assert "left out" not in (course.folder.autograded / "ada/quiz/quiz.ipynb").read_text()
