"""Read Moodle's grading worksheet. Moodle translates the headings, but keeps the columns in this order:

identifier, [name, the site's own fields], status, [group], [marker], grade, maximum or scale,
[workflow state], whether the grade can be changed, time of the submission, [online text], time of the grade,
[feedback].
"""

import re
from collections.abc import Collection
from dataclasses import replace

from grading.classroom.lms.columns import Wanted, choose_column
from grading.classroom.lms.names import as_file_name
from grading.classroom.lms.sheet import Grid, Kind, Person, Sheet, cells, number
from grading.course import CourseError

_PARTICIPANT = re.compile(r"[^\d@]*[^\d@\s][^\d@]*?(\d+)")  # "Participant 17", in any language
_TIME = re.compile(r"'?-|.{0,50}\d{4}.{0,30}\d[:.h]\d\d.{0,12}|\d\d?/\d\d?/\d\d \d\d?:\d\d.{0,6}")
# A status is phrases joined by " - ". Only lateness has a number and no year: "2 days 3 hours late".
_LATE = re.compile(r"(?!.*\d{4}).*\d\s*[^\W\d].*")
_YES = "yes true ja oui sí sì si sim tak ano áno da igen kyllä jah jā taip evet ya bai có ναι да так"
_YES += " כן نعم بله はい 是 예 네"
_NO = "no false nein non não nie ne nu nem ei nē nej nee nei hayır tidak ez không όχι нет не ні"
_NO += " לא لا خیر いいえ 否 아니오 아니요"


def read_worksheet(grid: Grid, wanted: Wanted, senders: Collection[str]) -> Sheet | None:
    """None if this is another kind of sheet. `senders` are the names in Moodle's download."""
    identifier = grid.find("identifier") or 0
    body = [row for row in grid.body if _PARTICIPANT.fullmatch(row[identifier])]  # not a row of totals
    whole, grid = grid, replace(grid, body=body)
    column, is_english = grid.find("grade"), grid.find("identifier") is not None
    if not body:
        return None
    if column is not None and is_english:
        scale, maximum = grid.find("scale"), grid.find("maximum grade")
    else:
        stems = {re.sub(r"\d+$", "", row[0]) for row in whole.body if row.line <= body[-1].line}
        scale, maximum = _scale(grid), _maximum(grid)
        if len(stems) > 1 or not (scale or maximum):
            return None
        column, is_english = (scale or maximum or 0) - 1, False
    if scale is not None:
        raise CourseError(
            f"The assignment in {grid.table.name} is graded on a scale. In Moodle, set its grade type "
            "to Point and download the worksheet again."
        )
    if wanted.column and choose_column(grid, [column], wanted) != column:
        raise CourseError(f'Moodle reads grades only from "{grid.header[column]}". Leave out --column.')

    if is_english:
        name, group = grid.find("full name"), grid.find("group")
        changeable, graded_at = grid.find("grade can be changed"), grid.find("last modified grade")
        status = [i for i in [grid.find("status")] if i is not None]
    else:
        name, group = 1, _group(grid, column, senders)
        changeable, graded_at = _changeable(grid, column), _time_of_the_grade(grid, column)
        status = [i for i in range(max(2, column - 3), column) if i != group]  # it is one of these
    # The import needs the first and the last two. It would also overwrite feedback, if that were there.
    kept = [i for i in (identifier, name, column, graded_at) if i is not None]
    people = []
    for row in body:
        locked = changeable is not None and row[changeable].casefold() in _NO.split()
        phrases = [phrase.strip() for i in status for phrase in row[i].split(" - ")[1:]]
        label = row[identifier if name is None else name]
        people.append(
            Person(
                line=row.line,
                label=label,
                lms_id=_PARTICIPANT.sub(r"\1", row[identifier]),
                identifiers=grid.identifiers(row),
                names=[label, row[identifier]],
                grade=row[column],
                upload=cells(row, kept),
                closed="Moodle says that the grade cannot be changed" if locked else None,
                group="" if group is None else row[group],
                late=next(filter(_LATE.fullmatch, phrases), ""),
            )
        )
    maxima = set() if maximum is None else set(map(number, grid.values(maximum))) - {None, 0}
    return grid.sheet(Kind.WORKSHEET, column, maxima.pop() if len(maxima) == 1 else None, people, kept)


def _maximum(grid: Grid) -> int | None:
    """The same number in every row, after a column of grades. All may have one grade, so take the last."""
    for column in reversed(grid.columns[3:]):
        maxima, grades = set(map(number, grid.values(column))), grid.values(column - 1) - {""}
        if len(maxima) == 1 and None not in maxima and None not in map(number, grades):
            return column
    return None


def _scale(grid: Grid) -> int | None:
    """Every row lists the scale's steps, one to a line, and the grade before it is one of them."""
    for column in grid.columns[3:]:
        first, *others = grid.values(column)
        if (
            "\n" in first
            and not others
            and grid.values(column - 1) <= {"", *map(str.strip, first.split("\n"))}
        ):
            return column
    return None


def _group(grid: Grid, grade: int, senders: Collection[str]) -> int | None:
    """The column before the grade, or before the marker, if the download is named after what it holds."""
    groups = set(map(as_file_name, senders)) - set(map(as_file_name, grid.values(1))) - {""}
    return next(
        (i for i in (grade - 1, grade - 2) if i > 1 and groups & set(map(as_file_name, grid.values(i)))), None
    )


def _changeable(grid: Grid, grade: int) -> int | None:
    after = [i for i in (grade + 2, grade + 3) if i in grid.columns and not _holds_times(grid, i)]
    for column in after:
        if {text.casefold() for text in grid.values(column)} <= {*_YES.split(), *_NO.split()}:
            return column
    if after and len(answers := sorted(grid.values(after[-1]))) == 2:
        raise CourseError(
            f'{grid.table.name} has "{answers[0]}" and "{answers[1]}" under "{grid.header[after[-1]]}", and '
            "we cannot tell which means that a grade is locked. Download it with Moodle set to English."
        )
    return None


def _time_of_the_grade(grid: Grid, grade: int) -> int | None:
    times = [column for column in grid.columns[grade + 2 :] if _holds_times(grid, column)]
    return times[:2][-1] if times else None


def _holds_times(grid: Grid, column: int) -> bool:
    return all(map(_TIME.fullmatch, grid.values(column)))
