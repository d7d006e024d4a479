"""Run a lab's notebook top to bottom in a real kernel, as Run All does."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from grading.assignments.sample_notebooks import with_answers
from grading.course import CourseFolder
from tests.support.course import REPO


def solve(work, lab, solved=True):
    """Copy `lab` into `work`, with the master's answers if `solved`, and return its notebook's path."""
    path = Path(work, lab.path)
    shutil.copytree(REPO / "notebooks" / lab.name, path.parent, dirs_exist_ok=True)
    nbformat.write(with_answers(CourseFolder(REPO), lab.name, {}, solved=solved), path)
    return path


class Run:
    """A notebook that has been run and saved."""

    def __init__(self, path):
        self.path, self.folder = path, path.parent
        self.outputs = {cell.id: cell.get("outputs", []) for cell in nbformat.read(path, 4).cells}
        every = [output for outputs in self.outputs.values() for output in outputs]
        self.stderr = "".join(output.text for output in every if output.get("name") == "stderr")
        self.errors = [output.ename for output in every if output.output_type == "error"]
        self.shown = "\n".join(output.get("text") or str(output.get("data")) for output in every)

    def html(self, cell_id):
        """What one cell shows where there is no kernel: its HTML, or else its text."""
        forms = (output.get("data", {"text/plain": output.get("text")}) for output in self.outputs[cell_id])
        return "\n".join(form.get("text/html") or form.get("text/plain") or "" for form in forms)


def run_all(path, python=sys.executable, env=None):
    """Run the notebook in place. An error in a cell fails."""
    command = [python, "-c", "from nbclient.cli import main; main()", "--inplace", path.name]
    command.append("--startup_timeout=600")  # Wine, on a busy machine
    done = subprocess.run(
        command,
        cwd=path.parent,
        env=os.environ | (env or {}),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert done.returncode == 0, done.stderr[-3000:]
    return Run(path)


def to_grade(labs):
    """Parameters for a test of each lab's graded class. Those that take longest to grade are marked slow."""
    return [pytest.param(lab, marks=[pytest.mark.slow] * (lab in ("lab2", "lab6"))) for lab in labs]
