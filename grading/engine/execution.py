"""Run a rebuilt notebook through papermill, with an engine of our own.

It runs twice. The first process never meets a hidden test, and its outputs go into the feedback. The
second is tested as it goes, and nothing that it prints is kept.
"""

import ast
import hashlib
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

from nbformat import from_dict
from papermill.engines import Engine, NotebookExecutionManager, papermill_engines
from papermill.parameterize import parameterize_notebook

from grading.assignments.assignment import Files
from grading.assignments.master import Master
from grading.assignments.names import names_in
from grading.engine.boundary.folder import is_inside
from grading.engine.boundary.grader_end import StudentGone
from grading.engine.boundary.handle_use import Reliance
from grading.engine.boundary.trusted import plan_of
from grading.engine.broker import Broker
from grading.engine.hidden_tests import run_test
from grading.engine.launcher import Launcher
from grading.engine.session import Session, Workshop
from grading.engine.student_process import Student
from grading.gradebook.results import Run
from grading.submissions.cell_order import only_for_show
from grading.submissions.rebuilding import Cell

_MAX_RESTARTS = 5  # after so many, the student's added cells are no longer tried


@dataclass(frozen=True)
class Tools:
    """What every execution in a worker shares."""

    launcher: Launcher
    broker: Broker
    workshop: Workshop
    secret: str


def _node(cell_id: str, source: str, *tags: str) -> Any:
    return from_dict({"id": cell_id, "cell_type": "code", "source": source, "metadata": {"tags": [*tags]}})


@cache
def _parameters() -> Any:
    """The opening of every run, as papermill writes it."""
    cells = [_node("parameters", "skip_demos = False", "parameters")]
    notebook = from_dict({"cells": cells, "metadata": {"papermill": {}}, "nbformat": 4, "nbformat_minor": 5})
    return parameterize_notebook(notebook, {"skip_demos": True}, kernel_name="python3", language="python")


class Execution:
    """One submission's run. A cell that kills its process is left out, and the others are run again."""

    def __init__(self, master: Master, cells: list[Cell], files: Files, tools: Tools) -> None:
        self.cells = [cell for cell in cells if cell.is_code]
        self.idle = only_for_show(self.cells)
        self.seen, self.reliance = Run(), Reliance()
        self._master, self._files, self._tools = master, files, tools
        self._code = "\0".join(cell.source for cell in self.cells)
        self._student: Student | None = None
        self._done: list[Cell] = []
        self._unseen = False

    def run(self) -> None:
        # papermill.execute_notebook would also write, read and validate it: a third of the grader's time.
        notebook = from_dict(_parameters())
        notebook.cells += [_node(cell.id, cell.source) for cell in self.cells]
        papermill_engines.execute_notebook_with_engine(
            "labkit", notebook, kernel_name="python3", progress_bar=False, execution=self
        )

    def show(self, cell: Cell) -> None:
        """Run a cell for its outputs."""
        self.seen.outputs[cell.id] = self._run_cell(cell)

    def keep_files(self) -> None:
        """In nbgrader an assignment's notebooks share one folder, so a later one may read what this wrote."""
        with suppress(StudentGone, Exception):
            for change in self._process().ask("files") if self._master.prefix else ():
                match change:
                    case str(name), bytes(content) if (
                        is_inside(name) and name not in self._tools.workshop.fixed
                    ):
                        self.seen.files[name] = content

    def test(self, limit: Reliance | None = None, *, is_master: bool = False) -> None:
        """Run the notebook again in a new process, with each test at its place."""
        self.close()
        self._done, self._unseen, self.reliance = [], True, Reliance(limit=limit)
        if not (tests := [cell for cell in self.cells if cell.is_test]):
            return
        salt = hashlib.sha256(f"{self._tools.secret}\0{self._code}".encode()).hexdigest()
        session = Session(self._tools.workshop, self._master, self._files, self._code, self.reliance)
        with closing(session), closing(self):
            for cell in self.cells[: self.cells.index(tests[-1]) + 1]:
                if cell.master and cell.is_test:
                    student, name = self._process(), cell.master.grade_id
                    self.seen.marks[name] = run_test(self._master, cell.master, session, student, salt)
                    if student.gone:
                        self.seen.notes.append(f"The student's code {student.gone} in the test {name}.")
                if cell.id not in self.idle and cell is not tests[-1]:
                    self._run_cell(cell)
                if cell.master and not cell.is_test:
                    session.names.forget(names_in(cell.master.source).binds)
                if is_master and (givens := self._givens_of(cell)):
                    session.note_givens(givens, self._process())

    def _givens_of(self, cell: Cell) -> list[str]:
        plan = plan_of(self._master)
        tested = frozenset().union(*(names_in(c.test_source).uses for c in self._master.cells if c.is_test))
        tested |= frozenset().union(*(names_in(ast.unparse(code)).uses for code in plan.trusted.values()))
        return [name for name, home in plan.givens.items() if home == cell.id and name in tested]

    def close(self) -> None:
        if self._student:
            self._student.close()

    def _run_cell(self, cell: Cell) -> Any:
        if cell.id in self.seen.fatal or (cell.master is None and len(self.seen.fatal) >= _MAX_RESTARTS):
            return None
        outputs = self._try(self._process(), cell)
        self._done += [cell] * (cell.id not in self.seen.fatal)
        return outputs

    def _process(self) -> Student:
        while self._student is None or self._student.gone:
            self._student = Student(
                self._tools.launcher, self._tools.broker, self._master, self._files, unseen=self._unseen
            )
            for cell in self._done:
                if cell.id not in self.seen.fatal and not self._student.gone:
                    self._try(self._student, cell)
        return self._student

    def _try(self, student: Student, cell: Cell) -> Any:
        student.new_budget()
        try:
            outputs, error = student.ask("cell", cell.source, "nothing" if self._unseen else "outputs")
            if error != "MemoryError":
                return outputs
            student.close(
                "ran out of memory"
            )  # what it took may still be held, and starve the cells after it
        except StudentGone:
            pass
        except Exception:
            student.close("broke the notebook's shell")
        self.seen.fatal[cell.id] = student.gone
        name = (
            cell.id if cell.master else f"number {cell.id.removeprefix('added-')}, which the student added,"
        )
        self.seen.notes.append(f"Cell {name} {student.gone}. The rest ran without it.")
        return None


class ConfinedEngine(Engine):
    """Unlike papermill's own, it goes on after an error, and takes no orders from a cell's tags."""

    @classmethod
    def execute_managed_notebook(
        cls, nb_man: NotebookExecutionManager, kernel_name: str, **kwargs: Any
    ) -> None:
        execution: Execution = kwargs["execution"]
        skip_demos = nb_man.nb.metadata.papermill["parameters"]["skip_demos"]
        wanted = {cell.id: cell for cell in execution.cells if not (skip_demos and cell.id in execution.idle)}
        try:
            for node in nb_man.nb.cells:
                if node.id in wanted:
                    execution.show(wanted[node.id])
            execution.keep_files()
            execution.test()
        finally:
            execution.close()


papermill_engines.register("labkit", ConfinedEngine)
