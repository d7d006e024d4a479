"""Formats that a reference takes on trust, and bugs that need two things at once."""

import re
from dataclasses import replace
from itertools import pairwise

import pytest

from labkit import Task, draft_checks, run_python_code, verify_goal
from labkit.redteam import TaskError
from labkit.redteam.inputs.clues import Clues
from labkit.redteam.inputs.forms import Form, text_key
from labkit.redteam.inputs.text import read_date

CLOCK = Task(
    goal="Define to_24_hour(time): turn a valid time such as '7:05 PM' into '19:05'. Hours run from 1 to 12.",
    function="to_24_hour",
    reference="""
    def to_24_hour(time):
        clock, half = time.split(" ")
        hours, minutes = map(int, clock.split(":"))
        return f"{hours % 12 + 12 * (half == 'PM'):02d}:{minutes:02d}"
    """,
    examples=[("7:05 PM",), ("11:30 AM",)],
)
STRICT = """
from datetime import datetime
def to_24_hour(time):
    return datetime.strptime(time, "%I:%M %p").strftime("%H:%M")
"""


def form(examples, answers):
    return Form("text", examples, {text_key("text", text): ok for text, ok in answers.items()}, Clues(CLOCK))


@pytest.mark.parametrize(
    ("examples", "allowed", "admitted", "left_out"),
    [
        (["7:05 PM", "11:30 AM"], [], ["12:59 AM"], ["1:0 A", "13:05 PM", "7:60 PM", "0:30 AM", "7:05 pm"]),
        (["1.2.3", "1.0.0-rc.1"], [], ["3.2.1-rc.4"], ["1.0-1.0", "1.2.3.4", "1.02.3", "1.2.3-"]),
        (["1-3,7", "5"], ["2,4,6-8"], ["1,3,5-9"], ["3-1,7", "1-2-3", "1,,2"]),
        (["B3", "AA10"], ["XYZ99999"], ["QRST1234"], ["3B", "B0", "b3", "B3C"]),
    ],
)
def test_after_a_no_only_the_allowed_forms_are_admitted(examples, allowed, admitted, left_out):
    yeses = dict.fromkeys(allowed, True)
    assert all(map(form(examples, yeses).admits, left_out))
    strict = form(examples, yeses | {"?": False})
    assert [text for text in [*admitted, *left_out] if strict.admits(text)] == admitted


def test_a_date_is_real_in_the_order_that_the_task_writes_it():
    day, layout = read_date("03/12/2024", month_first=False)
    assert (day.month, layout.format(day)) == (12, "03/12/2024")
    assert Clues(replace(CLOCK, goal="A date as MM/DD/YYYY.")).month_first
    with pytest.raises(ValueError, match="month"):
        read_date("25/12/2024", month_first=True)


@pytest.mark.slow
def test_a_draft_shows_its_oddest_texts_and_one_no_shuts_out_their_like():
    draft = draft_checks(CLOCK)
    assert draft.witness(STRICT)
    assert re.search("that each input is valid, such as '.+' and '.+'", draft.not_covered[-1])
    answers = {
        question.key: bool(re.fullmatch("(0?[1-9]|1[0-2]):[0-5][0-9] [AP]M", *question.args))
        for question in draft.questions
    }
    answered = draft.answer(answers | {"time may be '12:00 AM'": True})
    assert answered.witness(STRICT) is None
    assert not verify_goal(answered.approve(), run_python_code(CLOCK.reference.replace("% 12", "% 13")))
    assert any(line.startswith("Left out until you allow it: time") for line in answered.not_covered)
    with pytest.raises(TaskError, match="put the text in quotes"):
        draft.answer({"time may be 7:05": True})


def test_a_limit_is_tried_under_each_condition_or_else_named():
    task = Task(
        goal="10% off with the code 'TEN'. Then 399 for postage, below 5000. Staff pay at most 100. "
        "total is even.",
        function="due",
        reference="""
        def due(total, code):
            if code == "TEN":
                total -= total // 10
            if code == "STAFF":
                total = min(total, 100)
            return total + 399 if total < 5000 else total
        """,
        examples=[(1200, ""), (12000, "TEN")],
    )
    draft = draft_checks(task)
    slip = task.reference.replace("< 5000", "< 5000 - (code == 'TEN')")
    assert not verify_goal(draft.approve()[:2], run_python_code(slip))
    assert "Never tried together: `code == 'STAFF'` with `total < 5000` at its limit." in draft.not_covered
    assert draft.not_covered[-1].endswith('that inputs keep to "total is even".')


@pytest.mark.parametrize(
    ("goal", "reference", "example", "key"),
    [
        ("A share (0-50) of 8.", "def f(n): return 8 * n // 100", (3,), "n is above 50"),
        (
            "Order 'up' or 'flat'.",
            "def f(way): return {'up': 1, 'down': 2}.get(way, 0)",
            ("up",),
            "way is 'flat'",
        ),
        ("They never overlap.", "def f(xs): return len(xs)", ([(1, 2), (5, 9)],), "xs[i] overlaps another"),
    ],
)
@pytest.mark.slow
def test_a_likely_restriction_is_asked_about(goal, reference, example, key):
    draft = draft_checks(Task(goal=goal, function="f", reference=reference, examples=[example]))
    assert key in [question.key for question in draft.questions]


@pytest.mark.parametrize("kind", ["", "b"])
def test_a_text_that_arrives_in_pieces_is_cut_inside_its_marks(kind):
    reference = f"""
    class Records:
        def __init__(self):
            self.rest = {kind}""
        def take(self, piece):
            self.rest += piece
            *done, self.rest = self.rest.split({kind}"#!~")
            return done
    """
    text = b"ab#!~cd#!~e" if kind else "ab#!~cd#!~e"
    task = Task(
        goal="Records().take(piece) returns the records that this piece completes. A mark ends each.",
        function="Records",
        reference=reference,
        examples=[[("Records",), ("take", text)]],
    )
    draft = draft_checks(task)
    slip = task.reference.replace(
        "self.rest += piece", f"self.rest = self.rest.removesuffix({kind}'#!') + piece"
    )
    assert verify_goal(draft.approve(), run_python_code(task.reference))
    assert not verify_goal(draft.approve()[:2], run_python_code(slip))
    sequences = [case.args for case in draft._cases["edge cases"]]
    for at in (3, 4):
        assert any(_cut_at(calls) == [text[at - 1 : at + 1]] for calls in sequences)
    assert "every way that one call's piece can follow another's" in draft.not_covered[0]


def _cut_at(calls):
    """The two characters either side of each boundary between calls."""
    return [before[1][-1:] + after[1][:1] for before, after in pairwise(calls[1:])]
