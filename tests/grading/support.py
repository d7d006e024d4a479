"""A two-exercise course, and the commands of `python -m grading` run on it in this process."""

import contextlib
import csv
import functools
import io
import logging
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from sqlalchemy import create_engine
from typer.main import get_command
from typer.testing import CliRunner

from grading.__main__ import app
from grading.course import CourseFolder
from grading.release import release
from tests.grading import graders
from tests.support.archives import zipped

REPO = Path(__file__).parents[2]
NOTEBOOK = "goal_checks.ipynb"

RIGHT = {"double": "def double(n): return 2 * n", "triple": "def triple(n): return 3 * n"}
HALVE = "def halve(n): return n / 2"
DUE, LATER = "2027-03-01 17:00 UTC", "2027-03-02T09:00+00:00"
ZERO_IF_LATE = 'c.LateSubmissionPlugin.penalty_method = "zero"'
TWO_POINTS_OFF = """
from nbgrader.plugins import BasePlugin
class TwoPoints(BasePlugin):
    def late_submission_penalty(self, student_id, score, total_seconds_late):
        return 2
c.AssignLatePenalties.plugin_class = TwoPoints
"""
_HIDDEN = {
    "double": (3, "assert double(4) == 8"),
    "triple": (
        5,
        "from grading.marks import missed\n"
        "wrong = [kind for kind, n in [('zero', 0), ('large', 99)] if triple(n) != 3 * n]\n"
        "missed(wrong)\n"
        "2.5 * (2 - len(wrong))",
    ),
}


def cell(source, grade_id, make=new_code_cell, **flags):
    flags = {"grade": False, "solution": False, "locked": False, "task": False} | flags
    metadata = {"nbgrader": {"grade_id": grade_id, "schema_version": 3, **flags}}
    return make(source, id=grade_id, metadata=metadata)


def task(points=3):
    return cell("Explain.", "essay", new_markdown_cell, task=True, locked=True, points=points)


def halve():
    """One more exercise, of 2 points."""
    answer = f"def halve(n): return None\n### BEGIN SOLUTION\n{HALVE}\n### END SOLUTION"
    test = "# Graded: halve.\n### BEGIN HIDDEN TESTS\nassert halve(8) == 4\n### END HIDDEN TESTS"
    return [cell(answer, "halve", solution=True), cell(test, "halve-test", grade=True, locked=True, points=2)]


def master(prefix=""):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = new_notebook(metadata={"kernelspec": kernel})
    for name, (points, hidden) in _HIDDEN.items():
        answer = f"def {name}(n): return None\n### BEGIN SOLUTION\n{RIGHT[name]}\n### END SOLUTION"
        test = f"# Graded.\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS"
        notebook.cells.append(cell(answer, prefix + name, solution=True))
        notebook.cells.append(cell(test, f"{prefix}{name}-test", grade=True, locked=True, points=points))
    return notebook


_command = functools.cache(get_command)
_FIRST_ENGINE = create_engine("sqlite:///never-opened.db")


def _engine(*arguments, **options):
    """Compiling nbgrader's queries anew for each copy's gradebook would be half of these tests' time."""
    engine = create_engine(*arguments, **options)
    engine.dialect, engine._compiled_cache = _FIRST_ENGINE.dialect, _FIRST_ENGINE._compiled_cache
    return engine


@dataclass
class Classroom:
    root: Path

    @classmethod
    def build(cls, root):
        for lab, name, prefix in [("lab1", NOTEBOOK, ""), ("lab2", "scored_problems.ipynb", "other-")]:
            (root / "solutions" / lab).mkdir(parents=True)
            nbformat.write(master(prefix), root / "solutions" / lab / name)
        (root / "grading").mkdir()
        shutil.copy(REPO / "nbgrader_config.py", root)
        classroom = cls(root)
        with classroom.entered() as course:
            release(course, proof=False)
        return classroom

    def copy(self, root):
        return Classroom(shutil.copytree(self.root, root))

    @contextlib.contextmanager
    def entered(self, own_graders=False):
        """The config puts its folder on the import path, where later tests must not find it."""
        with contextlib.ExitStack() as stack:
            stack.enter_context(contextlib.chdir(self.root))
            stack.enter_context(mock.patch.object(sys, "path", list(sys.path)))
            stack.enter_context(mock.patch("nbgrader.api.create_engine", _engine))
            stack.enter_context(mock.patch("typer.testing._get_command", _command))
            stack.enter_context(mock.patch("grading.engine.workers.start_early"))
            if not own_graders:
                stack.enter_context(mock.patch("grading.engine.batch.grade_all", graders.grade_all))
                stack.enter_context(mock.patch("grading.engine.proof.Worker", graders.borrowed))
            yield CourseFolder(self.root)

    def invoke(self, *arguments, own_graders=False):
        with self.entered(own_graders):
            return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)

    def run(self, *arguments, code=0, own_graders=False):
        result = self.invoke(*arguments, own_graders=own_graders)
        assert result.exit_code == code, result.output
        return result.output

    def work(self, lab="lab1", **answers):
        """The released notebook with these answers, as a student would save it."""
        (path,) = (self.root / "notebooks" / lab).glob("*.ipynb")
        notebook = nbformat.read(path, as_version=4)
        for each in notebook.cells:
            each.source = answers.get(each.id, each.source)
        return nbformat.writes(notebook).encode()

    def collect(self, files, *options, code=0):
        download = self.root / "download.zip"
        download.write_bytes(files if isinstance(files, bytes) else zipped(files))
        return self.run("collect", "lab1", download, *options, code=code)

    def submitted(self):
        """{student: {file name: content}} for lab1."""
        return {
            folder.parent.name: {
                p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
            }
            for folder in self.root.glob("grading/submitted/*/lab1")
        }

    def originals(self, student):
        home = self.root / "grading/originals/lab1" / student
        return {p.relative_to(home).as_posix(): p.read_bytes() for p in home.glob("*/**/*") if p.is_file()}

    def configure(self, *lines):
        """The course's own config with these lines, and no others, at its end."""
        text = (REPO / "nbgrader_config.py").read_text(encoding="utf-8")
        (self.root / "nbgrader_config.py").write_text(text + "\n".join(lines) + "\n", encoding="utf-8")

    def gradebook(self):
        from nbgrader.api import Gradebook

        with mock.patch("nbgrader.api.create_engine", _engine):
            return Gradebook(f"sqlite:///{self.root / 'grading/gradebook.db'}")

    def result(self, name):
        return self.root / "grading/results/lab1" / name

    def master(self, lab="lab1"):
        return self.root / "solutions" / lab / NOTEBOOK

    @contextlib.contextmanager
    def editing(self):
        """Lab 1's master, which is saved afterwards."""
        notebook = nbformat.read(self.master(), as_version=4)
        yield notebook
        nbformat.write(notebook, self.master())

    def nbgrader(self, *arguments, code=0):
        """One of nbgrader's own commands, in this process. Returns its log."""
        from nbgrader.apps import NbGraderApp

        name, *rest = map(str, arguments)
        kind = NbGraderApp.subcommands[name][0]
        while rest and rest[0] in kind().subcommands:
            kind = kind().subcommands[rest.pop(0)][0]
        command, log, status = kind(), io.StringIO(), 0
        with self.entered(), contextlib.redirect_stderr(log):
            try:
                command.initialize(rest)
                command.start()
            except SystemExit as stop:
                status = stop.code
            finally:
                command.log.handlers.clear()
        assert status == code, log.getvalue()
        return log.getvalue()

    @contextlib.contextmanager
    def formgrader(self):
        """The API that Formgrader's pages call."""
        from nbgrader.apps import NbGraderAPI

        with self.entered():
            config = CourseFolder.here().config()
            config.Exchange.setdefault("root", str(self.root))
            yield NbGraderAPI(config=config, log=logging.Logger("formgrader", logging.INFO))

    def mark(self, student, cell_id, points, extra=None):
        """As Formgrader stores a mark."""
        with self.gradebook() as gradebook:
            grade = gradebook.find_grade(cell_id, "goal_checks", "lab1", student)
            grade.manual_score, grade.extra_credit = points, extra
            grade.needs_manual_grade = points is None and grade.auto_score is None
            gradebook.db.commit()

    def comment(self, student, cell_id, text):
        with self.gradebook() as gradebook:
            gradebook.find_comment(cell_id, "goal_checks", "lab1", student).manual_comment = text
            gradebook.db.commit()

    def set_deadline(self, time):
        with self.gradebook() as gradebook:
            gradebook.update_or_create_assignment("lab1", duedate=time)

    def exercises(self):
        """A fresh exercises.csv, by student."""
        self.run("export", "lab1")
        with self.result("exercises.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["student"]: row for row in csv.DictReader(file)}

    def totals(self):
        """{student: exported total}, with None for a grade that is held back."""
        return {student: _number(row["total"]) for student, row in self.exercises().items()}

    def page(self, student):
        path = self.root / "grading/feedback" / student / "lab1/goal_checks.html"
        return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser") if path.exists() else None

    def everywhere(self):
        """{student: total}, after checking that every place which shows a grade shows that one."""
        totals = self.totals()
        given = {student: total for student, total in totals.items() if total is not None}
        near = pytest.approx(given, abs=0.0051)

        self.run("report", "lab1")
        report = BeautifulSoup(self.result("report.html").read_text(encoding="utf-8"), "html.parser")
        assert {row.th.text: float(row.b.text) for row in report.select("#everyone tbody tr")} == near

        self.run("feedback", "lab1")
        shown = {student: page.find(id="total").text for student in totals if (page := self.page(student))}
        assert {s: float(text.split(" / ")[0]) for s, text in shown.items() if text != "no grade yet"} == near

        with self.formgrader() as api:
            rows = [row for row in api.get_submissions("lab1") if row["autograded"]]
        assert {row["student"]: row["score"] for row in rows if row["student"] in given} == near
        assert all(row["held"] and row["score"] is None for row in rows if row["student"] not in given)

        with self.gradebook() as gradebook:
            rows = [row for row in gradebook.assignment_submissions("lab1") if row.student_id in given]
            assert {row.student_id: row.score - row.late_submission_penalty for row in rows} == near
        return totals


def _number(text):
    return float(text) if text else None
