"""Classes that the releases graded: each opens, exports, and keeps its grades under today's masters."""

import csv
import json
import shutil
import tarfile

import pytest
from nbgrader.api import Gradebook

from grading.release import release
from tests.grading.support import ZERO_IF_LATE, Classroom
from tests.release.frozen import DATA, NOTEBOOKS
from tests.support.course import REPO, Course

SOLVED, UNTOUCHED = "syntheticalpha-101", "syntheticbeta-102"
COMMENT = "Half a point for the idea – très bien."


def old_class(folder, name="stored/class.tar.xz"):
    """Today's course, around what the release left in `grading/`."""
    course = Course(folder)
    with tarfile.open(DATA / name) as archive:
        archive.extractall(course.root, filter="data")
    return course


def exported(course, lab):
    with (course.root / "grading/results" / lab / "exercises.csv").open(encoding="utf-8-sig") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def assert_the_manual_work_stands(course):
    with Gradebook(f"sqlite:///{course.root / 'grading/gradebook.db'}") as book:
        assert book.find_grade("cheat-test", "goal_checks", "lab1", UNTOUCHED).manual_score == 0.5
        assert book.find_comment("cheat", "goal_checks", "lab1", UNTOUCHED).comment == COMMENT


def assert_exports_as_it_did(course, lab, before):
    shutil.rmtree(course.root / "grading/results" / lab)
    course.run("grading", "export", lab)
    after = exported(course, lab)
    assert after.keys() == before.keys()
    for student, row in before.items():
        kept = [key for key in row if key.endswith("-test") or key in ("name", "late", "total")]
        assert {key: after[student].get(key) for key in kept} == {key: row[key] for key in kept}


@pytest.fixture(scope="module")
def rereleased(tmp_path_factory):
    course = old_class(tmp_path_factory.mktemp("class"))
    course.run("grading", "release", "lab1")
    with Classroom(course.root).entered() as folder:  # other tests prove these masters, which is slow
        release(folder, [lab for lab in NOTEBOOKS if lab != "lab1"], proof=False)
    return course


def test_it_opens_exports_and_reports(tmp_path):
    course = old_class(tmp_path)
    before = exported(course, "lab1")
    assert (before[SOLVED]["total"], before[UNTOUCHED]["total"]) == ("10", "0.5")
    assert_exports_as_it_did(course, "lab1", before)
    course.run("grading", "report", "lab1")
    assert "syntheticbeta" in (course.root / "grading/results/lab1/report.html").read_text(encoding="utf-8")
    assert_the_manual_work_stands(course)


def test_a_new_release_keeps_every_grade(rereleased, tmp_path):
    old = old_class(tmp_path)
    for lab in NOTEBOOKS:
        today = rereleased.scores(lab)
        for student, scores in old.scores(lab).items():
            assert scores.items() <= today[student].items()
    assert_the_manual_work_stands(rereleased)


def test_collecting_again_knows_each_student(tmp_path):
    course = old_class(tmp_path)
    (original,) = course.root.glob(f"grading/originals/lab2/{SOLVED}/1/*.ipynb")
    (tmp_path / "download").mkdir()
    shutil.copy(original, tmp_path / "download" / "syntheticalpha_101_902_scored_problems.ipynb")
    assert "1 unchanged" in course.run("grading", "collect", "lab2", tmp_path / "download").stdout


@pytest.mark.slow
def test_a_handout_is_updated_and_keeps_what_the_instructor_edited(tmp_path):
    course = old_class(tmp_path)
    for path in REPO.iterdir():
        if not path.name.startswith(".") and not (course.root / path.name).exists():
            (course.root / path.name).symlink_to(path)
    handout = (course.root / "handout").rename(tmp_path / "handout")
    (handout / "README.md").write_text("Mine.", encoding="utf-8")
    assert "README.md" in json.loads((handout / ".handout.json").read_bytes())["files"]
    course.run("grading", "handout", handout)
    assert (handout / "README.md").read_text(encoding="utf-8") == "Mine."
    assert (handout / "notebooks" / NOTEBOOKS["lab1"]).is_file()


@pytest.mark.slow
@pytest.mark.confined
def test_grading_again_keeps_the_marks_and_the_manual_work(rereleased, tmp_path):
    course = rereleased.copy(tmp_path)
    course.run("grading", "autograde", "lab1", "--force", "--jobs", "1")
    assert course.scores("lab1")[SOLVED] == course.full_marks("lab1")
    assert_the_manual_work_stands(course)


def totals(course, lab):
    return {student: row["total"] for student, row in exported(course, lab).items()}


def test_the_second_releases_class_opens_with_its_policy_waivers_and_manual_work(tmp_path):
    course = old_class(tmp_path, "2ccd653/class.tar.xz")
    classroom, before = Classroom(course.root), exported(course, "quiz")
    classroom.configure(ZERO_IF_LATE)
    classroom.run("export", "quiz")
    # Canvas had flagged Eta, whose work had no time and so escaped the penalty.
    assert before.pop("syntheticeta-107")["total"] == "7"
    after = exported(course, "quiz")
    assert "Canvas flags it as late" in after.pop("syntheticeta-107")["status"]
    assert after == before
    assert [row["total"] for row in after.values()] == ["7", "3.5", "7", "7", "0"]
    assert "2027-03-04 17:00 UTC" in classroom.run("late", "quiz")
    classroom.run("feedback", "quiz")
    assert COMMENT in course.feedback(UNTOUCHED, "quiz")
    (original,) = course.root.glob(f"grading/originals/quiz/{SOLVED}/1/*.ipynb")
    (tmp_path / "download").mkdir()
    shutil.copy(original, tmp_path / "download" / "syntheticalpha_101_901_quiz.ipynb")
    assert "1 unchanged" in classroom.run("collect", "quiz", tmp_path / "download")

    before = totals(course, "lab5")
    classroom.run("export", "lab5")
    assert totals(course, "lab5") == before


@pytest.mark.slow
@pytest.mark.confined
@pytest.mark.parametrize(
    ("archive", "lab", "before", "lower"),
    [
        ("stored/class-lab5.tar.xz", "lab5", {SOLVED: "6.45", UNTOUCHED: "8.09"}, UNTOUCHED),
        ("2ccd653/class-lab6.tar.xz", "lab6", {SOLVED: "8.25"}, SOLVED),
    ],
    ids=["lab5", "lab6"],
)
def test_a_late_paper_after_an_upgrade_lowers_no_earlier_grade(tmp_path, archive, lab, before, lower):
    """Lab 5 has more held-out programs now, and lab 6 other weights, so partial work would earn less."""
    course = old_class(tmp_path, archive)
    assert totals(course, lab) == before
    assert_exports_as_it_did(course, lab, exported(course, lab))
    course.submit("late", lab)
    said = course.run("grading", "autograde", lab, "--jobs", "1").stdout
    assert f"{lower}: {before[lower]} would become" in said
    course.run("grading", "export", lab)
    assert totals(course, lab)[lower] == before[lower]
    assert all(float(totals(course, lab)[student]) >= float(before[student]) for student in before)
    course.run("grading", "review", lab, "--regrade", "accept")
    course.run("grading", "export", lab)
    assert float(totals(course, lab)[lower]) < float(before[lower])
