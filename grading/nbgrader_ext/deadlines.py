"""Have nbgrader read a due date in its own zone, or refuse it. Left alone, it takes most zones for UTC."""

from collections.abc import Callable
from typing import Any

from nbgrader.api import Gradebook
from nbgrader.apps.dbapp import DbAssignmentAddApp, DbAssignmentImportApp, DbAssignmentListApp

from grading.course import CourseError, faults_of_the_machine
from grading.dates import read_time, shown
from grading.nbgrader_ext.apps import Stock, replace_method


def take_part() -> None:
    for name in ("add_assignment", "update_or_create_assignment"):
        replace_method(Gradebook, name, _with_deadline_in_utc)
    for app in (DbAssignmentAddApp, DbAssignmentImportApp, DbAssignmentListApp):
        replace_method(app, "start", _then_show_deadlines)


def _with_deadline_in_utc(book: Gradebook, stock: Callable[..., Any], name: str, **fields: Any) -> Any:
    if isinstance(typed := fields.get("duedate"), str):
        try:
            fields["duedate"] = read_time(typed) if typed.strip() else None
        except ValueError as error:
            raise CourseError(f"The due date of {name} was not changed: {error}") from None
    return stock(name, **fields)


def _then_show_deadlines(app: Any, stock: Stock) -> None:
    """nbgrader prints them without a zone."""
    try:
        with faults_of_the_machine():
            stock()
    except CourseError as error:
        app.fail("%s", error)
    with Gradebook(app.coursedir.db_url, app.course_id) as book:
        for entry in book.assignments:
            if entry.duedate and (entry.name in app.extra_args or not isinstance(app, DbAssignmentAddApp)):
                app.log.info("%s is due at %s.", entry.name, shown(entry.duedate))
