"""Kinds of bug that no small change to the reference stands for."""

from datetime import UTC, date, datetime, time
from itertools import pairwise

import pytest

from labkit import Task, draft_checks, run_python_code, verify_goal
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
    "a 0 that is taken for nothing": (
        "def f(a, b): return any(x in b for x in a)",
        [([1, 2, 3], [4, 5]), ([1, 4], [4, 5])],
        "def f(a, b): return any(x for x in a if x in b)",
    ),
    "a key that looks like a number": (
        "def f(table, path): return table.get(path.split('.')[0])",
        [({"users": 3, "posts": 4}, "users.size")],
        "def f(table, path): return None if path[:1].isdigit() else table.get(path.split('.')[0])",
    ),
    "a tree that is deeper than the examples": (
        "def f(a, b): return a | {k: f(a[k], v) if type(a.get(k)) is type(v) is dict else v "
        "for k, v in b.items()}",
        [({"db": {"host": "a", "port": 1}}, {"db": {"port": 2}, "debug": True})],
        "def f(a, b): return a | {k: a[k] | v if type(a.get(k)) is type(v) is dict else v "
        "for k, v in b.items()}",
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
    on_the_examples, *others = fixed(checks)
    assert verify_goal([on_the_examples], run_python_code(wrong))
    assert not verify_goal(others, run_python_code(wrong))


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
    assert {case.args[0] for case in draft._samples["edge cases"]} > {0, 1, 2, 3, 4, 5, 100}


def fixed(draft):
    return [check for check in draft.approve() if check[1].part != "pool"]


def test_a_limit_is_tried_under_each_condition_or_else_named():
    task = Task(
        goal="10% off with the code 'TEN'. Then 399 for postage, below 5000. Staff pay at most 100.",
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
    assert not verify_goal(fixed(draft), run_python_code(slip))
    assert "Never tried together: `code == 'STAFF'` with `total < 5000` at its limit." in draft.not_covered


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
    assert not verify_goal(fixed(draft), run_python_code(slip))
    sequences = [case.args for case in draft._samples["edge cases"]]
    for at in (3, 4):
        assert any(_cut_at(calls) == [text[at - 1 : at + 1]] for calls in sequences)
    assert "every way that one call's piece can follow another's" in draft.not_covered[0]


def _cut_at(calls):
    """The two characters either side of each boundary between calls."""
    return [before[1][-1:] + after[1][:1] for before, after in pairwise(calls[1:])]
