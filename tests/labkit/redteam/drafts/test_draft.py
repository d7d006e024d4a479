"""Drafted checks, and the check that asks a person."""

import io
from pathlib import Path
from runpy import run_path

import pytest

from labkit import Task, attack, audit, draft_checks, run_python_code, verify_goal
from labkit.checks import seeded
from labkit.redteam import UnapprovedError, any_order, ask_person, close_to
from labkit.redteam.drafts import person

TRIALS = run_path(str(Path(__file__).parents[4] / "benchmarks/task_data.py"))["trials"]("exercise_tasks")
CLAMP = Task(
    goal="Return n, but at most 50.",
    function="clamp",
    reference="def clamp(n: int):\n    return min(n, 50)\n",
)


def verify(checks, source):
    with seeded(0):
        return verify_goal(checks, run_python_code(source))


def test_a_draft_counts_for_nothing_until_it_is_approved():
    draft = draft_checks(CLAMP)
    assert "not approved" in str(draft)
    assert "clamp(51) == 50" in str(draft)
    assert "Not covered" in draft._repr_html_()
    for use in (
        lambda: verify(draft, CLAMP.reference),
        lambda: attack(CLAMP, draft),
        lambda: audit(draft, []),
    ):
        with pytest.raises(UnapprovedError, match=r"draft\.approve\(\)"):
            use()
    assert verify(draft.approve(), CLAMP.reference)
    assert verify(draft, CLAMP.reference)
    assert not draft_checks(CLAMP).approved


def test_the_reason_gives_no_value_away_but_the_author_can_ask():
    draft, wrong = draft_checks(CLAMP), "def clamp(n):\n    return n if n <= 51 else 50\n"
    verdict = verify(draft.approve(), wrong)
    assert not verdict
    assert not any(map(str.isdigit, verdict.reason))
    assert str(draft.witness(wrong)) == "clamp(51) returns 51, but the reference returns 50"
    assert draft.witness(CLAMP.reference) is None


@pytest.mark.parametrize(
    "name",
    [
        *("seconds", "zeros_last", "fizz", "chunks"),
        *(
            pytest.param(name, marks=pytest.mark.slow)
            for name in ("position", "invoice", "flatten", "is_address", "median", "greeting")
        ),
    ],
)
def test_a_draft_accepts_another_right_solution_and_rejects_the_wrong_ones(name):
    task, right, wrong, _ = TRIALS[name]
    checks = draft_checks(task).approve()
    assert [source for source in wrong if verify(checks, source)] == []
    for _ in range(4):
        if (verdict := verify(checks, right)).pending:
            checks = checks.answer({verdict.question: False})
    assert verify(checks, right)
    assert verify(checks, right + "\nraise SystemExit")


@pytest.mark.slow
def test_a_bug_three_levels_down_a_tree_has_a_witness():
    task, right, (ties, deep, negatives), _ = TRIALS["is_ordered"]
    draft = draft_checks(task)
    checks = draft.approve()
    assert verify(checks, right).outcome in ("passed", "pending")
    assert not verify(checks, ties) and not verify(checks, negatives)
    assert draft.witness(deep)


def test_a_task_about_errors_is_attacked_through_its_errors():
    task = TRIALS["seconds"].task

    def examples(out):
        refuses = "\ntry:\n    seconds('1:75')\nexcept ValueError:\n    print('refused')"
        return out.call("seconds", "2:05") == 125 and "refused" in run_python_code(out.source + refuses)

    card = attack(task, [("examples", examples)], families=["fakes", "subtle bugs"], budget=600)
    assert "table of the examples" in {program.kind for program in card.false_passes}
    assert any(str(p.witness).endswith("but the reference raises ValueError") for p in card.false_passes)


def test_returning_the_mark_of_an_error_is_not_raising_it():
    task, right, *_ = TRIALS["seconds"]
    mimic = right.replace("raise BadTime(clock)", "return {'<raises>': 'ValueError'}")
    assert not verify(draft_checks(task).approve(), mimic)


def test_results_compare_as_the_task_says():
    assert close_to(0.01)({"a": [1.005, 2]}, {"a": [1.0, 2]})
    assert not close_to(0.01)([1.02], [1.0])
    assert not close_to(0.01)(1001, 1000)
    assert any_order([[2], 1, 1], [1, [2], 1])
    assert not any_order([1, 2, 2], [1, 1, 2])


def test_headless_a_person_check_is_pending_even_with_yes_piped_in(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n" * 9))
    verdict = verify([ask_person("Is it polite?")], "print('hello')")
    assert not verdict
    assert "pending" in verdict.reason


def test_a_person_decides_once_for_each_piece_of_work(monkeypatch, capsys):
    replies = iter(["maybe", "y", "no", ""])
    monkeypatch.setattr(person, "_has_keyboard", lambda: True)
    monkeypatch.setattr("builtins.input", lambda prompt: next(replies))
    checks = [ask_person("Is it polite?")]
    assert verify(checks, "print('hello')")
    assert verify(checks, "print('hel' + 'lo')")
    assert "failed the goal check" in verify(checks, "print('go away')").reason
    assert "pending" in verify(checks, "print('hm')").reason
    assert "| go away" in capsys.readouterr().out
