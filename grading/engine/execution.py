"""Run a rebuilt notebook through papermill, with an engine of our own.

The first process never meets a hidden test, and its outputs go into the feedback. The second is tested as it
goes, from the grader. The third gives the second opinion. Nothing that those two print is kept.
"""

import ast
import hashlib
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import replace
from functools import cache
from typing import Any

from nbformat import from_dict
from papermill.engines import Engine, NotebookExecutionManager, papermill_engines
from papermill.parameterize import parameterize_notebook

from grading.assignments.assignment import Files
from grading.assignments.master import Master
from grading.engine.boundary.folder import is_inside
from grading.engine.boundary.grader_end import StudentGone
from grading.engine.boundary.handle_use import HandleUse, Limit
from grading.engine.boundary.trusted import plan_of
from grading.engine.cell_runner import CellRunner, Tools
from grading.engine.hidden_tests import run_test
from grading.engine.native_run import run_natively
from grading.engine.opinions import Trial
from grading.engine.session import Session
from grading.gradebook.results import Run
from grading.submissions.cell_order import only_for_show
from grading.submissions.rebuilding import Cell
from labkit.files.cell_names import names_in

_TOO_MUCH = (
    "This test passes only on the word of an object of yours where a plain value is expected, "
    "or because something that the notebook gives was changed."
)


def _node(cell_id: str, source: str, *tags: str) -> Any:
    return from_dict({"id": cell_id, "cell_type": "code", "source": source, "metadata": {"tags": [*tags]}})


@cache
def _parameters() -> Any:
    """The opening of every run, as papermill writes it."""
    cells = [_node("parameters", "skip_demos = False", "parameters")]
    notebook = from_dict({"cells": cells, "metadata": {"papermill": {}}, "nbformat": 4, "nbformat_minor": 5})
    return parameterize_notebook(notebook, {"skip_demos": True}, kernel_name="python3", language="python")


class Execution:
    """One submission's runs."""

    def __init__(self, master: Master, cells: list[Cell], files: Files, tools: Tools) -> None:
        self.cells = [cell for cell in cells if cell.is_code]
        self.idle = only_for_show(self.cells)
        self.seen, self.usage = Run(), HandleUse()
        self._master, self._files, self._tools = master, files, tools
        self._code = "\0".join(cell.source for cell in self.cells)
        self._obstacles: dict[str, str] = {}  # by cell id
        self._used_stderr: set[str] = set()  # these two hold tests' grade ids
        self._limited: set[str] = set()

    def run(self) -> None:
        # papermill.execute_notebook would also write, read and validate it: a third of the grader's time.
        notebook = from_dict(_parameters())
        notebook.cells += [_node(cell.id, cell.source) for cell in self.cells]
        papermill_engines.execute_notebook_with_engine(
            "labkit", notebook, kernel_name="python3", progress_bar=False, execution=self
        )

    def show(self, cells: Iterable[Cell]) -> None:
        """Run cells for their outputs, and for the files that the assignment's next notebook may read."""
        with closing(self._runner(unseen=False)) as runner:
            for cell in cells:
                self.seen.outputs[cell.id] = runner.run(cell, "outputs")
            with suppress(StudentGone, Exception):
                for change in runner.process().ask("files") if self._master.prefix else ():
                    match change:
                        case str(name), bytes(content) if (
                            is_inside(name) and name not in self._tools.workspace.fixed
                        ):
                            self.seen.files[name] = content
        self._obstacles |= runner.obstacles

    def test(self, limit: Limit | None = None, *, is_master: bool = False) -> None:
        """Run the notebook again in a new process, with each test at its place, protected."""
        self.usage = HandleUse(limit)
        if not (tests := [cell for cell in self.cells if cell.is_test]):
            return
        salt = hashlib.sha256(f"{self._tools.secret}\0{self._code}".encode()).hexdigest()
        session = Session(self._tools.workspace, self._master, self._files, self._code, self.usage)
        with closing(session), closing(self._runner(unseen=True)) as runner:
            for cell in self.cells[: self.cells.index(tests[-1]) + 1]:
                if cell.master and cell.is_test:
                    student, name = runner.process(), cell.master.grade_id
                    self.seen.marks[name], obstacle = run_test(
                        self._master, cell.master, session, student, salt
                    )
                    if obstacle and cell.master not in self._master.ordinary_tests:
                        self._obstacles[cell.id] = obstacle
                    if session.used_stderr:
                        self._used_stderr.add(name)
                    if student.gone and not limit:
                        self.seen.notes.append(f"The student's code {student.gone} in the test {name}.")
                if cell.id not in self.idle and cell is not tests[-1]:
                    runner.run(cell)
                if cell.master and not cell.is_test:
                    session.names.after(cell.master)
                if is_master and (givens := self._givens_of(cell)):
                    session.note_givens(givens, runner.process())
        self._obstacles |= runner.obstacles

    def test_again(self, limit: Limit) -> None:
        """Allow no more than the master's solution needs, and keep the lower mark of each test."""
        first = dict(self.seen.marks)
        self.test(limit)
        for name, mark in self.seen.marks.items():
            if (mark.score or 0) < (first[name].score or 0):
                first[name] = replace(mark, lines=[_TOO_MUCH])
                self._limited.add(name)
                self.seen.notes.append(
                    f"The test {name} passes only on an object's own word, or with a given thing changed."
                )
        self.seen.marks.update(first)

    def trials(self) -> dict[str, Trial]:
        """After `test`: make the native run, and return all that is known of each test, by grade id."""
        ordinary = self._master.ordinary_tests | {cell for cell in self._master.cells if cell.is_unprotected}
        cells = [cell for cell in self.cells if cell.id not in self.idle or cell.master in ordinary]
        native, obstacles = run_natively(self._master, cells, self._files, self._tools, self.seen)
        obstacles |= self._obstacles
        found, met = {}, set()
        for cell in self.cells:
            if cell.is_damaged:
                met.add((cell.name, "holds a character that was damaged when the notebook was saved"))
            if cell.id in obstacles:
                met.add((cell.name, obstacles[cell.id]))
            if cell.master and cell.is_test:
                name = cell.master.grade_id
                flags = name in self._used_stderr, name in self._limited
                is_solved = self._master.has_solution_for(cell.master)
                mark = self.seen.marks[name]
                found[name] = Trial(mark, native.get(name), *flags, frozenset(met), is_solved)
                met.discard((cell.name, obstacles.get(cell.id, "")))  # later tests do not build on a test
        return found

    def notes_on_lost_cells(self) -> list[str]:
        lost = [cell for cell in self.cells if cell.id in self.seen.fatal]
        return [f"Cell {cell.name} {self.seen.fatal[cell.id]}. The rest ran without it." for cell in lost]

    def _runner(self, *, unseen: bool) -> CellRunner:
        return CellRunner(self._master, self._files, self._tools, self.seen.fatal, unseen=unseen)

    def _givens_of(self, cell: Cell) -> list[str]:
        plan = plan_of(self._master)
        tested = frozenset().union(*(names_in(c.test_source).uses for c in self._master.cells if c.is_test))
        tested |= frozenset().union(*(names_in(ast.unparse(code)).uses for code in plan.trusted.values()))
        return [name for name, home in plan.givens.items() if home == cell.id and name in tested]


class ConfinedEngine(Engine):
    """Unlike papermill's own, it goes on after an error, and takes no orders from a cell's tags."""

    @classmethod
    def execute_managed_notebook(
        cls, nb_man: NotebookExecutionManager, kernel_name: str, **kwargs: Any
    ) -> None:
        execution: Execution = kwargs["execution"]
        skip_demos = nb_man.nb.metadata.papermill["parameters"]["skip_demos"]
        wanted = {cell.id: cell for cell in execution.cells if not (skip_demos and cell.id in execution.idle)}
        execution.show(wanted[node.id] for node in nb_man.nb.cells if node.id in wanted)
        execution.test()


papermill_engines.register("labkit", ConfinedEngine)
