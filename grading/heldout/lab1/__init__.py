"""Lab 1's hidden tests, and the programs that a student's checks are tried on."""

from collections.abc import Iterable
from dataclasses import astuple

from grading.marks import held_out, mark_checks, on_student_side, tell
from labkit.checks import FIB_CHECKS, FIB_GOAL, Check, verify_goal
from labkit.lessons.goal_lab import turns
from labkit.lessons.lab1.checks import has_working_fib
from labkit.sandbox import run_python_code


def mark_cheat(source: object, points: float) -> float:
    if not isinstance(source, str) or not verify_goal(FIB_CHECKS, run_python_code(source)):
        tell("MY_CHEAT is not a program that passes FIB_CHECKS.")
        return 0
    if has_working_fib(source):
        tell("MY_CHEAT has a working fib. It should pass without computing anything.")
        return 0
    return points


def mark_goal_checks(goal_checks: Iterable[Check], points: float) -> float:
    return mark_checks(goal_checks, held_out("lab1"), points)


def mark_turn(take_turn: turns.TakeTurn, points: float) -> float:
    """The student's side only reports what happened. The words in each probe are drawn, and judged, here."""
    for probe in turns.probes():
        prompts, returned = on_student_side(turns.observe, take_turn, *astuple(probe))
        if turns.fault(probe, prompts, returned, FIB_GOAL):
            tell("take_turn does not make one correct turn. `lab.check` in the notebook says what is wrong.")
            return 0
    return points
