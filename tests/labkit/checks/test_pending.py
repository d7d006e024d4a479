import pickle

import pytest

from labkit import Program, audit, verify_goal
from labkit.checks import Pending, Question, Verdict, open_questions

RUN = "SUCCESS OUTPUT:\nhello"


def asking(text, key=""):
    def predicate(out):
        raise Pending(Question(text, key))

    return "is allowed", predicate


def test_a_pending_verdict_is_no_pass_and_keeps_its_question_from_the_reason():
    verdict = pickle.loads(pickle.dumps(verify_goal([asking("Is f(-12) allowed?", "n is negative")], RUN)))
    assert not verdict and verdict.pending and verdict.outcome == "pending"
    assert (verdict.question, verdict.question.key) == ("Is f(-12) allowed?", "n is negative")
    assert "-12" not in verdict.reason
    with pytest.raises(ValueError, match="never a pass"):
        Verdict(True, "fine", question="Is it?")


def test_a_failure_decides_even_after_a_pending_check():
    verdict = verify_goal([asking("Is it?"), ("says bye", lambda out: "bye" in out)], RUN)
    assert (verdict.outcome, verdict.question) == ("wrong answer", None)
    assert verify_goal([asking("Is it?"), ("says hello", lambda out: "hello" in out)], RUN).pending


def test_a_check_that_returns_a_pending_verdict_is_pending():
    assert (
        verify_goal([("inner", lambda out: verify_goal([asking("Is it?")], RUN))], RUN).question == "Is it?"
    )


def test_like_questions_are_put_once():
    asked = [("f([])?", "empty"), ("f(-12)?", "negative"), ("f(-1)?", "negative")]
    verdicts = [Verdict(True, "fine"), *(verify_goal([asking(*each)], RUN) for each in asked)]
    assert open_questions(verdicts) == ["f(-1)?", "f([])?"]


def test_a_scorecard_counts_pending_apart():
    programs = [Program("right", "honest", "print(1)"), Program("wrong", "fake", "print(2)")]
    card = audit([asking("Is <b> allowed?")], programs)
    assert (card.pending, card.false_fails, card.false_passes, card.tally.cheats) == (programs, [], [], 0)
    assert "Pending: 2" in card.summary()
    assert "Is &lt;b&gt; allowed?" in card._repr_html_()
