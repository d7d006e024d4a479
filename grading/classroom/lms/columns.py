"""Choose the assignment's column of a grade sheet. Anything short of a clear match is asked about."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from grading.classroom.lms.sheet import Grid, words
from grading.course import CourseError

# Moodle's gradebook heads a column "Assignment: Lab 1 (Real)". With "Quiz:" in front it is another activity.
_ASSIGNMENT = "assignment|aufgabe|devoir|tarea|compito|opdracht|tarefa|trabalho|zadanie|задание"
_DECORATED = re.compile(
    rf"(?:{_ASSIGNMENT}) ?: (.*) \((?!percentage|letter|feedback)[^()]*\)|(.*?)\s*\((?:real|\d+)\)",
    re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True)
class Wanted:
    titles: Sequence[str]  # what the assignment is called; its folder's name comes first
    column: str | None = None  # the instructor's own choice


def choose_column(grid: Grid, candidates: list[int], wanted: Wanted) -> int:
    titles = {i: _title(grid.header[i]) for i in grid.columns}
    if wanted.column:
        given = _plain(wanted.column)
        found = (
            [i for i in grid.columns if grid.header[i] == wanted.column]
            or [i for i in grid.columns if given in (_plain(grid.header[i]), titles[i])]
            or [i for i in candidates if titles[i].startswith(f"{given} ")]
        )
    else:
        own, *others = map(_plain, wanted.titles)
        clear = {own, *others, *(f"{own} {other}" for other in others)}
        found = [i for i in candidates if titles[i] in clear]
    if len(found) == 1:
        return found[0]
    choices = "".join(f"\n  {grid.header[i]}" for i in found or candidates or grid.columns)
    raise CourseError(
        f"{'More than one' if found else 'No'} column of {grid.table.name} is clearly "
        f"{wanted.column or wanted.titles[0]}. Choose one with --column:{choices}"
    )


def _title(heading: str) -> str:
    decorated = _DECORATED.fullmatch(unicodedata.normalize("NFKC", heading))
    return _plain(decorated[1] or decorated[2] or "" if decorated else heading)


def _plain(text: str) -> str:
    return re.sub(r"\b0+(?=\d)", "", words(text))
