"""`python -m grading settle`."""

from collections import defaultdict
from enum import StrEnum
from typing import Annotated

import typer

from grading.cli.options import Assignment
from grading.cli.shared import check_known
from grading.course import CourseError, CourseFolder
from grading.gradebook.results import Doubt
from grading.terminal import count, listing, say, some


class Give(StrEnum):
    NBGRADER = "nbgrader"
    LOWER = "lower"
    FULL = "full"


def settle(
    assignment: Assignment,
    cell: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="The test to settle. Repeat for more.")
    ] = None,
    give: Annotated[
        Give | None,
        typer.Option(
            help="The mark of the run beside the student's code, the lower of the two, or full marks."
        ),
    ] = None,
    student: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Settle only for this student. Repeat for more.")
    ] = None,
) -> None:
    """List the test marks that are held, by like cases, and settle all of one test's at once."""
    from grading.gradebook.class_grades import read_grades
    from grading.gradebook.reviewing import give_marks

    if bool(give) != bool(cell) or (student and not give):
        raise CourseError("Give --cell and --give together, such as --cell area-test --give nbgrader.")
    course = CourseFolder.here()
    found = read_grades(course, assignment)
    held = {name: dict(grade.work.open_doubts) for name, grade in found.grades.items() if grade.is_autograded}
    if give and cell:
        _check_cells(cell, {key for doubts in held.values() for key in doubts})
        waiting = [name for name, doubts in held.items() if doubts.keys() & set(cell)]
        check_known(student or [], waiting, "held on that test")
        points, settled = {exercise.key: exercise.points for exercise in found.exercises}, []
        for name in dict.fromkeys(student or waiting):
            keys = sorted(held[name].keys() & set(cell))
            marks = {key: _mark(held[name].pop(key), give, points[key]) for key in keys}
            give_marks(course, found, name, marks)
            settled += [f"{name}, {key}: {mark:g} of {points[key]:g}" for key, mark in marks.items()]
        read_grades(course, assignment)  # which brings late penalties up to date
        listing("Settled, as if you had marked them in Formgrader", settled)

    alike = defaultdict(list)
    for name, doubts in held.items():
        for key, doubt in doubts.items():
            alike[key, doubt.reason].append(name)
    listing(
        "Held",
        [(f"{key}, {count(len(who), 'student')} ({some(who)})", why) for (key, why), who in alike.items()],
    )
    if alike:
        say(
            f"\nRead the answers, then run: python -m grading settle {assignment} --cell ID --give MARK\n"
            "where MARK is nbgrader, lower or full."
        )
    else:
        say("No test's mark is held.")


def _check_cells(wanted: list[str], held: set[str]) -> None:
    if unknown := sorted(set(wanted) - held):
        choice = f"Choose from: {', '.join(sorted(held))}." if held else "No test's mark is held."
        raise CourseError(f"Nobody is held on {unknown[0]}. {choice} Nothing was changed.")


def _mark(doubt: Doubt, give: Give, points: float) -> float:
    if give is Give.FULL:
        return points
    if give is Give.NBGRADER and doubt.native is not None:
        return doubt.native
    return min(score for score in (doubt.protected, doubt.native) if score is not None)
