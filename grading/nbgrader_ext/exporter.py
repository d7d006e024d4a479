"""`nbgrader export`, with the same grade as everything else."""

import csv
import io
from collections.abc import Callable, Iterator
from pathlib import Path

from nbgrader.api import Gradebook
from nbgrader.apps import ExportApp
from nbgrader.plugins import CsvExportPlugin

from grading.course import CourseError, faults_of_the_machine
from grading.gradebook.class_grades import read_grades
from grading.nbgrader_ext.apps import course_of, printable, replace_method
from labkit.files import write_whole

_HEADER = (
    "assignment,duedate,timestamp,student_id,last_name,first_name,email,"
    "raw_score,late_submission_penalty,score,max_score"
)


def take_part() -> None:
    replace_method(ExportApp, "init_plugin", _work_out_grades)
    replace_method(CsvExportPlugin, "export", _export)


def _work_out_grades(app: ExportApp, stock: Callable[[], None]) -> None:
    """Working the grades out updates the stored penalties, which an instructor's own exporter reads."""
    stock()
    try:
        with faults_of_the_machine():
            if type(app.plugin_inst).export is CsvExportPlugin.export:
                _target(app.plugin_inst).unlink(missing_ok=True)  # if this fails, no old grades are left
            course = course_of(app)
            app.class_grades = {name: read_grades(course, name).grades for name in course.assignments()}
    except CourseError as error:
        app.fail("%s", error)


def _target(plugin: CsvExportPlugin) -> Path:
    return Path(plugin.to or "grades.csv")


def _export(plugin: CsvExportPlugin, stock: Callable[[Gradebook], None], gradebook: Gradebook) -> None:
    """nbgrader's own columns. A grade that is held back is left empty."""
    if not isinstance(plugin.parent, ExportApp):
        stock(gradebook)
        return
    target = _target(plugin)
    plugin.log.info("Exporting grades to %s", target)
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([_HEADER.split(","), *_rows(plugin, gradebook)])
    try:
        with faults_of_the_machine():
            write_whole(target, text.getvalue())
    except CourseError as error:
        plugin.parent.fail("%s", error)


def _rows(plugin: CsvExportPlugin, gradebook: Gradebook) -> Iterator[list[object]]:
    students = [s for s in gradebook.students if not plugin.student or s.id in map(str, plugin.student)]
    for entry in gradebook.assignments:
        if plugin.assignment and entry.name not in map(str, plugin.assignment):
            continue
        grades = plugin.parent.class_grades.get(entry.name, {})
        stored = {submission.student_id: submission for submission in entry.submissions}
        for student in students:
            time, marks = None, [0.0, 0.0, 0.0]
            if grade := grades.get(student.id):
                time = grade.work.submitted_at
                marks = [] if grade.hold else [grade.total + grade.penalty, grade.penalty, grade.total]
                if grade.hold:
                    plugin.log.warning("%s", printable(f"{student.id}, {entry.name}: {grade.hold}"))
                if grade.would_fall:
                    said = f"{student.id}, {entry.name}: the old marks stand, though {grade.would_fall}"
                    plugin.log.warning("%s", printable(said))
            elif row := stored.get(student.id):  # its master is gone, so this is all that there is
                time, penalty = row.timestamp, row.late_submission_penalty
                marks = [row.score, penalty, max(0.0, row.score - penalty)]
            who = [student.id, student.last_name, student.first_name, student.email]
            shown = marks if marks else [None, None, None]
            yield [entry.name, entry.duedate, time, *who, *shown, entry.max_score]
