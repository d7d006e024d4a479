"""Read the instructor's grade sheet and list of groups, and say whose rows each submission fills."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from grading.classroom.lms.columns import Wanted
from grading.classroom.lms.groups import groups_in_list, groups_in_sheet
from grading.classroom.lms.layouts import Sender
from grading.classroom.lms.matching import Groups, Pairing, pair
from grading.classroom.lms.recognising import recognise
from grading.classroom.lms.sheet import Sheet
from grading.course import CourseError
from grading.terminal import say
from labkit.files import encoding_of, read_bytes
from labkit.files.reading import UNICODE
from labkit.files.tables import Table, read_table

_MAX_BYTES = 20_000_000
_ADVICE = "Export fewer columns."


@dataclass(frozen=True)
class MatchedSheet:
    name: str
    sheet: Sheet
    pairing: Pairing
    groups: Groups
    unplaced: list[tuple[str, str]]  # those in the list of groups who end up in none, and why


def match_sheet(
    path: Path,
    senders: Mapping[str, Sender],
    wanted: Wanted,
    *,
    by_hand: Mapping[str, str],
    groups: Path | None = None,
    encoding: str | None = None,
) -> MatchedSheet:
    """With two files, `encoding` is for whichever is not Unicode."""
    table = _read(path, encoding, one_of_two=bool(groups))
    sheet = recognise(table, wanted, [sender.name for sender in senders.values()])
    if groups:
        members, unplaced = groups_in_list(_read(groups, encoding, one_of_two=True), sheet)
    else:
        members, unplaced = groups_in_sheet(sheet), []
    return MatchedSheet(table.name, sheet, pair(sheet, senders, by_hand, members), members, unplaced)


def _read(path: Path, encoding: str | None, *, one_of_two: bool) -> Table:
    if encoding and one_of_two:
        data = read_bytes(path, _MAX_BYTES, advice=_ADVICE, error=CourseError)
        encoding = None if encoding_of(data) in UNICODE else encoding
    table = read_table(path, _MAX_BYTES, encoding=encoding, advice=_ADVICE, error=CourseError)
    if table.doubt:
        say(f"Warning: {table.doubt}")
    return table
