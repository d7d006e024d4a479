"""A table whose columns are found by name, however a person spelt them."""

import difflib
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from labkit.agreement.errors import AgreementError
from labkit.agreement.json_rows import is_json, read_json_rows
from labkit.agreement.labels import column_key, fold, tidy
from labkit.files import StrPath
from labkit.files.tables import HEADER_WITHIN, Row, Table, read_table

T = TypeVar("T")

MAX_BYTES = 200_000_000
_TOTALS = re.compile(r"[\d\W]*(grand )?totals?[\d\W]*")


@dataclass(frozen=True)
class Columns:
    """Each row is as wide as the header."""

    name: str
    header: list[str]
    rows: list[Row]
    separator: str
    notes: tuple[str, ...]

    def find(self, column: str) -> int | None:
        """Where a column is, whatever its case or spacing; None if there is none."""
        found = [i for i, name in enumerate(self.header) if column_key(name) == column_key(column)]
        if len(found) > 1:
            found = [i for i in found if self.header[i] == column] or found
        if len(found) > 1:
            raise AgreementError(
                f"{self.name} has {len(found)} columns named {column!r}. Rename all but one."
            )
        return found[0] if found else None

    def column(self, column: str, parse: Callable[[str], T]) -> list[T]:
        """Each row's parsed value; an absent column reads as blanks. An error names its rows."""
        index = self.find(column)
        if index is None:
            return [parse("")] * len(self.rows)
        values, bad = [], []
        for row in self.rows:
            try:
                values.append(parse(row.cells[index]))
            except AgreementError as error:
                bad.append((row.number, str(error)))
                if len(bad) > 10:
                    break
        if bad:
            more = f" See also {name_rows([number for number, _ in bad[1:]], False)}." if bad[1:] else ""
            raise AgreementError(f"{self.name}, row {bad[0][0]}, column {column!r}: {bad[0][1]}{more}")
        return values


def name_rows(numbers: Sequence[int], complete: bool = True) -> str:
    shown = ", ".join(map(str, numbers[:8]))
    rest = "" if len(numbers) <= 8 else f" and {len(numbers) - 8:,} more" if complete else " and more"
    return f"row{'s' if len(numbers) > 1 else ''} {shown}{rest}"


def read_columns(path: StrPath, needed: Sequence[str], encoding: str | None = None) -> Columns:
    """The table whose header is the first row that holds every `needed` column."""
    if is_json(path):
        return Columns(Path(path).name, *read_json_rows(path, needed, MAX_BYTES), separator="", notes=())
    wanted = set(map(column_key, needed))

    def is_header(cells: list[str]) -> bool:
        return wanted <= set(map(column_key, cells))

    table = read_table(
        path,
        MAX_BYTES,
        is_header=is_header,
        encoding=encoding,
        advice="Remove the columns with long text.",
        error=AgreementError,
    )
    if not table.rows:
        raise AgreementError(f"{table.name} is empty. Save or export it again.")
    if not is_header(table.rows[0].cells):
        raise AgreementError(f"{_missing(table, needed)} {table.doubt}".rstrip())
    header = [tidy(cell) for cell in table.rows[0].cells]
    width = len(header)
    rows = [row for row in table.rows[1:] if row.cells not in (header, ["```"])]
    for row in rows:
        if len(row.cells) != width:
            if any(row.cells[width:]):
                raise AgreementError(
                    f"{table.name}, row {row.number} has {len(row.cells)} cells, but the header has {width}. "
                    f"Put double quotes around any text that holds a {table.separator!r}, "
                    "or name the extra column."
                )
            row.cells = [row[column] for column in range(width)]
    notes = [table.doubt] if table.doubt else []
    if rows and _TOTALS.fullmatch(fold(" ".join(rows[-1].cells))):
        notes.append(f"Row {rows.pop().number} is a row of totals, not an item.")
    return Columns(table.name, header, rows, table.separator, tuple(notes))


def _missing(table: Table, needed: Sequence[str]) -> str:
    """What the row most like a header lacks."""
    tops = (
        {column_key(cell): tidy(cell) for cell in row.cells if cell} for row in table.rows[:HEADER_WITHIN]
    )
    names = max(tops, key=lambda top: (len(top.keys() & map(column_key, needed)), len(top)))
    missing = [column for column in needed if column_key(column) not in names]
    if not missing:
        return f"The header of {table.name} is below line {HEADER_WITHIN}. Remove the lines above it."
    near = difflib.get_close_matches(column_key(missing[0]), names, n=1)
    hint = f" Did you mean {names[near[0]]!r}?" if near else ""
    listed = ", ".join(repr(cell[:40]) for cell in list(names.values())[:30])
    return f"{table.name} has no column {' or '.join(map(repr, missing))}.{hint} Its columns: {listed}."
