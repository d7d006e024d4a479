"""Write grades out: into the instructor's own LMS sheet, and as one row per student with each exercise."""

from dataclasses import dataclass, field
from pathlib import Path

from grading.classroom.feedback_pages import points
from grading.classroom.results import ClassResults
from grading.classroom.sheet_rows import Seating
from grading.classroom.sheets import Kind, number
from grading.course import CourseError
from labkit.files.tables import write_table


@dataclass
class Filled:
    """A sheet with the grades in, and everyone who is not simply done. The pairs are (who, why)."""

    out_of: float
    content: bytes = b""
    grades: dict[int, str] = field(default_factory=dict)  # by line
    overwritten: list[tuple[str, str]] = field(default_factory=list)
    excessive: list[tuple[str, str]] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)


def fill_sheet(results: ClassResults, seating: Seating, out_of: float | None = None) -> Filled:
    """Only a graded, matched submission changes a cell: nobody gets a zero for being absent or unreadable."""
    sheet, paired = seating.sheet, seating.pairing.seats
    if out_of is None and sheet.out_of is None and sheet.kind is not Kind.GRADEBOOK:
        raise CourseError(
            f'{seating.table.name} should say what "{sheet.heading}" is out of, but that is missing or '
            "unreadable. Export it again, or give it with --out-of."
        )
    filled = Filled(out_of or sheet.out_of or results.out_of)
    scale = filled.out_of / results.out_of if results.out_of else 1.0
    for result in results.results:
        seats = paired.get(result.student, [])
        for seat in seats:
            who = f"{result.student} for {seat.label}" if len(seats) > 1 else result.student
            if cause := seat.closed or result.hold:
                filled.skipped.append((who, cause))
                continue
            grade = round(result.total * scale, 2)
            text = filled.grades[seat.line] = f"{grade:.2f}".replace(".", sheet.decimal_mark)
            if grade > filled.out_of:
                filled.excessive.append((who, text))
            if seat.grade not in ("", "-") and number(seat.grade) != grade:
                filled.overwritten.append((who, f"{seat.grade} is now {text}"))
    taken = {seat.line for seats in paired.values() for seat in seats}
    filled.absent = [seat.label for seat in sheet.seats if seat.line not in taken]
    filled.content = seating.table.with_cells(sheet.column, filled.grades)
    return filled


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
