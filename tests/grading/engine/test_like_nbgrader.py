"""Everyday exercises get the same marks from our grader as from nbgrader's own executor."""

import pytest

from tests.grading.engine.comparison import course_of, marks
from tests.grading.engine.exercises import EXERCISES
from tests.grading.engine.fresh_exercises import EXERCISES as FRESH

pytestmark = pytest.mark.confined


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = course_of(tmp_path_factory.mktemp("everyday"), EXERCISES)
    course.marks = marks(course)
    return course


@pytest.mark.parametrize("name", EXERCISES)
def test_the_right_answer_earns_the_point_and_the_wrong_one_does_not(course, name):
    assert course.marks[name] == (1, 0)


@pytest.mark.slow
def test_nbgraders_own_executor_gives_the_same_marks(course):
    assert marks(course, "stock") == course.marks


@pytest.mark.slow
def test_of_the_fresh_exercises_two_need_the_unprotected_tag(tmp_path):
    course = course_of(tmp_path, FRESH, unprotected=("model-as-argument", "sparse"))
    assert marks(course) == marks(course, "stock") == dict.fromkeys(FRESH, (1, 0))
