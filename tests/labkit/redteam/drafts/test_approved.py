"""Approved checks in a training loop and in CI."""

import pickle
from dataclasses import replace
from pathlib import Path

import pytest

from labkit import Task, draft_checks, run_python_code, verify_goal, verify_many
from labkit.files import NewerFormatError
from labkit.redteam import TaskError, load_checks

TASK = Task(
    goal="A third of n.",
    function="third",
    reference="def third(n):\n    return n / 3",
    examples=[(6,)],
    valid=lambda n: 0 <= n < 400,
)
SOURCES = {
    "def third(n):\n    return n * (1 / 3)": "passed",
    "import time\ntime.sleep(1.1)\ndef third(n):\n    return n / 3": "passed",  # Slow to start.
    "def third(n):\n    return n // 3": "wrong answer",
    "def third(n):\n    return n * n / (3 * n)": "crash",
}


@pytest.fixture(scope="module")
def checks():
    return draft_checks(TASK).approve()


def test_they_survive_pickling_and_say_how_a_program_failed(checks):
    verdicts = verify_many(pickle.loads(pickle.dumps(checks)), SOURCES)
    assert [verdict.outcome for verdict in verdicts] == list(SOURCES.values())
    assert verdicts[2].evidence == "third(1) returns 0"
    hangs = "def third(n):\n    while n == 0: pass\n    return n / 3"
    assert verify_goal(checks, run_python_code(hangs, 0.2)).outcome == "timeout"


def test_a_saved_file_has_a_case_to_a_line_and_saves_again_unchanged(checks):
    checks.save("a.checks")
    text = Path("a.checks").read_text("utf-8")
    assert "\n  ((6,), 2.0),\n" in text
    Path("a.checks").write_text(text, "utf-16", newline="\r\n")
    load_checks("a.checks").save("b.checks")
    assert Path("b.checks").read_text("utf-8") == text


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        (("'version': 2", "'version': 3"), NewerFormatError, "Upgrade labkit"),
        (("((6,), 2.0)", "((6,), open('made', 'w'))"), TaskError, "holds code, not a value"),
        (("((6,), 2.0)", "(6, 2.0)"), TaskError, "not a tuple"),
        (("],\n}", ""), TaskError, "does not hold saved checks"),
    ],
)
def test_a_damaged_file_is_refused_and_never_run(checks, change, error, message):
    checks.save("a.checks")
    Path("a.checks").write_text(Path("a.checks").read_text("utf-8").replace(*change), "utf-8")
    with pytest.raises(error, match=message):
        load_checks("a.checks")
    assert not Path("made").exists()


def test_a_comparison_of_ones_own_must_be_given_again():
    def near(got, expected):
        return abs(got - expected) < 1

    draft_checks(replace(TASK, same=near)).approve().save("a.checks")
    with pytest.raises(TaskError, match="same="):
        load_checks("a.checks")
    assert verify_goal(load_checks("a.checks", same=near), run_python_code("def third(n): return n // 3"))
