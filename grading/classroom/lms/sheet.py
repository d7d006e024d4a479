"""An LMS's grade sheet as we understand it, and what its readers share."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum

from labkit.files.tables import Row, Table

IDENTIFIER = re.compile(r"\b(id|idnumber|login|user ?name|e ?mail|student (no|number))\b|^student$")


class Kind(StrEnum):
    CANVAS = "Canvas gradebook"
    WORKSHEET = "Moodle grading worksheet"
    GRADEBOOK = "gradebook"


@dataclass(frozen=True)
class Person:
    """One student's row. `identifiers` are the logins, numbers and addresses in it."""

    line: int
    label: str
    lms_id: str | None
    identifiers: list[str]
    names: list[str]
    grade: str
    upload: list[str]  # its cells under Sheet.upload_header
    closed: str | None = None  # why the row takes no grade
    group: str = ""
    late: str = ""  # what the sheet says of how late the work came


@dataclass(frozen=True)
class Sheet:
    kind: Kind
    heading: str  # of the assignment's column
    out_of: float | None
    people: list[Person]
    upload_header: list[str]  # the columns that the LMS's import needs
    upload_column: int  # the assignment's, among those


@dataclass(frozen=True)
class Grid:
    """A table's header and the rows under it."""

    table: Table
    header: Row
    body: list[Row]

    @property
    def columns(self) -> range:
        return range(len(self.header.cells))

    def find(self, heading: str) -> int | None:
        squashed = [words(text).replace(" ", "") for text in self.header.cells]
        return squashed.index(wanted) if (wanted := heading.replace(" ", "")) in squashed else None

    def matching(self, pattern: re.Pattern[str]) -> list[int]:
        """Headings such as "Quiz: Email (Real)" are a grade's, whatever words they hold."""
        return [
            i
            for i, text in enumerate(self.header.cells)
            if pattern.search(words(text)) and not re.search(r": |\((\d+|Real|Percentage|Letter)\)$", text)
        ]

    def other_than(self, columns: list[int]) -> list[int]:
        return [i for i in self.columns if self.header[i] and i not in columns]

    def values(self, column: int) -> set[str]:
        return {row[column] for row in self.body}

    def identifiers(self, row: Row) -> list[str]:
        return [row[i] for i in self.matching(IDENTIFIER) if row[i]] + list(filter(is_address, row.cells))

    def sheet(
        self, kind: Kind, column: int, out_of: float | None, people: list[Person], kept: list[int]
    ) -> Sheet:
        return Sheet(kind, self.header[column], out_of, people, cells(self.header, kept), kept.index(column))


def cells(row: Row, columns: list[int]) -> list[str]:
    return [row[i] for i in columns]


def is_address(text: str) -> bool:
    return re.fullmatch(r"[^@\s]+@[^@\s]+", text) is not None


def number(text: str) -> float | None:
    plain = unicodedata.normalize("NFKC", text).replace(",", ".")
    return float(plain) if re.fullmatch(r"-?(\d+\.?\d*|\.\d+)([eE][+-]?\d\d?)?", plain) else None


def words(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+|\d+", unicodedata.normalize("NFKC", text).casefold()))
