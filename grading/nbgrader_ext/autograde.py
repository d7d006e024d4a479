"""`nbgrader autograde`, done by our grader."""

from nbgrader.converters import Autograde

from grading.course import CourseError, CourseFolder
from grading.engine.batch import autograde
from grading.gradebook.records import read_records
from grading.nbgrader_ext.apps import (
    Stock,
    as_nbgrader_error,
    assignments_with_work,
    course_of,
    matching_students,
    printable,
    replace_method,
    runs_unprotected,
)


def take_part() -> None:
    replace_method(Autograde, "start", _autograde)


def _autograde(app: Autograde, stock: Stock) -> None:
    if runs_unprotected(app):
        app.log.warning("Autograde.autograde_preprocessors is set, so notebooks run WITHOUT any protection.")
        stock()
        return
    with as_nbgrader_error(app):
        course = course_of(app)
        for assignment in assignments_with_work(app, course):
            _grade(app, course, assignment)


def _grade(app: Autograde, course: CourseFolder, assignment: str) -> None:
    batch = autograde(
        course,
        assignment,
        students=matching_students(app, course.students(assignment)) or [app.coursedir.student_id],
        force=app.force,
        create_students=app.create_student,
        on_progress=lambda done, total: (
            app.log.info("%s: %d of %d done", assignment, done, total) if done else None
        ),
    )
    for warning in batch.warnings:
        app.log.warning("%s", printable(warning))
    records = read_records(course, assignment)
    for student in batch.graded:
        for note in records[student].notes:
            app.log.warning("%s: %s", printable(student), printable(note))
    for student, cause in batch.held.items():
        app.log.warning("%s has no grade yet: %s", printable(student), printable(cause))
    for student, fall in batch.would_fall.items():
        advice = f"The old marks stand until `python -m grading review {assignment} --regrade accept`"
        app.log.warning("%s", printable(f"{student}'s work is unchanged, but {fall}. {advice}."))
    for student, cause in batch.problems.items():
        app.log.error("%s was not graded: %s", printable(student), printable(cause))
    counts = len(batch.graded), len(batch.unchanged), len(batch.problems)
    app.log.info("%s: %d graded, %d unchanged, %d not graded", assignment, *counts)
    if any(records[student].fault for student in batch.problems if student in records):
        raise CourseError(
            "The grader failed on the submissions above. "
            "No zero was recorded; fix the cause and run it again."
        )
    if not (batch.graded or batch.unchanged):
        raise CourseError("No submission could be graded.")
