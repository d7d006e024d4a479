"""A second, short run of the bug's tests, with nothing watching, and where they allow it with no pytest.

Whatever watches a run can itself be noticed. Code that is right only under test must find a sign that is
there in both runs, and that it can look for in the watched one without being seen.
"""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace

from labkit.repos.interpreters import interpreter
from labkit.repos.suite import Orders, SuiteRun
from labkit.repos.task import RepoTask
from labkit.repos.trees import Tree
from labkit.repos.workplace import import_roots

_WITHOUT = ("-pno:faulthandler", "-pno:unraisableexception", "-pno:threadexception")
_MOST_TESTS = 20
_MOST_SECONDS = 0.2  # for the tests after the quickest

_Run = Callable[[Tree, Orders], SuiteRun]


def plan_unwatched(
    task: RepoTask, hardened: Orders, tests: Sequence[str], first: SuiteRun, run: _Run
) -> Orders | None:
    """For the quickest of `tests` that the real fix passes that way too. None if there is none."""
    seconds = {test: first.turns[test][0].seconds for test in tests}
    quickest = sorted(tests, key=seconds.__getitem__)[:_MOST_TESTS]
    in_pytest = _in_pytest(task, hardened)
    as_script = replace(
        in_pytest,
        cases={test: _case_of(test, hardened.known) for test in quickest},
        code_modules=_code_modules(task, hardened, first),
    )
    # The less of a test run is left, the less there is for the code to notice.
    scripts = [
        replace(as_script, set_up=set_up, elsewhere=elsewhere)
        for set_up in (False, True)
        for elsewhere in (True, False)
    ]
    for orders in (*scripts, in_pytest):
        chosen = quickest
        while chosen:
            orders = replace(orders, only=chosen)
            fixed = run(task.fixed, orders)
            kept = _in_time([test for test in chosen if fixed.outcome(test) == "passed"], seconds)
            if kept == chosen and orders.cases:  # a script may do less of a test, and so miss the bug
                buggy = run(task.unfixed, orders)
                kept = [test for test in chosen if buggy.outcome(test) != "passed"]
            if kept == chosen:
                return orders
            chosen = kept
    return None


def _in_time(tests: list[str], seconds: dict[str, float]) -> list[str]:
    return [
        test
        for count, test in enumerate(tests, 1)
        if sum(map(seconds.__getitem__, tests[1:count])) <= _MOST_SECONDS
    ]


def _in_pytest(task: RepoTask, hardened: Orders) -> Orders:
    has_coverage = "pytest_cov" in interpreter(os.fspath(task.python)).modules
    loads_plugins = "--disable-plugin-autoload" not in str(task.command)
    return replace(
        hardened,
        arguments=[*hardened.arguments, *_WITHOUT, *(["--no-cov"] if has_coverage and loads_plugins else [])],
        hook="",
        sources={},
        compiled={},
        turns={},
        watch=(),
        guard=False,
        hide=True,
        unwatched=True,
    )


def _case_of(test: str, known: Sequence[str]) -> list[int]:
    """Which of its function's sets of parameters it has, and how many there are."""
    cases = [each for each in known if each.partition("[")[0] == test.partition("[")[0]]
    return [cases.index(test), len(cases)]


def _code_modules(task: RepoTask, hardened: Orders, first: SuiteRun) -> list[str]:
    """The names of those that the run imported, less any that belong with pytest."""
    roots = [f"{root}/" for root in sorted(import_roots(task), key=len, reverse=True) if root]
    others = {*hardened.trusted, *hardened.doubtful, *first.plugins}
    names = []
    for path in (path for path in first.imported if path.endswith(".py") and path not in others):
        inside = path.removeprefix(next((root for root in roots if path.startswith(root)), ""))
        names.append(inside.removesuffix(".py").removesuffix("/__init__").replace("/", "."))
    return names
