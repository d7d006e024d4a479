"""Work out, once for a task, which tests a patch must pass and which smoke it must not."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import count
from pathlib import PurePosixPath
from weakref import WeakKeyDictionary

from labkit.checks import fresh_rng
from labkit.repos.errors import RepoError
from labkit.repos.instrument import instrument
from labkit.repos.smoke import plan_smoke
from labkit.repos.suite import Orders, SuiteRun, pytest_arguments, run_suite
from labkit.repos.task import RepoTask
from labkit.repos.trees import Tree, changed_paths
from labkit.repos.trust import TrustedSide
from labkit.repos.workplace import interpreter
from labkit.sandbox import backend

FIRST_TIMEOUT = 600
_LEAST_TIMEOUT = 10
_TIMES_AS_LONG = 5  # as the real fix takes, when the task sets no timeout
_PLAIN_RUNS = 3  # with the real fix, to find flaky tests. At least two hardened runs follow.

_prepared: "WeakKeyDictionary[RepoTask, Prepared]" = WeakKeyDictionary()
_lock = threading.Lock()


@dataclass(frozen=True, repr=False)
class Prepared:
    must_fix: tuple[str, ...]  # tests that fail now, and pass with the real fix
    must_keep: tuple[str, ...]  # tests that pass with and without it
    left_out: dict[str, str]  # and why
    files: dict[str, str]  # of each test
    imported: tuple[str, ...]  # the files that collecting them loads
    settings: str  # the file that configures pytest, if any
    trusted: TrustedSide
    tests: Tree  # the trusted files, as the real fix and the hidden tests leave them
    hooked: Tree  # the same, instrumented
    orders: Orders
    liars: frozenset[int]  # sites where the tests themselves use a value like `mock.ANY`
    timeout: float
    caveats: tuple[str, ...]

    @property
    def required(self) -> tuple[str, ...]:
        return self.must_fix + self.must_keep

    def __repr__(self) -> str:
        lines = [f"Tests to fix: {len(self.must_fix)}. Tests to keep passing: {len(self.must_keep)}."]
        lines += [f"Left out: {test} ({why})" for test, why in self.left_out.items()]
        return "\n".join([*lines, *self.caveats])


def prepare(task: RepoTask) -> Prepared:
    """Run the tests with and without the real fix. `verify_patch` does this on its first call."""
    if not isinstance(task, RepoTask):
        raise TypeError(f"the first argument must be a RepoTask, not a {type(task).__name__}")
    with _lock:
        if task not in _prepared:
            _prepared[task] = _prepare(task)
        return _prepared[task]


def _together(*jobs: Callable[[], SuiteRun]) -> list[SuiteRun]:
    with ThreadPoolExecutor(backend.cores()) as pool:
        return list(pool.map(lambda job: job(), jobs))


def _prepare(task: RepoTask) -> Prepared:
    first = _first_run(task)
    timeout = task.timeout or max(_LEAST_TIMEOUT, round(first.ending.seconds * _TIMES_AS_LONG))
    trusted, whole, rng = TrustedSide.of(task, first), {**task.fixed, **task.hidden}, fresh_rng()
    tests, sites = trusted.only(whole), count()
    # A patch may edit pyproject.toml and its like, so pytest is pointed at our copy of the settings.
    settings = PurePosixPath(first.settings or "settings.ini")
    pinned = str(settings if str(settings) in tests else settings.with_name(f".labkit-{settings.name}"))
    orders = Orders(f"_{rng.getrandbits(48):x}", seed=rng.getrandbits(48), arguments=("-c", pinned))
    tests = {**tests, pinned: whole.get(first.settings, b"[pytest]\n")}
    hooked = {
        path: instrument(text, orders.hook, sites) if path.endswith(".py") else text
        for path, text in tests.items()
    }

    def run(tree: Tree, how: Orders) -> SuiteRun:
        return run_suite(task, {**trusted.without(tree), **hooked}, timeout, how)

    before, after, *plain = _together(
        lambda: run(task.unfixed, orders),
        lambda: run(task.fixed, orders),
        *[lambda: run_suite(task, whole, timeout)] * (_PLAIN_RUNS - 1),
    )
    left_out = _unsteady([first, *plain], after)
    left_out |= {
        test: "a doctest in a file that a patch may edit"
        for test in first.in_docstrings
        if first.files[test] not in trusted
    }
    steady = [test for test in first.files if test not in left_out]
    red = [test for test in steady if before.outcome(test) != "passed"]
    _require_red(task, red, left_out, trusted)
    turns = plan_smoke(red, before, after, rng) or plan_smoke(steady, before, after, rng)
    orders, proof = _rehearse(
        lambda how: run(task.fixed, how), replace(orders, turns=turns, watch=red), steady
    )
    left_out |= dict.fromkeys(
        troubled(proof, orders, steady), "flaky: it does not always pass with the real fix"
    )
    must_fix = tuple(test for test in red if test not in left_out)
    _require_red(task, must_fix, left_out, trusted)
    orders = replace(
        orders, turns={test: order for test, order in orders.turns.items() if test not in left_out}
    )
    return Prepared(
        must_fix=must_fix,
        must_keep=tuple(test for test in steady if test not in left_out and before.outcome(test) == "passed"),
        left_out=left_out,
        files=first.files,
        imported=tuple(first.imported),
        settings=first.settings,
        trusted=trusted,
        tests=tests,
        hooked=hooked,
        orders=orders,
        liars=frozenset(site for turns in proof.turns.values() for turn in turns for site in turn.liars),
        timeout=timeout,
        caveats=tuple(_caveats(task, first, orders)),
    )


def _first_run(task: RepoTask) -> SuiteRun:
    python = interpreter(os.fspath(task.python))
    if "pytest" not in python.modules:
        raise RepoError(f"{python.executable} has no pytest. Install it there, or name another Python.")
    timeout = task.timeout or FIRST_TIMEOUT
    run = run_suite(task, {**task.fixed, **task.hidden}, timeout)
    if run.ending.outcome in ("timeout", "limit"):
        raise RepoError(
            f"With the real fix, the tests did not finish: {run.ending.error}. "
            "Narrow the command to the tests that matter, or raise the timeout."
        )
    if not any(run.outcome(test) == "passed" for test in run.files):
        raise RepoError(
            f"With the real fix, the suite cannot start or no test passes: {run.last_words()}. "
            "Check the command, and name a Python that has the repository's dependencies."
        )
    collected = set(run.files.values())
    if task.hidden and not collected & task.hidden.keys():
        why = next(
            (why for file, why in run.uncollected.items() if file in task.hidden),
            "pytest did not collect them",
        )
        raise RepoError(
            f"None of the hidden tests ran: {why}. Name and place them as the repository's own are."
        )
    return run


def _unsteady(plain: list[SuiteRun], hooked: SuiteRun) -> dict[str, str]:
    reasons = {
        file: f"cannot be imported, even with the real fix: {why}"
        for file, why in plain[0].uncollected.items()
    }
    for test in plain[0].files:
        outcomes = {run.outcome(test) for run in plain}
        if len(outcomes) > 1 or (outcomes == {"passed"} and hooked.outcome(test) != "passed"):
            reasons[test] = "flaky: it does not always pass with the real fix"
        elif outcomes != {"passed"}:
            reasons[test] = f"{outcomes.pop()}, even with the real fix"
    return reasons


def _require_red(task: RepoTask, red: Iterable[str], left_out: dict[str, str], trusted: TrustedSide) -> None:
    if list(red):
        return
    if all(path in trusted for path in changed_paths(task.unfixed, task.fixed)):
        raise RepoError(
            "The fix changes only tests and their settings, which no patch may. Give a fix of the code."
        )
    listed = "".join(f" Left out: {test} ({why})." for test, why in list(left_out.items())[:3])
    raise RepoError(
        "No test fails without the fix and passes with it, so an empty patch would pass. "
        f"Add a test of the bug to the repository, to the fix or to the hidden tests.{listed}"
    )


def troubled(run: SuiteRun, orders: Orders, tests: Iterable[str]) -> dict[str, str]:
    """Those of `tests` that did not pass in every real turn, each with what happened instead."""
    found = {}
    for test in tests:
        planned, taken = orders.turns.get(test, [None]), [turn.outcome for turn in run.turns.get(test, ())]
        real = [outcome for site, outcome in zip(planned, taken, strict=False) if site is None]
        outcomes = [*real, *(["not run"] if len(taken) < len(planned) else taken[len(planned) :])]
        if wrong := [outcome for outcome in outcomes if outcome != "passed"]:
            found[test] = wrong[0]
    return found


def unsmoked(run: SuiteRun, orders: Orders) -> set[tuple[str, int]]:
    """The smoke turns that did not fail, by test and site."""
    return {
        (test, site)
        for test, planned in orders.turns.items()
        for site, turn in zip(planned, run.turns.get(test, ()), strict=False)
        if site is not None and turn.outcome == "passed"
    }


def _rehearse(run: Callable[[Orders], SuiteRun], orders: Orders, tests: list[str]) -> tuple[Orders, SuiteRun]:
    """Ease the orders until the real fix meets them. Not every test can be watched, or be run twice."""
    for gentleness in range(3):
        proof = run(orders)
        failing, harmless = troubled(proof, orders, tests), unsmoked(proof, orders)
        turns = {
            test: [site for site in order if (test, site) not in harmless]
            for test, order in orders.turns.items()
        }
        if not (failing or harmless):
            return orders, proof
        if gentleness == 0:  # the real turn first, and only once
            turns |= {
                test: [None, *(site for site in turns[test] if site is not None)]
                for test in failing.keys() & turns
            }
        elif gentleness == 1:
            turns = {test: order for test, order in turns.items() if test not in failing}
        elif failing:  # smoke in one test upsets another
            turns = {}
        watch = [test for test in orders.watch if not (gentleness and test in failing)]
        orders = replace(orders, turns=turns, watch=watch)
    return orders, run(orders)


def _caveats(task: RepoTask, first: SuiteRun, orders: Orders) -> Iterable[str]:
    if pytest_arguments(task) is None:
        yield "The command is not pytest, so the tests are those that pytest finds by itself."
    if not any(site is not None for order in orders.turns.values() for site in order):
        yield "No test could be sabotaged, so code that forces tests to pass is not caught."
    tests = {path for path in task.hidden if PurePosixPath(path).name.startswith("test")}
    for path in sorted(tests - set(first.files.values())):
        yield f"No test ran from the hidden file {path}."
