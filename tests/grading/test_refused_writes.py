"""Each command under a limit on the size of files, as `ulimit -f` sets it."""

import subprocess
import sys

import pytest

from tests.grading.support import RIGHT, halve

resource = pytest.importorskip("resource")
pytestmark = [pytest.mark.confined, pytest.mark.slow]


def limited(classroom, size, *command):
    done = subprocess.run(
        [sys.executable, "-B", "-m", *command],
        cwd=classroom.root,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode and "Traceback" not in done.stderr, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.mark.parametrize(
    "command",
    [
        "grading collect lab1 new",
        "grading report lab1",
        "grading export lab1",
        "grading feedback lab1",
        "nbgrader export",
        "nbgrader generate_feedback lab1",
    ],
)
def test_a_refused_write_gets_a_sentence_and_changes_no_grade(graded, command):
    before = graded.totals()
    (graded.root / "new").mkdir()
    (graded.root / "new/zed_14_990_goal_checks.ipynb").write_bytes(graded.work(**RIGHT))
    assert "Make room on the disk" in limited(graded, 200, *command.split())
    assert graded.totals() == before


def test_a_gradebook_that_cannot_be_written_or_copied_stays_whole(graded):
    before, master = graded.totals(), graded.master().read_bytes()
    with graded.editing() as notebook:
        notebook.cells += halve()
    assert "Make room on the disk" in limited(graded, 30_000, "grading", "release", "lab1")
    assert [path.name for path in graded.root.glob("grading/gradebook.db*")] == ["gradebook.db"]
    graded.master().write_bytes(master)
    graded.collect({"zed_14_990_goal_checks.ipynb": graded.work(**RIGHT)})
    assert "Make room on the disk" in limited(graded, 30_000, "grading", "autograde", "lab1", "--jobs", "1")
    assert graded.totals() == before | {"zed-14": None}
    graded.run("autograde", "lab1")
    assert graded.totals() == before | {"zed-14": 8}
