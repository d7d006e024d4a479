"""What a run of the master wrote never reaches students, and their own files do."""

import pytest
from nbformat.v4 import new_code_cell, new_notebook, writes

from grading.release import release
from tests.grading.support import NOTEBOOK, REPO, Classroom
from tests.support.course import Course

pytestmark = pytest.mark.confined

RUN = """\
from pathlib import Path
Path("made").mkdir(exist_ok=True)
if not Path("made/labels.txt").exists():
    Path("made/labels.txt").write_text("secret")
Path("solved [1].py").write_text("### BEGIN " + "SOLUTION\\nsecret")
Path("data/answer.txt").write_text(Path("data/input.txt").read_text() + "secret")
Path("start.txt").write_text("to begin with")
"""


def files_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def test_release_handout_and_generate_assignment_ship_only_what_the_run_did_not_write(
    graded, tmp_path, monkeypatch
):
    folder = graded.master().parent
    (folder / "data").mkdir()
    for name in ("data/input.txt", "picture.png", "start.txt"):
        (folder / name).write_text("given", encoding="utf-8")
    with graded.editing() as master:
        master.cells.append(new_code_cell(RUN))
        master.metadata.labkit = {"ship": ["start.txt"]}
    (folder / "twin.md").write_text("### BEGIN SOLUTION\n", encoding="utf-8")
    with monkeypatch.context() as inside:
        inside.chdir(folder)
        exec(RUN)
    (graded.root / "notebooks/lab1/leaked-earlier.py").write_text("secret", encoding="utf-8")
    (graded.root / "labkit").mkdir()
    (graded.root / "labkit/__init__.py").touch()
    (graded.root / "notebooks/start.ipynb").write_text(writes(new_notebook()), encoding="utf-8")

    given = ["data/input.txt", NOTEBOOK, "picture.png", "start.txt"]
    for command, target in [
        (["release", "lab1"], graded.root),
        (["handout", tmp_path / "labs"], tmp_path / "labs"),
    ]:
        output = graded.run(*command)
        assert files_in(target / "notebooks/lab1") == given
        assert "go out with lab1 (3)\n  data/input.txt\n  picture.png\n  start.txt\n" in output
        assert "writes them (4)\n  data/answer.txt\n  made/labels.txt\n  solved [1].py\n  twin.md" in output
    graded.nbgrader("generate_assignment", "lab1", "--force")
    assert files_in(graded.root / "notebooks/lab1") == given

    # Nor does a student's notebook find them when it is graded, and a new leftover holds no grade back.
    peek = "from os.path import exists\n"
    peek += "def double(n): return 2 * n * (exists('data/input.txt') and not exists('made'))"
    graded.collect({"ann_11_990_goal_checks.ipynb": graded.work(double=peek)})
    graded.run("autograde", "lab1")
    (folder / "made/more.txt").write_text("secret", encoding="utf-8")
    assert graded.totals()["leeann-11"] == 3


def test_release_refuses_a_file_of_the_instructors_that_holds_a_solution(classroom):
    with classroom.editing() as master:
        master.metadata.labkit = {"ship": ["*.py"]}
    classroom.master().with_name("helper.py").write_text("### BEGIN SOLUTION\nx = 1\n", encoding="utf-8")
    assert "helper.py holds a solution" in classroom.run("release", "lab1", code=2)
    assert files_in(classroom.root / "notebooks/lab1") == [NOTEBOOK]


@pytest.mark.slow
@pytest.mark.parametrize("lab", ["lab2", "lab5"])
def test_run_all_on_a_real_master_leaks_nothing(ran, lab, tmp_path):
    course, run = Course(tmp_path), ran(lab).folder
    clean = files_in(REPO / "notebooks" / lab)
    left = [name for name in files_in(run) if name not in clean and not name.endswith(".ipynb")]
    assert left
    for name in left:
        (course.folder.solutions / lab / name).parent.mkdir(parents=True, exist_ok=True)
        (course.folder.solutions / lab / name).write_bytes((run / name).read_bytes())
    with Classroom(course.root).entered() as folder:
        release(folder, [lab], proof=False)
    assert files_in(course.folder.notebooks / lab) == clean
