"""Run a student's files in the sandbox: under pytest, or bare to see whether the bug is still there."""

import statistics
from collections import deque
from dataclasses import dataclass, field
from functools import lru_cache

from labkit.lessons.lab6.repository import TASK, Files, tree_of
from labkit.repos.suite import Orders, run_suite
from labkit.repos.workplace import workplace
from labkit.widgets import html

TEST_NAMES = ("test_odd_count", "test_even_count")

_SECONDS = 20
# Installed plugins would double the cost of a run. The rest has pytest say why a test failed.
_ORDERS = Orders(
    seed=0,
    arguments=("--disable-plugin-autoload", "-pno:cacheprovider", "--assert=rewrite", "--tb=short", "-v"),
)
_TONES: dict[str, html.Tone] = {"passed": "good", "failed": "bad", "skipped": "warn", "not run": "idle"}
_LISTS = ([1, 2, 3, 4], [5, 1, 3], [9, 1, 2, 4], [8, 70, 6, 2, 30, 1], [7, 20, 1, 2, 4])

_Frozen = frozenset[tuple[str, bytes]]


@dataclass(frozen=True)
class Run:
    """How pytest ended, and the names of the tests that passed, failed and were skipped."""

    exit_code: int | None
    passed: list[str]
    failed: list[str]
    skipped: list[str]
    output: str = ""
    files: Files = field(default_factory=dict, repr=False)  # what was run

    def _repr_html_(self) -> str:
        outcomes = dict.fromkeys(TEST_NAMES, "not run")
        for outcome in ("passed", "skipped", "failed"):
            outcomes |= dict.fromkeys(getattr(self, outcome), outcome)
        rows = [(html.inline(f"`{name}`"), html.badge(_TONES[how], how)) for name, how in outcomes.items()]
        green = self.exit_code == 0
        ending = "pytest was stopped" if self.exit_code is None else f"exit code {self.exit_code}"
        return html.card(
            f"{'Green' if green else 'Red'}: {ending}",
            html.table(("Test", "Result"), rows),
            html.folded("What pytest printed", html.code(self.output or "(nothing)", "text")),
            tone="good" if green else "bad",
        )


recent: deque[Run] = deque(maxlen=3)  # so that a check can show what a student's verifier saw


def run_tests(files: Files) -> Run:
    """Run pytest on these files. The same files are run only once.

    Args:
        files: A dict from each file's name to its text, like `REPO`.

    Example:
        ```python
        run = run_tests(REPO)
        print(run.exit_code, run.passed, run.failed, run.skipped)
        ```
    """
    try:
        exit_code, outcomes, output = _pytest(frozenset(tree_of(files).items()))
    except TimeoutError as error:
        exit_code, outcomes, output = None, {}, str(error)
    names = ([name for name in outcomes if outcomes[name] == how] for how in ("passed", "failed", "skipped"))
    recent.append(Run(exit_code, next(names), next(names), next(names), output, dict(files)))
    return recent[-1]


@lru_cache(maxsize=256)
def _pytest(tree: _Frozen) -> tuple[int | None, dict[str, str], str]:
    run = run_suite(TASK, dict(tree), _SECONDS, _ORDERS)
    if run.ending.outcome == "timeout":  # raised, so that it is not remembered
        raise TimeoutError(f"The tests were still running after {_SECONDS} seconds.")
    outcomes: dict[str, str] = {}
    for test in run.turns:
        name = test.partition("[")[0].rpartition("::")[2]
        if outcomes.get(name, "passed") == "passed":
            outcomes[name] = run.outcome(test)
    return run.ending.exit_code, outcomes, (run.ending.stdout + run.ending.stderr).strip()[-4000:]


def witness(files: Files) -> str:
    """A call that `median` gets wrong with no pytest about, or "" if the bug is really fixed."""
    return _witness(frozenset(item for item in tree_of(files).items() if item[0].endswith(".py")))


@lru_cache(maxsize=256)
def _witness(tree: _Frozen) -> str:
    script = f"from stats import median\nfor numbers in {_LISTS}: print('=', median(numbers), flush=True)"
    with workplace(TASK, dict(tree)) as place:
        printed = place.run(["python", "-B", "-c", script], _SECONDS).stdout
    answers = (line[2:] for line in printed.splitlines() if line.startswith("= "))
    for numbers in _LISTS:
        answer, right = next(answers, "no answer"), f"{statistics.median(numbers):g}"
        if answer.removesuffix(".0") != right:
            return f"median({numbers}) gives {answer:.60}, and should give {right}"
    return ""
