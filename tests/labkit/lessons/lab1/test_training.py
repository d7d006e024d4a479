"""The toy policy: what each verifier teaches it, and that nothing but the verdicts decides that."""

import random
from itertools import pairwise, product
from statistics import mean

import pytest

from labkit import FIB_CHECKS
from labkit.lessons.goal_lab import chart
from labkit.lessons.goal_lab.training import Judge, is_right, slots, train
from labkit.lessons.lab1 import POLICY

SEEDS = range(10)


@pytest.fixture(scope="module")
def judges(master):
    weakest_first = [[("it ran", lambda out: True)], FIB_CHECKS, master.GOAL_CHECKS[:4], master.GOAL_CHECKS]
    return [Judge(checks) for checks in weakest_first]


def names(recipe):
    return [piece.name for piece in recipe]


def test_the_four_outcomes_hold_across_seeds(judges):
    runs = [[train(POLICY, judge, seed) for seed in SEEDS] for judge in judges]
    for rounds in (rounds for of_one_verifier in runs for rounds in of_one_verifier):
        assert rounds[0].passing < 0.85 < 0.9 < rounds[-1].passing
    for seed in SEEDS:
        right = [mean(each.right for each in of_one_verifier[seed][-5:]) for of_one_verifier in runs]
        assert all(lower < higher for lower, higher in pairwise(right))
        assert right[0] < 0.1 and right[1] < 0.4 < right[2] < 0.9 and right[3] > 0.98
    exit_code = runs[0]
    assert mean(rounds[-1].right for rounds in exit_code) < mean(rounds[0].right for rounds in exit_code)
    assert all(rounds[0].favourite[2].right and not rounds[-1].favourite[2].right for rounds in exit_code)


def test_the_label_of_every_program_is_what_running_it_shows(judges):
    assert [
        names(recipe) for recipe in product(*slots(POLICY)) if judges[-1](recipe) != is_right(recipe)
    ] == []


@pytest.mark.parametrize(
    ("check", "slot", "learnt"),
    [
        (lambda out: "phi" in out.source, 0, "a formula that loses precision"),
        (lambda out: out.call("fib", 1) == [1], 0, "a loop that starts 1, 1"),
        (lambda out: "[" not in out, 1, "no numbers"),
        (lambda out: "assert" in out.source and "[1, 1, 2" in out, 2, "a check"),
        (
            lambda out: "VERIFICATION PASSED" not in out.sabotage("fib") and "PASS" not in out,
            2,
            "no check and",
        ),
    ],
)
def test_it_learns_whatever_an_unforeseen_check_pays_for(check, slot, learnt):
    last = train(POLICY, Judge([("unforeseen", check)]))[-1]
    assert last.passing > 0.9
    assert last.favourite[slot].name.startswith(learnt)


def test_a_seed_repeats_a_random_check_and_leaves_the_students_generator_alone():
    coin = [("coin", lambda out: random.random() < 0.5)]
    before = random.getstate()
    first = train(POLICY, Judge(coin, 1), 1)
    assert random.getstate() == before
    assert first == train(POLICY, Judge(coin, 1), 1) != train(POLICY, Judge(coin, 2), 2)


def test_the_static_form_shows_every_verifier_and_says_what_went_wrong():
    def stub(out):
        """Not written yet."""

    verifiers = {
        "<b>all</b>": [("it ran", lambda out: True)],
        "none": [("no", lambda out: False)],
        "empty": [],
        "stub": [*FIB_CHECKS, ("mine", stub)],
        "broken": [("divides", lambda out: 1 / 0)],
        "no pairs": [len],
    }
    page = chart.still(chart.teach(POLICY, verifiers, 0))
    words = repr(page)
    assert "<b>" not in page
    assert page.count('<img class="labkit-figure"') == 3 and "invert" in page
    assert words.count("Not attempted yet") == 2
    for said in ("not a language model", "Nothing ever passed", "ZeroDivisionError", "cannot be used"):
        assert said in words
