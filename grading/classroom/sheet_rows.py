"""Read the instructor's grade sheet and list of groups, and say whose rows each submission fills."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from grading.classroom.groups import groups_in_list, groups_in_sheet
from grading.classroom.layouts import Sender
from grading.classroom.matching import Pairing, pair
from grading.classroom.sheets import Sheet, recognise
from grading.classroom.terminal import say
from grading.course import CourseError
from labkit.files.tables import Table, read_table

_MAX_BYTES = 20_000_000


@dataclass(frozen=True)
class Seating:
    table: Table
    sheet: Sheet
    pairing: Pairing
    strangers: list[tuple[str, str]]  # members of a group who have no one row in the sheet, and why


def read_seating(
    path: Path,
    senders: Mapping[str, Sender],
    *,
    titles: list[str],
    by_hand: Mapping[str, str],
    groups: Path | None = None,
    column: str | None = None,
    encoding: str | None = None,
) -> Seating:
    """`titles` are what the assignment's column may be called."""
    table = _read(path, encoding)
    sheet = recognise(table, titles, column)
    members, strangers = (
        groups_in_list(_read(groups, None), sheet) if groups else (groups_in_sheet(sheet), [])
    )
    return Seating(table, sheet, pair(sheet, senders, by_hand, members), strangers)


def _read(path: Path, encoding: str | None) -> Table:
    table = read_table(path, _MAX_BYTES, encoding=encoding, advice="Export fewer columns.", error=CourseError)
    if table.doubt:
        say(f"Warning: {table.doubt}")
    return table
