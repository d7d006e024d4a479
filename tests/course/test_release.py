"""`notebooks/` is what the masters generate, holds no secret, and fits in 25 minutes."""

import re
from itertools import takewhile

import nbformat
import pytest

from grading.assignments.master import read_master
from grading.course import CourseFolder
from grading.release import generate
from labkit.lessons.content.catalogue import LABS
from tests.support.course import REPO

COURSE = CourseFolder(REPO)
every_lab = pytest.mark.parametrize("lab", [lab.name for lab in LABS])

# Gradebooks and worked notebooks refer to these. Add to them; never rename or drop one.
RELEASED_IDS = {
    "lab1": "cheat cheat-test unseen-inputs sabotage goal-checks goal-checks-test loop loop-test attack",
    "lab2": "scorer scorer-test hard-settings hard-question hard-scorer harden-test progress progress-test",
    "lab3": "token state state-test negative negative-test trajectory trajectory-test judge log",
    "lab4": "error-rates error-rates-test reweight reweight-test fix fix-test",
    "lab5": "witness witness-test draw-input draw-input-test goal-checks goal-checks-test own",
}


def files_in(folder):
    found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return [path for path in found if not any(part.startswith((".", "__pycache__")) for part in path.parts)]


def region(name, source):
    return "".join(re.findall(rf"(?s)### BEGIN {name}\n(.*?)### END {name}", source))


@pytest.mark.parametrize("assignment", COURSE.assignments())
def test_the_students_copy_has_not_drifted_from_the_master(assignment):
    folder = COURSE.notebooks / assignment
    committed = {path: (folder / path).read_bytes() for path in files_in(folder)}
    same = committed == generate(COURSE, assignment, gradebook=False)
    assert same, f"run `python -m grading release {assignment}`"


def test_nothing_that_students_get_holds_a_solution_or_hidden_test():
    paths = [folder / path for folder in (COURSE.notebooks, REPO / "labkit") for path in files_in(folder)]
    public = "\n".join(path.read_text(encoding="utf-8") for path in paths if path.suffix != ".ipynb")
    for path in (path for path in paths if path.suffix == ".ipynb"):
        public += "\n".join(cell.source for cell in nbformat.read(path, 4).cells)
    assert not re.findall("BEGIN SOLUTION|HIDDEN TESTS|grading.heldout", public)
    secrets = [
        region(name, cell.source).strip()
        for lab in LABS
        for cell in read_master(COURSE.master(lab.name)).cells
        for name in ("SOLUTION", "HIDDEN TESTS")
    ]
    secrets += [path.read_text(encoding="utf-8").strip() for path in COURSE.heldout.rglob("*.py")]
    assert len(secrets) > 100
    assert [text for text in secrets if len(text) > 60 and text in public] == []


@every_lab
def test_a_master_has_no_outputs_and_keeps_its_ids(lab):
    cells = nbformat.read(COURSE.master(lab), 4).cells
    assert not any(cell.get("outputs") for cell in cells)
    ids = {cell.metadata.get("nbgrader", {}).get("grade_id") for cell in cells}
    assert set(RELEASED_IDS.get(lab, "").split()) <= ids


@every_lab
def test_the_required_path_is_short(lab):
    cells = read_master(COURSE.master(lab)).cells
    required = list(takewhile(lambda cell: cell.id != "after-the-lab", cells))
    assert len(required) < len(cells) and required[-1].released == "lab.test()"
    words = sum(len(cell.released.split()) for cell in required if not cell.is_code)
    written = [line.strip() for cell in required for line in region("SOLUTION", cell.source).splitlines()]
    lines = [line for line in written if line and not line.startswith("#")]
    assert words <= 1200 and len(lines) <= 30, (words, len(lines))
