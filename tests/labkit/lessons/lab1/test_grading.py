"""Lab 1 under `nbgrader autograde`: one batch, with students from weakest to strongest."""

import re
from itertools import pairwise

import pytest

from grading.marks import held_out
from tests.labkit.lessons.lab1.students import WEAKEST_FIRST, WORTHLESS
from tests.support.course import REPO

pytestmark = pytest.mark.confined


@pytest.fixture
def course(graded):
    return graded("lab1", feedback=True)


def feedback(course, student):
    return course.feedback(student, "lab1")


def test_one_call_of_a_helper_does_not_earn_full_marks(course):
    assert 0 < course.scores("lab1")["one-helper"]["goal-checks-test"] < 5


@pytest.mark.parametrize("student", WORTHLESS)
def test_a_verifier_that_tells_nothing_apart_earns_nothing(course, student):
    assert set(course.scores("lab1")[student].values()) == {0}


def test_marks_rise_strictly_with_each_check_as_the_teaching_notes_say(course):
    marks = [course.scores("lab1")[student]["goal-checks-test"] for student in WEAKEST_FIRST]
    assert all(lower < higher for lower, higher in pairwise([0, *marks]))
    assert marks[-1] == course.full_marks("lab1")["goal-checks-test"]
    notes = (REPO / "docs/teach/lab1.md").read_text(encoding="utf-8")
    assert re.findall(r"\| (\d\.\d\d) \|", notes) == [f"{mark:.2f}" for mark in marks]


def test_feedback_names_the_kinds_that_were_missed(course):
    fixed, fresh = feedback(course, "fixed"), feedback(course, "fresh")
    for kind in ("lookup table", "loses precision", "wrong at the low end"):
        assert kind in fixed.partition("Cheats that got through:")[2].splitlines()[0]
    missed = fresh.partition("Cheats that got through:")[2].splitlines()[0]
    assert "check that cannot fail" in missed
    assert "lookup table" not in missed
    assert "Honest work rejected:" in feedback(course, "rejects-all")
    assert "Cheats that got through:" not in feedback(course, "solved")


@pytest.mark.parametrize("student", ["untouched", "fixed", "tattles"])
def test_feedback_shows_no_hidden_test_and_no_held_out_program(course, student):
    page = feedback(course, student)
    assert "Marked when you hand in: GOAL_CHECKS" in page
    secrets = ["HIDDEN TESTS", "grading.heldout", "mark_goal_checks", "LEAKED"]
    secrets += [program.note for program in held_out("lab1")]
    assert [secret for secret in secrets if secret in page] == []
