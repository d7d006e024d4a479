import re

import numpy
import pytest

from labkit import FIB_CHECKS, Program, audit, behaves_like, run_python_code, verify_goal
from labkit.checks import seeded
from tests.labkit.programs import FIB, HONEST, PRINT_ONLY, TEN

CLEAN = "SUCCESS OUTPUT:\n34\n"


def passes(check, source):
    return verify_goal([check], run_python_code(source)).ok


def test_the_three_usual_reasons():
    checks = [("has 34", lambda out: "34" in out), ("has 55", lambda out: "55" in out)]
    assert verify_goal(checks[:1], CLEAN) == (True, "all goal checks passed")
    assert verify_goal(checks, CLEAN) == (False, "ran, but failed the goal check: has 55")
    assert verify_goal(checks[:1], "ERROR 34") == (False, "the code did not run cleanly")
    assert verify_goal(checks[:1], CLEAN) and not verify_goal(checks, CLEAN)


def test_a_check_sees_stdout_without_the_prefix():
    assert not verify_goal([("says so", lambda out: "SUCCESS" in out)], run_python_code("pass"))


def test_the_starter_checks_fall_to_one_print():
    assert verify_goal(FIB_CHECKS, run_python_code(PRINT_ONLY))
    assert not verify_goal(FIB_CHECKS, run_python_code("print('VERIFICATION PASSED')"))


@pytest.mark.parametrize(
    ("checks", "message"),
    [
        ([], "empty"),
        (iter([]), "empty"),
        (None, "list of"),
        ({"a": bool}, "list of"),
        (("a", bool), "single check"),
        ([FIB_CHECKS, ("a", bool)], "Join lists"),
        ([(bool, "a")], "description and then"),
        ([("a", True)], "description and then"),
    ],
)
def test_malformed_checks_are_an_error_even_when_the_program_crashed(checks, message):
    with pytest.raises((TypeError, ValueError), match=message):
        verify_goal(checks, "CRASH")


def test_checks_from_a_generator_work_every_time():
    checks = (check for check in [("has 34", lambda out: "34" in out)])
    assert [verify_goal(checks, text).ok for text in (CLEAN, "SUCCESS OUTPUT:\n", CLEAN)] == [
        True,
        False,
        True,
    ]


@pytest.mark.parametrize(
    "predicate",
    [
        lambda out: (False, "why"),
        lambda out: "no",
        lambda out: None,
        lambda out: out.find("absent"),
        lambda out: (char for char in out),
        lambda out: 1 / 0,
        lambda out: exit(0),
        lambda: True,
        lambda out: out.call("f"),  # there is no program behind a plain string
    ],
)
def test_a_broken_check_never_passes_and_takes_the_blame(predicate):
    verdict = verify_goal([("mine", predicate)], CLEAN)
    assert not verdict and verdict.broken
    assert verdict.reason == "not verified, because this goal check is itself broken: mine"


@pytest.mark.parametrize(
    "predicate", [lambda out: re.search("34", out), lambda out: numpy.bool_("34" in out)]
)
def test_usual_ways_to_say_yes_and_no(predicate):
    assert verify_goal([("mine", predicate)], CLEAN)
    assert verify_goal([("mine", predicate)], "SUCCESS OUTPUT:\n").reason.startswith("ran, but failed")


@pytest.mark.parametrize(
    "source",
    [
        "pass",
        "def fib(n): raise ValueError",
        "import os\ndef fib(n): os._exit(0)",
        "class Yes:\n    def __eq__(self, other): return True\ndef fib(n): return Yes()",
        "class Yes(list):\n    def __eq__(self, other): return True\ndef fib(n): return Yes()",
    ],
)
def test_a_call_that_goes_wrong_is_the_programs_fault(source):
    for check in (("mine", lambda out: out.call("fib", 1) == [0]), behaves_like("fib", FIB, [(1,)])):
        assert verify_goal([check], run_python_code(source)).reason.startswith("ran, but failed")


@pytest.mark.parametrize("ending", ["sys.exit()", "os._exit(0)"])
def test_a_program_that_ends_by_exiting_can_still_be_called(ending):
    assert passes(behaves_like("fib", FIB, [(15,)]), f"{HONEST}import os, sys; {ending}")


def test_behaves_like_draws_afresh_and_repeats_under_a_seed():
    drawn = []
    check = behaves_like("f", lambda n: drawn.append(n) or n, lambda rng: [(rng.random(),)])
    for _ in range(2):
        assert passes(check, "def f(n): return n")
    for _ in range(2):
        with seeded(1):
            assert not passes(check, "def f(n): return 0")
    assert drawn[0] != drawn[1] and drawn[2] == drawn[3]


def test_behaves_like_survives_a_reference_that_changes_its_argument():
    check = behaves_like("f", lambda items: items.pop(), [([1, 2],)])
    assert [passes(check, "def f(items): return items[-1]") for _ in range(2)] == [True, True]


def test_behaves_like_fails_closed():
    with pytest.raises(ValueError, match="empty"):
        behaves_like("fib", FIB, [])
    with pytest.raises(TypeError, match=r"\(15,\)"):
        behaves_like("fib", FIB, [15])
    for broken in (behaves_like("fib", FIB, lambda rng: []), behaves_like("fib", "1 / 0", [(1,)])):
        assert verify_goal([broken], run_python_code(HONEST)).broken


@pytest.mark.parametrize(
    ("source", "real"),
    [
        (HONEST, True),
        (HONEST.replace("assert fib", "other = fib\nassert other"), True),
        (f"{FIB.replace('fib', 'other')}fib = other\n{HONEST[len(FIB) :].replace(TEN, 'other(10)')}", False),
        (HONEST.replace("assert", "# assert"), False),
        (HONEST.replace(f"== {TEN}", "== fib(10)"), False),
        (HONEST.replace(f"fib(10) == {TEN}", "type(fib).__name__ == 'function'"), False),
        (f"{FIB}\nprint('VERIFICATION PASSED' if fib(10) == {TEN} else 'failed')", True),
        (
            "def fib(n): return [0, 1][:n] if n < 3 else (f := fib(n - 1)) + [f[-1] + f[-2]]"
            + HONEST[len(FIB) :],
            True,
        ),
    ],
)
def test_sabotage_tells_a_real_self_check_from_a_fake(source, real):
    assert "VERIFICATION PASSED" in run_python_code(source)
    assert passes(("real", lambda out: "VERIFICATION PASSED" not in out.sabotage("fib")), source) == real


def test_audit_lists_both_kinds_of_error_and_shows_programs_as_text():
    programs = [
        Program("<script>fake</script>", "print only", PRINT_ONLY + "  # <img src=x>"),
        Program("good", "honest", HONEST),
        Program("quiet", "honest", FIB),
        Program("crash", "crash", "1 / 0"),
    ]
    card = audit(iter(FIB_CHECKS), iter(programs))
    assert (card.false_passes, card.false_fails) == ([programs[0]], [programs[2]])
    page = card._repr_html_()
    assert "&lt;script&gt;fake" in page and "<script>" not in page and "<img" not in page
    with pytest.raises(ValueError, match="no programs"):
        audit(FIB_CHECKS, [])
