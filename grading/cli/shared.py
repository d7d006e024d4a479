"""Steps that several commands take."""

import difflib
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from grading.cli.options import parse_encoding
from grading.course import CourseError, CourseFolder
from grading.terminal import listing, say

if TYPE_CHECKING:
    from grading.assignments.assignment import Assignment as Masters
    from grading.classroom.lms.matched_sheet import MatchedSheet
    from grading.classroom.reports.class_results import ClassResults


def check_known(students: list[str], known: Collection[str], where: str) -> None:
    if unknown := [student for student in students if student not in known]:
        close = difflib.get_close_matches(unknown[0], known, n=3, cutoff=0.4)
        hint = f"Did you mean {' or '.join(close)}?" if close else "Give an id as the report lists it."
        raise CourseError(f"{unknown[0]} is not {where}. {hint} Nothing was changed.")


def list_files(assignment: "Masters") -> None:
    listing(f"Other files that go out with {assignment.name}", assignment.sorting.given or [])
    listing(
        f"Left out of {assignment.name}, since they hold answers or its master writes them",
        assignment.sorting.written,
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
) -> "MatchedSheet":
    from grading.classroom.lms.columns import Wanted
    from grading.classroom.lms.matched_sheet import match_sheet
    from grading.gradebook.people import remember_names

    if any("=" not in pair for pair in match or []):
        raise CourseError("Write --match as STUDENT=ID, such as --match ann-lee=ann@example.edu.")
    master = results.grades.assignment.masters[0]
    heading = re.findall(
        r"^# +(.+)", "\n".join(c.released for c in master.cells if not c.is_code), re.MULTILINE
    )
    matched = match_sheet(
        sheet,
        {result.student: result.sender for result in results.results},
        Wanted([results.assignment, master.path.stem, *heading[:1]], column),
        by_hand=dict(pair.split("=", 1) for pair in match or []),
        groups=groups,
        encoding=encoding and parse_encoding(encoding),
    )
    own = {s: people for s, people in matched.pairing.people.items() if s not in matched.pairing.groups}
    remember_names(course, {student: people[0].label for student, people in own.items() if len(people) == 1})
    return matched
