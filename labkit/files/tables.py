"""Read CSV and TSV files as people save them, and write ones that are safe to open in a spreadsheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from labkit.files.reading import UNICODE, FileError, StrPath, encoding_of, read_bytes
from labkit.files.storing import write_whole

HEADER_WITHIN = 50  # lines
# What Excel saves "CSV" as, by the language of Windows.
_CODE_PAGES = (
    "cp1252",
    "cp1250",
    "cp1251",
    "cp1253",
    "cp1254",
    "cp1255",
    "cp1256",
    "cp932",
    "gb18030",
    "cp949",
)
_SEPARATORS = ",;\t|"
_NAME_THE_ENCODING = "Save it as CSV UTF-8, or name its encoding, as in --encoding cp1250."
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FORMULA = re.compile(r"'*\s*[=+\-@]")
_QUOTED = r'[ \0]*"(?:[^"]++|"")*+"'


@dataclass(slots=True)
class Row:
    """A spreadsheet shows it as row `number`, and an editor at `line`: a cell may hold line breaks."""

    number: int
    line: int
    cells: list[str]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    """`rows` leaves out the empty ones. Cells have no space around them."""

    name: str
    rows: list[Row]
    separator: str
    encoding: str
    quoting: bool  # False where a double quote is only text
    data: bytes = field(repr=False)
    doubt: str = ""  # to tell the user, if the encoding was a guess

    def with_cells(self, column: int, values: Mapping[int, str]) -> bytes:
        """The file with one column changed on the given lines, and all else as it was.

        Values hold no quote or line break. The csv module forgets how a cell was quoted and how a line
        ended, so each cell is found again by position.
        """
        text = self.data.decode(self.encoding, "surrogateescape")
        starts = [int(text.startswith("\ufeff")), *(end.end() for end in re.finditer(r"\r\n?|\n", text))]
        cell = re.compile(rf"(?:{_QUOTED if self.quoting else ''})?[^{self.separator}\r\n\x1a]*")
        pieces, position = [], 0
        for row in self.rows:
            if (value := values.get(row.line)) is None:
                continue
            start = end = starts[row.line - 1] - 1
            for _ in row.cells[: column + 1]:
                found = cell.match(text, end + 1)
                assert found  # it matches an empty cell too
                start, end = found.span()
            if missing := max(0, column + 1 - len(row.cells)):
                start = end
            if self.separator in value or text.startswith('"', start, end):
                value = f'"{value}"'
            pieces += [text[position:start], self.separator * missing, value]
            position = end
        text, encoding = "".join([*pieces, text[position:]]), self.encoding
        if encoding in ("utf-16", "utf-32") and not self.data.startswith("".encode(encoding)):
            text, encoding = f"\ufeff{text}", f"{encoding}-be"  # Python would write its own byte order
        return text.encode(encoding, "surrogateescape")


def read_table(
    path: StrPath,
    max_bytes: int,
    *,
    is_header: Callable[[list[str]], bool] | None = None,
    encoding: str | None = None,
    advice: str = "",
    error: type[Exception] = FileError,
) -> Table:
    """The rows of a file, from the first that `is_header` accepts, or else from the top.

    Unless `encoding` is given, the file is Unicode or in a Windows code page, which is guessed.
    """
    name = Path(path).name
    data = read_bytes(path, max_bytes, advice=advice, error=error)
    if data.startswith(_WORKBOOKS):
        raise error(f"{name} is a workbook or a zip. Save the sheet as CSV, and use that.")
    is_given, encoding = bool(encoding), encoding or encoding_of(data, _CODE_PAGES)
    try:
        text = data.decode(encoding)
    except (UnicodeError, LookupError) as failure:
        raise error(f"Cannot read {name} as {encoding}: {failure}. {_NAME_THE_ENCODING}") from None
    doubt = "" if is_given or encoding in UNICODE else _doubt(name, encoding, text)
    lines = io.StringIO(text.lstrip("\ufeff").rstrip("\x1a"), newline=None).readlines()
    if "\0" in text:
        lines = [line.replace("\0", "") for line in lines]
    csv.field_size_limit(max(csv.field_size_limit(), max_bytes))
    found = _find_header(lines, is_header) if is_header else None
    skipped, separator = found or (0, max(_SEPARATORS, key=lambda candidate: _regularity(lines, candidate)))

    body = lines[skipped:]
    rows, unclosed = _split(body, separator, skipped, quoting=True)
    # Many programs write TSV with no quoting. There a quote mark is text, and must not swallow later rows.
    tabs = {line.count("\t") for line in body if line.strip()} if separator == "\t" else ()
    quoting = len(tabs) != 1 or (len(rows) == len(body) and _is_strict(body, separator))
    if not quoting:
        rows, unclosed = _split(body, separator, skipped, quoting=False)
    if unclosed:
        raise error(
            f"{name}, row {unclosed.number} has a double quote that is never closed. Close or remove it."
        )
    if found and is_header and not is_header(rows[0].cells):
        raise error(f"{name} quotes some cells and has a stray double quote in another. Remove that.")
    return Table(name, [row for row in rows if any(row.cells)], separator, encoding, quoting, data, doubt)


def _doubt(name: str, encoding: str, text: str) -> str:
    """One code page cannot be told from another for certain, so show a word that depends on the guess."""
    word = next((word for word in re.findall(r'[^\s,;|"]+', text) if not word.isascii()), "")
    return (
        f"{name} is not Unicode, so its encoding is a guess: {encoding}, in which it holds {word[:40]!r}. "
        f"Is that misspelt? {_NAME_THE_ENCODING}"
    )


def _records(lines: Iterable[str], separator: str) -> Iterable[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _find_header(lines: list[str], is_header: Callable[[list[str]], bool]) -> tuple[int, str] | None:
    """How many lines stand above the header, and the separator that it uses."""
    for start, line in enumerate(lines[:HEADER_WITHIN]):
        # A few lines, because a quoted column name may be wrapped over more than one.
        source = lines[start : start + 5] if line.count('"') % 2 else [line]
        for separator in _SEPARATORS:
            if is_header(next(iter(_records(source, separator)), [])):
                return start, separator
    return None


def _regularity(lines: list[str], separator: str) -> tuple[int, int]:
    """How many separators stand in those of the first rows that share one width, and that width."""
    widths = Counter(map(len, islice(filter(any, _records(lines, separator)), HEADER_WITHIN)))
    return max(((count * (width - 1), width) for width, count in widths.items()), default=(0, 0))


def _is_strict(lines: list[str], separator: str) -> bool:
    try:
        list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _split(lines: list[str], separator: str, skipped: int, *, quoting: bool) -> tuple[list[Row], Row | None]:
    """The rows, as far as the first with a quote that is not closed where its cell ends; and that one."""
    well_formed = re.compile(rf'(?:(?:{_QUOTED} *|(?! *")[^{separator}\n]*+)(?:[{separator}\n]|\Z))*+')
    reader = csv.reader(
        [*lines, "\n"],  # a quote that is open at the very end runs on into this line
        delimiter=separator,
        skipinitialspace=True,
        quoting=csv.QUOTE_MINIMAL if quoting else csv.QUOTE_NONE,
    )
    rows: list[Row] = []
    start = 0
    for number, record in enumerate(reader, skipped + 1):
        if start == len(lines):
            break
        row = Row(number, skipped + start + 1, [cell.strip() for cell in record])
        end = reader.line_num
        if end > start + 1 and not well_formed.fullmatch("".join(lines[start:end])):
            return rows, row
        rows.append(row)
        start = end
    return rows, None


def write_table(path: StrPath, rows: Iterable[Iterable[object]], separator: str = ",") -> None:
    """Replace a file in one step. A spreadsheet would run text like `=1+1`, so that gets an apostrophe."""
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    write_whole(path, "\ufeff" + buffer.getvalue())  # without the mark, Excel does not assume UTF-8


def unguard(cell: str) -> str:
    """Undo the apostrophe that `write_table` puts before text that looks like a formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
