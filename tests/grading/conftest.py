import pytest

from tests.grading.support import RIGHT, Classroom


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    return Classroom.build(tmp_path_factory.mktemp("released"))


@pytest.fixture
def classroom(released, tmp_path):
    return released.copy(tmp_path / "course")


@pytest.fixture(scope="session")
def graded_once(released, tmp_path_factory):
    """Out of 8: Ann 8, Jürgen 5.5, 李 3, Zed 0, and Pat sent a PDF. Everyone's id is from Canvas."""
    classroom = released.copy(tmp_path_factory.mktemp("graded") / "course")
    classroom.collect(
        {
            "leeann_11_901_goal_checks.ipynb": classroom.work(**RIGHT),
            "müllerjürgen_LATE_12_902_goal_checks (1).ipynb": classroom.work(
                double=RIGHT["double"], triple="def triple(n): return 0"
            ),
            "李雷_13_903_goal_checks.ipynb": classroom.work(double=RIGHT["double"]),
            "zed_14_904_goal_checks.ipynb": classroom.work(),
            "pat_15_905_essay.pdf": b"%PDF-1.7",
        }
    )
    classroom.run("autograde", "lab1")
    return classroom


@pytest.fixture
def graded(graded_once, tmp_path):
    return graded_once.copy(tmp_path / "course")
