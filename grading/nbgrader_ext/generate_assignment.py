"""`nbgrader generate_assignment`, with the masters proved first and their leftovers left out."""

from nbgrader.converters import GenerateAssignment
from nbgrader.utils import temp_attrs

from grading.assignments.support_files import cleared_for_students
from grading.engine.proof import prove
from grading.gradebook.generation import as_ignore_patterns, follow_masters, remember_handing_out
from grading.nbgrader_ext.apps import (
    Stock,
    as_nbgrader_error,
    course_of,
    matching_assignments,
    replace_method,
    runs_unprotected,
)


def take_part() -> None:
    replace_method(GenerateAssignment, "start", _generate_assignment)


def _generate_assignment(app: GenerateAssignment, stock: Stock) -> None:
    if getattr(app, "is_prepared", False):
        stock()
        return
    ignore, assignments = list(app.coursedir.ignore), []
    with as_nbgrader_error(app):
        course = course_of(app)
        for name in matching_assignments(app, course):
            assignment = cleared_for_students(course, name)
            files = assignment.sorting
            ignore += as_ignore_patterns(app.coursedir, name, files.written)
            if files.written:
                app.log.warning(
                    "Left out, as they hold answers or the master writes them: %s", ", ".join(files.written)
                )
            for warning in [] if runs_unprotected(app) else prove(course, name):
                app.log.warning("%s", warning)
            if migration := not app.no_database and follow_masters(course, assignment):
                app.log.warning("%s", migration)
            assignments.append(assignment)
        with temp_attrs(app.coursedir, ignore=ignore):
            stock()
        for assignment in assignments:
            remember_handing_out(course, assignment)
