"""Run cells in a student's process. One that kills it is left out, and those before it are run again."""

from dataclasses import dataclass
from typing import Any

from grading.assignments.assignment import Files
from grading.assignments.master import Master
from grading.engine import obstacles
from grading.engine.boundary.grader_end import StudentGone
from grading.engine.job_runner import JobRunner
from grading.engine.launcher import Launcher
from grading.engine.session import Workspace
from grading.engine.student_process import Student
from grading.submissions.rebuilding import Cell

_MAX_RESTARTS = 5  # after so many, the student's added cells are no longer tried


@dataclass(frozen=True)
class Tools:
    """What every execution in a worker shares."""

    launcher: Launcher
    job_runner: JobRunner
    workspace: Workspace
    secret: str


class CellRunner:
    def __init__(self, master: Master, files: Files, tools: Tools, fatal: dict[str, str], *, unseen: bool):
        """`fatal` says how each cell killed a process, and grows. With `unseen`, no output is kept."""
        self._master, self._files, self._tools, self._unseen = master, files, tools, unseen
        self.fatal = fatal
        self.obstacles: dict[str, str] = {}  # by cell id
        self.errors: dict[str, str] = {}  # by cell id, the name of its error: the student's own text
        self._student: Student | None = None
        self._done: list[tuple[Cell, float | None]] = []

    def run(self, cell: Cell, wanted: str = "nothing", seconds: float | None = None) -> Any:
        """Return the cell's "outputs" or its "ending" as the process reports it, or None if it died."""
        if cell.id in self.fatal or (cell.master is None and len(self.fatal) >= _MAX_RESTARTS):
            return None
        found = self._try(self.process(), cell, wanted, seconds)
        if cell.id not in self.fatal:
            self._done.append((cell, seconds))
        return found

    def process(self) -> Student:
        while self._student is None or self._student.gone:
            self._student = Student(
                self._tools.launcher, self._tools.job_runner, self._master, self._files, unseen=self._unseen
            )
            for cell, seconds in self._done:
                if cell.id not in self.fatal and not self._student.gone:
                    self._try(self._student, cell, "nothing", seconds)
        return self._student

    def close(self) -> None:
        if self._student:
            self._student.close()

    def _try(self, student: Student, cell: Cell, wanted: str, seconds: float | None) -> Any:
        student.new_budget(seconds)
        try:
            # An ordinary notebook may set a seed in one cell for the next.
            found, error, obstacle = student.ask("cell", cell.source, wanted, not self._master.ordinary_tests)
            if obstacle != obstacles.OUT_OF_MEMORY:
                self.errors[cell.id] = error[:100] if type(error) is str else "Error"
                if type(obstacle) is str and obstacle in obstacles.ALL:
                    self.obstacles[cell.id] = obstacle
                return found
            student.close(obstacles.OUT_OF_MEMORY)  # what it took may still be held, and starve later cells
        except StudentGone:
            pass
        except Exception:
            student.close("broke the notebook's shell")
        self.fatal[cell.id] = student.gone
        if student.gone in obstacles.ALL:
            self.obstacles[cell.id] = student.gone
        return None
