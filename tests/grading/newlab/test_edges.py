"""Which special cases a goal's words point to."""

from grading.newlab import variations
from grading.newlab.edges import edges_of
from grading.newlab.wording import Wording
from labkit import Task


def cases(goal, **example):
    reference = f"def f({', '.join(example)}):\n    return 1"
    task = Task(goal=goal, function="f", reference=reference, examples=[tuple(example.values())])
    return {edge.condition for edge in edges_of(task, example, [1]) if edge.clue}


def test_two_ranges_in_one_sentence_each_go_to_their_own_argument():
    goal = "Define `f(weight, height)`, for a `weight` from 30 to 250 kg and a `height` from 120 to 220 cm."
    assert cases(goal, weight=70, height=175) == {
        "weight == 30",
        "weight == 250",
        "height == 120",
        "height == 220",
    }


def test_none_is_tried_where_the_goal_gives_it_and_not_where_it_returns_it():
    for goal, tried in (("A missed score is None.", True), ("Return None if there is no score.", False)):
        assert ("None in scores" in cases(goal, scores=[3, 4])) is tried
        assert ({"scores": [None, 4]} in variations.special({"scores": [3, 4]}, Wording(goal))) is tried
