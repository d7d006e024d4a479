"""Work out a whole class's grades from what is stored, and make nbgrader's own columns agree with them."""

from collections import defaultdict
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from nbgrader import api
from nbgrader.utils import parse_utc
from sqlalchemy import select

from grading.assignments.assignment import Assignment, read_assignment
from grading.course import CourseFolder, submission_time
from grading.gradebook.grade import Exercise, Grade, Marks, Work, exercises_of, grade
from grading.gradebook.policy import LateRule, Terms, read_terms
from grading.gradebook.records import read_records
from grading.gradebook.timing import read_timing, stored_timing


@dataclass(frozen=True)
class ClassGrades:
    assignment: Assignment
    exercises: list[Exercise]
    grades: dict[str, Grade]  # by student id, for everyone who handed in or is in the gradebook
    due: datetime | None
    students: set[str]  # all that the gradebook knows

    @property
    def out_of(self) -> float:
        return sum(exercise.points for exercise in self.exercises)


def read_grades(course: CourseFolder, assignment: str | Assignment) -> ClassGrades:
    found = read_assignment(course, assignment) if isinstance(assignment, str) else assignment
    exercises, terms, late_rule = (
        exercises_of(found),
        read_terms(course, found.name),
        LateRule(course.config()),
    )
    records, handed_in = read_records(course, found), set(course.students(found.name))
    exists = course.gradebook.exists() or not course.db_url.startswith("sqlite")
    with api.Gradebook(course.db_url, course_id="") if exists else nullcontext() as book:  # an id adds a row
        stored = _Stored(book, found)
        grades, cells_changed = {}, stored.points != {e.key: e.points for e in exercises}
        for student in sorted(handed_in | stored.submissions.keys(), key=str.casefold):
            work = stored.work(student)
            work.record = records.get(student)
            work.cells_changed = cells_changed
            if student in handed_in and (work.record or not work.marks):
                time = submission_time(course, student, found.name)
                work.submitted_at = parse_utc(time) if time else None
                work.timing = read_timing(course, found.name, student)
            else:
                work.timing = stored_timing(course, found.name, student)
            work.submitted_at = work.timing.decided or work.submitted_at
            grades[student] = grade(work, exercises, terms.get(student, Terms()), late_rule)
        stored.store_penalties(grades)
    return ClassGrades(found, exercises, grades, stored.due, stored.students)


class _Stored:
    """One assignment's rows in the gradebook, read in a few queries however large the class is."""

    def __init__(self, book: api.Gradebook | None, assignment: Assignment) -> None:
        self._book = book
        self._entry = book and book.db.scalar(select(api.Assignment).filter_by(name=assignment.name))
        self.submissions = {row.student_id: row for row in self._entry.submissions} if self._entry else {}
        self.due = self._entry.duedate if self._entry else None
        self.students = set(book.db.scalars(select(api.Student.id)) if book else ())
        self._notebooks: dict[str, list[tuple[str, Any]]] = defaultdict(list)
        self._marks: dict[str, dict[str, Marks]] = defaultdict(dict)
        self._comments: dict[str, dict[str, str]] = defaultdict(dict)
        self._sums: dict[tuple[str, str], float] = defaultdict(float)  # as nbgrader adds up each notebook
        self.points: dict[str, float] = {}  # by Master.key
        if not (self._entry and self.submissions):
            return
        prefixes = {master.path.stem: master.prefix for master in assignment.masters}
        for known in self._entry.notebooks:
            for cell in [*known.grade_cells, *known.task_cells]:
                self.points[prefixes.get(known.name, f"{known.name}/") + cell.name] = cell.max_score
        for student, notebook, row in self._query(api.SubmittedNotebook):
            self._notebooks[student].append((notebook, row))
        row = api.Grade
        columns = (row.score, row.auto_score, row.manual_score, row.extra_credit, row.needs_manual_grade)
        for student, notebook, cell, score, *marks in self._of_cells(api.Grade, *columns):
            self._marks[student][prefixes.get(notebook, f"{notebook}/") + cell] = Marks(*marks)
            self._sums[student, notebook] += score
        for student, notebook, cell, comment in self._of_cells(api.Comment, api.Comment.comment):
            if comment:
                self._comments[student][prefixes.get(notebook, f"{notebook}/") + cell] = comment

    def _query(self, *columns: Any) -> Any:
        assert self._book and self._entry
        return (
            self._book.db.query(api.SubmittedAssignment.student_id, api.Notebook.name, *columns)
            .select_from(api.SubmittedNotebook)
            .join(api.SubmittedNotebook.assignment)
            .join(api.SubmittedNotebook.notebook)
            .filter(api.SubmittedAssignment.assignment_id == self._entry.id)
        )

    def _of_cells(self, table: Any, *columns: Any) -> Any:
        rows = self._query(api.BaseCell.name, *columns)
        return rows.join(table, table.notebook_id == api.SubmittedNotebook.id).join(table.cell)

    def work(self, student: str) -> Work:
        work = Work(student, marks=self._marks[student], comments=self._comments[student], due=self.due)
        if submission := self.submissions.get(student):
            work.submitted_at = submission.timestamp
            work.due = work.due and submission.duedate  # with an extension that nbgrader's own API granted
            work.flagged = any(row.flagged for _, row in self._notebooks[student])
        return work

    def store_penalties(self, grades: dict[str, Grade]) -> None:
        """nbgrader takes its stored penalty from its sum of marks, so store what makes that our total."""
        for student, submission in self.submissions.items():
            if grades[student].is_autograded:
                submission.timestamp = grades[student].work.submitted_at
                for notebook, row in self._notebooks[student]:
                    difference = self._sums[student, notebook] - grades[student].notebooks.get(notebook, 0.0)
                    row.late_submission_penalty = difference if abs(difference) > 1e-8 else None
        if self._book:
            self._book.db.commit()
