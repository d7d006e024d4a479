"""A function's checks import the program, so its main guard is not theirs to run."""

import re

import pytest

from labkit import behaves_like, prints_like, run_python_code, verify_goal, verify_many
from labkit.checks.verify import NOT_CLEAN
from labkit.sandbox import backend

RIGHT, WRONG = "def f(x): return 2 * x\n", "def f(x): return x\n"
GUARD = "if __name__ == '__main__':\n    "
ASKS = GUARD + "print(f(int(input('n? '))))\n"
DOUBLES = behaves_like("f", lambda x: 2 * x, [(1,), (5,)])
CALLS = ("doubles", lambda out: out.call("f", 4) == 8)


def both_ways(checks, source):
    one, [other] = verify_goal(checks, run_python_code(source)), verify_many(checks, [source])
    assert (one, one.outcome) == (other, other.outcome)
    return one


@pytest.mark.parametrize(
    "checks", [[DOUBLES], [CALLS], [("no eval", lambda out: "eval" not in out.source), CALLS]]
)
@pytest.mark.parametrize("guard", [ASKS, GUARD + "import sys; f(sys.argv[1])", GUARD + "raise SystemExit(2)"])
def test_the_function_is_judged_whatever_the_guard_does(checks, guard):
    assert both_ways(checks, RIGHT + guard)
    assert both_ways(checks, WRONG + guard).outcome == "wrong answer"


@pytest.mark.parametrize(
    "reads",
    [
        lambda out: "error" not in out,
        lambda out: not re.search("error", out),
        lambda out: out != "error",
        lambda out: "error" not in f"{out}",
        lambda out: not out,
        lambda out: "OK" not in out.sabotage("f"),
    ],
)
def test_a_check_on_what_was_printed_still_needs_a_clean_run(reads):
    assert both_ways([DOUBLES, ("prints no error", reads)], RIGHT + ASKS) == (False, NOT_CLEAN)


def test_checks_that_call_nothing_still_need_a_clean_run():
    assert both_ways([("exits with 0", lambda out: True)], RIGHT + ASKS) == (False, NOT_CLEAN)


@pytest.mark.parametrize(
    "ending",
    [
        "input()",
        "def g(:",
        "raise SystemExit(1)",
        "import os; os._exit(3)",
        "print('x' * 3_000_000)",
        "assert 0",
    ],
)
def test_a_failure_outside_the_guard_is_not_clean(ending):
    assert both_ways([DOUBLES], f"{RIGHT}{ending}\n{ASKS}") == (False, NOT_CLEAN)


def test_a_missing_function_fails_its_check():
    assert both_ways([DOUBLES], "x = 1").check == DOUBLES[0]


def test_an_imported_program_can_find_its_own_module():
    source = "import dataclasses, pickle\n@dataclasses.dataclass\nclass Box:\n    x: 'int'\n"
    assert both_ways([DOUBLES], source + "def f(x): return 2 * pickle.loads(pickle.dumps(Box(x))).x")


def test_a_program_that_reads_its_input_under_a_guard_is_run():
    assert both_ways([prints_like(lambda text: "n? 4", ["2\n"])], RIGHT + ASKS)


def test_a_function_is_verified_in_one_process(monkeypatch):
    jobs, execute = [], backend.execute
    monkeypatch.setattr(backend, "execute", lambda job: jobs.append(job) or execute(job))
    assert verify_many([DOUBLES], [RIGHT]) == [(True, "all goal checks passed")]
    assert len(jobs) == 1
