"""Carry out the instructor's word on a regrade, on a mark for earlier work, or on a held mark."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from nbgrader import api

from grading.course import CourseFolder
from grading.gradebook.class_grades import ClassGrades
from grading.gradebook.records import write_record


def decide_regrade(course: CourseFolder, found: ClassGrades, student: str, *, accept: bool) -> None:
    work = found.grades[student].work
    assert work.record
    if accept:
        with _rows(course, found, student, work.regrade) as rows:
            for key, row in rows.items():
                row.auto_score = work.regrade[key].score
    record = replace(work.record, regrade={} if accept else work.regrade, regrade_declined=not accept)
    write_record(course, found.assignment.name, student, record)


def decide_earlier_marks(course: CourseFolder, found: ClassGrades, student: str, *, keep: bool) -> None:
    """As Formgrader does, when a mark is resolved or deleted. Comments stay."""
    work = found.grades[student].work
    doubts = work.record.doubts if work.record else {}
    with _rows(course, found, student, work.earlier_marks) as rows:
        for key, row in rows.items():
            if not keep:
                row.manual_score = row.extra_credit = None
            row.needs_manual_grade = row.manual_score is None and (row.auto_score is None or key in doubts)


def give_marks(course: CourseFolder, found: ClassGrades, student: str, marks: dict[str, float]) -> None:
    """As a person does in Formgrader. `marks` is by Master.key."""
    with _rows(course, found, student, marks) as rows:
        for key, row in rows.items():
            row.manual_score, row.needs_manual_grade = marks[key], False


@contextmanager
def _rows(
    course: CourseFolder, found: ClassGrades, student: str, keys: Iterable[str]
) -> Iterator[dict[str, api.Grade]]:
    places = {m.key(cell): (cell.grade_id, m.path.stem) for m in found.assignment.masters for cell in m.cells}
    with api.Gradebook(course.db_url, course_id="") as book:
        yield {key: book.find_grade(*places[key], found.assignment.name, student) for key in keys}
        book.db.commit()
