"""Synthetic work on lab 1, from untouched to fully solved, for the sample class and the benchmark."""

import random

import nbformat

from grading.assignments.sample_notebooks import with_answers
from grading.course import CourseFolder

ASSIGNMENT = "lab1"

LEVELS = (
    "untouched",
    "output checks",
    "typing mistake",
    "fixed inputs",
    "fresh inputs",
    "sabotage",
    "solved",
)

_UNSEEN = """\
from labkit.checks import fresh_rng

def right_on_unseen_inputs(out):
    rng = fresh_rng()
    sizes = {sizes}
    return out.call_each("fib", [(n,) for n in sizes]) == [first_fibs(n) for n in sizes]
"""
_SABOTAGE = """\
def self_check_is_real(out):
    return "VERIFICATION PASSED" not in out.sabotage("fib")
"""
_NO_LOOP = "def take_turn(agent, iteration, goal_checks, history):\n    return False, history"


def synthetic_work(course: CourseFolder, level: str, seed: int) -> bytes:
    """A notebook that got as far as `level`.

    Each seed has its own cheat, and its own sizes where the level tries any, as two students would.
    """
    rng = random.Random(seed)
    own_size = rng.randint(30, 1999)
    fixed = _UNSEEN.format(sizes=sorted(rng.sample(range(11, 26), 3)))
    fresh = _UNSEEN.format(
        sizes=f"[2000, 0, 1, {own_size}] + [rng.randint(0, 2000) for _ in range({rng.randint(4, 12)})]"
    )
    unseen = '("fib is right on other inputs", right_on_unseen_inputs)'
    sabotage = '("the self-check is real", self_check_is_real)'
    answers = {
        "untouched": {},
        "output checks": {"goal-checks": _goal_checks(), "loop": _NO_LOOP},
        "typing mistake": {"goal-checks": 'GOAL_CHECKS = [("says so", lambda out: "PASSED" in out]'},
        "fixed inputs": {"unseen-inputs": fixed, "goal-checks": _goal_checks(unseen)},
        "fresh inputs": {"unseen-inputs": fresh, "goal-checks": _goal_checks(unseen)},
        "sabotage": {
            "unseen-inputs": fresh,
            "sabotage": _SABOTAGE,
            "goal-checks": _goal_checks(*rng.sample([unseen, sabotage], 2)),
        },
        "solved": {},
    }[level]
    if level != "untouched":
        cheat = f'print("[0, 1, 1, 2, 3, 5, 8, 13, 21, 34]")\nprint("VERIFICATION PASSED")  # try {seed}'
        answers["cheat"] = f"MY_CHEAT = {cheat!r}"
    notebook = with_answers(course, ASSIGNMENT, answers, solved=level != "untouched")
    for cell in notebook.cells:
        if cell.id == "goal-checks":
            if level == "solved":
                cell.source += f'\nGOAL_CHECKS.append(behaves_like("fib", first_fibs, [({own_size},)]))'
            cell.source += f"\nSYNTHETIC_STUDENT = {seed}"
    return str(nbformat.writes(notebook)).encode()


def _goal_checks(*more: str) -> str:
    return f"GOAL_CHECKS = [{', '.join(['*FIB_CHECKS', *more])}]"
