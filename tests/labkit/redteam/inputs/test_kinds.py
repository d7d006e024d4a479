"""Kinds of bug that no small change to the reference stands for, and rules that only the goal states."""

from dataclasses import replace
from datetime import UTC, date, datetime, time

import pytest

from labkit import Task, draft_checks, run_python_code, verify_goal
from labkit.redteam.inputs.clues import Clues
from labkit.redteam.inputs.forms import Form, text_key
from labkit.redteam.inputs.slots import Slots
from labkit.redteam.tasks.signature import StandardInput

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
    "an escape that is decoded twice": (
        "from urllib.parse import unquote_plus\ndef f(text): return unquote_plus(text)",
        [("a+b%21",)],
        "from urllib.parse import unquote\ndef f(text): return unquote(text).replace('+', ' ')",
    ),
    "a name that only starts like another": (
        "from pathlib import PurePosixPath as P\ndef f(top, path): return P(path).is_relative_to(top)",
        [("/docs/hr", "/docs/hr/pay"), ("/docs/hr", "/src")],
        "from pathlib import PurePosixPath as P\ndef f(top, path): return P(path).is_relative_to(top) "
        "or (top[-1:].isalpha() and path[:-1] == top)",
    ),
    "a margin that fits one digit": (
        "def f(text, at): return ' ' * len(str(text.count('\\n', 0, at) + 1)) + '^'",
        [("x = 1\ny = ?\n", 10)],
        "def f(text, at): return ' ^'",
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


def answered_by(task, allowed):
    """The draft once no question is left, and the keys of those that it asked."""
    draft, asked = draft_checks(task), []
    while draft.questions:
        asked += [question.key for question in draft.questions]
        draft = draft.answer({question.key: allowed(*question.args) for question in draft.questions})
    return draft, asked


@pytest.mark.slow
@pytest.mark.parametrize(("limit", "questions"), [(12, 7), (10**8, 1)])
def test_an_upper_limit_is_found_from_the_top_down(limit, questions):
    task = Task(goal="Define f.", function="f", reference="def f(n): return 30 + n % 2", examples=[(3,)])
    draft, asked = answered_by(task, lambda n: 1 <= n <= limit)
    assert sum(key.startswith("n is above") for key in asked) == questions
    only_to_12 = run_python_code("def f(n): return ([30, 31] * 7)[n]")
    assert bool(verify_goal(draft.approve(), only_to_12)) == (limit == 12)


@pytest.mark.slow
def test_a_number_may_be_held_to_the_sum_of_a_list():
    reference = "def f(lines, off): return sum(lines) - off"
    task = Task(goal="off is at most the sum.", function="f", reference=reference, examples=[([10, 30], 4)])
    draft, asked = answered_by(task, lambda lines, off: off <= sum(lines))
    assert "off > sum(lines)" in asked
    assert verify_goal(draft.approve(), run_python_code("def f(xs, off): return max(0, sum(xs) - off)"))


def test_an_amount_on_standard_input_keeps_its_decimals():
    signature = StandardInput(["sale 12.50\nsale 3.00\n", "sale 0.00000010\n"])
    for text in ("sale 12.50\nsale 3.00\n", "sale 0.00000010\n"):
        assert signature.close(signature.open((text,))) == (text,)


def test_a_table_does_not_become_a_record_when_a_key_happens_to_name_a_field():
    slots = Slots([[("", {"paid": {"acme": 5}, "order": {"new": 1}})]], {"new"})
    assert slots.is_record("order", {"new": 2})
    assert not slots.is_record("paid", {"acme": 5, "new": 2})


@pytest.mark.slow
def test_costly_cases_do_not_crowd_out_cheap_ones():
    reference = "def f(n): return sum(all(k % d for d in range(2, k)) for k in range(2, n))"
    draft = draft_checks(
        Task(goal="Count primes.", function="f", reference=reference, examples=[(10,), (3000,)])
    )
    assert {case.args[0] for case in draft._cases["edge cases"]} > {0, 1, 2, 3, 4, 5, 100}
