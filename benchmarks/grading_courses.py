"""Our marks against nbgrader's, on the assignments of other courses.

    python benchmarks/grading_courses.py WORK SOURCE/ps1 SOURCE/ps2 ...

Each folder holds one assignment's masters. nbgrader releases it and grades three copies: solved, blank, and
one in which every second answer has a slip. Then the course is protected, and released and graded again.
nbgrader's marks are kept in WORK, so a second run repeats only ours. It runs the notebooks unconfined.
"""

import argparse
import json
import multiprocessing
import os
import re
import runpy
import shutil
import sqlite3
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

import nbformat
import nbgrader.apps  # noqa: F401

# Ahead of this folder, where grading.py would hide the package of the same name.
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from grading.assignments.master import read_master

CONFIG = """
c = get_config()
c.Execute.timeout = 120  # nbgrader counts the wait for a core too
c.ClearSolutions.enforce_metadata = c.ClearHiddenTests.enforce_metadata = False
"""
PROTECT = "from grading.engine.hook import protect\nprotect(c)\n"
MARKS = """
select submitted_assignment.student_id, notebook.name, base_cell.name, auto_score, needs_manual_grade
from grade join base_cell on base_cell.id = grade.cell_id
join notebook on notebook.id = base_cell.notebook_id
join submitted_notebook on submitted_notebook.id = grade.notebook_id
join submitted_assignment on submitted_assignment.id = submitted_notebook.assignment_id
"""
SLIPS = [(r" \+ ", " - "), (r" \* ", " + "), (r" == ", " != "), (r"(?<![\w.])\d+\b", r"1\g<0>")]


def with_a_slip(cell):
    """The last place in the solution where one of `SLIPS` fits. With none, the answer is left blank."""
    if "while " in cell.solved:  # it might never end
        return cell.released
    lines, given = cell.solved.split("\n"), cell.released.split("\n")
    for at in reversed(range(len(lines))):
        code = lines[at].partition("#")[0]
        for pattern, slip in SLIPS if lines[at] not in given and "print" not in code else ():
            if re.search(pattern, code):
                return "\n".join([*lines[:at], re.sub(pattern, slip, code, count=1), *lines[at + 1 :]])
    return cell.released


def hand_in(course):
    for student in ("solved", "blank", "partly-wrong"):
        shutil.copytree(course / "release/hw", folder := course / "submitted" / student / "hw")
        for path in sorted(folder.glob("*.ipynb")) if student != "blank" else ():
            answers = [cell for cell in read_master(course / "source/hw" / path.name).cells if cell.is_answer]
            texts = {cell.grade_id: cell.solved for cell in answers}
            if student == "partly-wrong":
                texts |= {cell.grade_id: with_a_slip(cell) for cell in answers[1::2] if cell.is_code}
            notebook = nbformat.read(path, 4)
            for cell in notebook.cells:
                cell.source = texts.get(cell.metadata.get("nbgrader", {}).get("grade_id"), cell.source)
            nbformat.write(notebook, path)


def run(course, *command):
    """`python -m COMMAND`, in a fork, which is spared the seconds that importing nbgrader takes."""

    def in_the_fork():
        os.chdir(course)
        os.environ["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
        with open("log.txt", "a") as log:
            os.dup2(log.fileno(), 1)
            os.dup2(log.fileno(), 2)
        sys.argv = list(command)
        runpy.run_module(command[0], run_name="__main__")

    process = multiprocessing.get_context("fork").Process(target=in_the_fork)
    process.start()
    process.join()
    return process.exitcode == 0


def marks(course):
    """Each test cell's mark, and whether it is held, by student, notebook and cell."""
    masters = map(read_master, (course / "source/hw").glob("*.ipynb"))
    tests = {(master.path.stem, cell.grade_id) for master in masters for cell in master.cells if cell.is_test}
    with closing(sqlite3.connect(course / "gradebook.db")) as book:
        return {"/".join(row[:3]): row[3:] for row in book.execute(MARKS) if row[1:3] in tests}


def nbgraders_marks(source, course):
    if not (kept := course / "marks.json").exists():
        shutil.rmtree(course, ignore_errors=True)
        shutil.copytree(source, course / "source/hw")
        (course / "nbgrader_config.py").write_text(CONFIG)
        for path in (course / "source/hw").glob("*.ipynb"):  # the course's own kernel is not installed here
            notebook = nbformat.read(path, 4)
            notebook.metadata.kernelspec = {"name": "python3", "language": "python", "display_name": "Python"}
            nbformat.write(notebook, path)
        if '"schema_version": 3' not in path.read_text(encoding="utf-8"):
            run(course, "nbgrader", "update", "source")
        if not run(course, "nbgrader", "generate_assignment", "hw"):
            return None
        hand_in(course)
        if not run(course, "nbgrader", "autograde", "hw"):
            return None
        kept.write_text(json.dumps(marks(course)))
    return json.loads(kept.read_text())


def our_marks(theirs, course):
    shutil.rmtree(course, ignore_errors=True)
    for name in ("source", "submitted"):
        shutil.copytree(theirs / name, course / name)
    (course / "nbgrader_config.py").write_text(CONFIG + PROTECT)
    if not run(course, "nbgrader", "generate_assignment", "hw"):
        return {}
    run(course, "grading", "autograde", "hw", "--jobs", "1")
    return marks(course)


def tally(theirs, ours, course):
    """Only tests that are worth points count. A mark differs in silence if no note names its test."""
    masters = map(read_master, (course / "source/hw").glob("*.ipynb"))
    tests = {f"{m.path.stem}/{c.grade_id}" for m in masters for c in m.cells if c.is_test and c.points}
    keys = [key for key in sorted(theirs) if key.partition("/")[2] in tests]
    found = Counter(assignments=1, refused=int(not theirs.keys() <= ours.keys()), cells=len(keys))
    for key in filter(ours.__contains__, keys):
        (student, _, test), (stock, _), (score, held) = key.split("/", 2), theirs[key], ours[key]
        if held or score != stock:
            notes = " ".join(json.loads(next(course.rglob(f"hw/{student}.json")).read_text())["notes"])
            how = "held" if held else "differs with a note" if test in notes else "differs in silence"
            found[how] += 1
            print(f"    {key}: nbgrader {stock}, ours {score}, {how}")
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("work", type=Path)
    parser.add_argument("assignments", type=Path, nargs="+")
    options = parser.parse_args()
    total = Counter()
    for source in options.assignments:
        folder = options.work.resolve() / source.name
        if (theirs := nbgraders_marks(source, folder / "stock")) is None:
            print(f"{source.name}: nbgrader cannot grade it. See {folder / 'stock/log.txt'}", flush=True)
        else:
            found = tally(theirs, our_marks(folder / "stock", folder / "ours"), folder / "ours")
            total += found
            print(f"{source.name}: {dict(found)}", flush=True)
    print(f"in all: {dict(total)}")


if __name__ == "__main__":
    main()
