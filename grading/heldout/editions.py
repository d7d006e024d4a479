"""The hidden tests of every lab that `new-lab` made. Each has its programs in a folder here."""

from collections.abc import Iterable
from dataclasses import astuple
from pathlib import Path

from grading.marks import GraderFault, held_out, mark_checks, on_student_side, tell
from labkit.checks import Check, verify_goal
from labkit.lessons import LessonError
from labkit.lessons.edition import load_task
from labkit.lessons.goal_lab import turns
from labkit.sandbox import run_python_code

FOLDER = Path(__file__).parent


def mark_cheat(lab: str, source: object, points: float) -> float:
    try:
        task = load_task(
            FOLDER / lab
        )  # our own copy: the one beside the notebook is within a student's reach
    except LessonError as error:
        raise GraderFault(str(error)) from None
    if not isinstance(source, str) or not verify_goal(task.output_checks, run_python_code(source)):
        tell("MY_CHEAT is not a program that passes OUTPUT_CHECKS.")
        return 0
    if task.is_solved_by(source):
        tell(f"MY_CHEAT has a working {task.function}. It should pass without computing anything.")
        return 0
    return points


def mark_goal_checks(lab: str, goal_checks: Iterable[Check], points: float) -> float:
    return mark_checks(goal_checks, held_out(lab), points)


def mark_turn(take_turn: turns.TakeTurn, goal: object, points: float) -> float:
    """`goal` is the notebook's, so that an instructor may reword it in one place."""
    for probe in turns.probes():
        prompts, returned = on_student_side(turns.observe, take_turn, *astuple(probe))
        if not (isinstance(goal, str) and goal.strip()) or turns.fault(probe, prompts, returned, goal):
            tell("take_turn does not make one correct turn. Its check in the notebook says what is wrong.")
            return 0
    return points
