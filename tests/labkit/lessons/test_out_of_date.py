"""A check never says "passed" of an answer that differs from the notebook's. A real IPython shell runs it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from labkit.lessons import kernel_startup

LESSON = """
name: demo
title: Demo
notebook: demo.ipynb
exercises:
  even: {title: Even, check: verdicts, examples: &examples
    [{name: two, kind: honest, item: 2}, {name: three, kind: odd, item: 3}]}
  list: {title: List, check: verdicts, examples: *examples}
  file: {title: File, check: exists}
"""
CHECKS = "from labkit.lessons import passed\ndef exists(folder): return passed('It is there.')"
EVEN = "def is_even(n):\n    return n % 2 == 0"
ALWAYS = "def is_even(n):\n    return n > 0"
CELLS = {
    "setup": "from labkit.lessons import load_lab\nlab = load_lab()",
    "even": EVEN,
    "even-check": 'lab.check("even", is_even)',
    "list": 'CHECKS = [("even", is_even)]',
    "extra": "",
    "list-check": 'lab.check("list", CHECKS)',
    "file": "%%writefile made/verify.py\nscore = 1",
    "file-check": 'lab.check("file", "made")',
    "below": "",
}
# Each visit starts with every cell run, saved and passed. A step is "run", "edit" or "delete" on a cell,
# "save", "disk" with a file's new text, or "status" as the start page sees it.
VISITS = {
    "nothing changed": (["run even-check"], "Even: passed"),
    "a comment": ([("edit even", EVEN + "  # mine"), "save", "run even-check"], "Even: passed"),
    "run and not saved": (
        [("edit even", "is_even = lambda n: n == 2"), "run even", "run even-check"],
        ": passed",
    ),
    "saved and not run": ([("edit even", ALWAYS), "save", "run even-check"], "have not run it since"),
    "the start page sees that": ([("edit even", ALWAYS), "save", "status even"], "out of date"),
    "and what rests on it": ([("edit even", ALWAYS), "save", "status list"], "out of date"),
    "but not what does not": ([("edit even", ALWAYS), "save", "status file"], "passed"),
    "renamed": (
        [("edit even", EVEN.replace("is_even", "even")), "run even", "run even-check"],
        "that cell no longer has the name. Write is_even again",
    ),
    "deleted": (["delete even", "save", "run even-check"], "that cell is gone"),
    "no longer Python": ([("edit even", EVEN + " ("), "run even", "run even-check"], "cannot read the cell"),
    "ends in an error": (
        [("edit list", "CHECKS = 1 / 0"), "run list", "run list-check"],
        "ZeroDivisionError",
    ),
    "run and not checked": ([("edit even", ALWAYS), "run even"], "no longer count as passed: Even List"),
    "the list is older": (
        [("edit even", "def is_even(n): return n == 2"), "run even", "run list-check"],
        "You changed is_even after you made CHECKS",
    ),
    "mended further down": (
        [("edit even", ALWAYS), "run even", ("edit below", EVEN), "run below", "run even-check"],
        "The grader takes the cell nearest above",
    ),
    "mended in a new cell": (
        [("edit even", ALWAYS), "run even", ("edit new", EVEN), "run new", "run even-check"],
        "Even: passed",
    ),
    "added to in a cell of its own": (
        [("edit extra", "CHECKS += [('small', lambda n: n < 9)]"), "run extra", "save", "run list-check"],
        "List: passed",
    ),
    "which is then deleted": (
        [("edit extra", "CHECKS.append(CHECKS[0])"), "run extra", "delete extra", "save", "run list-check"],
        "that cell is gone",
    ),
    "a file's cell not run": (
        [("edit file", "%%writefile made/verify.py\nscore = 2"), "save", "run file-check"],
        "made/verify.py does not hold what its",
    ),
    "a file edited by itself": ([("disk made/verify.py", "score = 2"), "run file-check"], "does not hold"),
    "a name that was never made": (
        [("edit even-check", 'lab.check("even", is_odd)'), "run even-check"],
        "look for exactly the name is_odd",
    ),
}


def visit_all():
    import io
    import time
    from contextlib import redirect_stdout

    from IPython.core.interactiveshell import InteractiveShell

    from labkit.lessons.kit.results import exercise_status

    shell, cells, said = InteractiveShell.instance(), {}, {}
    shell.run_cell(Path(kernel_startup.__file__).read_text(encoding="utf-8"))

    def take(step):
        action, text = step if isinstance(step, tuple) else (step, "")
        verb, _, name = action.partition(" ")
        if verb == "run":
            shell.run_cell(cells[name], store_history=True, cell_id=name)
        elif verb == "edit":
            cells[name] = text
        elif verb == "delete":
            del cells[name]
        elif verb == "disk":
            Path(name).write_text(text, encoding="utf-8")
        elif verb == "status":
            print(exercise_status(shell.user_ns["lab"].progress, name))
        else:
            save(Path("demo.ipynb"), cells)
            os.utime("demo.ipynb", (time.time(),) * 2)  # the file system's own clock is coarser

    for name, (steps, _) in VISITS.items():
        cells = dict(CELLS)
        for step in ["save", *(f"run {cell}" for cell in CELLS), *steps]:
            with redirect_stdout(io.StringIO()) as shown:
                take(step)
        said[name] = shown.getvalue()
    print(json.dumps(said))


def save(path, cells):
    saved = [{"cell_type": "code", "id": name, "source": source} for name, source in cells.items()]
    path.write_text(json.dumps({"cells": saved}), encoding="utf-8")


@pytest.fixture(scope="module")
def said(tmp_path_factory):
    """What the last step of each visit showed."""
    folder = tmp_path_factory.mktemp("demo")
    (folder / "made").mkdir()
    (folder / "lesson.yaml").write_text(LESSON, encoding="utf-8")
    (folder / "checks.py").write_text(CHECKS, encoding="utf-8")
    save(folder / "demo.ipynb", CELLS)
    env = os.environ | {"JPY_SESSION_NAME": "work/demo.ipynb", "IPYTHONDIR": str(folder / "ipython")}
    return json.loads(subprocess.check_output([sys.executable, __file__], cwd=folder, env=env))


@pytest.mark.parametrize("visit", VISITS)
def test_the_student_is_told(said, visit):
    words = VISITS[visit][1]
    assert words in said[visit]
    assert (": passed" in said[visit]) is (": passed" in words)


if __name__ == "__main__":
    visit_all()
