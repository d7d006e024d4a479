"""`python -m grading autograde` on submissions that were put in place by hand, not by `collect`."""

import pytest

from tests.grading.support import NOTEBOOK, RIGHT

pytestmark = pytest.mark.confined


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def totals(classroom):
    with classroom.gradebook() as gradebook:
        return {each.student_id: each.score for each in gradebook.assignment_submissions("lab1")}


@pytest.fixture(scope="module")
def batch(released, tmp_path_factory):
    classroom = released.copy(tmp_path_factory.mktemp("by-hand") / "course")
    right, half = classroom.work(**RIGHT), classroom.work(double=RIGHT["double"])
    handed_in = {
        "plain": {NOTEBOOK: right},
        "renamed": {"goal_checks (1).ipynb": right},
        "mailed": {"work/goal_checks.ipynb.txt": half},
        "extras": {NOTEBOOK: half, "notes.txt": b"hello", "scored_problems.ipynb": classroom.work("lab2")},
        "copied": {NOTEBOOK: classroom.work(), "goal_checks-Copy1.ipynb": right},
        "torn": {"first.ipynb": right, "second.ipynb": half},
        "essay": {"essay.pdf": b"%PDF-1.7"},
        "cut": {NOTEBOOK: right[:200]},
    }
    submitted = classroom.root / "grading/submitted"
    for student, files in handed_in.items():
        for name, content in files.items():
            (submitted / student / "lab1" / name).parent.mkdir(parents=True, exist_ok=True)
            (submitted / student / "lab1" / name).write_bytes(content)
    return classroom, files_in(submitted), classroom.run("autograde", "lab1", own_graders=True)


def test_renamed_files_and_extra_files_get_the_marks_that_the_work_earned(batch):
    classroom, _, output = batch
    assert totals(classroom) == {"plain": 8, "renamed": 8, "mailed": 3, "extras": 3, "copied": 8}
    assert "Graded, with a note (4)" in output
    assert f"renamed: Graded goal_checks (1).ipynb as {NOTEBOOK}." in output
    assert "extras: Not used: scored_problems.ipynb." in output
    assert "8/8" in output


def test_the_originals_are_kept_and_only_the_notebook_goes_on_to_feedback(batch):
    classroom, before, _ = batch
    assert files_in(classroom.root / "grading/submitted") == before
    assert {path.name for path in files_in(classroom.root / "grading/autograded")} == {NOTEBOOK}


def test_an_ambiguous_choice_and_a_file_that_is_no_notebook_are_listed_by_name(batch):
    lines = batch[2].partition("Not graded, and no zero recorded (3)\n")[2].strip().splitlines()
    causes = dict(line.strip().split(": ", 1) for line in lines[:3])
    assert "both first.ipynb and second.ipynb hold work" in causes["torn"]
    assert "only essay.pdf" in causes["essay"]
    assert NOTEBOOK in causes["cut"]


def test_a_rerun_grades_only_what_was_settled_and_force_keeps_a_manual_grade(batch, tmp_path):
    classroom = batch[0].copy(tmp_path / "course")
    (classroom.root / "grading/submitted/torn/lab1/second.ipynb").unlink()
    assert "Graded 1 submission; 5 unchanged" in classroom.run("autograde", "lab1")
    with classroom.gradebook() as gradebook:
        gradebook.find_grade("triple-test", "goal_checks", "lab1", "extras").manual_score = 1
        gradebook.db.commit()
    output = classroom.run("autograde", "lab1", "--student", "extras", "--force", "--jobs", 1)
    assert "Graded 1 submission; 0 unchanged" in output
    assert (totals(classroom)["torn"], totals(classroom)["extras"]) == (8, 4)


def test_a_test_that_the_master_fails_is_held_and_the_rest_is_graded(classroom):
    classroom.collect({f"ann/{NOTEBOOK}": classroom.work(**RIGHT)})
    master = classroom.root / "solutions/lab1" / NOTEBOOK
    master.write_text(master.read_text(encoding="utf-8").replace("(4) == 8", "(4) == 9"), encoding="utf-8")
    assert "own solution fails this test" in " ".join(classroom.run("autograde", "lab1").split())
    assert totals(classroom) == {"ann": 5}
    assert classroom.totals() == {"ann": None}


def test_an_unknown_student_gets_the_cause(batch):
    assert "nobody has handed nothing in" in batch[0].run("autograde", "lab1", "--student", "nobody", code=2)
