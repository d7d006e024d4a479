"""Read the instructor's grade sheet and list of groups, and say whose rows each submission fills."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from grading.classroom.groups import groups_in_list, groups_in_sheet
from grading.classroom.layouts import Sender
from grading.classroom.matching import Pairing, letters, pair
from grading.classroom.sheets import Sheet, recognise
from grading.course import CourseError
from labkit.files import read_bytes
from labkit.files.tables import Table, read_table

_MAX_BYTES = 20_000_000
_CODE_PAGES = ("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "gbk")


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
    table = _read(path, [sender.name for sender in senders.values()], encoding)
    sheet = recognise(table, titles, column)
    names = [seat.label for seat in sheet.seats]
    members, strangers = (
        groups_in_list(_read(groups, names, None), sheet) if groups else (groups_in_sheet(sheet), [])
    )
    return Seating(table, sheet, pair(sheet, senders, by_hand, members), strangers)


def _read(path: Path, names: list[str], encoding: str | None) -> Table:
    """A table that is not Unicode is in the code page that spells most of the class's `names`."""
    data = read_bytes(path, _MAX_BYTES, advice="Export fewer columns.", error=CourseError)
    accented = b" ".join([line for line in data.splitlines() if not line.isascii()][:200])
    words = {letters(word) for name in names for word in name.split()}

    def names_spelled(page: str) -> int:
        text = letters(accented.decode(page, "replace"))
        return sum(word in text for word in words)

    page = max(_CODE_PAGES, key=names_spelled)
    return read_table(path, _MAX_BYTES, encoding=encoding, code_pages=[page], error=CourseError)
