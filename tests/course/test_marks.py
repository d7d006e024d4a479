"""In every lab, solved earns full marks and untouched earns none: under our grader, and under nbgrader's."""

import pytest

from labkit.lessons.content.catalogue import LABS
from tests.support.course import Course
from tests.support.labs import Run, to_grade

pytestmark = pytest.mark.confined

NAMES = [lab.name for lab in LABS]


def assert_all_or_nothing(course, lab):
    full, scores = course.full_marks(lab), course.scores(lab)
    assert (scores["solved"], scores["untouched"]) == (full, dict.fromkeys(full, 0))


@pytest.mark.parametrize("lab", to_grade(NAMES))
def test_our_grader(lab, graded):
    assert_all_or_nothing(graded(lab), lab)


@pytest.mark.slow
@pytest.mark.parametrize("lab", NAMES)
def test_the_stock_executor_which_also_runs_every_demonstration(lab, tmp_path):
    course = Course(tmp_path)
    course.run("nbgrader", "generate_assignment", lab, "--force")
    path = course.submit("solved", lab, solved=True)
    course.submit("untouched", lab)
    course.autograde(lab, env={"LABKIT_EXECUTOR": "stock"})
    assert_all_or_nothing(course, lab)
    run = Run(course.folder.autograded / "solved" / lab / path.name)
    assert not run.stderr and not run.errors
    assert ": passed" in run.shown and "not right yet" not in run.shown
