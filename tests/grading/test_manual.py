"""The commands of the instructor's pages, typed in order into one shell, in a copy of the real course."""

import csv
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from typer.main import get_command

from grading.__main__ import app
from tests.grading.support import REPO, Classroom
from tests.support.course import Course

pytestmark = [pytest.mark.slow, pytest.mark.confined]

PAGE = "".join(
    (REPO / f"docs/teach/{name}.md").read_text(encoding="utf-8")
    for name in ("handing-out", "grading", "term")
)


def column(path, name, heading):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row[name]: row[heading] for row in csv.DictReader(file)}


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    """The course's folder and what the shell printed. A local repository stands in for GitHub."""
    home = tmp_path_factory.mktemp("week")
    course = Course(home)
    shutil.copytree(REPO / "labkit", course.root / "labkit")
    subprocess.run(["git", "init", "--bare", "--initial-branch=main", home / "published"], check=True)
    (home / "gitconfig").write_text(
        "[user]\nname = Test\nemail = test@example.edu\n[init]\ndefaultBranch = main\n"
        f'[url "{home / "published"}"]\ninsteadOf = https://github.com/you/labs\n',
        encoding="utf-8",
    )
    environment = os.environ | {
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
        "GIT_CONFIG_GLOBAL": str(home / "gitconfig"),
        "GIT_ALLOW_PROTOCOL": "file",
    }
    script = "".join(re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL))
    done = subprocess.run(
        ["sh", "-ec", script], cwd=course.root, env=environment, capture_output=True, text=True, timeout=900
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return course.root, done.stdout


def test_the_handout_is_published_with_its_links(week):
    root, said = week
    log = ["git", "--git-dir", root.parent / "published", "log", "--all", "--format=", "--name-only"]
    published = subprocess.run(log, check=True, capture_output=True, text=True).stdout.split()
    assert "notebooks/lab1/goal_checks.ipynb" in published
    assert not [name for name in published if name.startswith(("solutions", "grading"))]
    assert not [name for name in published if name.startswith("notebooks/lab2")]
    assert "https://mybinder.org/v2/gh/you/labs/main?" in said
    assert "https://hub.example.edu/hub/user-redirect/git-pull?" in said


def test_the_synthetic_class_is_graded_from_download_to_upload(week):
    root, said = week
    assert "synthetic class of 9: nobody in it is real" in said
    assert "synthetictheta-108: no notebook was handed in, only screenshot.png" in said
    results = root / "sample-class/grading/results/lab1"
    by_name = column(results / "upload.csv", "Student", "Lab 1 (501)")
    grades = {name.removeprefix("Synthetic, "): grade for name, grade in by_name.items()}
    assert [grades.get(name) for name in ("Alpha", "Eta", "Theta", "Iota")] == ["10.00", "0.00", None, None]
    ladder = [float(grades[name]) for name in ("Eta", "Epsilon", "デルタ", "Гамма", "Bêta")]
    assert ladder == sorted(set(ladder))
    assert "Which kinds of cheat fooled the class" in (results / "report.html").read_text(encoding="utf-8")
    assert len(list(root.glob("sample-class/grading/feedback/*/lab1/goal_checks.html"))) == 7
    with zipfile.ZipFile(results / "feedback-canvas.zip") as pack:
        assert len(pack.namelist()) == 7
    assert "Graded 0 submissions; 7 unchanged" in said
    assert "The present version (7)" in said


def test_the_synthetic_class_never_reaches_the_real_gradebook(week):
    root, _ = week
    assert not (root / "grading/gradebook.db").exists()
    assert not (root / "grading/submitted").exists()
    assert "already holds files" in Classroom(root).run("sample-class", code=2)


def test_the_synthetic_class_also_comes_as_moodle_delivers_it(week, tmp_path):
    leave_out = shutil.ignore_patterns("submitted", "autograded", "feedback", "originals", "records", "*.db")
    sample = Classroom(shutil.copytree(week[0] / "sample-class", tmp_path / "sample", ignore=leave_out))
    assert "8 submissions (moodle layout)" in sample.run("collect", "lab1", "moodle-submissions.zip")
    sample.run("autograde", "lab1", "--student", "Eta-Synthetic-207")
    assert "match no row" not in sample.run("export", "lab1", "moodle-worksheet.csv")
    assert column(sample.result("upload.csv"), "Full name", "Grade")["Eta Synthetic"] == "0.00"


def test_the_steps_for_late_work_penalise_only_what_came_later(classroom):
    (deadline,) = re.findall(r"`(nbgrader db assignment add .*?)`", PAGE)
    (policy,) = re.findall(r"`(c\.LateSubmissionPlugin.*?)`", PAGE)
    (later,) = re.findall(r"`--submitted-at (\S+)`", PAGE)
    (classroom.root / "grading/gradebook.db").unlink()  # as in a fresh clone
    subprocess.run(f'"{sys.executable}" -m {deadline}', shell=True, cwd=classroom.root, check=True)
    with (classroom.root / "nbgrader_config.py").open("a", encoding="utf-8") as config:
        config.write(policy)
    work = classroom.work(double="def double(n): return 2 * n")
    classroom.collect({"ann.ipynb": work})
    classroom.collect({"ann.ipynb": work, "bo.ipynb": work}, "--submitted-at", later)
    classroom.run("autograde", "lab1")
    classroom.run("export", "lab1")
    assert column(classroom.result("exercises.csv"), "student", "total") == {"ann": "3", "bo": "0"}


def test_every_option_that_the_page_names_exists():
    options = [option for command in get_command(app).commands.values() for option in command.params]
    ours = {name for option in options for name in [*option.opts, *option.secondary_opts]}
    assert set(re.findall(r"`(--[a-z-]+)", PAGE)) - ours == {"--help"}
