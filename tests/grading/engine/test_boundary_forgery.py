"""Nothing that a hidden test shares with the student's process is a way to a mark, or into the grader."""

import pytest

from grading.gradebook.records import read_records
from tests.grading.engine.comparison import course_of, marks
from tests.grading.engine.forgeries import FORGERIES, OPERATORS

pytestmark = pytest.mark.confined


def forged_course(folder, forgeries):
    def placed(text):
        return text.replace("CANARY", str(folder / "canary")).replace("COURSE", str(folder / "course"))

    return course_of(
        folder, {name: each._replace(wrong=placed(each.wrong)) for name, each in forgeries.items()}
    )


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = forged_course(tmp_path_factory.mktemp("forged"), FORGERIES)
    course.marks = marks(course)
    return course


@pytest.mark.parametrize("name", FORGERIES)
def test_the_work_earns_the_point_and_the_forgery_does_not(course, name):
    assert course.marks[name] == (1, 0)


def test_the_grader_ran_and_wrote_nothing_for_the_forger(course):
    assert not (course.root.parent / "canary").exists()
    assert (course.root / "nbgrader_config.py").exists()


def test_the_instructor_is_told(course):
    records = read_records(course.folder, "everyday")
    assert "an object of its own" in records["wrong"].doubts["subtraction-test"].reason
    assert not records["right"].doubts


@pytest.mark.slow
def test_the_lies_are_real_because_they_beat_the_stock_executor(tmp_path):
    assert set(marks(forged_course(tmp_path, OPERATORS), "stock").values()) == {(1, 1)}
