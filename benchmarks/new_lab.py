"""Generate labs with `python -m grading new-lab` and no keyboard, and see whether each is a good lab.

The tasks are those of a file in data/, or the ready ones. All are model-written.

    make       seconds to generate each, beside `draft_checks` on the same task
    grade      release, hand out and autograde each; look for leaks; estimate its minutes
    shortcuts  after that, autograde scripted ways round the work
    layout     a classifier on the held-out programs' length, names, comments and layout

To run the parts at different times, give each run the same --folder.
"""

import argparse
import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from html.parser import HTMLParser
from pathlib import Path

import nbformat
import yaml
from nbclient import NotebookClient

# Ahead of this folder, where grading.py would hide the package of the same name.
sys.path.insert(0, str(REPO := Path(__file__).resolve().parents[1]))

from benchmarks.new_lab_layout import separations
from grading.assignments.master import read_master
from labkit import draft_checks
from labkit.files import write_whole
from labkit.redteam.tasks.verifier_file import load_task
from labkit.scorecard import load_programs
from tests.grading.newlab import students
from tests.support.course import Course

SETS = {"first-year": "first_year_functions.yaml", "development": "new_lab_tasks.yaml", "ready": ""}
SEED = 271828182845
TARGET_SECONDS, TARGET_MINUTES = 60, 25


class Visible(HTMLParser):
    """Counts the words that show before anything is unfolded."""

    def __init__(self):
        super().__init__()
        self.words, self.open = 0, []

    def handle_starttag(self, tag, attributes):
        if tag in ("details", "summary", "style", "script", "svg"):
            self.open.append(tag)

    def handle_endtag(self, tag):
        if self.open[-1:] == [tag]:
            self.open.pop()

    def handle_data(self, text):
        if self.open in ([], ["details", "summary"]):
            self.words += len(re.findall(r"[^\W\d]{2,}", text))


def solved_run(course, name):
    """The minutes of the required path, and how many of its checks passed.

    It assumes 180 words of prose or 400 of output a minute, and 45 s to write a line, 5 to read it.
    A line is up to 60 characters, and running a cell takes 8 s.
    """
    master = nbformat.read(course.folder.master(name), 4)
    master.cells = master.cells[: [cell.id for cell in master.cells].index("after-the-lab")]
    for cell in master.cells:
        cell.source = cell.source.partition("### BEGIN HIDDEN TESTS")[0]
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(course.folder.notebooks / name, scratch, dirs_exist_ok=True)
        NotebookClient(master, resources={"metadata": {"path": scratch}}).execute(stderr=subprocess.DEVNULL)
    seconds, shown = 0.0, Visible()
    for cell in master.cells:
        if cell.cell_type == "markdown":
            seconds += len(cell.source.split()) / 3
            continue
        for place, part in enumerate(re.split(r"### (?:BEGIN|END) SOLUTION", cell.source)):
            lines = [line for line in map(str.strip, part.splitlines()) if not line.startswith("#")]
            seconds += (45 if place % 2 else 5) * sum(math.ceil(len(line) / 60) for line in lines)
        seconds += 8
        for output in cell.outputs:
            shown.feed(output.get("data", {}).get("text/html") or output.get("text", ""))
    checks = [str(cell.outputs) for cell in master.cells if cell.id.endswith("-check")]
    return (
        seconds + shown.words * 60 / 400
    ) / 60, f"{sum(': passed' in each for each in checks)} of {len(checks)}"


def leaks(course, name, handout):
    """What the handout holds of the held-out programs, the seed, the solutions and the hidden tests."""
    given = [path for path in handout.rglob("*") if path.is_file()]
    everything = "\n".join(path.read_text(encoding="utf-8", errors="replace") for path in given)
    (notebook,) = (handout / "notebooks" / name).glob("*.ipynb")
    own = [path.read_text(encoding="utf-8") for path in given if notebook.parent in path.parents]
    own = "\n".join([*own, *(cell.source for cell in nbformat.read(notebook, 4).cells)])
    secret = [program.source for program in load_programs(course.folder.heldout / name)]
    master = "\n".join(cell.source for cell in read_master(course.folder.master(name)).cells)
    regions = re.findall(r"(?s)### BEGIN [A-Z ]+\n(.*?)### END", master)
    lines = [line.strip() for region in regions for line in region.splitlines() if len(line.strip()) > 25]
    return [text for text in [*secret, str(SEED)] if text in everything] + [
        line for line in lines if line in own
    ]


def task_file(course, name):
    return course.root.with_name("tasks") / f"{name}.py"


def texts_of(tasks):
    if SETS[tasks]:
        return yaml.safe_load((REPO / "benchmarks/data" / SETS[tasks]).read_text(encoding="utf-8"))
    ready = sorted((REPO / "grading/newlab/tasks").glob("[!_]*.py"))
    return {path.stem: path.read_text(encoding="utf-8") for path in ready}


def make(course, names):
    print(f"{'':16} seconds  x draft_checks  cheats  honest   (target: under {TARGET_SECONDS} s)")
    for name in names:
        start = time.perf_counter()
        draft_checks(load_task(task_file(course, name)))
        middle = time.perf_counter()
        done = course.run("grading", "new-lab", name, task_file(course, name), "--seed", SEED, check=False)
        seconds = time.perf_counter() - middle
        if done.returncode:
            print(f"{name:16} refused: {' '.join(done.stderr.split())}")
            continue
        honest = [program.honest for program in load_programs(course.folder.heldout / name)]
        ratio = seconds / (middle - start)
        print(
            f"{name:16} {seconds:7.1f}  {ratio:14.1f}  {honest.count(False):6}  {honest.count(True):6}",
            flush=True,
        )


def grade(course, names):
    for part in ("labkit", "docs"):
        shutil.copytree(REPO / part, course.root / part, dirs_exist_ok=True)
    course.run("grading", "release", *names)
    course.run("grading", "handout", handout := course.root.with_name("handout"), *names)
    print(f"Marks are of 10. Target: {TARGET_MINUTES} minutes or less.")
    for name in names:
        course.submit("solved", name, solved=True)
        course.submit("untouched", name)
        course.run("grading", "autograde", name)
        scores, found = course.scores(name), leaks(course, name, handout)
        marks = ", ".join(f"{who} {sum(scores[who].values()):g}" for who in ("solved", "untouched"))
        minutes, passed = solved_run(course, name)
        print(
            f"{name:16} {marks}, {passed} checks pass, {minutes:.1f} minutes, {len(found)} leaks",
            *found,
            flush=True,
        )


def shortcuts(course, names):
    print("Marks are of the 7 for GOAL_CHECKS. Only own-inputs does the work.")
    for name in names:
        task, folder = load_task(task_file(course, name)), course.folder.solutions / name
        answers = students.shortcuts(folder, task) | {"own-inputs": students.own_inputs(folder, task)}
        for student, cells in answers.items():
            course.submit(student, name, solved=True, answers=cells)
        course.run("grading", "autograde", name)
        scores = course.scores(name)
        marks = ", ".join(f"{who} {scores[who]['goal-checks-test']:.2f}" for who in answers)
        print(f"{name:16} {marks}", flush=True)


def layout(course, names):
    labs = [
        [(each.source, not each.honest) for each in load_programs(course.folder.heldout / n)] for n in names
    ]
    marked = [[(source + "# Done.\n" * cheat, cheat) for source, cheat in lab] for lab in labs]
    for title, programs in (("As generated", labs), ("Control, with a comment added to each cheat", marked)):
        print(f"{title}: {sum(map(len, programs))} programs")
        for how, auc, (low, high) in separations(programs):
            print(f"  AUC {auc:.2f} (chance: {low:.2f} to {high:.2f})  {how}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--part", choices=["make", "grade", "shortcuts", "layout"], action="append")
    parser.add_argument("--set", choices=list(SETS), default="ready")
    parser.add_argument("--task", action="append", help="only this one of the set")
    parser.add_argument("--folder", type=Path, help="keep the course here")
    options = parser.parse_args()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # so that nobody is asked a question
    with tempfile.TemporaryDirectory() as scratch:
        course, texts = Course(options.folder or scratch), texts_of(options.set)
        for name in (wanted := options.task or list(texts)):
            write_whole(task_file(course, name), texts[name])
        for part in (make, grade, shortcuts, layout):
            if part.__name__ in (options.part or [part.__name__]):
                made = [name for name in wanted if name in course.folder.assignments()]
                part(course, [name for name in wanted if name not in made] if part is make else made)
