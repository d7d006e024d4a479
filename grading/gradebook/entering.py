"""Enter results in a stock nbgrader gradebook. Manual scores and comments are never touched."""

from typing import Any, NamedTuple

from nbgrader.api import (
    Comment,
    Grade,
    Gradebook,
    MissingEntry,
    Student,
    SubmittedAssignment,
    SubmittedNotebook,
)
from nbgrader.utils import parse_utc
from sqlalchemy import Boolean, Executable, bindparam, func, insert, select, update

from grading.assignments.assignment import Assignment as Masters
from grading.assignments.master import Master
from grading.course import CourseFolder
from grading.gradebook.generation import follow_masters, generate
from grading.gradebook.results import Result

NO_RESPONSE = "No response."  # nbgrader's comment on a blank answer

# Plain statements on nbgrader's tables. Through its objects, saving takes a third as long as grading.
_submissions, _grades, _comments = SubmittedAssignment.__table__, Grade.__table__, Comment.__table__
_SET_TIME = (
    update(_submissions).where(_submissions.c.id == bindparam("row")).values(timestamp=bindparam("time"))
)
# What a person entered is kept. It is flagged for another look if the work is new, and until they take one.
_BY_HAND = _grades.c.manual_score.is_not(None) | (func.coalesce(_grades.c.extra_credit, 0) != 0)
_SET_SCORE = (
    update(_grades)
    .where(_grades.c.notebook_id == bindparam("row"), _grades.c.cell_id == bindparam("cell"))
    .values(
        auto_score=bindparam("score"),
        needs_manual_grade=(_grades.c.manual_score.is_(None) & bindparam("open", type_=Boolean))
        | (_BY_HAND & (_grades.c.needs_manual_grade | bindparam("new", type_=Boolean))),
    )
)
_SET_COMMENT = (
    update(_comments)
    .where(_comments.c.notebook_id == bindparam("row"), _comments.c.cell_id == bindparam("cell"))
    .values(auto_comment=bindparam("said"))
)


class _Notebook(NamedTuple):
    """A master's rows in the gradebook. The cells' ids are by Master.key."""

    id: str
    name: str
    graded: dict[str, str]
    commented: dict[str, str]


class Book:
    def __init__(self, course: CourseFolder, assignment: Masters) -> None:
        self._assignment = assignment.name
        self.migration = follow_masters(course, assignment)
        self._book = Gradebook(course.db_url, course.config().CourseDirectory.get("course_id", ""))
        if self.migration or not all(map(self._knows_master, assignment.masters)):
            self._book.db.rollback()
            generate(course, assignment.name)
        self._assignment_id = self._book.find_assignment(assignment.name).id
        self._notebooks = [self._ids(master) for master in assignment.masters]

    def _ids(self, master: Master) -> "_Notebook":
        found = self._book.find_notebook(master.path.stem, self._assignment)
        return _Notebook(
            found.id,
            found.name,
            {master.prefix + cell.name: cell.id for cell in [*found.grade_cells, *found.task_cells]},
            {master.prefix + cell.name: cell.id for cell in [*found.solution_cells, *found.task_cells]},
        )

    def close(self) -> None:
        self._book.close()

    def _knows_master(self, master: Master) -> bool:
        try:
            notebook = self._book.find_notebook(master.path.stem, self._assignment)
        except MissingEntry:
            return False
        points = {cell.grade_id: cell.points for cell in master.cells if cell.is_graded or cell.is_task}
        answers = {cell.grade_id for cell in master.cells if cell.is_answer}
        same_points = points == {
            cell.name: cell.max_score for cell in [*notebook.grade_cells, *notebook.task_cells]
        }
        return same_points and answers == {cell.name for cell in notebook.solution_cells}

    def knows(self, student: str) -> bool:
        try:
            self._book.find_student(student)
        except MissingEntry:
            return False
        return True

    def save(self, student: str, result: Result, submitted_at: str | None, *, new: bool = True) -> None:
        """One transaction, so that being killed never leaves empty grades, which read as 0.

        `new` is False for work that the gradebook has marks for already.
        """
        session = self._book.db
        submission_id = self._submission(student)
        session.execute(_SET_TIME, {"row": submission_id, "time": parse_utc(submitted_at)})
        for notebook in self._notebooks:
            self._save_notebook(notebook, self._submitted_notebook(submission_id, notebook), result, new)
        session.commit()

    def _save_notebook(self, notebook: _Notebook, row_id: str, result: Result, new: bool) -> None:
        scores = [
            {"row": row_id, "cell": cell, "score": mark.score, "new": new}
            | {"open": mark.score is None or mark.doubt is not None}
            for name, cell in notebook.graded.items()
            if (mark := result.marks.get(name))
        ]
        self._for_each(_SET_SCORE, scores)
        if len(scores) == len(notebook.graded):  # else this notebook was not graded this time
            comments = [
                {"row": row_id, "cell": cell, "said": NO_RESPONSE if name in result.unanswered else None}
                for name, cell in notebook.commented.items()
            ]
            self._for_each(_SET_COMMENT, comments)

    def _submission(self, student: str) -> str:
        row = {"assignment_id": self._assignment_id, "student_id": student}
        if found := self._find(SubmittedAssignment, row):
            return found
        if not self._find(Student, {"id": student}):
            self._add(Student, {"id": student})
        return self._add(SubmittedAssignment, row)

    def _submitted_notebook(self, submission_id: str, notebook: _Notebook) -> str:
        row = {"assignment_id": submission_id, "notebook_id": notebook.id}
        if found := self._find(SubmittedNotebook, row):
            return found
        made = self._add(SubmittedNotebook, row)
        for model, cells in ((Grade, notebook.graded), (Comment, notebook.commented)):
            rows = [{"cell_id": cell, "notebook_id": made} for cell in cells.values()]
            self._for_each(insert(model.__table__), rows)
        return made

    def _find(self, model: Any, row: dict[str, str]) -> str | None:
        found: str | None = self._book.db.scalar(select(model.__table__.c.id).filter_by(**row))
        return found

    def _add(self, model: Any, row: dict[str, str]) -> str:
        return str(self._book.db.execute(insert(model.__table__), row).inserted_primary_key[0])

    def _for_each(self, statement: Executable, rows: list[dict[str, Any]]) -> None:
        if rows:
            self._book.db.execute(statement, rows)
