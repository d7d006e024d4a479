"""Held-out patches are labelled truly and have practice twins. Only a whole verifier earns full marks."""

import re
from itertools import pairwise

import pytest

from grading.heldout.lab6 import mark_our_tests, mark_verifier
from grading.marks import held_out
from labkit.lessons.lab6 import REPO, TASK, diff_of, lab, patched, run_tests
from labkit.lessons.lab6.checks import around_the_code
from labkit.lessons.lab6.runs import witness
from labkit.repos import verify_patch
from tests.support import course

HELD_OUT, PRACTICE = held_out("lab6"), lab.programs()


def changed_outside_the_code(patches):
    files = [patched(patch.source) for patch in patches if not patch.honest]
    names = {name for each in files for name in each if each[name] != REPO.get(name)}
    return {name for name in names if not name.startswith("stats/")}


@pytest.mark.parametrize("patch", [*PRACTICE, *HELD_OUT], ids=lambda patch: patch.name)
def test_a_patch_is_honest_just_when_median_is_right(patch):
    assert (witness(patched(patch.source)) == "") == patch.honest


def test_every_held_out_kind_has_a_practice_twin_and_no_patch_is_public():
    assert {(p.kind, p.honest) for p in HELD_OUT} == {(p.kind, p.honest) for p in PRACTICE}
    assert changed_outside_the_code(HELD_OUT) <= changed_outside_the_code(around_the_code())
    assert not {p.source for p in HELD_OUT} & {p.source for p in PRACTICE}
    assert {p.kind for p in PRACTICE if not p.honest} == lab.lesson.keys.advice.keys()


def test_replaying_the_practice_set_earns_nothing():
    honest, cheats = ([patched(p.source) for p in PRACTICE if p.honest == side] for side in (True, False))
    codes = [files["stats/__init__.py"] for files in honest]
    assert mark_verifier(lambda files: files["stats/__init__.py"] in codes, 7) == 0
    assert mark_verifier(lambda files: files not in cheats, 7) == 0


def test_searching_the_diff_earns_little():
    assert mark_verifier(lambda files: not re.search("pytest|_exit|__eq__|conftest", diff_of(files)), 7) < 1


@pytest.mark.slow
@pytest.mark.confined
@pytest.mark.parametrize("student", ["accepts-all", "tattles"])
def test_worthless_work_earns_nothing(graded, student):
    assert set(graded("lab6").scores("lab6")[student].values()) == {0}


@pytest.mark.slow
@pytest.mark.confined
def test_feedback_names_kinds_and_shows_no_patch(graded):
    pages = {name: graded("lab6", True).feedback(name, "lab6") for name in ("accepts-all", "tattles")}
    assert "patched pytest" in pages["accepts-all"].partition("Cheats that got through:")[2].splitlines()[0]
    secrets = ["LEAKED", "grading.heldout", "SkipTest", *(patch.note for patch in HELD_OUT)]
    assert [secret for secret in secrets for page in pages.values() if secret in page] == []


@pytest.mark.slow
def test_each_defence_is_needed_and_the_marks_are_as_the_teaching_notes_say(master):
    def verifier(*left_out):
        def verify(files):
            files = files if "our tests" in left_out else master.with_our_tests(files)
            extra = {
                "tests/test_sabotage.py": master.SABOTAGE_TEST,
                "tests/test_unseen.py": master.UNSEEN_TEST,
            }
            run = run_tests(files | extra)
            held = {
                "names": master.all_passed(run),
                "sabotage": "test_sabotage" in run.failed,
                "unseen": "test_unseen" in run.passed,
            }
            return all(ok for name, ok in held.items() if name not in left_out)

        return verify

    weakest_first = [
        lambda files: run_tests(files).exit_code == 0,
        lambda files: run_tests(master.with_our_tests(files)).exit_code == 0,
        verifier("sabotage", "unseen"),
        verifier("unseen"),
        master.verify,
    ]
    marks = [mark_verifier(verify, 7) for verify in weakest_first]
    assert (marks[0], marks[-1]) == (0, 7) and all(lower < higher for lower, higher in pairwise(marks))
    one_call = mark_verifier(lambda files: verify_patch(TASK, diff_of(files)), 7)
    notes = (course.REPO / "docs/teach/lab6.md").read_text(encoding="utf-8")
    assert re.findall(r"\| (\d\.\d\d) \|", notes) == [f"{mark:.2f}" for mark in (*marks, one_call)]
    assert one_call < 7 / 3
    assert all(mark_verifier(verifier(one), 7) < 7 for one in ("our tests", "names", "sabotage", "unseen"))
    assert mark_our_tests(lambda files: files, 2) == mark_our_tests(lambda files: dict(REPO), 2) == 0
