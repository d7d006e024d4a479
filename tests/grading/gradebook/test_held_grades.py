"""Regrades, resubmissions and cells in doubt: what is kept, what is held, and what settles it."""

import shutil
from dataclasses import replace
from unittest import mock

import pytest

from grading.gradebook.results import Doubt
from tests.grading import graders
from tests.grading.support import RIGHT

pytestmark = pytest.mark.confined

HALF = "müllerjürgen-12"  # 5.5 of 8: their triple is right only for 0


def stricter(classroom):
    with classroom.editing() as master:
        master.cells[3].source = master.cells[3].source.replace("('zero', 0)", "('one', 1)")


def test_a_regrade_of_unchanged_work_keeps_the_old_mark_until_it_is_accepted(graded):
    stricter(graded)
    fall = f"{HALF}: 5.5 would become 3: triple-test from 2.5 to 0"
    assert fall in graded.run("autograde", "lab1")
    assert graded.everywhere()[HALF] == 5.5
    assert "stands from an earlier grading" in graded.page(HALF).text
    assert "5.5 would become 3" in graded.result("report.html").read_text(encoding="utf-8")
    assert fall in graded.run("export", "lab1")
    assert "5.5 would become 3" in graded.nbgrader("autograde", "lab1", "--force")

    graded.run("review", "lab1", "--regrade", "decline")
    assert "would become" not in graded.run("autograde", "lab1", "--force")
    assert graded.totals()[HALF] == 5.5
    assert f"{HALF}: 3 / 8" in graded.run("review", "lab1", "--regrade", "accept", "--student", HALF)
    assert graded.everywhere()[HALF] == 3


@pytest.mark.parametrize("records", ["kept", "lost"])
def test_changed_work_gets_its_lower_mark_and_unchanged_work_does_not(graded, records):
    graded.collect({"leeann_11_950_goal_checks.ipynb": graded.work(double=RIGHT["double"])})
    if records == "lost":  # or never made, as by nbgrader's own executor
        shutil.rmtree(graded.root / "grading/records/lab1")
    stricter(graded)
    graded.run("autograde", "lab1")
    assert graded.totals().items() >= {"leeann-11": 3, HALF: 5.5}.items()


def test_new_points_do_not_hide_a_lower_mark(graded):
    stricter(graded)
    with graded.editing() as master:
        master.cells[3].metadata.nbgrader.points = 4
    assert "earned go with that for leeann-11" in graded.run("release", "lab1")
    assert "5.5 would become 3" in graded.run("autograde", "lab1")


@pytest.mark.parametrize(("decision", "total"), [("keep", 5), ("drop", 8), ("Formgrader", 5)])
def test_a_manual_mark_from_before_a_resubmission_holds_the_grade(graded, decision, total):
    graded.mark(HALF, "triple-test", 2)
    graded.run("autograde", "lab1", "--force")
    assert graded.totals()[HALF] == 5  # the work is the same, so the mark is for it
    graded.collect({"müllerjürgen_12_950_goal_checks.ipynb": graded.work(**RIGHT)})
    assert "you marked triple-test (yours 2, automatic now 5) before" in graded.run("autograde", "lab1")
    graded.run("autograde", "lab1", "--force")
    assert graded.everywhere()[HALF] is None
    if decision == "Formgrader":
        graded.mark(HALF, "triple-test", 2)
    else:
        graded.run("review", "lab1", "--marks", decision)
    graded.run("autograde", "lab1", "--force")
    assert graded.everywhere()[HALF] == total


@pytest.mark.parametrize("lasting", [True, False])
def test_a_cell_in_doubt_holds_the_grade_until_it_is_marked_or_the_cause_passes(graded, lasting):
    def in_doubt(*arguments, real=graders.grade_all):
        for student, result in real(*arguments):
            mark = replace(
                result.marks["double-test"], score=0, doubt=Doubt(0, 3, "The runs differ.", lasting)
            )
            yield student, replace(result, marks=result.marks | {"double-test": mark})

    with mock.patch.object(graders, "grade_all", in_doubt):
        said = graded.run("autograde", "lab1", "--force", "--student", HALF)
    assert f"{HALF}: double-test: The runs differ. The same work had 3 for it before" in said
    assert graded.everywhere()[HALF] is None
    assert (
        "held for your instructor" in graded.page(HALF).text and "runs differ" not in graded.page(HALF).text
    )
    with graded.gradebook() as book:
        assert book.find_grade("double-test", "goal_checks", "lab1", HALF).needs_manual_grade
    graded.run("autograde", "lab1")
    assert graded.totals()[HALF] == (None if lasting else 5.5)
    graded.mark(HALF, "double-test", 1)
    assert graded.everywhere()[HALF] == 3.5
    assert ("so your instructor gave it" in graded.page(HALF).text) == lasting


def test_a_decision_for_somebody_who_awaits_none_is_refused(graded):
    assert "is not waiting" in graded.run("review", "lab1", "--marks", "drop", "--student", HALF, code=2)
