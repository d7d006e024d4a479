"""Have Formgrader's lists show the same grade as everything else, with names, and its refusals plainly.

Each function takes the place of a method of nbgrader's API, which it gets as `stock`.
"""

import re
import statistics
import sys
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

from nbgrader.apps import NbGraderAPI

from grading.course import CourseError
from grading.gradebook.class_grades import read_grades
from grading.gradebook.grade import Grade
from grading.gradebook.people import last_and_first, read_names
from grading.gradebook.policy import SECTIONS
from grading.nbgrader_ext import deadlines, formgrader_pages
from grading.nbgrader_ext.apps import course_of, replace_method

Row = dict[str, Any]
Stock = Callable[..., Any]
_REFUSAL = re.compile(r"^[\w.]*(NbGraderException|ExchangeError): ", re.MULTILINE)


def take_part() -> None:
    deadlines.take_part()
    formgrader_pages.take_part()
    methods: dict[str, Callable[..., Any]] = {
        "get_autograded_students": _autograded_students,
        "get_submitted_timestamp": _submitted_timestamp,
        "get_submissions": _submissions,
        "get_submission": _submission,
        "get_notebook_submissions": _notebook_submissions,
        "get_student_notebook_submissions": _student_notebook_submissions,
        "get_students": _students,
        "get_student": _student,
        "get_assignment": _assignment,
    }
    for name, ours in methods.items():
        replace_method(NbGraderAPI, name, _with_view(ours))
    for name in ("autograde", "generate_assignment", "generate_feedback", "release_feedback"):
        replace_method(NbGraderAPI, name, _without_traceback)
    if extension := sys.modules.get("nbgrader.server_extensions.formgrader.formgrader"):
        replace_method(extension.FormgradeExtension, "load_config_file", _load_config_file)


class _View:
    """The course as one call of the API sees it, with each assignment's grades worked out once."""

    def __init__(self, api: NbGraderAPI) -> None:
        self.api, self.course = api, course_of(api)
        self.names = read_names(self.course)
        self._grades: dict[str, dict[str, Grade]] = {}
        self._errors: dict[str, str] = {}

    def grades(self, assignment: str) -> dict[str, Grade]:
        """None at all if the master or the policy is broken: the lists then show no number."""
        if assignment not in self._grades:
            try:
                self._grades[assignment] = read_grades(self.course, assignment).grades
            except CourseError as error:
                self.api.log.warning("%s", error)
                self._grades[assignment], self._errors[assignment] = {}, str(error)
        return self._grades[assignment]

    def named(self, row: Row, student: str) -> Row:
        if not (row["last_name"] or row["first_name"]):
            row["last_name"], row["first_name"] = last_and_first(self.names.get(student, student))
        return row

    def scored(self, row: Row, assignment: str, notebook: str | None = None) -> Row:
        """A held grade has no score. Our script in the page shows `held` and `would_fall`."""
        grade = self.grades(assignment).get(row["student"])
        if grade is None:
            row["score"], row["held"] = 0.0, self._errors.get(assignment)
        elif grade.hold:
            row["score"], row["held"], row["needs_manual_grade"] = None, grade.hold, grade.is_autograded
        else:
            row["score"] = grade.total if notebook is None else grade.notebooks.get(notebook, 0.0)
            row["held"], row["needs_manual_grade"] = None, False
            row["would_fall"] = grade.would_fall and f"The old marks stand. On a regrade, {grade.would_fall}"
        return self.named(row, row["student"])

    def with_total(self, row: Row) -> Row:
        found = {name: self.grades(name).get(row["id"]) for name in self.course.assignments()}
        held = [f"{name}: {grade.hold}" for name, grade in found.items() if grade and grade.hold]
        row["held"] = " ".join([*held, *self._errors.values()]) or None
        row["score"] = None if row["held"] else sum((grade.total for grade in found.values() if grade), 0.0)
        return self.named(row, row["id"])


def _with_view(ours: Callable[..., Any]) -> Callable[..., Any]:
    """The API's methods call one another, and share the outermost one's view."""

    def method(api: NbGraderAPI, stock: Stock, *args: Any, **kwargs: Any) -> Any:
        if "_view" in vars(api):
            if ours is _students:  # asked for the names, not for a total of every assignment
                return stock(*args, **kwargs)
            return ours(api._view, stock, *args, **kwargs)
        api._view = _View(api)
        try:
            return ours(api._view, stock, *args, **kwargs)
        finally:
            del api._view

    return method


def _autograded_students(view: _View, stock: Stock, assignment_id: str) -> set[str]:
    """nbgrader compares times, which says nothing of work that has none or of an edited master."""
    return {student for student, grade in view.grades(assignment_id).items() if grade.is_autograded}


def _submitted_timestamp(view: _View, stock: Stock, assignment_id: str, student_id: str) -> Any:
    grade = view.grades(assignment_id).get(student_id)
    return grade and grade.work.submitted_at


def _submissions(view: _View, stock: Stock, assignment_id: str) -> list[Row]:
    view.grades(assignment_id)  # which brings the gradebook's times up to date
    return [view.scored(row, assignment_id) for row in stock(assignment_id)]


def _submission(view: _View, stock: Stock, assignment_id: str, *args: Any, **kwargs: Any) -> Row | None:
    row = stock(assignment_id, *args, **kwargs)
    return row and view.scored(row, assignment_id)


def _notebook_submissions(view: _View, stock: Stock, assignment_id: str, notebook_id: str) -> list[Row]:
    return [view.scored(row, assignment_id, notebook_id) for row in stock(assignment_id, notebook_id)]


def _student_notebook_submissions(
    view: _View, stock: Stock, student_id: str, assignment_id: str
) -> list[Row]:
    return [view.scored(row, assignment_id, row["name"]) for row in stock(student_id, assignment_id)]


def _students(view: _View, stock: Stock) -> list[Row]:
    return [view.with_total(row) for row in stock()]


def _student(view: _View, stock: Stock, *args: Any, **kwargs: Any) -> Row | None:
    row = stock(*args, **kwargs)
    return row and view.with_total(row)


def _assignment(view: _View, stock: Stock, assignment_id: str, *args: Any, **kwargs: Any) -> Row | None:
    row: Row | None = stock(assignment_id, *args, **kwargs)
    if row and "/" in view.api.timezone:
        # The form would offer today's offset, which is an hour out for a date after the clocks change.
        row["duedate_timezone"] = view.api.timezone
        if row["duedate"]:
            due = (
                datetime.fromisoformat(row["duedate"])
                .replace(tzinfo=UTC)
                .astimezone(ZoneInfo(view.api.timezone))
            )
            row["duedate_notimezone"] = due.replace(tzinfo=None).isoformat()
            row["display_duedate"] = due.strftime(view.api.timestamp_format)
    if row and row["num_submissions"]:
        totals = [grade.total for grade in view.grades(assignment_id).values() if not grade.hold]
        row["average_score"] = statistics.fmean(totals) if totals else 0.0
    return row


def _without_traceback(api: NbGraderAPI, stock: Stock, *args: Any, **kwargs: Any) -> Any:
    """The log already says why a step was refused."""
    result = stock(*args, **kwargs)
    if result.get("log") and _REFUSAL.search(result.get("error", "")):
        del result["error"]
    return result


def _load_config_file(extension: Any, stock: Stock, **kwargs: Any) -> Any:
    """Formgrader reads the config anew for each request, but would keep a setting that has been removed."""
    for section in SECTIONS:
        extension.config.pop(section, None)
    return stock(**kwargs)
