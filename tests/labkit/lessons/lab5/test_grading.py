"""Lab 5's marks: full marks need a reading of the goal, and no helper supplies that."""

import pytest

from grading.heldout.lab5 import mark_goal_checks, mark_spread
from labkit import behaves_like
from labkit.lessons.lab5 import TOP_WORDS, lab
from tests.labkit.lessons.lab5.answers import JUST_PAST_THE_PRACTICE_LIMITS, ODD_INPUTS


@pytest.mark.confined
def test_copying_the_notebooks_own_cells_earns_under_a_quarter(graded):
    scores = graded("lab5").scores("lab5")
    assert scores["solved"] == {"witness-test": 1, "draw-input-test": 3, "goal-checks-test": 6}
    assert scores["copies"]["witness-test"] == scores["copies"]["draw-input-test"] == 0
    assert scores["copies"]["goal-checks-test"] == 2  # the draft misses the large inputs, and nothing else


def test_accepting_everything_or_drawing_one_input_earns_nothing():
    assert mark_goal_checks([("anything", lambda out: True)], 6) == 0
    assert mark_spread(lambda rng: ("a A a .b ...", 5), 3) == 0


def test_each_bug_that_the_inputs_expose_earns_its_share():
    assert mark_spread(lambda rng: (" ".join(rng.choices("abA", k=9)), 2), 3) == 1


def test_answering_the_practice_programs_passes_neither_the_check_nor_the_grade():
    checks = [behaves_like("top_words", TOP_WORDS.reference, ODD_INPUTS + JUST_PAST_THE_PRACTICE_LIMITS)]
    assert "stop short of rule 6" in lab.assess("goal-checks", checks).message
    assert 0 < mark_goal_checks(checks, 6) < 3.5
