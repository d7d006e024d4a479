"""Grade with faults planted in the boundary, and print what each right and wrong answer got.

    python -m tests.grading.engine.planted_faults FOLDER SEEDS

A grader changes its process for good, so this is one of its own.
"""

import json
import random
import sys
from pathlib import Path
from unittest import mock

from grading.assignments.assignment import read_assignment
from grading.course import CourseFolder
from grading.engine.boundary.grader_end import StudentGone
from grading.engine.boundary.handles import is_handle
from grading.engine.boundary.sharing import Shared
from grading.engine.grader import Grader
from grading.engine.session import Session
from grading.settings import Settings
from tests.grading.engine.exercises import EXERCISES
from tests.grading.engine.quiz import cell, exercise, write_notebook

NAMES = """must-not-change-its-input in-place-nested global-state own-exception container printed-output
mocked-helper file-written counter""".split()  # noqa: SIM905


def garbled(value):
    if type(value) is bool:
        return not value
    if type(value) in (int, float):
        return value + 1
    return value[::-1] if type(value) in (str, list, tuple) else value if is_handle(value) else 0


def planted(rng):
    """One kind of fault, which strikes at a steady rate."""
    ask, changed, changes, hear = Session.ask, Shared.changed, Session.changes, Session.hear
    rate = rng.choice([0.1, 0.4, 1])

    def sometimes(real, faulty):
        return lambda *args: (faulty if rng.random() < rate else real)(*args)

    def swallowing(*args):
        try:
            return ask(*args)
        except Exception:
            return None

    def raising(error):
        def fail(*_):
            raise error("planted")

        return fail

    faults = [
        (Session, "ask", sometimes(ask, lambda *args: garbled(ask(*args)))),
        (Session, "ask", sometimes(ask, swallowing)),
        (Session, "ask", sometimes(ask, raising(rng.choice([TypeError, NameError, KeyError, StudentGone])))),
        (Session, "changes", sometimes(changes, lambda session: changes(session) and ())),
        (Session, "hear", sometimes(hear, lambda *_: None)),
        (Shared, "changed", sometimes(changed, lambda shared: list(changed(shared)) and ())),
        (Shared, "receive_tail", sometimes(Shared.receive_tail, lambda *_: None)),
        (Session, "run", sometimes(Session.run, lambda *_: None)),  # the test is skipped, and so passes
    ]
    return [mock.patch.object(*fault) for fault in faults]


def write(path, answer):
    cells = [cell("setup", "import collections, unittest")]
    for name in NAMES:
        each = EXERCISES[name]
        cells += [cell(f"{name}-given", each.given), *exercise(name, answer(each), each.test)]
    write_notebook(path, cells)
    return path


def main(folder, seeds):
    right = write(folder / "course/solutions/hw/hw.ipynb", lambda each: each.right)
    wrong = write(folder / "wrong.ipynb", lambda each: each.wrong_answer)
    course = CourseFolder(folder / "course")
    found = []
    for seed in range(seeds):
        faults = planted(random.Random(seed))
        (scratch := folder / str(seed)).mkdir()
        # A new grader each time, so that the fault is in its run of the master too.
        grader = Grader(course, read_assignment(course, "hw", Settings()), str(scratch))
        with faults[seed % len(faults)]:
            for deserved, notebook in ((1, right), (0, wrong)):
                try:
                    marks = grader.grade_notebook(notebook).marks
                except Exception as error:  # A worker reports this as the grader's fault, and enters no mark.
                    assert error.args == ("planted",), error
                    continue
                for key, mark in marks.items():
                    found.append([seed, key, deserved, mark.score, bool(mark.doubt)])
    (folder / "found.json").write_text(json.dumps(found))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
