"""The grader, installed outside the checkout, on the course of nbgrader's own guide."""

import os
import shutil
import subprocess

import pytest
from nbgrader.api import Gradebook

from tests.grading.engine.test_existing_course import GUIDE, PROTECT, auto_scores
from tests.support.course import REPO
from tests.support.installs import install, pip

pytestmark = [pytest.mark.slow, pytest.mark.confined]


def everything_in(folder):
    return {path: path.read_bytes() if path.is_file() else None for path in folder.rglob("*")}


def test_an_instructor_compares_and_then_adopts(tmp_path):
    """tests/course/test_install.py shows that a git URL installs the very same files."""
    pip("wheel", "--no-deps", "--wheel-dir", tmp_path, REPO)
    install(next(tmp_path.glob("*.whl")), tmp_path / "env", "grading")
    course = tmp_path / "course"
    for name in ("source", "submitted"):
        shutil.copytree(GUIDE / name, course / name)
    config = course / "nbgrader_config.py"
    config.write_text("c = get_config()\nc.IncludeHeaderFooter.header = 'source/header.ipynb'\n")

    def run(*command, code=0):
        env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        env["PATH"] = os.pathsep.join([str(tmp_path / "env/bin"), str(REPO / ".venv/bin"), env["PATH"]])
        python = tmp_path / "env/bin/python"
        done = subprocess.run([python, "-m", *command], cwd=course, env=env, capture_output=True, text=True)
        assert done.returncode == code, done.stdout + done.stderr
        return " ".join((done.stdout + done.stderr).split())

    run("nbgrader", "generate_assignment", "ps1")
    assert "nothing to compare with" in run("grading", "compare", "ps1", code=2)
    run("nbgrader", "autograde", "ps1")
    stock = auto_scores(course, "ps1")
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        book.find_grade("correct_squares", "problem1", "ps1", "hacker").auto_score = 0.25
        book.db.commit()
    before = everything_in(course)
    said = run("grading", "compare", "ps1", code=1)
    assert "differ (1) hacker, problem1/correct_squares: 0.25 in the gradebook, 1 here" in said
    assert f"{len(stock) - 1} of {len(stock)} marks agree" in said and "nbgrader took about" in said
    assert everything_in(course) == before

    config.write_text(config.read_text() + PROTECT)
    assert "2 graded" in run("nbgrader", "autograde", "ps1", "--force")
    assert auto_scores(course, "ps1") == stock
    assert "a copy of the labkit repository" in run("grading", "sample-class", code=2)
