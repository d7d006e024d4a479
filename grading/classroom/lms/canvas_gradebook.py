"""Read the gradebook that Canvas exports."""

import re

from grading.classroom.lms.columns import Wanted, choose_column
from grading.classroom.lms.sheet import IDENTIFIER, Grid, Kind, Person, Sheet, cells, number, words
from grading.course import CourseError

_ASSIGNMENT = re.compile(r".*\(\d+\)", re.DOTALL)
_NAMES = ("student", "lastname", "firstname")
# Canvas's import wants these first, as it exported them, with Section last.
_IDENTITY = ("id", "sis user id", "sis login id", "integration id", "root account", "section")


def read_canvas(grid: Grid, wanted: Wanted) -> Sheet | None:
    """None if this is another kind of sheet."""
    user_id, names = grid.find("id"), [i for i in map(grid.find, _NAMES) if i is not None]
    assignments = [i for i in grid.columns if _ASSIGNMENT.fullmatch(grid.header[i])]
    if user_id is None or not names:
        return None
    if not assignments and grid.find("sis login id") is None:
        return None  # somebody's own class list, whose ids are not Canvas's
    identity = [*names, *(i for i in map(grid.find, _IDENTITY) if i is not None)]
    column = choose_column(grid, assignments or grid.other_than(identity), wanted)
    points = next((row for row in grid.body if words(row[names[0]]) == "points possible"), None)
    identifiers = [i for i in grid.matching(IDENTIFIER) if i not in names]
    kept, people = [*identity, column], []
    for row in grid.body:
        name = ", ".join(filter(None, cells(row, names)))
        if not row[user_id] or words(name) == "student test":  # the Student View account
            continue
        lms_id = re.sub(r"[.,]0+$", "", row[user_id])
        if not lms_id.isdecimal():
            raise CourseError(
                f"Line {row.line} of {grid.table.name} has the ID {row[user_id]!r}, which is not a "
                "Canvas id. A spreadsheet may have rewritten it: use the file as Canvas exports it."
            )
        closed = {"EX": "excused in Canvas", "N/A": "Canvas marks the cell N/A"}.get(row[column].upper())
        upload = [lms_id if i == user_id else row[i] for i in kept]
        known_as = cells(row, identifiers)
        people.append(Person(row.line, name, lms_id, known_as, [name], row[column], upload, closed))
    return grid.sheet(Kind.CANVAS, column, number(points[column]) if points else None, people, kept)
