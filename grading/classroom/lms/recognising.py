"""Find a grade sheet's header, and hand it to the reader for its LMS."""

from collections.abc import Collection

from grading.classroom.lms.canvas_gradebook import read_canvas
from grading.classroom.lms.columns import Wanted
from grading.classroom.lms.moodle_gradebook import read_gradebook
from grading.classroom.lms.moodle_worksheet import read_worksheet
from grading.classroom.lms.sheet import (
    Grid,
    Sheet,
)
from grading.course import CourseError
from labkit.files.tables import Table


def recognise(table: Table, wanted: Wanted, senders: Collection[str]) -> Sheet:
    """`senders` are the names under which work was handed in."""
    # A title above the header fills one or two cells. The header fills most of them.
    filled = [sum(map(bool, row.cells)) for row in table.rows]
    start = next((i for i, count in enumerate(filled) if count > 1 and 2 * count > max(filled)), None)
    if start is None or start + 1 == len(table.rows):
        raise CourseError(
            f"{table.name} has no header with students under it. Give the CSV that the LMS exports."
        )
    header = table.rows[start]
    body = [row for row in table.rows[start + 1 :] if row.cells != header.cells]
    for row in body:
        if any(row.cells[len(header.cells) :]):
            raise CourseError(
                f"Line {row.line} of {table.name} has more cells than the header, so its columns cannot be "
                "trusted. Export it again."
            )
    grid = Grid(table, header, body)
    return read_canvas(grid, wanted) or read_worksheet(grid, wanted, senders) or read_gradebook(grid, wanted)
