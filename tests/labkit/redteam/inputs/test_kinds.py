"""Which inputs the examples and hints make sure, and under what name each other one is open."""

from dataclasses import replace
from datetime import date

import pytest

from labkit import Task, keywords
from labkit.redteam import TaskError
from labkit.redteam.inputs.clues import Clues
from labkit.redteam.inputs.kinds import Kinds
from labkit.redteam.inputs.slots import Slots
from labkit.redteam.inputs.tokens import read_token
from labkit.redteam.probing.probe import Sample
from labkit.redteam.tasks.answers import Answers, Kind, excusing


def doubts(header, examples, args, body="return 0", **fields):
    """The keys of the kinds that make `args` open."""
    fields = {"goal": "Define f.", "reference": f"def f({header}): {body}"} | fields
    task = Task(function="f", examples=examples, **fields)
    slots = Slots([task._signature.open(each) for each in examples], set())
    kinds = Kinds(task, Clues(task), slots, [Sample(each, 0) for each in examples])
    return {kind.key for kind in excusing(kinds.in_doubt(kinds.new(task._signature.open(args), 0)))}


LISTS = [([3, 1, 2],), ([4, 10, 7],)]


@pytest.mark.parametrize(
    ("header", "examples", "args", "keys"),
    [
        ("n", [(3,), (8,)], (90_001,), set()),
        ("n", [(3,), (8,)], (-12,), {"n is negative"}),
        ("n", [(3,), (-8,)], (-5000,), set()),
        ("n", [(3,), (8,)], (2**53 + 1,), {"n is huge"}),
        ("n", [(2,), (8,), (40,)], (7,), {"n is odd"}),
        ("xs", LISTS, ([9, *range(100, 300)],), set()),
        ("xs", LISTS, ([],), {"xs is empty"}),
        ("xs", LISTS, ([3, 3, 5],), {"xs[i] repeats"}),
        ("xs", [([1, 5],), ([2, 3, 9],)], ([2, 9, 3],), {"xs[i] goes down"}),
        ("xs", [([3, -1, 2],), ([-4, 7],)], ([-3, -1, -2],), {"xs[i] is always negative"}),
        ("xs", [([3, -1, 2],), ([-4, 7],)], ([3, 1, 2],), {"xs[i] is never negative"}),
        ("xs, n", [([3, 1, 2], 3), ([2, 5], 2)], ([3, 2, 4], 2), {"n < len(xs)"}),
        ("t", [((3, 1, 2),)], ((3, 1, 2, 5),), {"t does not have 3 items"}),
        ("ps", [([("a", 1), ("b", 2)],)], ([("a", 1), ("b", 1)],), {"ps[i][1] repeats"}),
        ("g", [([[1, 2], [4, 3]],)], ([[1, 2], [4, 3], [5, 6]],), {"g[i] is not square"}),
        ("a, b", [(2, 5), (3, 9)], (7, 4), {"a > b"}),
        ("day", [(date(2024, 9, 2),)], (date(2024, 9, 3),), {"day is not a Monday"}),
        ("n, step=2", [(3,)], (3, keywords(step=2)), {"step is used"}),
        ("n: int | None", [(3,)], (None,), set()),
        ("n", [(3,)], (None,), {"n is None"}),
        ("s", [("hello world",), ("abc",)], ("so many other words",), set()),
        ("s", [("hello world",), ("abc",)], ("café",), {"s has an accent or another character beyond ASCII"}),
    ],
)
def test_a_kind_is_sure_once_an_example_or_a_hint_shows_it(header, examples, args, keys):
    assert doubts(header, examples, args) == keys


@pytest.mark.parametrize("goal", ["They need not be distinct.", "They are distinct, positive and sorted."])
def test_the_words_of_the_goal_change_nothing(goal):
    assert doubts("xs", LISTS, ([3, 3, -5, 6],), goal=goal) == {"xs[i] repeats", "xs[i] is negative"}


def test_a_number_in_the_goal_or_at_the_end_of_a_table_may_be_a_limit():
    assert doubts("n", [(3,)], (4000,), goal="From 1 to 3,999.") == {"n is above 3999"}
    assert doubts("n", [(15,), (4,)], (7,), goal="n divides 60.") == {"n is no divisor of 60"}
    assert doubts("m", [(3,)], (13,), body="return m in (1, 3, 5, 12)") == {"m is above 12"}


def test_an_option_in_the_goals_signature_is_allowed_but_its_odd_values_are_open():
    goal = "Define f(n, step: int = 2)."
    assert not doubts("n, step=2", [(5,)], (5, keywords(step=3)), goal=goal)
    assert doubts("n, step=2", [(5,)], (5, keywords(step=0)), goal=goal) == {"step is 0"}
    assert doubts("n, step=2", [(5,)], (5, keywords(step=3)), goal="Define f(n).") == {"step is used"}
    assert doubts("n, step=2", [(5,)], (5, keywords(step=0)), goal=goal, valid=lambda n: True)


def test_what_valid_accepts_is_sure_unless_it_cannot_see_it():
    assert not doubts("n, step=2", [(3,)], (-3,), valid=lambda n: True)
    assert doubts("n, step=2", [(3,)], (3, keywords(step=1)), valid=lambda n: True) == {"step is used"}


@pytest.mark.parametrize(
    ("examples", "sure", "open_"),
    [
        (
            ["7:05 PM", "11:30 AM"],
            ["12:09 AM"],
            ["1:0 A", "13:05 PM", "7:60 PM", "0:30 AM", "7:05 pm", "7:05 XM"],
        ),
        (["1.2.3", "1.0.0-rc.1"], ["3.2.1-rc.4"], ["1.0-1.0", "1.2.3.4", "1.02.3", "1.2.3-", "1.2"]),
        (["1-3,7", "2,5"], ["2-4,6"], ["3-1,7", "1-2-3", "1,,2"]),
        (["2024-03-15"], ["1999-12-31"], ["2023-02-29", "2024-3-15", "15-03-2024"]),
        (["10.01.094.0196", "12.08.1.3"], ["12.08.094.3"], ["12.00.0099.3"]),
        (["0110", "10101"], ["111000111"], ["0120"]),
    ],
)
def test_a_text_with_a_format_is_sure_only_in_the_forms_of_the_examples(examples, sure, open_):
    found = [text for text in sure + open_ if not doubts("s", [(each,) for each in examples], (text,))]
    assert found == sure


def test_a_text_can_be_allowed_by_name():
    examples, answers = [("4:05",)], {"s may be '1:02:30'": True}
    assert doubts("s", examples, ("2:04:10",)) and not doubts("s", examples, ("2:04:10",), answers=answers)
    with pytest.raises(TaskError, match="put the text in quotes"):
        doubts("s", examples, ("1",), answers={"s may be 7:05": True})


def test_a_no_to_two_kinds_together_rules_out_neither_alone():
    empty, negative = Kind("xs", "is empty"), Kind("n", "is negative")
    no, yes = (Answers({"n is negative and xs is empty": answer}) for answer in (False, True))
    assert no.rules_out({empty, negative}) and not no.rules_out({empty}) and not no.is_sure({empty})
    assert yes.is_sure({empty})


def test_a_yes_holds_below_its_limit_and_a_no_above():
    answers = Answers({"n is above 12": True, "n is above 59": False})
    above = {limit: {Kind("n", "is above", limit)} for limit in (9, 12, 31, 59, 100)}
    assert [limit for limit in above if answers.is_sure(above[limit])] == [9, 12]
    assert [limit for limit in above if answers.rules_out(above[limit])] == [59, 100]


def test_a_date_is_real_in_the_order_that_the_task_writes_it():
    day, write = read_token("03/12/2024", month_first=False)
    assert (day.month, write(day)) == (12, "03/12/2024")
    task = Task(goal="Define f.", function="f", reference="def f(s): return s")
    assert Clues(replace(task, goal="A date as MM/DD/YYYY.")).month_first
    with pytest.raises(ValueError, match="month"):
        read_token("25/12/2024", month_first=True)
