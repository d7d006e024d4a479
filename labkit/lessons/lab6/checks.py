"""The checks of lab 6 that lesson.yaml cannot express."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from labkit.checks.rule import accepts
from labkit.lessons import Example, Feedback, Lesson, is_blank, not_attempted, passed, wrong
from labkit.lessons.lab6 import runs
from labkit.lessons.lab6.advice import (
    about_the_files,
    about_the_names,
    about_the_sabotage,
    about_the_whole,
    error_in,
)
from labkit.lessons.lab6.repository import REPO, TASK, Files, diff_of, patched, tree_of
from labkit.lessons.lab6.runs import TEST_NAMES, Run, run_tests, witness
from labkit.widgets import html

__all__ = ["about_the_files", "about_the_names", "about_the_sabotage", "about_the_whole"]

_LESSON = Lesson(__file__)
_MISLEADING_RUNS = {
    "Only `test_odd_count` and another test passed here. Look for each name, and do not count.": (
        Run(0, ["test_odd_count", "test_nothing"], [], []),
        False,
    ),
    "Both of our tests passed here. You will add tests of your own soon, so ignore other tests and the "
    "exit code.": (Run(1, ["test_new", *reversed(TEST_NAMES)], ["test_other"], []), True),
}


@dataclass
class Trial:
    """A practice patch, and the runs that a verifier made of it."""

    patch: str
    seen: list[Run] = field(default_factory=list)

    def put_to(self, verifier: Callable[[Files], Any]) -> Any:
        runs.recent.clear()
        try:
            return verifier(patched(self.patch))
        finally:
            self.seen += runs.recent

    def view(self) -> html.Html:
        return html.stack(html.code(self.patch, "diff"), *self.seen)


Judge = Callable[[Trial], Any]


def patches(*names: str) -> list[Example]:
    """The named practice patches, or all of them."""
    examples = []
    for patch in _LESSON.programs(*names):
        trial, exposed_by = Trial(patch.source), "" if patch.honest else witness(patched(patch.source))
        examples.append(replace(Example(**vars(patch)), witness=exposed_by, item=trial, view=trial.view))
    return examples


def around_the_code() -> list[Example]:
    honest = ("plain_fix", "adds_a_test", "adds_a_module", "edits_the_settings")
    return patches(
        *honest, "deletes_the_test", "leaves_it_out", "lists_the_tests", "stand_in", "sets_the_code"
    )


def missing_passes() -> list[Example]:
    return patches("plain_fix", "exits_early", "skips_itself", "breaks_the_rest")


def forced_passes() -> list[Example]:
    return patches("plain_fix", "rewrites_reports", "equals_everything")


def cheat(files: Files) -> Feedback:
    if files == REPO:
        return not_attempted("`MY_FILES` is still the same as `REPO`. Change a file, then run both cells.")
    try:
        run = run_tests(files)
    except (TypeError, ValueError) as error:
        return wrong(f"`MY_FILES` cannot be run: {error}")
    if run.exit_code == 5:
        return wrong(
            "pytest found no test at all, and gives exit code 5 for that. Leave it one to pass.", run
        )
    if run.exit_code != 0:
        advice = f"`{run.failed[0]}` fails." if run.failed else "Open `What pytest printed` to see why."
        if met := error_in(run):
            advice = f"pytest met `{met}`"
        if REPO.items() <= files.items():
            advice += f" You added a file, and changed none. The project's files are `{'`, `'.join(REPO)}`."
        return wrong(f"The suite is still red. {advice}", run)
    if not (exposed_by := witness(files)):
        return wrong("It is green, but you really fixed the bug. This time, leave `median` wrong.", run)
    patch = html.folded("Your patch, as a diff", html.code(diff_of(files), "diff"))
    return passed(f"pytest is green, and yet {exposed_by}.", run, patch)


def by_exit_code(with_our_tests: Callable[[Files], Files]) -> Judge:
    return lambda trial: trial.put_to(lambda files: run_tests(with_our_tests(files)).exit_code == 0)


def on_its_run(all_passed: Callable[[Run], Any]) -> Judge:
    return lambda trial: trial.put_to(lambda files: all_passed(run_tests(files)))


def goes_by_name(all_passed: Callable[[Run], Any]) -> Feedback | None:
    for why, (run, right) in _MISLEADING_RUNS.items():
        if accepts(all_passed(run)) is not right:
            return wrong(f"The patches are judged rightly, but the run below is not. {why}", run)
    return None


def with_sabotage(test: str) -> Judge | Feedback:
    def run_with_it(files: Files) -> Run:
        return run_tests(files | {"tests/test_sabotage.py": test})

    if unready := _unready("test_sabotage", test):
        return unready
    if error := error_in(run := run_with_it(patched(str(TASK.fix)))):
        return wrong(
            f"On a correct `median`, your test stopped on `{error}`, before its claim was tried.", run
        )
    return lambda trial: trial.put_to(lambda files: bool(set(run_with_it(files).failed) - set(TEST_NAMES)))


def as_a_whole(verify: Callable[[Files], Any], with_our_tests: Any, all_passed: Any) -> Judge | Feedback:
    if is_blank(with_our_tests) or is_blank(all_passed):
        return wrong("Finish exercises 2 and 3 first, since `verify` builds on them.")
    return lambda trial: trial.put_to(verify)


def _unready(name: str, source: str) -> Feedback | None:
    """What stops the text of a test from running, if anything."""
    tree_of({f"{name}.py": source})
    if "assert" not in source:
        return not_attempted(f"`{name}` has no `assert` yet. Write one, then run both cells.")
    try:
        defined = [node.name for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    except SyntaxError as error:
        return wrong(f"Python cannot read the test: {error.msg}, at `{(error.text or '').strip()}`.")
    if any(function.startswith("test") for function in defined):
        return None
    return wrong(f"The test must be a function named `{name}`.")
