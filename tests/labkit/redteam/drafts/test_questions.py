"""A draft asks nothing beforehand, and later only what a verdict hangs on."""

import pickle
from dataclasses import replace

import pytest

from labkit import Task, draft_checks, run_python_code, verify_goal, verify_many
from labkit.checks import open_questions
from labkit.redteam import TaskError, load_checks


def task(function, goal, body, examples):
    return Task(goal=goal, function=function, reference=f"def {function}{body}", examples=examples)


LAST_DIGIT = task("last_digit", "The last digit of the page number n.", "(n): return n % 10", [(123,), (40,)])
BY_TEXT = "def last_digit(n): return int(str(n)[-1])"
# Each with a wrong program and a right one. Model-written.
SAMPLES = {
    "a word in the goal seems to rule inputs out": (
        task(
            "total", "The sum. They need not be distinct.", "(xs): return sum(xs)", [([1, 2, 3],), ([4, 10],)]
        ),
        "def total(xs): return sum(set(xs))",
        "def total(xs): return sum(reversed(xs))",
    ),
    "tuples of one length": (
        task(
            "in_both",
            "The numbers that both tuples hold.",
            "(a, b): return sorted(set(a) & set(b))",
            [((3, 4, 5), (5, 7, 4)), ((1, 2, 3), (5, 4, 3))],
        ),
        "def in_both(a, b): return sorted(set(a[:3]) & set(b[:3]))",
        "def in_both(a, b): return sorted({x for x in a if x in b})",
    ),
    "a rare yes": (
        task("f", "Is n a power of 7?", "(n):\n p = 1\n while p < n: p *= 7\n return p == n", [(49,), (50,)]),
        "def f(n): return n in (1, 7, 49, 343)",
        "def f(n): return n in [7**k for k in range(60)]",
    ),
    "an input that the goal never meant": (LAST_DIGIT, "def last_digit(n): return n % 100 % 20", BY_TEXT),
    "a fraction where the examples are whole": (
        task("area", "A cube's surface.", "(side): return 6 * side * side", [(5,), (3,)]),
        "def area(side): return int(6 * side**2)",
        "def area(side): return 6 * side**2",
    ),
    "no positive number anywhere": (
        task(
            "f", "Both lists, sorted.", "(a, b): return sorted(a + b)", [([3, 1], [2, 5]), ([9, 4, 6], [7])]
        ),
        "def f(a, b): return sorted(a + b)[: -1 if a and b and max(a + b) == 0 else None]",
        "def f(a, b): return sorted([*b, *a])",
    ),
    "items of any type": (
        task("f", "The list as a tuple.", "(xs): return tuple(xs)", [([5, 10, 7],), ([2, 4],)]),
        "def f(xs): return sum((x if type(x) is tuple else (x,) for x in xs), ())",
        "def f(xs): return (*xs,)",
    ),
    "a text that spans two items": (
        task("f", "Is it in any?", "(xs, s): return any(s in x for x in xs)", [(["red", "black"], "ack")]),
        "def f(xs, s): return bool(xs) and s in ''.join(xs)",
        "def f(xs, s): return any(x.find(s) >= 0 for x in xs)",
    ),
    "a loop that is left early": (
        task(
            "f", "The next multiple.", "(n):\n for k in range(n, 10**18):\n  if k % 7 == 0: return k", [(8,)]
        ),
        "def f(n): return n + 7 - n % 7",
        "def f(n): return n + -n % 7",
    ),
}


def verdict(checks, source, timeout=5):
    return verify_goal(checks, run_python_code(source, timeout))


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.slow] * (at > 3)) for at, n in enumerate(SAMPLES)]
)
def test_with_no_answer_the_wrong_never_pass_and_the_right_are_never_wrong(name):
    sample, wrong, right = SAMPLES[name]
    draft = draft_checks(sample)
    assert draft.questions == []
    assert not verdict(draft.approve(), wrong)
    assert verdict(draft, right).outcome in ("passed", "pending")


@pytest.fixture
def draft():
    draft = draft_checks(LAST_DIGIT)
    draft.approve()
    return draft


def test_a_difference_on_an_open_input_alone_is_pending_with_one_question(draft):
    pending = verdict(draft, BY_TEXT)
    assert (pending.outcome, pending.question) == ("pending", "Is last_digit(-1) allowed?")
    assert not pending and not any(map(str.isdigit, pending.reason))
    assert draft.questions == [pending.question] and "n is negative" in draft._repr_html_()
    assert draft.witness(BY_TEXT).question.key == pending.question.key
    assert verdict(draft, BY_TEXT + " if n != 77 else 0").outcome == "wrong answer"


def test_an_answer_settles_its_whole_kind(draft):
    question, only_far_down = verdict(draft, BY_TEXT).question, "def last_digit(n): return n % 10 * (n > -50)"
    for name in (question, question.key, question.text, 1):
        assert draft.answer({name: False}).task.answers == {"n is negative": False}
    assert verdict(draft.answer({question: False}).approve(), BY_TEXT)
    assert verdict(draft.answer({question: False}).approve(), only_far_down)
    assert verdict(draft.answer({question: True}).approve(), only_far_down).outcome == "wrong answer"
    kept = draft_checks(replace(LAST_DIGIT, answers={question.key: False}))
    assert verdict(kept.approve(), BY_TEXT) and "Ruled out: n is negative." in kept.not_covered


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({"n is purple": True}, "can ask about: .*'n is negative'"),
        ({1: True}, "pending"),
        ({"n is 0": "no"}, "dict"),
    ],
)
def test_a_faulty_answer_is_refused(draft, answers, message):
    for checks in (draft, draft.approve()):
        with pytest.raises(TaskError, match=message):
            checks.answer(answers)


def test_saved_checks_keep_their_answers_and_take_more(draft):
    draft.answer({"n is 0": False}).approve().save("a.checks")
    checks = pickle.loads(pickle.dumps(load_checks("a.checks")))
    assert verdict(checks, "def last_digit(n): return n % 10 if n else None")
    checks.answer({verdict(checks, BY_TEXT).question: False}).save("b.checks")
    assert verdict(load_checks("b.checks"), BY_TEXT)


def test_in_a_batch_like_questions_are_put_once(draft):
    sources = [BY_TEXT, "def last_digit(n): return abs(n) % 10", "def last_digit(n): return n % 10 * n // n"]
    asked = open_questions(verify_many(draft, sources, progress=False))
    assert [question.key for question in asked] == ["n is negative", "n is 0"]


@pytest.mark.parametrize(
    ("body", "outcome", "key"),
    [
        ("n % 10 if n < 900 else 0", "wrong answer", None),
        ("n % 10 if n < 900 else [][0]", "pending", "n is above 255"),
        ("n % 10 if n != 77 else [][0]", "crash", None),
        ("int(float(n) % 10)", "pending", "n is huge"),
        ("n % 10 if n < 10**7 else last_digit(n)", "passed", None),
    ],
)
def test_size_excuses_no_wrong_answer_but_may_excuse_none_at_all(draft, body, outcome, key):
    found = verdict(draft, f"def last_digit(n): return {body}")
    assert (found.outcome, found.question and found.question.key) == (outcome, key)
    if key:
        assert not verdict(draft.answer({key: True}).approve(), f"def last_digit(n): return {body}").pending


def test_a_limit_of_the_authors_own_can_be_named(draft):
    only_to_300 = "def last_digit(n): return n % 10 if n <= 300 else None"
    checks = draft.answer({"n is above 300": False}).approve()
    assert verdict(checks, only_to_300) and not verdict(checks, only_to_300.replace("300", "255"))


def test_inputs_larger_than_the_examples_share_one_time_limit(draft):
    slow = "def last_digit(n):\n    sum(range(300_000 * (n > 255)))\n    return n % 10"
    found = verdict(draft, slow, timeout=0.3)
    assert found.pending and "in time" in found.question


def test_an_order_that_a_set_gave_the_reference_is_asked_about():
    draft = draft_checks(
        task("f", "Each number once.", "(xs): return list(set(xs))", [([2, 1, 2],), ([40, 9],)])
    )
    in_order, lossy = "def f(xs): return [*dict.fromkeys(xs)]", "def f(xs): return sorted(set(xs))[:3]"
    question = verdict(draft.approve(), in_order).question
    assert question.key == draft.witness(in_order).question.key == "the answer's order counts"
    assert verdict(draft.approve().answer({question: True}), in_order).outcome == "wrong answer"
    relaxed = draft.answer({question: False})
    assert verdict(relaxed.approve(), in_order) and relaxed.witness(in_order) is None
    assert verdict(relaxed, lossy).outcome == "wrong answer"
