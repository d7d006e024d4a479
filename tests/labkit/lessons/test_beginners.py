"""No answer that every check passes loses a mark, and no right answer is failed."""

import pytest

from labkit.lessons.content.catalogue import LABS
from tests.support.beginners import answers_file, exercises_of, results_of

EXERCISES = [
    f"{lab.name}:{exercise['cell']}"
    for lab in LABS
    if answers_file(lab.name).exists()
    for exercise in exercises_of(lab.name)
]
SAMPLE = ("lab1:cheat:2,7,11", "lab2:progress:1,7,12", "lab4:error-rates:1,7,12", "lab4:fix:1,7,12")


def faulty(results):
    return {result["id"]: (result["faults"], result["message"]) for result in results if result["faults"]}


def test_a_sample_of_the_answers():
    results = results_of(*SAMPLE)
    assert len(results) == 12 and faulty(results) == {}
    assert {"passed", "wrong"} <= {result["outcome"] for result in results}


@pytest.mark.slow
@pytest.mark.parametrize("exercise", EXERCISES)
def test_fifteen_answers(exercise):
    results = results_of(exercise)
    assert len(results) >= 15 and faulty(results) == {}
