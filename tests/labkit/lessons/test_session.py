"""A real IPython shell beside a saved notebook: unsaved changes, and names that a restart has lost."""

import os
import subprocess
import sys

import nbformat
import pytest

from labkit.lessons import kernel_startup

CELLS = {"setup": "from labkit.lessons.lab1 import lab", "answer": "ANSWER = 1", "check": "print(ANSWER)"}
VISIT = """
import pathlib, sys, time
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
shell.run_cell(pathlib.Path(sys.argv[1]).read_text())

def step(name, source, cell_id="new"):
    print(f"@@{name}@@")
    time.sleep(0.02)
    shell.run_cell(source, store_history=True, cell_id=cell_id)

step("restarted", "print(ANSWER)", "check")
step("typo", "print(ANSWRE)")
step("setup", "from labkit.lessons.lab1 import lab", "setup")
step("as saved", "ANSWER = 1", "answer")
step("nothing changed", "lab.grade()", "grade")
step("edit", "ANSWER = 2", "answer")
step("behind", "lab.grade()", "grade")
step("undo", "ANSWER = 1", "answer")
step("undone", "lab.grade()", "grade")
step("add", "del ANSWER")
step("added", "lab.grade()", "grade")
pathlib.Path("mine.ipynb").touch()
step("saved since", "lab.grade()", "grade")
step("its cell has run", "print(ANSWER)", "check")
"""


@pytest.fixture(scope="module")
def said(tmp_path_factory):
    """What each step of the visit printed."""
    course = tmp_path_factory.mktemp("course")
    for name in ("solutions/lab1/goal_checks.ipynb", "grading/__init__.py", "grading/selfstudy.py"):
        (course / name).parent.mkdir(parents=True, exist_ok=True)
        (course / name).write_text("raise SystemExit('The stand-in grader ran.')")
    cells = [nbformat.v4.new_code_cell(source, id=name) for name, source in CELLS.items()]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), course / "solutions/mine.ipynb")
    env = os.environ | {"JPY_SESSION_NAME": "work/mine.ipynb", "IPYTHONDIR": str(course / "ipython")}
    command = [sys.executable, "-c", VISIT, kernel_startup.__file__]
    parts = subprocess.check_output(command, cwd=course / "solutions", env=env, text=True).split("@@")
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def test_a_name_from_a_cell_that_has_not_run_gets_advice_and_no_traceback(said):
    assert "Run the cells above first: ANSWER is not defined" in said["restarted"]
    assert "Traceback" not in said["restarted"]


@pytest.mark.parametrize("step", ["typo", "its cell has run"])
def test_any_other_missing_name_keeps_its_traceback(said, step):
    assert "NameError" in said[step]
    assert "Run the cells above" not in said[step]


@pytest.mark.parametrize(
    ("step", "behind"),
    [
        ("nothing changed", False),
        ("behind", True),
        ("undone", False),
        ("added", True),
        ("saved since", False),
    ],
)
def test_grading_waits_only_while_the_saved_notebook_is_behind(said, step, behind):
    assert ("the saved notebook is behind" in said[step]) is behind
    assert ("The stand-in grader ran" in said[step]) is not behind
