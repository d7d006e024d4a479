"""One grade for each student, whatever has happened since it was graded, and the same one everywhere."""

import csv

import pytest

from tests.grading.support import DUE, LATER, RIGHT, TWO_POINTS_OFF, ZERO_IF_LATE, task

pytestmark = pytest.mark.confined


@pytest.fixture(scope="module")
def late_once(released, tmp_path_factory):
    """Under the zero policy. Ann has 8 in time. Bo had 3 in time, and then handed in 8 late."""
    classroom = released.copy(tmp_path_factory.mktemp("late") / "course")
    classroom.configure(ZERO_IF_LATE)
    classroom.set_deadline(DUE)
    classroom.collect(
        {"ann.ipynb": classroom.work(**RIGHT), "bo.ipynb": classroom.work(double=RIGHT["double"])}
    )
    classroom.collect({"bo.ipynb": classroom.work(**RIGHT)}, "--submitted-at", LATER)
    classroom.run("autograde", "lab1")
    return classroom


@pytest.fixture
def late(late_once, tmp_path):
    return late_once.copy(tmp_path / "course")


def test_a_task_counts_in_the_maximum_and_holds_the_grade_back_until_it_is_marked(classroom):
    with classroom.editing() as master:
        master.cells[1].metadata.nbgrader.points = 2
        master.cells[2:] = [task(3)]
    classroom.run("release", "lab1")
    classroom.collect({"ann.ipynb": classroom.work(**RIGHT)})
    assert "ann: essay needs a manual grade" in classroom.run("autograde", "lab1")
    sheet = classroom.root / "sheet.csv"
    sheet.write_text("Login,Lab 1\nann,\n", encoding="utf-8")
    assert "ann: essay needs a manual grade" in classroom.run(
        "export", "lab1", sheet, "--out-of", 100, code=1
    )
    assert classroom.everywhere() == {"ann": None}

    classroom.mark("ann", "essay", 1)
    classroom.run("export", "lab1", sheet, "--out-of", 100)
    assert classroom.result("upload.csv").read_text(encoding="utf-8") == "Login,Lab 1\nann,60.00\n"
    assert classroom.exercises()["ann"].items() >= {"double-test": "2", "essay": "1", "out_of": "5"}.items()
    assert classroom.everywhere() == {"ann": 3}


def test_an_override_of_a_late_paper_is_zero_until_the_penalty_is_waived(late):
    late.mark("bo", "triple-test", 4.5, extra=1)
    assert late.everywhere() == {"ann": 8, "bo": 0}
    assert "bo: 16 hours late, 8.5 taken off, 0 / 8" in late.run("late", "lab1")
    assert "bo: 16 hours late, waived, 8.5 / 8" in late.run("late", "lab1", "--waive", "bo")
    assert late.everywhere()["bo"] == 8.5
    assert "penalty waived" in late.page("bo").find(id="late").text
    late.run("late", "lab1", "--revoke", "bo")
    assert late.totals()["bo"] == 0


def test_going_back_to_earlier_work_brings_back_its_time(late):
    late.collect({"bo.ipynb": late.work(double=RIGHT["double"])})
    late.run("autograde", "lab1")
    assert late.everywhere()["bo"] == 3
    late.collect({"bo.ipynb": late.work(**RIGHT)})
    late.run("autograde", "lab1")
    assert late.totals()["bo"] == 0


def test_new_work_with_no_time_in_place_of_late_work_is_held_until_it_has_one(late):
    again = {"bo.ipynb": late.work(triple=RIGHT["triple"]), "ann.ipynb": late.work(**RIGHT)}
    late.collect(again)
    assert "bo: it came in a later download with no time" in late.run("autograde", "lab1")
    assert late.everywhere() == {"ann": 8, "bo": None}
    late.collect(again, "--submitted-at", LATER)
    assert late.totals() == {"ann": 8, "bo": 0}


def test_work_that_canvas_flags_as_late_is_held_until_it_has_a_time(graded):
    student = "müllerjürgen-12"
    graded.set_deadline(DUE)
    assert graded.totals()[student] == 5.5  # with no policy, its time changes nothing
    graded.configure(TWO_POINTS_OFF)
    assert graded.everywhere().items() >= {student: None, "leeann-11": 8}.items()
    assert f"{student}: Canvas flags it as late" in graded.run("late", "lab1")
    graded.run("collect", "lab1", "download.zip", "--submitted-at", LATER)
    assert graded.totals().items() >= {student: 3.5, "leeann-11": 8}.items()
    graded.run("late", "lab1", "--submitted", student, "--at", "2027-03-01 17:30 CET")
    assert graded.everywhere()[student] == 5.5


def test_a_late_timestamp_that_is_not_ours_holds_the_grade(late):
    (late.root / "grading/submitted/ann/lab1/timestamp.txt").write_text("2027-03-05 10:00 UTC", "utf-8")
    assert "its timestamp.txt is not ours" in late.exercises()["ann"]["status"]


@pytest.mark.parametrize(
    "typed",
    ["2027-03-02 10:00 CET", "2027-03-02 01:00:00 PST", "2027-03-02 10:00 +01:00", "2027-03-02T10:00 CET"],
)
def test_a_due_date_is_read_in_its_zone(late, typed):
    assert "due at 2027-03-02 09:00 UTC" in late.nbgrader(
        "db", "assignment", "add", "lab1", f"--duedate={typed}"
    )
    assert "due at 2027-03-02 09:00 UTC" in late.run("late", "lab1")


def test_a_due_date_in_an_unclear_zone_is_refused(late):
    said = late.nbgrader("db", "assignment", "add", "lab1", "--duedate=2027-04-01 10:00 IST", code=1)
    assert "was not changed: 'IST' is not the name of one time zone" in said
    assert late.totals()["bo"] == 0


def test_a_new_deadline_or_policy_needs_no_regrade(late):
    late.set_deadline("2027-03-02 09:00 UTC")
    assert late.everywhere()["bo"] == 8
    late.set_deadline(DUE)
    late.configure(TWO_POINTS_OFF)
    assert late.totals()["bo"] == 6
    late.configure()
    assert late.everywhere()["bo"] == 8
    assert late.exercises()["bo"]["late"] == "yes"


def test_an_extension_is_for_one_student_and_never_brings_the_deadline_forward(late):
    late.run("late", "lab1", "--extend", "bo", "--until", "2027-03-02T09:30+01:00")
    assert "bo: 30 minutes late" in late.run("late", "lab1", "--extend", "ann", "--until", LATER)
    assert "bo: to 2027-03-02 09:00 UTC" in late.run("late", "lab1", "--extend", "bo", "--until", LATER)
    assert late.everywhere()["bo"] == 8
    late.run("late", "lab1", "--extend", "bo", "--until", "2027-01-01T00:00Z")
    late.set_deadline("2027-04-01 00:00 UTC")
    assert late.totals()["bo"] == 8


def test_an_extension_from_nbgraders_own_api_counts(late):
    with late.gradebook() as gradebook:
        gradebook.grant_extension("lab1", "bo", days=1)
    assert late.totals()["bo"] == 8
    late.set_deadline(None)
    assert late.totals()["bo"] == 8


def test_a_mark_outside_its_points_is_capped_and_noted(late):
    late.mark("ann", "double-test", 30)
    late.mark("ann", "triple-test", -4)
    assert late.everywhere()["ann"] == 3
    assert "Your mark of 30 for double-test is outside 0 to 3" in late.result("report.html").read_text(
        "utf-8"
    )


def test_resubmitting_only_a_pdf_takes_the_old_grade_out_of_everything(late):
    late.nbgrader("generate_feedback", "lab1")
    assert late.page("ann").find(id="total").text == "8 / 8"
    late.collect({"ann/essay.pdf": b"%PDF-1.7", "bo.ipynb": late.work(**RIGHT)})
    late.run("autograde", "lab1")
    assert "ann has no grade yet: no notebook was handed in" in late.nbgrader("generate_feedback", "lab1")
    assert late.page("ann") is None
    assert late.everywhere()["ann"] is None
    late.nbgrader("export")
    with (late.root / "grades.csv").open(encoding="utf-8") as file:
        rows = {row["student_id"]: row for row in csv.DictReader(file) if row["assignment"] == "lab1"}
    assert rows["ann"]["score"] == ""
    assert [rows["bo"][key] for key in ("raw_score", "late_submission_penalty", "score")] == [
        "8.0",
        "8.0",
        "0.0",
    ]


def test_another_exporter_reads_todays_penalty(late):
    own = """
from nbgrader.plugins import ExportPlugin
class Own(ExportPlugin):
    def export(self, gradebook):
        self.log.info("penalty %s", gradebook.find_submission("lab1", "bo").late_submission_penalty)
c.ExportApp.plugin_class = Own"""
    late.configure(TWO_POINTS_OFF, own)
    assert "penalty 2.0" in late.nbgrader("export")


def test_formgrader_shows_names_totals_and_plain_refusals(graded):
    with graded.formgrader() as api:
        assert {row["student"]: row["last_name"] for row in api.get_submissions("lab1")}["pat-15"] == "pat"
    sheet = graded.root / "sheet.csv"
    sheet.write_text('Student,ID,Lab 1 (5)\nPoints Possible,,8\n"Lee, Ann",11,\n', encoding="utf-8")
    graded.run("export", "lab1", sheet)
    graded.mark("leeann-11", "double-test", 30)
    with graded.formgrader() as api:
        rows = [
            api.get_student("leeann-11"),
            *(row for row in api.get_students() if row["id"] == "leeann-11"),
            *(row for row in api.get_student_submissions("leeann-11") if row["name"] == "lab1"),
            *api.get_student_notebook_submissions("leeann-11", "lab1"),
            *(
                row
                for row in api.get_notebook_submissions("lab1", "goal_checks")
                if row["student"] == "leeann-11"
            ),
        ]
        assert [(row["last_name"], row["first_name"], row["score"]) for row in rows] == [
            ("Lee", "Ann", 8)
        ] * 5
        assert api.get_assignment("lab1")["average_score"] == 4.125
        refusal = api.autograde("lab1", "pat-15")
    assert (refusal["success"], refusal.get("error")) == (False, None)
    assert "only essay.pdf" in refusal["log"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["late", "lab1", "--waive", "anne"], "anne is not a student of this course. Did you mean ann?"),
        (["late", "lab1", "--extend", "bo"], "--extend and --until together"),
        (["late", "lab1", "--extend", "bo", "--until", "Friday"], "2027-03-01"),
        (["versions", "lab1", "--student", "bo"], "Give --older"),
        (["versions", "lab1", "--older", "scale", "--student", "bo"], "not listed as lacking"),
    ],
)
def test_a_mistake_gets_its_cause_and_grants_nothing(late, arguments, message):
    assert message in late.run(*arguments, code=2)
    assert not (late.root / "grading/records/lab1.terms.json").exists()


def test_a_broken_policy_or_list_of_waivers_gives_no_grade(late):
    late.configure('c.LateSubmissionPlugin.penalty_method = "half"')
    assert "The late policy failed" in late.run("export", "lab1", code=2)
    late.configure(ZERO_IF_LATE)
    terms = late.root / "grading/records/lab1.terms.json"
    for text, message in [('{"version": 1, "stu', "is damaged"), ('{"version": 2}', "newer labkit")]:
        terms.write_text(text, encoding="utf-8")
        assert message in late.run("export", "lab1", code=2)


def test_a_failed_nbgrader_export_leaves_no_earlier_file(late):
    late.nbgrader("export")
    assert (late.root / "grades.csv").exists()
    (late.root / "grading/records/lab1.terms.json").write_text("{", encoding="utf-8")
    assert "is damaged" in late.nbgrader("export", code=1)
    assert not (late.root / "grades.csv").exists()
