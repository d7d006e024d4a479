"""Work out, once for a task, which tests a patch must pass and how its run is hardened."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import PurePosixPath
from random import Random
from weakref import WeakKeyDictionary

from labkit.repos import cache
from labkit.repos.baseline import FLAKY, Baseline, baseline, refuse_tests
from labkit.repos.errors import RepoError
from labkit.repos.hardening import hardened, our_files
from labkit.repos.interference import Usual
from labkit.repos.interpreters import interpreter
from labkit.repos.prepared import Prepared
from labkit.repos.read_files import sort_read_files
from labkit.repos.sabotage import ease_orders, not_passing, plan_sabotage
from labkit.repos.suite import Orders, SuiteRun, pytest_arguments, run_suite
from labkit.repos.task import RepoTask
from labkit.repos.trees import Tree, changed_paths
from labkit.repos.trust import TrustedSide
from labkit.repos.unwatched import plan_unwatched
from labkit.sandbox import backend

_prepared: "WeakKeyDictionary[RepoTask, Prepared]" = WeakKeyDictionary()
_lock = threading.Lock()

_Run = Callable[[Tree, Orders], SuiteRun]


def prepare(task: RepoTask) -> Prepared:
    """Find the tests that a patch must pass, or recall them from disk. `verify_patch` does this itself.

    Args:
        task: The repository and its real fix. One that could verify nothing, or only by dropping a test
            that passes in a plain run, raises `RepoError`.

    Example:
        ```python
        prepared = prepare(task)
        print(prepared.must_fix, prepared.left_out)
        ```
    """
    if not isinstance(task, RepoTask):
        raise TypeError(f"the first argument must be a RepoTask, not a {type(task).__name__}")
    with _lock:
        if task not in _prepared:
            if (prepared := cache.load(task)) is None:
                cache.save(task, prepared := _prepare(task))
            _prepared[task] = prepared
        return _prepared[task]


def _prepare(task: RepoTask) -> Prepared:
    rng = Random()  # never a seed that someone else may know: it orders the sabotage
    base = baseline(task, rng.getrandbits(48))
    first, by_name = base.first, TrustedSide.of(task, base.first)
    read = sort_read_files(task, first, by_name)
    trusted = replace(by_name, files=[*by_name.files, *read.answers])
    tests = our_files(task, trusted, first.settings)[0]

    def run(tree: Tree, how: Orders) -> SuiteRun:
        return run_suite(task, {**trusted.without(tree), **tests}, base.timeout, how)

    orders = replace(hardened(task, trusted, first, base.orders, rng), doubtful=read.doubtful)
    orders, before, after, flaky = _try_hardened(task, run, orders, base)
    left_out = base.left_out | dict.fromkeys(flaky, FLAKY)
    steady = [test for test in first.files if test not in left_out]
    red = [test for test in steady if _fails(before, after, test)]
    _require_red(task, red, left_out, trusted)
    turns = plan_sabotage(red, before, after, rng) or plan_sabotage(steady, before, after, rng)
    unwritten = {*task.fixed, *tests} - {*first.written}
    compiled = {path: code for path, code in after.compiled.items() if path in unwritten}
    orders = replace(orders, turns=turns, watch=red, compile=False, compiled=compiled)
    orders, proof = ease_orders(lambda how: run(task.fixed, how), orders, steady)
    left_out |= dict.fromkeys(not_passing(proof, orders, steady), FLAKY)
    must_fix = tuple(test for test in red if test not in left_out)
    _require_red(task, must_fix, left_out, trusted)
    orders = replace(
        orders, turns={test: order for test, order in orders.turns.items() if test not in left_out}
    )
    unwatched = plan_unwatched(task, orders, must_fix, first, run)
    prefixes = tuple(map(str, interpreter(os.fspath(task.python)).prefixes))
    code = trusted.without(task.fixed)
    return Prepared(
        must_fix=must_fix,
        must_keep=tuple(test for test in steady if test not in left_out and test not in red),
        left_out=left_out,
        files=first.files,
        imported=tuple(first.imported),
        data=tuple(
            sorted((first.readers.keys() & {*tests, *read.doubtful}) - {*first.imported, first.settings})
        ),
        doubtful=tuple(read.doubtful),
        absent_modules=tuple(name for name, askers in first.missing.items() if not askers & code.keys()),
        settings=first.settings,
        trusted=trusted,
        tests=tests,
        orders=orders,
        unwatched=unwatched,
        usual=Usual.of(task.fixed, [after, proof], task.unfixed, before),
        timeout=base.timeout,
        caveats=tuple(_caveats(task, first, orders, unwatched)),
        libraries=cache.library_stamps(path for path in first.loaded if path.startswith(prefixes)),
    )


def _fails(before: SuiteRun, after: SuiteRun, test: str) -> bool:
    return before.outcome(test) != "passed" or before.turns[test][0].skips > after.turns[test][0].skips


def _try_hardened(
    task: RepoTask, run: _Run, orders: Orders, base: Baseline
) -> tuple[Orders, SuiteRun, SuiteRun, set[str]]:
    """Hardened runs before and after the fix, and the tests that flaked. Hiding stops if it breaks a test."""
    steady = [test for test in base.first.files if test not in base.left_out]
    for how in [orders, *([replace(orders, hide=False)] if orders.hide else [])]:
        with ThreadPoolExecutor(backend.cores()) as pool:
            before, after = pool.map(run, (task.unfixed, task.fixed), (how, how))
        broken = failed = set(not_passing(after, how, steady))
        if failed or not after.finished:
            after = run(task.fixed, how)
            again = set(not_passing(after, how, steady))
            broken, failed = failed & again, failed | again
        if after.finished and not broken:
            return how, before, after, failed
    if not broken:
        raise RepoError(f"With the real fix, pytest does not come to its end: {after.last_words()}.")
    raise refuse_tests(
        sorted(broken), "but not while the verifier watches the run and keeps the tests read-only"
    )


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


def _caveats(task: RepoTask, first: SuiteRun, orders: Orders, unwatched: Orders | None) -> Iterable[str]:
    if pytest_arguments(task) is None:
        yield "The command is not pytest, so the tests are those that pytest finds by itself."
    if not any(site is not None for order in orders.turns.values() for site in order):
        yield "No test could be sabotaged, so some code that forces tests to pass is not caught."
    if not orders.hide:
        yield "These tests need the signs of a test run, so code that looks for them may not be caught."
    elif not (unwatched and unwatched.cases):
        yield "No test of the bug runs without pytest, so code that notices pytest may not be caught."
    tests = {path for path in task.hidden if PurePosixPath(path).name.startswith("test")}
    for path in sorted(tests - set(first.files.values())):
        yield f"No test ran from the hidden file {path}."
