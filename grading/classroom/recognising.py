"""Recognise an LMS's grade sheet: its student rows, the assignment's column and what that is out of."""

import re
from collections.abc import Collection

from grading.classroom.columns import Wanted, choose_column
from grading.classroom.moodle_worksheet import read_worksheet
from grading.classroom.sheet import IDENTIFIER, Grid, Kind, Person, Sheet, cells, is_address, number, words
from grading.course import CourseError
from labkit.files.tables import Table

_NAME = re.compile(r"\b(first ?name|last ?name|surname|full name|given name|family name)\b|^name$")
_CANVAS_ASSIGNMENT = re.compile(r".*\(\d+\)", re.DOTALL)
_CANVAS_NAMES = ("student", "lastname", "firstname")
# Canvas's import wants these first, as it exported them, with Section last.
_CANVAS_IDENTITY = ("id", "sis user id", "sis login id", "integration id", "root account", "section")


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
    return _canvas(grid, wanted) or read_worksheet(grid, wanted, senders) or _gradebook(grid, wanted)


def _canvas(grid: Grid, wanted: Wanted) -> Sheet | None:
    user_id, names = grid.find("id"), [i for i in map(grid.find, _CANVAS_NAMES) if i is not None]
    assignments = [i for i in grid.columns if _CANVAS_ASSIGNMENT.fullmatch(grid.header[i])]
    if user_id is None or not names:
        return None
    if not assignments and grid.find("sis login id") is None:
        return None  # somebody's own class list, whose ids are not Canvas's
    identity = [*names, *(i for i in map(grid.find, _CANVAS_IDENTITY) if i is not None)]
    column = choose_column(grid, assignments or _other_than(grid, identity), wanted)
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


def _gradebook(grid: Grid, wanted: Wanted) -> Sheet:
    """Moodle's gradebook export, or any list of students with a column for the assignment."""
    names, identifiers = grid.matching(_NAME), grid.matching(IDENTIFIER)
    column = choose_column(grid, _other_than(grid, names + identifiers), wanted)
    if not names:  # in any language, Moodle starts with the two parts of the name
        names = identifiers[:1] if identifiers and identifiers[0] < 2 else [0, 1]
    addresses = [i for i in grid.columns if any(map(is_address, grid.values(i)))]
    # Moodle's own fields come before the address. Its import checks the last column, the time of the
    # export, so as not to overwrite a newer grade.
    profile = [i for i in range(min(addresses, default=0)) if i < column and not grid.header[i].endswith(")")]
    exported_at = [i for i in grid.columns[-1:] if re.fullmatch(r"\d{10}", grid.body[0][i])]
    kept, people = sorted({*names, *identifiers, *addresses, *profile, column, *exported_at}), []
    for row in grid.body:
        parts, known_as = [row[i] for i in names if i != column and row[i]], grid.identifiers(row)
        if parts or known_as:
            label = " ".join(parts or known_as[:1])
            spellings = [label, " ".join(reversed(parts))]  # Canvas's files put the family name first
            people.append(Person(row.line, label, None, known_as, spellings, row[column], cells(row, kept)))
    return grid.sheet(Kind.GRADEBOOK, column, None, people, kept)


def _other_than(grid: Grid, columns: list[int]) -> list[int]:
    return [i for i in grid.columns if grid.header[i] and i not in columns]
