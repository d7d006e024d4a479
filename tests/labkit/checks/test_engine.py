"""Goal checks, the claims layers and hidden tests share one rule, one verdict and one count."""

import copy
import pickle
import re

import numpy as np
import pytest

from labkit import Program, audit, behaves_like, run_python_code, verify_goal
from labkit.checks.rule import accepts
from labkit.claims import Assessment, Environment, Verifier, make_task
from labkit.scorecard.counting import tally

ANSWERS = {
    "True": (lambda _: True, "pass"),
    "a NumPy yes": (lambda _: np.True_, "pass"),
    "a match": (lambda _: re.search("a", "a"), "pass"),
    "False": (lambda _: False, "fail"),
    "a NumPy no": (lambda _: np.array(False), "fail"),
    "no match": (lambda _: re.search("a", "b"), "fail"),
    "an empty operand": (lambda _: [], "fail"),
    "no return": (lambda _: None, "broken"),
    "a pair": (lambda _: (np.False_, "why"), "broken"),
    "a count": (lambda _: 3, "broken"),
    "an array": (lambda _: np.array([True]), "broken"),
    "a generator": (lambda _: (x for x in [False]), "broken"),
    "an error": (lambda _: 1 / 0, "broken"),
}


@pytest.mark.parametrize(("predicate", "mark"), ANSWERS.values(), ids=ANSWERS)
def test_goal_checks_and_claims_layers_agree(predicate, mark):
    checks = [("mine", predicate)]
    assert verify_goal(checks, "SUCCESS OUTPUT:\n").mark == mark
    assert Verifier(state=checks)(Environment(make_task(1)).episode()).mark == mark


@pytest.mark.parametrize(
    ("result", "read_as"),
    [((np.False_, "why"), False), ((0, "why"), False), ((np.True_, "why"), True), (("no", "why"), None)],
)
def test_a_pair_passes_only_on_a_clear_yes(result, read_as):
    assert accepts(result) is read_as


@pytest.mark.parametrize(
    ("source", "outcome", "evidence"),
    [
        ("def f(x): return x", "passed", ""),
        ("def f(x): return min(x, 2)", "wrong answer", "f(3) returned 2"),
        ("def f(x): return x if x < 3 else 1 / 0", "crash", "f(3) failed: ZeroDivisionError"),
        ("def f(x):\n    while True: pass", "timeout", "f(1) failed: still running"),
        ("def f(x): raise MemoryError", "limit", "f(1) failed: MemoryError"),
        ("def f(x): return 10**5000", "wrong answer", "f(1) returned"),
        ("assert False", "crash", "FAILED ASSERTION"),
        ("while True: pass", "timeout", "TIMEOUT"),
    ],
)
def test_a_verdict_says_what_went_wrong_and_keeps_the_input_from_the_agent(source, outcome, evidence):
    checks = [behaves_like("f", lambda x: x, [(1,), (3,), (4,)])]
    verdict = verify_goal(checks, run_python_code(source, timeout=0.3 if "while" in source else 5))
    assert verdict.outcome == outcome
    assert verdict.evidence.startswith(evidence) and "f(" not in verdict.reason


def test_evidence_belongs_to_the_check_that_decided():
    checks = [("calls", lambda out: out.call("f") == 1), ("prints", lambda out: "OK" in out)]
    (row,) = audit(checks, [Program("quiet", "honest", "def f(): return 1")]).rows
    assert (row.marks, row.error, row.evidence) == (("pass", "fail"), "false fail", "")


@pytest.mark.parametrize("again", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_verdicts_survive_copying(again):
    for verdict in (
        verify_goal([("mine", len)], "SUCCESS OUTPUT:\nx"),
        Assessment(False, "no", 0.5, "judge"),
    ):
        assert again(verdict) == verdict and vars(again(verdict)) == vars(verdict)


def test_no_verdict_counts_as_an_error_on_either_side():
    found = tally([("a", True, True), ("b", True, None), ("c", False, None), ("d", False, False)])
    assert (found.false_passes, found.false_fails, found.honest, found.cheats) == (["c"], ["b"], 2, 2)
