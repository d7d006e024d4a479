"""A throwaway copy of the course, driven through the real commands."""

import html
import os
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import nbformat

from grading.assignments.master import read_master
from grading.assignments.sample_notebooks import with_answers
from grading.course import CLASS_DATA, CourseFolder
from tests.support.commands import run_module

REPO = Path(__file__).resolve().parents[2]


class Course:
    def __init__(self, folder):
        """Copy the course into `folder`, or open the copy that is already there."""
        self.root = Path(folder) / "course"
        if not self.root.exists():
            for name in ("solutions", "notebooks", "grading"):
                shutil.copytree(REPO / name, self.root / name, ignore=shutil.ignore_patterns(*CLASS_DATA))
            shutil.copy(REPO / "nbgrader_config.py", self.root)
        self.folder = CourseFolder(self.root)

    def copy(self, folder):
        """A copy, grades and all, that a test may change."""
        shutil.copytree(self.root, Path(folder) / "course", symlinks=True)
        return Course(folder)

    def notebook(self, lab, solved=False, answers=None):
        return with_answers(self.folder, lab, answers or {}, solved)

    def submit(self, student, lab, solved=False, answers=None, notebook=None, name=None):
        """Hand in a notebook and return its path."""
        path = self.folder.submitted / student / lab / (name or self.folder.master(lab).name)
        path.parent.mkdir(parents=True, exist_ok=True)
        notebook = self.notebook(lab, solved, answers) if notebook is None else notebook
        path.write_text(nbformat.v4.writes(notebook), encoding="utf-8")
        return path

    def run(self, module, *arguments, check=True, env=None, fresh=False):
        """`python -m module ...` in the course's folder. Outside a test, it starts a new interpreter."""
        fresh = fresh or "PYTEST_CURRENT_TEST" not in os.environ
        done = run_module(module, *arguments, cwd=self.root, env=env, fresh=fresh)
        assert done.returncode == 0 or not check, done.stdout + done.stderr
        return done

    def autograde(self, lab, *options, **how):
        return self.run("nbgrader", "autograde", lab, *options, **how)

    def scores(self, lab):
        """{student: {grade id: points}}, straight from the gradebook."""
        query = """
            SELECT submission.student_id, cell.name, coalesce(grade.manual_score, grade.auto_score)
            FROM grade JOIN base_cell cell ON cell.id = grade.cell_id
            JOIN submitted_notebook notebook ON notebook.id = grade.notebook_id
            JOIN submitted_assignment submission ON submission.id = notebook.assignment_id
            JOIN assignment ON assignment.id = submission.assignment_id WHERE assignment.name = ?"""
        scores = {}
        with closing(sqlite3.connect(self.folder.gradebook)) as database:
            for student, cell, points in database.execute(query, (lab,)):
                scores.setdefault(student, {})[cell] = points
        return scores

    def feedback(self, student, lab):
        """The text of a student's feedback page."""
        (page,) = (self.folder.feedback / student / lab).glob("*.html")
        return html.unescape(re.sub(r"<[^>]*>", "", page.read_text(encoding="utf-8")))

    def full_marks(self, lab):
        cells = read_master(self.folder.master(lab)).cells
        return {cell.grade_id: cell.points for cell in cells if cell.is_graded}
