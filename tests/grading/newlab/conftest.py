import pytest

from grading.assignments.sample_notebooks import solved_cells
from labkit.redteam.tasks.verifier_file import load_task
from tests.grading.newlab import tasks
from tests.support.course import Course


@pytest.fixture(scope="session")
def made(once):
    """A course in which the real command has made `week-3` from a file. `said` is what it printed."""

    def build(folder):
        course = Course(folder)
        # As Notepad saves it.
        (folder / "my task.py").write_text(tasks.FINE, encoding="utf-8-sig", newline="\r\n")
        done = course.run("grading", "new-lab", "week-3", folder / "my task.py", "--seed", "918273")
        (folder / "said.txt").write_text(done.stdout, encoding="utf-8")

    course = Course(folder := once("new-lab", build))
    course.said = (folder / "said.txt").read_text(encoding="utf-8")
    course.task_file = folder / "my task.py"
    course.lab, course.held_out = course.folder.solutions / "week-3", course.folder.heldout / "week-3"
    return course


@pytest.fixture
def task_named(tmp_path):
    def load(name):
        (path := tmp_path / f"{name}.py").write_text(tasks.OTHERS[name], encoding="utf-8")
        return load_task(path)

    return load


@pytest.fixture
def notebook(made, monkeypatch, tmp_path):
    """The names that the solved master defines. The test then runs in a scratch folder."""
    cells, names = solved_cells(made.lab / "library_fine.ipynb"), {}
    monkeypatch.chdir(made.lab)
    for cell in ("setup", "header", "reference", "cheat", "unseen-inputs", "sabotage", "goal-checks", "loop"):
        exec(cells[cell], names)
    monkeypatch.chdir(tmp_path)
    return names
