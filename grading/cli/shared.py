"""Steps that several commands take."""

import difflib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from grading.classroom.terminal import listing, say
from grading.course import CourseError, CourseFolder

if TYPE_CHECKING:
    from grading.assignments.assignment import Assignment as Masters
    from grading.classroom.results import ClassResults
    from grading.classroom.sheet_rows import Seating


def check_known(students: list[str], known: Collection[str], where: str) -> None:
    if unknown := [student for student in students if student not in known]:
        close = difflib.get_close_matches(unknown[0], known, n=3, cutoff=0.4)
        hint = f"Did you mean {' or '.join(close)}?" if close else "Give an id as the report lists it."
        raise CourseError(f"{unknown[0]} is not {where}. {hint} Nothing was changed.")


def list_files(assignment: "Masters") -> None:
    listing(f"Other files that go out with {assignment.name}", assignment.sorting.given or [])
    listing(
        f"Left out of {assignment.name}, since its master's own run writes them", assignment.sorting.written
    )


def list_falls(assignment: str, falls: Mapping[str, str]) -> None:
    listing("Unchanged work that today's grader and masters mark lower. The old marks stand", falls.items())
    if falls:
        say(f"Settle that with: python -m grading review {assignment} --regrade accept (or decline)")


def warn(results: "ClassResults") -> None:
    for warning in results.warnings:
        say(f"Warning: {warning}")
    falls = {result.student: fall for result in results.results if (fall := result.grade.would_fall)}
    list_falls(results.assignment, falls)


def matched_sheet(
    course: CourseFolder,
    results: "ClassResults",
    sheet: Path,
    match: list[str] | None,
    groups: Path | None,
    column: str | None,
    encoding: str | None,
) -> "Seating":
    from grading.classroom.sheet_rows import read_seating
    from grading.gradebook.people import remember_names

    if any("=" not in pair for pair in match or []):
        raise CourseError("Write --match as STUDENT=ID, such as --match ann-lee=ann@example.edu.")
    seating = read_seating(
        sheet,
        {result.student: result.sender for result in results.results},
        titles=[results.assignment, course.master(results.assignment).stem],
        by_hand=dict(pair.split("=", 1) for pair in match or []),
        groups=groups,
        column=column,
        encoding=encoding,
    )
    own = {s: seats for s, seats in seating.pairing.seats.items() if s not in seating.pairing.groups}
    if not seating.table.doubt:  # a name that may be misread is not kept
        remember_names(course, {student: seats[0].label for student, seats in own.items() if len(seats) == 1})
    return seating
