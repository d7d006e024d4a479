"""What `2ccd653` documented still runs, and what learners and authors stored with it opens whole."""

import json
import re
import tarfile
import zipfile
from importlib import import_module
from pathlib import Path

import nbformat
import pytest

from labkit.agreement import Study
from labkit.exploits import read_exploits
from labkit.lessons.start import restore
from tests.release.frozen import SECOND, SECOND_BACKUP, SECOND_NOTEBOOKS, described
from tests.support.commands import run_module
from tests.support.course import REPO, Course
from tests.support.labs import run_all, to_grade

PAGES = sorted(page.stem for page in (SECOND / "manual").glob("*.md"))


@pytest.fixture
def work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    restore(SECOND_BACKUP)
    return tmp_path


def run_examples(page, folder, then=""):
    text = (SECOND / "manual" / f"{page}.md").read_text(encoding="utf-8")
    blocks = re.findall(r"(?ms)^```python\n(.*?)^```", text)
    (folder / "example.py").write_text("\n".join([*blocks, then]), encoding="utf-8")
    done = run_module("example", cwd=folder)
    assert blocks and done.returncode == 0, done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES)
def test_the_examples_run(page, tmp_path):
    run_examples(page, tmp_path)


@pytest.mark.slow
def test_verify_patch_keeps_its_json(tmp_path):
    write = "Path('fix.diff').write_text(fix); Path('wrong.diff').write_text(fix.replace('a + b', 'a * b'))"
    run_examples("repos", tmp_path, write)
    command = "verify-patch my-repo fix.diff wrong.diff --fix fix.diff --json"
    done = run_module("labkit", *command.split(), cwd=tmp_path)
    new, old = json.loads(done.stdout), described("verify-patch", SECOND)
    assert done.returncode == 1 and old.keys() <= new.keys()
    for today, then in zip(new["verdicts"], old["verdicts"], strict=True):
        assert then.keys() <= today.keys()
        assert [today[key] for key in ("patch", "ok", "outcome")] == list(then.values())[:3]


def test_a_backup_restores_every_file_and_they_open(work):
    with zipfile.ZipFile(SECOND_BACKUP) as archive:
        packed = {name: archive.read(name) for name in archive.namelist() if "/" in name}
    assert len(SECOND_NOTEBOOKS) == 6
    assert [name for name, content in packed.items() if (work / name).read_bytes() != content] == []
    assert read_exploits("lab3/exploits.md") and read_exploits("lab5/exploits.md")
    studies = [Study(key.parent) for key in work.rglob("study.json")]
    assert studies and all(study.sample.items for study in studies)


@pytest.mark.parametrize("name", SECOND_NOTEBOOKS)
def test_progress_keeps_every_value(name, work, monkeypatch):
    monkeypatch.chdir(name)
    values = json.loads(Path(f".labkit/{name}-progress.json").read_bytes())["values"]
    progress = import_module(f"labkit.lessons.{name}").lab.progress
    progress.set("new", 1)
    assert values and {key: progress.get(key) for key in values} == values


def test_an_answer_to_lab_1_may_still_use_each_name_that_its_handout_imported(work):
    def imported(path):
        cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
        lines = re.findall(r"(?m)^(?:from|import) .*", "\n".join(cell.source for cell in cells))
        return {name for line in lines for name in line.rpartition("import ")[2].split(", ")}

    notebook = SECOND_NOTEBOOKS["lab1"]
    assert "fresh_rng" in imported(work / notebook) <= imported(REPO / "notebooks" / notebook)


@pytest.mark.confined
@pytest.mark.parametrize("lab", to_grade(SECOND_NOTEBOOKS))
def test_a_solved_notebook_earns_full_marks_under_todays_master(lab, graded):
    course = graded(lab)
    assert course.scores(lab)["released-2"] == course.full_marks(lab)


@pytest.mark.slow
@pytest.mark.confined
@pytest.mark.parametrize("lab", SECOND_NOTEBOOKS)
def test_a_solved_notebook_runs_and_passes_its_checks(lab, work):
    run = run_all(work / SECOND_NOTEBOOKS[lab])
    assert not run.stderr
    assert ": passed" in run.shown and "not right yet" not in run.shown


@pytest.mark.slow
@pytest.mark.confined
def test_a_generated_lab_is_released_graded_and_run(tmp_path):
    course = Course(tmp_path)
    with tarfile.open(SECOND / "generated-lab.tar.xz") as archive:
        archive.extractall(course.root, filter="data")
    course.run("grading", "release", "week3")
    solved = course.submit("solved", "week3", solved=True)
    course.autograde("week3")
    assert course.scores("week3")["solved"] == course.full_marks("week3")
    run = run_all(solved.replace(course.folder.notebooks / "week3" / solved.name))
    assert not run.stderr and ": passed" in run.shown and "not right yet" not in run.shown
