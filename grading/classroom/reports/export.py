"""Decide which grades go into an upload, and write one row per student with each exercise."""

from dataclasses import dataclass, field
from pathlib import Path

from grading.classroom.lms.matched_sheet import MatchedSheet
from grading.classroom.lms.sheet import Kind, Person, number
from grading.classroom.reports.class_results import ClassResults
from grading.course import CourseError, CourseFolder
from grading.formatting import points
from grading.stored import Stored
from labkit.files.tables import write_table


@dataclass(kw_only=True)
class Exported(Stored):
    """The grades that we have offered for upload. Any other in a sheet was entered by somebody else."""

    grades: dict[str, list[float]] = field(default_factory=dict)  # by row, oldest first

    @staticmethod
    def path(course: CourseFolder, assignment: str) -> Path:
        return course.records / f"{assignment}.exported.json"


@dataclass
class Upload:
    """The grades that go in, and everyone who is not simply done. The pairs are (who, why)."""

    out_of: float
    grades: list[tuple[Person, float]] = field(default_factory=list)
    replaced: list[tuple[str, str]] = field(default_factory=list)
    entered_there: list[tuple[str, str]] = field(default_factory=list)
    excessive: list[tuple[str, str]] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)


def plan_upload(
    results: ClassResults, matched: MatchedSheet, exported: Exported, out_of: float | None, *, overwrite: bool
) -> Upload:
    """Only a graded, matched submission gives a grade: nobody gets a zero for being absent or unreadable.

    The grades that go in are added to `exported`.
    """
    sheet, paired = matched.sheet, matched.pairing.people
    if not (maximum := out_of or sheet.out_of):
        lack = "does not say" if sheet.kind is Kind.GRADEBOOK else "should say, but does not,"
        raise CourseError(
            f'{matched.name} {lack} what "{sheet.heading}" is out of. Look that up in the LMS, and give it '
            f"with --out-of. The lab itself has {results.out_of:g} points."
        )
    upload, scale = Upload(maximum), maximum / results.out_of if results.out_of else 1.0
    for result in results.results:
        people = paired.get(result.student, [])
        for person in people:
            who = f"{result.student} for {person.label}" if len(people) > 1 else result.student
            grade = round(result.total * scale, 2)
            row = "\t".join([sheet.heading, person.lms_id or next(iter(person.identifiers), person.label)])
            ours = exported.grades.get(row, [])
            shown = next((i for i, earlier in enumerate(ours) if _shows(person.grade, earlier)), None)
            differs = person.grade not in ("", "-", "'-") and not _shows(person.grade, grade)
            if cause := person.closed or result.hold:
                upload.skipped.append((who, cause))
            elif grade > maximum and sheet.kind is Kind.WORKSHEET:
                upload.skipped.append((who, f"{grade:.2f} is above the maximum, which Moodle does not take"))
            elif differs and shown is None and not overwrite:
                upload.entered_there.append((who, f"has {person.grade}, and ours is {grade:.2f}"))
            else:
                upload.grades.append((person, grade))
                exported.grades[row] = [*(earlier for earlier in ours[shown:] if earlier != grade), grade]
                if differs:
                    upload.replaced.append((who, f"{person.grade} is now {grade:.2f}"))
                if grade > maximum:
                    upload.excessive.append((who, f"{grade:.2f}"))
    taken = {person.line for people in paired.values() for person in people}
    upload.absent = [person.label for person in sheet.people if person.line not in taken]
    return upload


def _shows(cell: str, grade: float) -> bool:
    """A 6 does not show 5.5: it may be Moodle's rounding, but also a typed 6.00 that a spreadsheet saved."""
    return (value := number(cell)) is not None and round(value, 2) == grade


def write_exercises(results: ClassResults, path: Path) -> None:
    rows: list[list[object]] = [
        ["student", "name", "lms_id", *results.points, "late_penalty", "total", "out_of", "late", "status"]
    ]
    for result in results.results:
        scores = [*map(result.grade.scores.get, results.points), result.grade.penalty, result.total]
        rows.append(
            [
                *(result.student, result.sender.name, result.sender.lms_id or ""),
                *("" if result.hold or score is None else points(score) for score in scores),
                *(f"{results.out_of:g}", "yes" if result.late else "no", result.hold or "graded"),
            ]
        )
    write_table(path, rows)
