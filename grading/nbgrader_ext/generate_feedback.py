"""`nbgrader generate_feedback`, with pages that show today's grade and no hidden test."""

from contextlib import chdir
from fnmatch import fnmatchcase

from nbgrader.converters import GenerateFeedback
from nbgrader.utils import temp_attrs

from grading.classroom.feedback_pages.page import uses_own_template, write_pages
from grading.course import CourseError, CourseFolder
from grading.gradebook.class_grades import ClassGrades, read_grades
from grading.nbgrader_ext.apps import (
    Stock,
    as_nbgrader_error,
    assignments_with_work,
    course_of,
    matching_students,
    printable,
    replace_method,
)
from labkit.files import write_whole


def take_part() -> None:
    replace_method(GenerateFeedback, "start", _generate_feedback)


def _generate_feedback(app: GenerateFeedback, stock: Stock) -> None:
    """Every page is written anew, with or without --force: an old one may show an old grade."""
    with as_nbgrader_error(app):
        course, pages = course_of(app), 0
        for name in assignments_with_work(app, course):
            found = read_grades(course, name)
            for student in matching_students(app, found.grades):
                with chdir(course.root), temp_attrs(app.coursedir, assignment_id=name, student_id=student):
                    pages += _give_feedback(app, stock, course, found)
        app.log.info("Wrote feedback on %d submissions.", pages)
        if not pages:
            raise CourseError("There is no graded submission to write feedback for. Run autograde first.")


def _give_feedback(app: GenerateFeedback, stock: Stock, course: CourseFolder, found: ClassGrades) -> bool:
    student, name, own = app.coursedir.student_id, found.assignment.name, uses_own_template(app.config)
    masters = [m for m in found.assignment.masters if fnmatchcase(m.path.stem, app.coursedir.notebook_id)]
    app.notebooks = [str(course.autograded / student / name / master.path.name) for master in masters]
    if not own:
        app.run_pre_convert_hook()
    written = write_pages(course, found, [student], masters)
    for _, cause in written.held:
        app.log.warning("%s has no grade yet: %s", printable(student), printable(cause))
    if written.pages and own:
        addresses = {path: path.read_bytes() for path in (course.feedback / student / name).glob("*.txt")}
        with temp_attrs(app, force=True):
            stock()
        for path, content in addresses.items():
            write_whole(path, content)
    elif written.pages:
        app.set_permissions(name, student)
        app.run_post_convert_hook()
    return bool(written.pages)
