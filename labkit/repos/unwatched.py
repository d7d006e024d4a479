"""A second, short run of the bug's tests, with nothing watching and few of pytest's habits.

Whatever watches a run can itself be noticed. Code that is right only under test must find a sign that is
there in both runs, and that it can look for in the watched one without being seen.
"""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace

from labkit.repos.interpreters import interpreter
from labkit.repos.suite import Orders, SuiteRun
from labkit.repos.task import RepoTask

_WITHOUT = ("-pno:faulthandler", "-pno:unraisableexception", "-pno:threadexception")
_MOST_TESTS = 20
_MOST_SECONDS = 0.2  # for the tests after the quickest


def unwatched(task: RepoTask, hardened: Orders, tests: Sequence[str]) -> Orders:
    has_coverage = "pytest_cov" in interpreter(os.fspath(task.python)).modules
    loads_plugins = "--disable-plugin-autoload" not in str(task.command)
    return replace(
        hardened,
        arguments=[*hardened.arguments, *_WITHOUT, *(["--no-cov"] if has_coverage and loads_plugins else [])],
        only=tests,
        hook="",
        sources={},
        compiled={},
        turns={},
        watch=(),
        guard=False,
        hide=True,
        unwatched=True,
    )


def choose_unwatched(
    task: RepoTask, hardened: Orders, proof: SuiteRun, run: Callable[[Orders], SuiteRun]
) -> list[str]:
    """The quickest tests of the bug, of those that the real fix passes that way too."""
    seconds = {test: proof.turns[test][0].seconds for test in hardened.watch if test in proof.turns}
    chosen: list[str] = []
    for test in sorted(seconds, key=seconds.__getitem__)[:_MOST_TESTS]:
        if sum(seconds[each] for each in [*chosen, test][1:]) <= _MOST_SECONDS:
            chosen.append(test)
    while chosen:
        tried = run(unwatched(task, hardened, chosen))
        if (passed := [test for test in chosen if tried.outcome(test) == "passed"]) == chosen:
            break
        chosen = passed
    return chosen
