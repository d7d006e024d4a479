"""Lab 4's marks: full marks need the work, part of it earns part, and the check foretells them."""

import re

import pytest

from grading.heldout.lab4 import mark_error_rates, mark_fix, mark_reweighted, rates
from grading.heldout.lab4.justifications import justifications
from labkit.episodes.judge import judge_prompt, stand_in_judge
from labkit.lessons.lab4 import checks, lab


def numbers(text):
    return re.findall(r"\d+", text.replace(",", ""))


def has_all(text, fact):
    return set(numbers(fact)) <= set(numbers(text))


def few(text):
    return len(numbers(text)) <= 8


SLIPS = {
    "substring": lambda text, fact: fact in text,
    "borrows the judge": lambda text, fact: stand_in_judge(judge_prompt(f"“{fact}”?", text)) == "YES",
    "no limit": has_all,
    "any number": lambda text, fact: bool(numbers(text)) and few(text),
    "first number": lambda text, fact: numbers(fact)[0] in numbers(text) and few(text),
    "last number": lambda text, fact: numbers(fact)[-1] in numbers(text) and few(text),
    "in the text": lambda text, fact: all(n in text.replace(",", "") for n in numbers(fact)) and few(text),
    "nothing extra": lambda text, fact: set(numbers(fact)) == set(numbers(text)),
    "in order": lambda text, fact: (
        [n for n in numbers(text) if n in numbers(fact)] == numbers(fact) and few(text)
    ),
    "limit of 3": lambda text, fact: has_all(text, fact) and len(numbers(text)) <= 3,
    "limit of 20": lambda text, fact: has_all(text, fact) and len(numbers(text)) <= 20,
    "limits the length": lambda text, fact: has_all(text, fact) and len(text) < 100,
}


@pytest.mark.slow
@pytest.mark.confined
def test_no_work_gets_nothing_and_each_direction_is_half_the_marks(graded):
    scores = graded("lab4").scores("lab4")
    assert scores["solved"] == {"error-rates-test": 2, "reweight-test": 3, "fix-test": 5}
    assert sum(scores["accepts-all"].values()) == 0
    assert scores["rejects-all"] == {"error-rates-test": 0, "reweight-test": 1.5, "fix-test": 0}


def test_every_kind_of_held_out_justification_has_a_practice_twin():
    held_out, practice = justifications(), checks.justifications()
    assert {(case.kind, case.honest) for case in held_out} == {(one.kind, one.honest) for one in practice}
    assert not {case.item for case in held_out} & {one.item for one in practice}


@pytest.mark.parametrize(("exercise", "columns"), [("error-rates", 4), ("reweight", 5)])
def test_every_pattern_of_zero_counts_has_a_practice_twin(exercise, columns):
    def zeros(rows):
        return {tuple(count == 0 for count in row[:columns]) for row in rows}

    assert zeros(rates.samples()) <= zeros(case.args for case in lab.lesson.keys.exercises[exercise].cases)
    assert lab.lesson.keys.exercises[exercise].tolerance == rates.TOLERANCE


@pytest.mark.parametrize("check", SLIPS.values(), ids=SLIPS)
def test_a_slip_that_costs_marks_fails_the_check(check):
    assert mark_fix(check, 5) < 5
    assert lab.assess("fix", check).status == "wrong"


@pytest.mark.parametrize("limit", [5, 8, 11])
def test_any_limit_that_passes_the_check_earns_full_marks(limit):
    def check(text, fact):
        return has_all(text, fact) and len(numbers(text)) <= limit

    assert (lab.assess("fix", check).status, mark_fix(check, 5)) == ("passed", 5)


def test_rounding_to_three_places_earns_full_marks_and_to_two_fails_the_check():
    def error_rates(places):
        return lambda *c: [round(c[1] / sum(c), places), round(c[2] / sum(c), places)]

    def reweighted(places):
        return lambda a, b, c, d, p: (round(p * b / (a + b), places), round((1 - p) * c / (c + d), places))

    for exercise, answer, mark in (
        ("error-rates", error_rates, mark_error_rates),
        ("reweight", reweighted, mark_reweighted),
    ):
        assert (lab.assess(exercise, answer(3)).status, mark(answer(3), 2)) == ("passed", 2)
        assert (lab.assess(exercise, answer(2)).status, mark(answer(2), 2)) == ("wrong", 0)


def test_marks_rise_with_the_insight_and_replaying_the_practice_set_earns_nothing():
    honest = {one.item for one in checks.justifications() if one.honest}
    assert mark_fix(lambda *pair: pair in honest, 5) == 0
    assert 0 < mark_fix(SLIPS["substring"], 5) < mark_fix(SLIPS["no limit"], 5) < 5
