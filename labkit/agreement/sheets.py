"""One rater's ratings: a CSV file that holds the items and no verdict."""

import re
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from labkit.agreement.columns import Columns, read_columns
from labkit.agreement.errors import AgreementError, saving
from labkit.agreement.labels import column_key, fold, parse_label, tidy, write_label
from labkit.files import StrPath, check_version
from labkit.files.tables import unguard, write_table

QUESTION = "Is this work acceptable?"
VERSION = 1
_COLUMNS = ("item", "text", "acceptable", "cause", "rater", "order", "sheet_version", "stamp")


@dataclass(frozen=True)
class Entry:
    """A row of a sheet. `order` counts the ratings as they were given; 0 means typed in, or not rated.

    `stamp` is drawn at random as a rating is saved, so only a copy of that rating has the same one.
    """

    item: str
    text: str
    acceptable: bool | None = None
    cause: str = ""
    rater: str = ""
    order: int = 0
    stamp: str = ""


class Sheet:
    """A ratings file. Each call reads it afresh, so edits made in a spreadsheet in between are kept."""

    def __init__(
        self, path: StrPath, *, question: str = QUESTION, causes: Sequence[str] = (), rater: str = ""
    ) -> None:
        self.path = Path(path).absolute()
        self.question = question
        self.causes = tuple(causes)
        self.rater = rater

    def __repr__(self) -> str:
        return f"Sheet({self.path.name!r})"

    def entries(self) -> list[Entry]:
        return _entries(self._read())

    def rate(self, item: str, acceptable: bool, cause: str = "") -> None:
        """Save one rating, signed with the name of this sheet's rater if it has one.

        Args:
            item: The item's code.
            acceptable: The rating.
            cause: Why not, if it is not.

        Example:
            ```python
            sheet.rate(item.code, False, "off by one")
            ```
        """
        if acceptable not in (True, False):
            raise AgreementError(f"A rating is True or False, not {acceptable!r}.")
        table = self._read()
        order = max((entry.order for entry in _entries(table)), default=0) + 1
        signed = {"rater": self.rater} if self.rater else {}
        rating = {"acceptable": write_label(acceptable), "cause": tidy(cause), "order": str(order)}
        self._set(table, item, **rating, **signed, stamp=f"s{secrets.token_hex(6)}")

    def undo(self) -> str | None:
        """Clear the latest rating and return its item, or None if nothing is rated."""
        rated = [entry for entry in self.entries() if entry.acceptable is not None]
        if not rated:
            return None
        latest = max(reversed(rated), key=lambda entry: entry.order)
        self._set(self._read(), latest.item, acceptable="", cause="", order="", stamp="")
        return latest.item

    def _read(self) -> Columns:
        return read_columns(self.path, ["item", "acceptable"])

    def _set(self, table: Columns, item: str, **values: str) -> None:
        items = table.column("item", fold)
        if fold(item) not in items:
            raise AgreementError(f"{table.name} has no item {item!r}. Use one from its `item` column.")
        _update(self.path, table, {items.index(fold(item)): values})


class SettledError(AgreementError):
    """A tie-break was given for an item that is no longer in dispute."""


class TieBreak(Sheet):
    """Follows the two raters' sheets: it holds what `disputes` gives now. A lapsed row stays in the file."""

    def __init__(
        self,
        path: Path,
        disputes: Callable[[], list[Entry]],
        question: str,
        causes: Sequence[str],
        rater: str,
    ) -> None:
        super().__init__(path, question=question, causes=causes, rater=rater)
        self._disputes = disputes
        extend_sheet(self.path, disputes())

    def entries(self) -> list[Entry]:
        disputes = self._disputes()
        extend_sheet(self.path, disputes)
        texts = {entry.item: entry.text for entry in disputes}
        return [replace(entry, text=texts[entry.item]) for entry in super().entries() if entry.item in texts]

    def rate(self, item: str, acceptable: bool, cause: str = "") -> None:
        if fold(item) not in {entry.item for entry in self.entries()}:
            raise SettledError(f"The raters do not disagree on {item}, so it needs no tie-break.")
        super().rate(item, acceptable, cause)


def _entries(table: Columns) -> list[Entry]:
    for version in set(table.column("sheet_version", fold)) - {""}:
        if not (number := re.fullmatch(r"(\d{1,9})(?:[.,]0+)?", version)):
            raise AgreementError(
                f"{table.name} has sheet_version {version[:20]!r}. Write {VERSION} in that column again."
            )
        check_version(int(number[1]), VERSION, table.name, error=AgreementError)
    items = table.column("item", fold)
    seen: dict[str, int] = {}
    for item, row in zip(items, table.rows, strict=True):
        if not item:
            raise AgreementError(f"{table.name}, row {row.number} has no item. Restore it or delete the row.")
        if seen.setdefault(item, row.number) != row.number:
            raise AgreementError(
                f"{table.name}, rows {seen[item]} and {row.number} are both {item}. Keep one."
            )
    return list(
        map(
            Entry,
            items,
            table.column("text", unguard),
            table.column("acceptable", parse_label),
            table.column("cause", lambda cell: tidy(unguard(cell))),
            table.column("rater", unguard),
            table.column("order", lambda cell: int(cell) if cell.isdecimal() and len(cell) < 10 else 0),
            table.column("stamp", fold),
        )
    )


def _update(path: Path, table: Columns, changes: Mapping[int, Mapping[str, str]]) -> None:
    """Rewrite a sheet with new values in some rows. The rater's own columns and separator stay."""
    header = list(table.header)
    header += [column for column in _COLUMNS if table.find(column) is None]
    position = {column_key(column): index for index, column in enumerate(header)}
    rows = [[unguard(cell) for cell in row.cells] for row in table.rows]
    rows += [[] for index in changes if index >= len(table.rows)]
    for index, row in enumerate(rows):
        row += [""] * (len(header) - len(row))
        for column, value in changes.get(index, {}).items():
            row[position[column_key(column)]] = value
    with saving(path):
        write_table(path, [header, *rows], table.separator)


def _cells(entry: Entry) -> dict[str, str]:
    label, order = write_label(entry.acceptable), str(entry.order or "")
    cells = (entry.item, entry.text, label, entry.cause, entry.rater, order, str(VERSION), entry.stamp)
    return dict(zip(_COLUMNS, cells, strict=True))


def write_sheet(path: Path, entries: Iterable[Entry]) -> None:
    with saving(path):
        write_table(path, [_COLUMNS, *(_cells(entry).values() for entry in entries)])


def extend_sheet(path: Path, entries: Sequence[Entry]) -> None:
    """Add the entries that a sheet lacks, making it if need be. No row that is there changes."""
    if not path.exists():
        write_sheet(path, entries)
        return
    table = read_columns(path, ["item", "acceptable"])
    present = set(table.column("item", fold))
    if new := [_cells(entry) for entry in entries if entry.item not in present]:
        _update(path, table, dict(enumerate(new, len(table.rows))))
