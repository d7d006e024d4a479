"""A lab's notebook in the hands of someone who has not installed labkit."""

import subprocess
import sys

import nbformat
import pytest
from nbgrader.utils import compute_checksum

from grading.assignments.install_line import with_advice
from grading.assignments.master import read_master
from grading.assignments.notebook_files import read_cells
from grading.classroom.handout.files import write_handout
from grading.classroom.handout.links import Repository, install_advice
from grading.course import CourseFolder
from grading.submissions.rebuilding import rebuild
from labkit.lessons.content.catalogue import LABS, listing
from tests.support.course import REPO, Course


def first_cell(path):
    return next(cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code")


def last_words(source):
    """What a Python with no packages says."""
    done = subprocess.run([sys.executable, "-I", "-S", "-c", source], capture_output=True, encoding="utf-8")
    return done.stderr.splitlines()[-1]


@pytest.mark.parametrize("lab", LABS, ids=lambda lab: lab.name)
def test_the_first_cell_says_how_to_install_and_can_take_any_address(lab):
    source = first_cell(REPO / "notebooks" / lab.path).source
    assert last_words(source) == "RuntimeError: labkit is missing. Run: %pip install COURSE_FOLDER"
    assert last_words(with_advice(source, 'a "b" \\1 {c}')).endswith('missing. a "b" \\1 {c}')


def test_a_handout_names_its_own_address_and_the_grader_sees_no_edit(tmp_path):
    course, lab = Course(tmp_path), listing("lab1")
    (course.root / "labkit").mkdir()
    (course.root / "labkit/__init__.py").touch()
    address = "https://token@github.com/you/labs.git"
    write_handout(course.folder, tmp_path / "labs", repo=address, branch="fall", chosen=[lab.name])
    path = tmp_path / "labs/notebooks" / lab.path
    cell = first_cell(path)
    assert last_words(cell.source).endswith(
        "Run: %pip install git+https://github.com/you/labs@fall  "
        "Or, without git: %pip install https://github.com/you/labs/archive/fall.zip"
    )
    assert cell.metadata.nbgrader.checksum == compute_checksum(cell)
    assert rebuild(read_master(CourseFolder(REPO).master(lab.name)), read_cells(path))[1] == []


def test_other_hosts_get_only_the_git_address():
    advice = install_advice(Repository.parse("git@git.example.edu:cs/ai/labs.git"), "main")
    assert advice == "Run: %pip install git+https://git.example.edu/cs/ai/labs@main"
