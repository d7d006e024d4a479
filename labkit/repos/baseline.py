"""Run the real fix's tests as they are, and account for each one that does not pass."""

import os
from dataclasses import replace
from typing import NamedTuple

from labkit.repos.errors import RepoError
from labkit.repos.interpreters import interpreter
from labkit.repos.suite import Orders, SuiteRun, run_suite
from labkit.repos.task import RepoTask
from labkit.sandbox import backend
from labkit.sandbox.commands import can_isolate

FIRST_TIMEOUT = 600
FLAKY = "flaky: it does not always pass with the real fix"

_LEAST_TIMEOUT = 10
_TIMES_AS_LONG = 5  # as the real fix takes, when the task sets no timeout
_NAMED = 3  # tests in one refusal


class Baseline(NamedTuple):
    first: SuiteRun
    orders: Orders  # for an ordinary run, whose tests are matched to the first's
    timeout: float
    left_out: dict[str, str]  # and why


def baseline(task: RepoTask, seed: int) -> Baseline:
    """Raises RepoError if a test passes in a plain run, and not confined."""
    python, whole = interpreter(os.fspath(task.python)), {**task.fixed, **task.hidden}
    if "pytest" not in python.modules:
        raise RepoError(f"{python.executable} has no pytest. Install it there, or name another Python.")
    first = run_suite(task, whole, task.timeout or FIRST_TIMEOUT, Orders(seed=seed, learn=True))
    if first.ending.outcome in ("timeout", "limit"):
        stuck = next((f", in or before {test}" for test in first.files if test not in first.turns), "")
        raise RepoError(
            f"With the real fix, the tests did not finish: {first.ending.error}{stuck}. "
            "Narrow the command to the tests that matter, or raise the timeout."
        )
    timeout = task.timeout or max(_LEAST_TIMEOUT, round(first.ending.seconds * _TIMES_AS_LONG))
    orders = Orders(seed=seed, known=list(first.files))
    runs = [first]
    if _passed(first):
        runs.append(run_suite(task, whole, timeout, replace(orders, seed=seed + 1)))
    sometimes, always = set.union(*map(_passed, runs)), set.intersection(*map(_passed, runs))
    has_gaps = first.uncollected or first.skipped_files or not first.files or sometimes != first.files.keys()
    flaky = sometimes - always
    if has_gaps or _skips(first):
        flaky |= _compare_with_plain(task, orders, first, sometimes)
    _require_tests(task, first)
    left_out = {
        file: f"cannot be imported, even with the real fix: {why}" for file, why in first.uncollected.items()
    }
    left_out |= dict.fromkeys(first.skipped_files, "skipped, even with the real fix")
    for test in first.files:
        if test not in always:
            left_out[test] = FLAKY if test in flaky else f"{first.outcome(test)}, even with the real fix"
    return Baseline(first, replace(orders, unsteady=runs[-1].renamed), timeout, left_out)


def _passed(run: SuiteRun) -> set[str]:
    return {test for test in run.files if run.outcome(test) == "passed"}


def _skips(run: SuiteRun) -> dict[str, int]:
    return {test: turns[0].skips for test, turns in run.turns.items() if turns[0].skips}


def _compare_with_plain(task: RepoTask, orders: Orders, first: SuiteRun, passing: set[str]) -> set[str]:
    """Refuse the task if confinement costs it a test. Return those that only seemed to, being flaky."""
    if not backend.is_confined():
        return set()
    if backend.is_delegated():
        raise RepoError(
            "Some tests do not pass with the real fix, and a graded notebook cannot find out why."
        )
    whole, timeout = {**task.fixed, **task.hidden}, task.timeout or FIRST_TIMEOUT

    def does_better(confined: bool) -> set[str]:
        run = run_suite(task, whole, timeout, orders, confined=confined)
        if run.ending.outcome in ("timeout", "limit"):
            raise RepoError(
                f"With the real fix, a plain run did not finish: {run.ending.error}. Narrow the command."
            )
        skips, now = _skips(first), _skips(run)
        return {test for test in _passed(run) if test not in passing or now.get(test, 0) < skips.get(test, 0)}

    if not (suspects := does_better(confined=False)):
        return set()
    lost = suspects - does_better(confined=True)
    if lost and (lost := lost & does_better(confined=False)):
        allowed = (
            "but not confined, where it can reach only its own files, processes and loopback"
            if can_isolate()
            else "but not confined. Loopback and multiprocessing need user namespaces, which are off here"
        )
        raise refuse_tests(sorted(lost), allowed)
    return suspects


def refuse_tests(tests: list[str], but: str) -> RepoError:
    more = f" (and {len(tests) - _NAMED} more)" if len(tests) > _NAMED else ""
    return RepoError(
        f"With the real fix, {', '.join(tests[:_NAMED])}{more} {'passes' if len(tests) == 1 else 'pass'} "
        f"in a plain run, {but}. A patch that broke such a test would go unnoticed. Change it, or to do "
        "without it add --deselect and its name to the command."
    )


def _require_tests(task: RepoTask, run: SuiteRun) -> None:
    if not _passed(run):
        raise RepoError(
            f"With the real fix, the suite cannot start or no test passes: {run.last_words()}. "
            "Check the command, and name a Python that has the repository's dependencies."
        )
    if task.hidden and not set(run.files.values()) & task.hidden.keys():
        whys = (why for file, why in run.uncollected.items() if file in task.hidden)
        raise RepoError(
            f"None of the hidden tests ran: {next(whys, 'pytest did not collect them')}. "
            "Name and place them as the repository's own are."
        )
