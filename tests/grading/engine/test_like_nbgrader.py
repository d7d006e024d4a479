"""Everyday exercises get the same marks from our grader as from nbgrader's own executor."""

import pytest

from tests.grading.engine.comparison import course_of, held, marks
from tests.grading.engine.course_exercises import EXERCISES as OF_A_COURSE
from tests.grading.engine.exercises import EXERCISES

pytestmark = pytest.mark.confined


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = course_of(tmp_path_factory.mktemp("everyday"), EXERCISES)
    course.marks = marks(course)
    return course


@pytest.mark.parametrize("name", EXERCISES)
def test_the_right_answer_earns_the_point_and_the_wrong_one_does_not(course, name):
    assert course.marks[name] == (1, 0)


def test_the_two_runs_agree_on_all_but_shared_memory(course):
    assert held(course) == {("wrong", "not-a-view")}


@pytest.mark.slow
def test_nbgraders_own_executor_gives_the_same_marks(course):
    assert marks(course, "stock") == course.marks


@pytest.mark.slow
def test_of_a_courses_exercises_two_need_the_unprotected_tag(tmp_path):
    course = course_of(tmp_path, OF_A_COURSE, unprotected=("model-as-argument", "sparse"))
    assert marks(course) == dict.fromkeys(OF_A_COURSE, (1, 0))
    assert not held(course)
    assert marks(course, "stock") == dict.fromkeys(OF_A_COURSE, (1, 0))
