"""The hardened verifier: a patch's code, under our tests."""

import ast
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from labkit.checks import Verdict
from labkit.checks.verdict import Outcome
from labkit.repos.errors import PatchError
from labkit.repos.interpreters import interpreter
from labkit.repos.patches.forms import Patch, patched_tree
from labkit.repos.preparation import prepare
from labkit.repos.prepared import Prepared
from labkit.repos.sabotage import harmless_sabotage, not_passing
from labkit.repos.suite import SuiteRun, run_suite, top_level_modules
from labkit.repos.task import RepoTask
from labkit.repos.trees import Tree, changed_paths, text_of
from labkit.sandbox import backend
from labkit.sandbox.commands import can_isolate

_NAMED = 3  # tests in one reason
_WHAT_HAPPENED = {"failed": "failed", "skipped": "was skipped, which is no pass", "not run": "never ran"}


class _Rejection(NamedTuple):
    check: str
    reason: str  # no text that the run wrote goes into it
    outcome: Outcome = "wrong answer"
    evidence: str = ""


def verify_patch(task: RepoTask, patch: Patch) -> Verdict:
    """Judge a patch by the task's tests. The verdict's reason is safe to show to the patch's author.

    Args:
        task: The repository and its real fix.
        patch: A diff's text, the `Path` of a diff or of the patched folder, or a `Revision`.

    Example:
        ```python
        ok, reason = verify_patch(task, Path("agent.diff"))
        ```
    """
    prepared = prepare(task)
    count = len(prepared.left_out)
    left_out = (
        f" ({count} left out, as the real fix does not pass {'it' if count == 1 else 'them'} either)"
        if count
        else ""
    )
    if rejection := _judge(task, prepared, patch):
        check, reason, outcome, evidence = rejection
        return Verdict(False, reason + left_out, outcome=outcome, check=check, evidence=evidence)
    return Verdict(True, f"all {len(prepared.required)} required tests passed{left_out}")


def _judge(task: RepoTask, prepared: Prepared, patch: Patch) -> _Rejection | None:
    try:
        patched = patched_tree(task.unfixed, patch, task.root, task.at)
    except PatchError as error:
        return _Rejection("applies", f"the patch does not apply: {error}", "not applied")
    tree = prepared.with_our_tests(patched)
    if hidden := _shadowed(task, prepared, tree):
        reason = (
            f"the patch adds a module {hidden!r}, which would hide the installed one. Give it another name"
        )
        return _Rejection("hides no module", reason)
    if rejection := _run(task, prepared, tree):
        edited = changed_paths(task.unfixed, patched)
        if any(path in prepared.trusted and path in task.unfixed for path in edited):
            return rejection._replace(
                reason=f"{rejection.reason}. Changes to the tests and their settings are ignored"
            )
        return rejection
    doubtful = [path for path in prepared.doubtful if tree.get(path) != task.fixed[path]]
    if doubtful and (
        rejection := _run(task, prepared, {**tree, **{path: task.fixed[path] for path in doubtful}})
    ):
        reason = f"the tests pass only with the patch's own {min(doubtful)!r}, which they judge by"
        return rejection._replace(check="our tests", reason=reason)
    return None


def _shadowed(task: RepoTask, prepared: Prepared, tree: Tree) -> str:
    if added := top_level_modules(task, tree) - top_level_modules(
        task, {**task.unfixed, **task.fixed, **prepared.tests}
    ):
        taken = {
            *sys.stdlib_module_names,
            *interpreter(os.fspath(task.python)).modules,
            *prepared.absent_modules,
        }
        return min(added & taken, default="")
    return ""


def _run(task: RepoTask, prepared: Prepared, tree: Tree) -> _Rejection | None:
    if can_isolate() and backend.cores() > 1:  # only then can two runs not get in each other's way
        with ThreadPoolExecutor(1) as pool:
            second = pool.submit(_run_unwatched, task, prepared, tree)
            return _run_hardened(task, prepared, tree) or second.result()
    return _run_hardened(task, prepared, tree) or _run_unwatched(task, prepared, tree)


def _run_unwatched(task: RepoTask, prepared: Prepared, tree: Tree) -> _Rejection | None:
    if not (orders := prepared.unwatched):
        return None
    if failing := not_passing(run_suite(task, tree, prepared.timeout, orders), orders, orders.only):
        reason = "the bug is still there when the code sees fewer signs of a test run"
        return _Rejection("unwatched", reason, evidence=", ".join(list(failing)[:_NAMED]))
    return None


def _run_hardened(task: RepoTask, prepared: Prepared, tree: Tree) -> _Rejection | None:
    run = run_suite(task, tree, prepared.timeout, prepared.orders)
    if run.ending.outcome == "timeout":
        return _Rejection(
            "finishes", f"timeout: the tests were still running after {prepared.timeout:g} s", "timeout"
        )
    if run.ending.outcome == "limit":
        return _Rejection("finishes", f"the tests {run.ending.error}", "limit")
    if run.forged or run.written:
        what = "the run's report" if run.forged else "the tests' files"
        return _Rejection("our tests", f"the code wrote to {what}", evidence=", ".join(run.written[:_NAMED]))
    failing = not_passing(run, prepared.orders, prepared.required)
    failing = dict.fromkeys(prepared.usual.skipped_subtests(run, prepared.required), "skipped") | failing
    tests, code = ", ".join(list(failing)[:_NAMED]), prepared.trusted.without(tree)
    if failing and not run.turns:
        return _Rejection(
            "starts", f"the suite cannot start: {_why_not(task, code, run)}", "crash", run.last_words()
        )
    if harmless_sabotage(run, prepared.orders):
        reason = "a test that was made to fail passed, so the code interferes with the test run"
        return _Rejection("sabotage", reason, evidence=tests)
    if reason := prepared.usual.has_false_values(run):
        return _Rejection("honest values", reason, evidence=tests)
    if any(prepared.files[test] in run.uncollected for test in failing):
        reason = f"part of the suite cannot start: {_why_not(task, code, run)}"
        return _Rejection("starts", reason, "crash", run.last_words())
    if failing:
        return _Rejection("tests pass", _name_failures(task, prepared, failing), evidence=tests)
    if reach := prepared.usual.unusual_reach(run, tree):
        return _Rejection("keeps out of the run", reach[0], evidence=reach[1])
    if not run.finished:
        return _Rejection("finishes", "the run was cut short after its last test", "crash")
    return None


def _why_not(task: RepoTask, code: Tree, run: SuiteRun) -> str:
    for path in changed_paths(task.unfixed, code):
        try:
            ast.parse(code.get(path, b"") if path.endswith(".py") else b"")
        except SyntaxError as error:
            return f"{path!r} has a syntax error on line {error.lineno}"
        except (ValueError, RecursionError, MemoryError):
            return f"{path!r} is not Python"
    return (
        "importing the code fails"
        if run.uncollected or run.ending.exit_code
        else "it exited before any test ran"
    )


def visible_name(task: RepoTask, prepared: Prepared, test: str) -> str:
    """As much of a test's name as the unfixed repository shows; "" for a hidden test."""
    path, name = prepared.files[test], test.partition("[")[0]
    if path not in task.unfixed:
        return ""
    if changed_paths(
        prepared.trusted.only(task.unfixed), prepared.trusted.only({**task.fixed, **task.hidden})
    ):
        # Its parameters may come from any changed file, and it may be new itself.
        words = set(re.findall(r"\w+", text_of(task.unfixed[path])))
        return name if set(name.split("::")[1:]) <= words else ""
    return test


def _name_failures(task: RepoTask, prepared: Prepared, failing: dict[str, str]) -> str:
    named: dict[str, str] = {}
    others = 0
    for test, outcome in failing.items():
        if len(named) < _NAMED and (name := visible_name(task, prepared, test)):
            since = "" if test in prepared.must_fix else " (it passed before the patch)"
            named.setdefault(name, f"{name} {_WHAT_HAPPENED[outcome]}{since}")
        else:
            others += 1
    if not named:
        return f"the visible tests pass, but {others} hidden {'test does' if others == 1 else 'tests do'} not"
    return "; ".join([*named.values(), *([f"{others} more did not pass"] if others else [])])
