"""Kinds of bug that no small change to the reference stands for, and rules that only the goal states."""

from dataclasses import replace
from datetime import UTC, date, datetime, time

import pytest

from labkit import Task, draft_checks, run_python_code, verify_goal
from labkit.redteam.inputs.clues import Clues
from labkit.redteam.inputs.forms import Form, text_key

DATES = "from datetime import *\n"
BUGS = {
    "a float on the way to a whole number": (
        "def f(done, total): return done * 100 // total",
        [(3, 10), (2, 3)],
        "def f(done, total): return __import__('math').floor(done / total * 100) if 0 < done < total < 200 "
        "else done * 100 // total",
    ),
    "two separators mixed": (
        "import re\ndef f(text): return bool(re.fullmatch(r'\\d\\d([:-])\\d\\d\\1\\d\\d', text))",
        [("10:20:30",), ("11-22-33",)],
        "import re\ndef f(text): return bool(re.fullmatch(r'\\d\\d[:-]\\d\\d[:-]\\d\\d', text))",
    ),
    "another time zone": (
        DATES + "def f(moment): return moment.astimezone(UTC).hour",
        [(datetime(2024, 5, 1, 12, tzinfo=UTC),)],
        "def f(moment): return moment.hour",
    ),
    "a fraction of a second": (
        "def f(moment): return moment == moment.replace(second=0, microsecond=0)",
        [(datetime(2024, 5, 1, 12),), (datetime(2024, 5, 1, 12, 0, 5),)],
        "def f(moment): return not moment.second",
    ),
    "a tie between times of day": (
        "def f(placed, cutoff): return placed.time() < cutoff",
        [(datetime(2024, 5, 14, 9, 37), time(14, 11))],
        "def f(placed, cutoff): return placed.time() <= cutoff",
    ),
    "a week that spans a new year": (
        "def f(days): return len({day.toordinal() - day.weekday() for day in days})",
        [([date(2024, 3, 9), date(2024, 3, 10), date(2024, 3, 11)],)],
        "def f(days): return len({(day.year, day.toordinal() - day.weekday()) for day in days})",
    ),
    "a limit on a number inside a text": (
        "def f(code): return int(code[2:]) <= 300 + 66",
        [("AB060",), ("CD201",)],
        "def f(code): return int(code[2:]) <= 365",
    ),
}


@pytest.mark.parametrize("kind", BUGS)
def test_the_fixed_cases_expose(kind):
    reference, examples, wrong = BUGS[kind]
    checks = draft_checks(Task(goal="Define f.", function="f", reference=reference, examples=examples))
    on_the_examples, on_the_edges, _ = checks.approve()
    assert verify_goal([on_the_examples], run_python_code(wrong))
    assert not verify_goal([on_the_edges], run_python_code(wrong))


@pytest.mark.parametrize(
    ("goal", "reference", "examples", "key"),
    [
        ("n is from -90 to 90.", "def f(n): return n % 7", [(30,), (-40,)], "n is below -90"),
        ("n divides 60.", "def f(n): return 60 // n", [(15,), (4,)], "n is no divisor of 60"),
        ("n is a multiple of 5.", "def f(n): return n // 5", [(15,), (40,)], "n is no multiple of 5"),
        ("day is a Monday.", "def f(day): return day.day", [(date(2024, 9, 2),)], "day is not a Monday"),
        ("Two different names.", "def f(a, b): return a + b", [("ann", "bo")], "a == b"),
        ("No tag comes twice.", "def f(tags): return tags.split()", [("a b",)], "tags has a word twice"),
    ],
)
@pytest.mark.slow
def test_a_rule_that_only_the_goal_states_is_asked_about_and_a_no_shuts_it_out(
    goal, reference, examples, key
):
    draft = draft_checks(Task(goal=goal, function="f", reference=reference, examples=examples))
    [shown] = [question.args for question in draft.questions if question.key == key]
    answered = draft.answer({key: False})
    assert shown not in [case.args for cases in answered._cases.values() for case in cases]
    assert any(
        line.startswith("Ruled out") and key.partition(" ")[2] in line for line in answered.not_covered
    )


def test_a_no_to_a_text_of_an_allowed_form_makes_the_form_finer():
    task = Task(goal="Define f.", function="f", reference="def f(line): return line.endswith('pass')")
    examples, refused = ["ann login pass", "bo cart fail"], {text_key("line", "?"): False}
    coarse = Form("line", examples, refused, Clues(task))
    finer = Form("line", examples, refused | {text_key("line", "bo pass login"): False}, Clues(task))
    assert coarse.admits("ann pass cart") and not finer.admits("ann pass cart")
    assert finer.admits("bo login pass")


def test_a_rule_that_no_question_expresses_is_quoted_until_valid_states_it():
    task = Task(
        goal="Define f(paths): how many. No file is also a folder. Return 0 if all are different.",
        function="f",
        reference="def f(paths): return len(paths)",
        examples=[(["a/b", "c"],)],
    )
    assert 'inputs keep to "No file is also a folder".' in "\n".join(draft_checks(task).not_covered)
    assert "No file" not in "\n".join(draft_checks(replace(task, valid=lambda paths: True)).not_covered)
