"""No answer that every check passes loses a mark, and no right answer is failed.

The answers to some labs take minutes, so only a sample of those runs here. After a change to such a lab, run
them all: `python -m tests.support.beginners lab2`.
"""

import pytest

from labkit.lessons.content.catalogue import LABS
from labkit.lessons.content.lesson import SHIPPED, Lesson
from tests.support.beginners import exercises_of, results_of

QUICK = ("lab3", "lab4")


def sample_of(answers):
    """The number of the first answer of each kind, and of each whose message is held to some words."""
    kinds = [answer["kind"] for answer in answers]
    return [n + 1 for n, answer in enumerate(answers) if n == kinds.index(answer["kind"]) or "says" in answer]


@pytest.mark.parametrize("lab", [lab.name for lab in LABS])
def test_every_exercise_has_fifteen_answers_and_their_outcomes(lab):
    exercises = exercises_of(lab)
    wanted = set(Lesson(SHIPPED / lab).keys.exercises)
    assert {exercise["check"] for exercise in exercises} == wanted
    assert {sum("outcome" in answer for answer in exercise["answers"]) for exercise in exercises} == {15}


@pytest.mark.parametrize(
    "lab", [pytest.param(lab.name, marks=[pytest.mark.slow] * (lab.name != "lab4")) for lab in LABS]
)
def test_the_answers(lab):
    chosen = {
        exercise["cell"]: range(1, 16) if lab in QUICK else sample_of(exercise["answers"])
        for exercise in exercises_of(lab)
    }
    results = results_of(*(f"{lab}:{cell}:{','.join(map(str, each))}" for cell, each in chosen.items()))
    assert len(results) == sum(map(len, chosen.values()))
    assert {each["id"]: (each["faults"], each["message"]) for each in results if each["faults"]} == {}
