"""A lab uses only sure inputs, whatever the goal's words, and asks about the rest."""

from dataclasses import replace
from random import Random

import pytest

from grading.newlab.analysis import analyse
from grading.newlab.inputs import Inputs

slow = pytest.mark.slow


def analysed(task, ask=None):
    inputs = Inputs(task, Random(1))
    if ask:
        inputs.settle(ask)
    return analyse(task, inputs, Random(1))


def cases(analysis):
    return {case.condition.code for case in analysis.cases}


def test_with_nobody_to_ask_an_open_input_is_left_out_and_listed(task_named):
    analysis = analysed(task_named("factorial_without_valid"))
    assert min(each.args for each in analysis.samples) == (2,)
    assert "Is factorial(0) allowed?" in analysis.open_questions


def test_an_answer_settles_its_kind_and_gives_the_same_lab_when_kept_in_the_task(task_named):
    task, asked = task_named("factorial_without_valid"), []

    def ask(question):
        asked.append(question.key)
        return 0 <= question.args[0] <= 20

    analysis = analysed(task, ask)
    assert len(asked) == len(set(asked))
    assert {"n == 0", "n == 20"} <= cases(analysis)
    assert all(0 <= each.args[0] <= 20 for each in analysis.samples)
    kept = analysed(replace(task, answers=analysis.answers))
    assert [each.args for each in kept.samples] == [each.args for each in analysis.samples]


@pytest.mark.parametrize("name", ["gc_content", pytest.param("reverse_complement", marks=slow)])
def test_a_dna_sequence_gets_dna(task_named, name):
    analysis = analysed(task_named(name))
    assert len(analysis.ordinary) >= 10
    assert set("".join(each.args[0] for each in analysis.samples)) == set("ACGT")


@slow
def test_the_goals_words_play_no_part(task_named):
    task = task_named("without_repeats")
    found = [
        analysed(replace(task, goal=goal))
        for goal in ("The list may be empty, and its numbers negative.", "No list is empty or negative.")
    ]
    assert cases(found[0]) == cases(found[1])
    assert all(each.args[0] and min(each.args[0]) > 0 for each in found[0].samples)


@slow
def test_two_ranges_in_one_sentence_each_go_to_their_own_argument(task_named):
    ends = {"weight == 30", "weight == 250", "height == 120", "height == 220"}
    assert ends <= cases(analysed(task_named("bmi_band")))


@slow
@pytest.mark.parametrize(
    ("name", "code"), [("to_12_hour", "int(time.split(':')[0]) == 12"), ("luhn_ok", "len(number) == 2")]
)
def test_a_limit_inside_a_text_is_a_special_case(task_named, name, code):
    assert code in cases(analysed(task_named(name)))
