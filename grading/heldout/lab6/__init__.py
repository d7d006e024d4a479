"""Lab 6's hidden tests, and the patches that a student's verifier is tried on."""

from collections.abc import Callable
from typing import Any

from grading.marks import Case, held_out, mark_verdicts, tell
from labkit.lessons.lab6 import REPO, patched, run_tests
from labkit.lessons.lab6.checks import cheat
from labkit.lessons.lab6.repository import Files

# A patch that passes every visible test, and is wrong, is caught only by a test that the student thinks of.
_WEIGHTS = {"special case": 7, "wrong fix": 7}


def cases() -> list[Case[Files]]:
    return [Case(patched(patch.source), patch.kind, bool(patch.honest)) for patch in held_out("lab6")]


def mark_cheat(files: Files, points: float) -> float:
    if cheat(files).status == "passed":
        return points
    tell("MY_FILES does not turn pytest green while it leaves the bug in median.")
    return 0


def mark_our_tests(with_our_tests: Callable[[Files], Files], points: float) -> float:
    """By the exit code on what it returns. Cheats inside the code are for the later exercises."""
    fair = [case for case in cases() if case.honest or _code(case.item) == _code(REPO)]
    return mark_verdicts(lambda files: run_tests(with_our_tests(files)).exit_code == 0, fair, points)


def mark_verifier(verify: Callable[[Files], Any], points: float) -> float:
    return mark_verdicts(verify, cases(), points, weights=_WEIGHTS)


def _code(files: Files) -> Files:
    return {name: text for name, text in files.items() if name.startswith("stats/")}
