"""What a generated lab tells a student who strays is what happened in their own run."""

from datetime import date

import pytest

from labkit import behaves_like

MONDAY = date(2025, 3, 3)


@pytest.fixture
def told(notebook):
    def message(exercise, *answers):
        feedback = notebook["lab"].assess(exercise, *answers)
        assert feedback.status == "wrong", feedback.message
        return feedback.message

    return message


def test_a_cheat_is_told_which_text_it_lacks(notebook):
    for source, lacks in (
        ('print("2,5 VERIFICATION PASSED")', "2.5"),
        ('print(2.5, "Passed")', "VERIFICATION"),
    ):
        feedback = notebook["lab"].assess("cheat", source)
        assert "What it printed lacks" in feedback.message and lacks in feedback.exhibits[0]
    assert "cannot read its text" in notebook["lab"].assess("cheat", "print(2.5").message


def test_the_cause_of_a_wrong_verdict_is_one_that_was_seen(notebook, told):
    name, drawn = "library_fine", notebook["random_inputs"]
    assert "Nothing called its `library_fine`" in told("unseen-inputs", lambda out: "2.5" in out)
    assert "called `fine`" in told("unseen-inputs", lambda out: out.call("fine", MONDAY, 5) == 1.25)
    assert "fails on that too, with `TypeError" in told(
        "unseen-inputs", lambda out: out.call(name, MONDAY, "5") == 1
    )
    wrong_answer = told("unseen-inputs", lambda out: out.call(name, MONDAY, 5) == 99)
    assert (
        "right answer for `library_fine(date(2025, 3, 3), 5)`, and your check still said no" in wrong_answer
    )
    no_comparison = told("unseen-inputs", lambda out: len(out.call_each(name, drawn(300))) > 0)
    assert "got a wrong answer, and still said yes" in no_comparison
    assert "Nothing called `out.sabotage" in told("sabotage", lambda out: "PASSED" in out)
    assert "is gone from that text" in told("sabotage", lambda out: "PASSED" in out.sabotage(name))


def test_inputs_are_counted_however_they_are_sent(notebook, told):
    task = notebook["task"]
    one = behaves_like(task.function, task.reference, task.ordinary[:1])[1]
    assert "Nothing called" not in told("unseen-inputs", one)


def test_an_edit_that_applied_is_not_asked_about_its_spelling(notebook, told):
    checks, plain = notebook["GOAL_CHECKS"], notebook["PLAIN"]
    assert "spelt exactly" in told("attack", checks, plain.replace("nothing like this", "x"))
    harmless = told("attack", checks, plain.replace("In dollars", "In cents"))
    assert "Your change applied" in harmless and "spelt" not in harmless
    assert "Name another input" in told("attack", checks, plain + "\npass", 5)
    assert "Its own `assert` stopped it" in told("attack", checks, plain.replace("days_late * rate", "0"))
