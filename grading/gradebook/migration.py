"""Bring the gradebook's cells in line with edited masters, keeping the marks of every cell that remains.

nbgrader refuses to add or remove a cell once there are submissions. After this, it finds no such change.
"""

import glob
import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

import nbformat
from nbgrader.api import (
    Assignment,
    Comment,
    Grade,
    Gradebook,
    GradeCell,
    Notebook,
    SolutionCell,
    SourceCell,
    SubmittedNotebook,
    TaskCell,
)
from nbgrader.nbgraderformat import MetadataValidator, SchemaTooNewError, SchemaTooOldError, ValidationError

from grading.assignments.assignment import Assignment as Masters
from grading.assignments.master import Master, MasterCell
from grading.course import CourseError
from labkit.files.storing import move

# The table of each student's rows, the cells that have such rows, and what a person may have entered there.
_ROWS = {
    Grade: ((GradeCell, TaskCell), ("manual_score", "extra_credit")),
    Comment: ((SolutionCell, TaskCell), ("manual_comment",)),
}


@dataclass
class Migration:
    """What changed in a gradebook that already held submissions, by grade id."""

    assignment: str
    added: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    repointed: list[str] = field(default_factory=list)
    backup: Path | None = None
    # The automatic marks that were taken out of repointed or renamed cells, by student and Master.key.
    cleared: dict[str, dict[str, float]] = field(default_factory=dict)
    falling: list[str] = field(default_factory=list)  # students who lose points that they had earned

    def __str__(self) -> str:
        changes = {"added": self.added, "removed": self.removed, "changed the points of": self.repointed}
        said = "; ".join(f"{what} {', '.join(names)}" for what, names in changes.items() if names)
        return (
            f"Brought {self.assignment} up to date in the gradebook: {said or 'no graded cell changed'}. "
            "The marks and comments of every cell that remains are kept."
            + (
                f" Points that were earned go with that for {', '.join(self.falling)}."
                if self.falling
                else ""
            )
            + (f" The gradebook as it was is {self.backup.name}." if self.backup else "")
        )


def migrate(
    book: Gradebook,
    assignment: Masters,
    before_commit: Callable[[Migration], None],
    *,
    renamed: Mapping[str, str] | None = None,
    confirm: Callable[[str], bool] | None = None,
) -> Migration | None:
    """One transaction, after a backup. `renamed` maps an old grade id to the one that takes its marks.

    What a person entered is dropped only if `confirm`, told what is at stake, agrees.
    """
    entry = book.db.query(Assignment).filter_by(name=assignment.name).one_or_none()
    if entry is None or not entry.submissions:
        return None
    _validate(assignment)
    change = _Change(book.db, entry, assignment.masters, renamed or {})
    try:
        change.apply()
        cells = ", ".join(f"{name} ({len(who)} of the class)" for name, who in sorted(change.lost.items()))
        at_stake = f"{assignment.name} no longer has cells that hold your marks or comments: {cells}."
        if change.lost and not (confirm and confirm(at_stake)):
            raise CourseError(
                f"{at_stake} Nothing was changed. Put them back, or run `python -m grading release "
                f"{assignment.name}` with `--rename OLD=NEW` to move the marks, or `--drop-marks`."
            )
        if not (book.db.new or book.db.deleted or book.db.dirty):
            return None
        change.report.backup = _back_up(book)
        before_commit(change.report)
        book.db.commit()
    finally:
        book.db.rollback()
    return change.report


def _validate(assignment: Masters) -> None:
    """A master that nbgrader is about to refuse must not change the gradebook first."""
    for master in assignment.masters:
        cells = [{"cell_type": cell.cell_type, "metadata": cell.metadata} for cell in master.cells]
        try:
            MetadataValidator().validate_nb(nbformat.from_dict({"cells": cells}))
        except (ValidationError, SchemaTooOldError, SchemaTooNewError) as error:
            raise CourseError(
                f"nbgrader cannot use {master.path.name}: {str(error).splitlines()[0]}."
            ) from None


def _back_up(book: Gradebook) -> Path | None:
    if book.engine.name != "sqlite":
        return None  # a database server has backups of its own
    path = Path(book.engine.url.database)
    backup = path.with_name(f"{path.name}.before-{datetime.now():%Y%m%d-%H%M%S-%f}")
    draft = path.with_name(f"{path.name}.unfinished-copy")  # only a whole copy gets the backup's name
    try:
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(draft)) as target:
            source.backup(target)
        move(draft, backup)
    finally:
        for leftover in path.parent.glob(f"{glob.escape(draft.name)}*"):
            leftover.unlink()
    return backup


def _entries(cell: MasterCell) -> Iterator[tuple[Any, dict[str, Any]]]:
    """The rows that nbgrader keeps for a master's cell."""
    flags = cell.metadata.get("nbgrader", {})
    for flag, table in (("grade", GradeCell), ("task", TaskCell)):
        if flags.get(flag):
            yield table, {"max_score": cell.points, "cell_type": cell.cell_type}
    if cell.is_answer:
        yield SolutionCell, {}
    if any(map(flags.get, ("grade", "task", "solution", "locked"))):
        yield SourceCell, {"cell_type": cell.cell_type}


def _cells(notebook: Notebook) -> list[Any]:
    return [*notebook.grade_cells, *notebook.task_cells, *notebook.solution_cells, *notebook.source_cells]


class _Change:
    """Edits the session, and flushes nothing, so that the backup is of the gradebook as it was."""

    def __init__(
        self, session: Any, entry: Assignment, masters: Sequence[Master], renamed: Mapping[str, str]
    ) -> None:
        self._session, self._entry, self._masters, self._renamed = session, entry, masters, renamed
        self._fresh: list[Any] = []
        self.report = Migration(entry.name)
        self.lost: dict[str, set[str]] = defaultdict(set)  # by grade id: whose marks have nowhere to go

    def apply(self) -> None:
        with self._session.no_autoflush:
            before = {cell for notebook in self._entry.notebooks for cell in _cells(notebook)}
            notebooks = self._notebooks()
            kept = {cell for master in self._masters for cell in self._enter(master, notebooks[master])}
            gone = sorted(before - kept, key=lambda cell: cell.name)
            self._check_renamed(gone)
            for cell in gone:
                self._remove(cell)
            for notebook in set(self._entry.notebooks) - set(notebooks.values()):
                for row in [*notebook.submissions, notebook]:
                    self._session.delete(row)
        old, new = ({c.name for c in cells if type(c) is not SourceCell} for cells in (before, kept))
        self.report.added, self.report.removed = sorted(new - old), sorted(old - new)

    def _add(self, row: Any) -> Any:
        self._session.add(row)
        return row

    def _notebooks(self) -> dict[Master, Notebook]:
        known = {notebook.name: notebook for notebook in self._entry.notebooks}
        gone = known.keys() - {master.path.stem for master in self._masters}
        new = [master for master in self._masters if master.path.stem not in known]
        if len(gone) == len(new) == 1:  # the file has another name
            name, notebook = new.pop().path.stem, known[gone.pop()]
            known[name], notebook.name = notebook, name
        for master in new:
            kernel = json.dumps(master.metadata.get("kernelspec", {}))
            known[master.path.stem] = notebook = self._add(
                Notebook(name=master.path.stem, assignment=self._entry, kernelspec=kernel)
            )
            for submission in self._entry.submissions:
                self._add(SubmittedNotebook(notebook=notebook, assignment=submission))
        return {master: known[master.path.stem] for master in self._masters}

    def _enter(self, master: Master, notebook: Notebook) -> Iterator[Any]:
        known = {(type(cell), cell.name): cell for cell in _cells(notebook)}
        for ours in master.cells:
            for table, values in _entries(ours):
                cell = known.get((table, ours.grade_id))
                if cell is None:
                    cell = self._add(table(name=ours.grade_id, notebook=notebook, **values))
                    self._fresh.append(cell)
                    for rows, (tables, _) in _ROWS.items():
                        for submitted in notebook.submissions if table in tables else ():
                            self._add(rows(cell=cell, notebook=submitted))
                elif "max_score" in values and cell.max_score != ours.points:
                    cell.max_score = ours.points
                    self.report.repointed.append(cell.name)
                    for grade in cell.grades:  # a person's mark stays, flagged for another look
                        self._note_loss(grade, ours.points)
                        if grade.auto_score is not None:
                            cleared = self.report.cleared.setdefault(_student(grade), {})
                            cleared[master.key(ours)] = grade.auto_score
                        grade.auto_score, grade.needs_manual_grade = None, True
                yield cell

    def _note_loss(self, grade: Grade, points: float) -> None:
        given = grade.auto_score if grade.manual_score is None else grade.manual_score
        if (given or 0) > points:
            self.report.falling = sorted({*self.report.falling, _student(grade)})

    def _check_renamed(self, gone: list[Any]) -> None:
        for old, new in self._renamed.items():
            for name, cells, state in ((old, gone, "lost"), (new, self._fresh, "gained")):
                if name not in {cell.name for cell in cells}:
                    raise CourseError(
                        f"--rename names {name}, but {self._entry.name} has not {state} a cell with that id."
                    )

    def _remove(self, cell: Any) -> None:
        """A cell that was renamed, moved to another notebook or made a task hands on its manual marks."""
        name = self._renamed.get(cell.name, cell.name)
        for rows, (tables, entered) in _ROWS.items():
            heirs = [other for other in self._fresh if other.name == name and type(other) in tables]
            theirs = (
                {row.notebook.assignment: row for row in _rows(heirs[0], rows)} if len(heirs) == 1 else {}
            )
            for row in _rows(cell, rows) if type(cell) in tables else ():
                values = {column: getattr(row, column) for column in entered}
                if heir := theirs.get(row.notebook.assignment):
                    for column, value in values.items():
                        setattr(heir, column, value)
                    if rows is Grade:
                        heir.needs_manual_grade = row.needs_manual_grade
                elif any(value not in (None, "") for value in values.values()):
                    self.lost[cell.name].add(_student(row))
                if rows is Grade and not heir:
                    self._note_loss(row, 0)
                elif rows is Grade and heir and row.auto_score is not None:
                    master = next(m for m in self._masters if m.path.stem == heirs[0].notebook.name)
                    self.report.cleared.setdefault(_student(row), {})[master.prefix + name] = row.auto_score
                self._session.delete(row)
        self._session.delete(cell)


def _student(row: Any) -> str:
    return str(row.notebook.assignment.student_id)


def _rows(cell: Any, table: Any) -> list[Any]:
    return list(cell.grades if table is Grade else cell.comments)
