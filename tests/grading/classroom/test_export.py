import csv
from datetime import datetime

import pytest

from grading.course import CourseFolder, stamp
from tests.grading.support import NOTEBOOK, RIGHT, TWO_POINTS_OFF

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 10 (504),Lab 1: Goal checks (501),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,8.00,(read only)
"Lee, Ann",11,007,alee,"A, B",4.50,{},90.00
"Müller, Jürgen",12,008,jm,A,,{},
"Li, Lei",13,009,ll,"said ""hi""
twice",EX,{},
"Zed, Zoë",14,010,zz,A,,{},
"Pat, Pia",15,011,pp,A,,,
"Away, Al",16,012,aa,A,,,
"Student, Test",99,,f00,A,,,
"""
GRADES = ["8.00", "5.50", "3.00", "0.00"]
BLANK = CANVAS.format("", "", "", "")


def export(classroom, sheet, *options, code=0):
    path = classroom.root / "sheet.csv"
    path.write_bytes(sheet if isinstance(sheet, bytes) else sheet.encode())
    return classroom.run("export", "lab1", path, *options, code=code)


def upload(classroom):
    return classroom.result("upload.csv").read_bytes().decode()


def german(text):
    return text.replace(",", ";").replace(".", ",")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: german(text).encode("cp1252"),
        lambda text: text.replace(",", "\t").encode("utf-16"),
        lambda text: f"sep=,\nWeek 1 grades,,\n\n{text}\n,,,\n".encode("mac-roman"),
        lambda text: text.rstrip().replace("\n", "\r").encode(),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.replace("8.00,(read", "8.00E+00,(read").replace("alee", "alee\0").encode(),
    ],
    ids=["plain", "windows", "german", "utf-16 tabs", "title rows", "old mac", "no mark", "exponent and NUL"],
)
def test_only_the_grade_cells_of_a_canvas_sheet_change(graded, save):
    output = export(graded, save(BLANK))
    assert graded.result("upload.csv").read_bytes() == save(CANVAS.format(*GRADES))
    assert (graded.root / "sheet.csv").read_bytes() == save(BLANK)
    assert "Left as they were (1)\n  pat-15: " in output
    assert "Rows with no submission, left as they were (1)\n  Away" in output


def test_grades_are_scaled_and_excused_students_are_left(graded):
    out_of_20 = CANVAS.replace("8.00,(read", "20.00,(read")
    output = export(graded, out_of_20.format("EX", "1.00", "7.5", ""))
    assert upload(graded) == out_of_20.format("EX", "13.75", "7.50", "0.00")
    assert "Scaled from 8 points to 20" in output
    assert "leeann-11: excused in Canvas" in output
    assert "Replaced a different grade (1)\n  müllerjürgen-12: 1.00 is now 13.75" in output


def test_manual_grades_extra_credit_and_penalties_count(graded):
    graded.configure(TWO_POINTS_OFF)
    stamp(CourseFolder(graded.root), "müllerjürgen-12", "lab1", datetime(2027, 3, 2))
    graded.run("autograde", "lab1")
    with graded.gradebook() as gradebook:
        gradebook.find_grade("double-test", "goal_checks", "lab1", "zed-14").manual_score = 1.25
        gradebook.find_grade("double-test", "goal_checks", "lab1", "leeann-11").extra_credit = 1
        gradebook.update_or_create_assignment("lab1", duedate="2027-03-01 17:00 UTC")
        gradebook.find_grade("triple-test", "goal_checks", "lab1", "李雷-13").auto_score = None
        gradebook.db.commit()
    output = export(graded, BLANK)
    assert "李雷-13: triple-test has no mark yet" in output
    assert "Above the maximum; Moodle skips these (1)\n  leeann-11: 9.00" in output
    assert upload(graded) == CANVAS.format("9.00", "3.50", "", "1.25")


def test_a_resubmission_is_not_exported_with_its_old_grade(graded):
    graded.collect({"zed_14_990_goal_checks.ipynb": graded.work(**RIGHT)})
    assert "zed-14: changed since it was graded" in export(graded, BLANK)
    assert upload(graded) == CANVAS.format(*GRADES[:3], "")
    graded.run("autograde", "lab1")
    export(graded, BLANK)
    assert upload(graded) == CANVAS.format(*GRADES[:3], "8.00")


def test_an_anonymous_download_is_matched_once_a_named_one_follows(classroom):
    work = classroom.work(**RIGHT)
    classroom.collect({"anon_x7Kp2_901_goal_checks.ipynb": work})
    classroom.run("autograde", "lab1")
    assert "anon_x7Kp2: anonymous; collect a download" in export(classroom, BLANK, code=1)
    assert not classroom.result("upload.csv").exists()
    assert "0 new, 0 replaced, 1 unchanged" in classroom.collect({"leeann_11_901_goal_checks.ipynb": work})
    export(classroom, BLANK)
    assert upload(classroom) == CANVAS.format("8.00", "", "", "")


@pytest.fixture(scope="module")
def moodle(released, tmp_path_factory):
    classroom = released.copy(tmp_path_factory.mktemp("moodle") / "course")
    classroom.collect(
        {
            f"Ann Lee_71_assignsubmission_file/{NOTEBOOK}": classroom.work(**RIGHT),
            f"Анна Ли_72_assignsubmission_file/{NOTEBOOK}": classroom.work(double=RIGHT["double"]),
            f"Team B_74_assignsubmission_file/{NOTEBOOK}": classroom.work(**RIGHT),
        }
    )
    classroom.run("autograde", "lab1")
    return classroom


@pytest.mark.parametrize(
    ("header", "word", "mark"),
    [
        ('Identifier,"Full name",Status,Grade,"Maximum Grade","Grade can be changed"', "Participant ", "."),
        ('ID,"Vollständiger Name",Status,Bewertung,Bestwertung,"Änderbar"', "Teilnehmer/in", ","),
    ],
)
def test_a_moodle_worksheet_is_matched_by_participant_in_any_language(moodle, header, word, mark):
    def sheet(*grades):
        people = ["Ann Lee", "Анна Ли", "Ann Lee", "Di Fox"]
        quoted = (lambda cell: f'"{cell}"') if mark == "," else str
        maximum = quoted(f"100{mark}00")
        rows = [
            f'"{word}{71 + i}","{name}",ok,{grade and quoted(grade)},{maximum},Yes'
            for i, (name, grade) in enumerate(zip(people, [*grades, "", ""], strict=True))
        ]
        return "\ufeff" + "\n".join([header, *rows]) + "\n"

    output = export(moodle, sheet("", ""))
    assert upload(moodle) == sheet(f"100{mark}00", f"37{mark}50")
    assert "Team-B-74: participant 74 is Di Fox" in output


@pytest.mark.parametrize("totals", ["Total,,,16.00,32.00", ",Average,,8.00,16.00\n,Total,,,32.00"])
@pytest.mark.parametrize(
    "header", ["Identifier,Full name,Status,Grade,Maximum Grade", "ID,Nom,Statut,Note,Max"]
)
def test_a_totals_row_under_a_moodle_worksheet_is_ignored(moodle, header, totals):
    sheet = f"{header}\nParticipant 71,Ann Lee,ok,{{}},16.00\nParticipant 79,Bo Ek,ok,,16.00\n{totals}\n"
    export(moodle, sheet.format(""))
    assert upload(moodle) == sheet.format("16.00")


def test_a_grade_that_everyone_shares_is_not_taken_for_the_maximum(moodle):
    sheet = "ID;Name;Status;Bewertung;Bestwertung\nTeilnehmer/in71;Ann Lee;ok;{};16,00\n"
    export(moodle, sheet.format("5,00"))
    assert upload(moodle) == sheet.format("16,00")


def test_a_moodle_gradebook_in_another_language_is_matched_by_name(moodle):
    sheet = "Vorname,Nachname,ID-Nummer,E-Mail-Adresse,Aufgabe: Lab 1 (Punkte)\nAnn,Lee,5,a@example.edu,{}\n"
    export(moodle, sheet.format("-"))
    assert upload(moodle) == sheet.format("8.00")


def test_the_ids_of_a_home_made_list_are_not_taken_for_canvas_ids(graded):
    sheet = "ID,First name,Last name,Lab 1\n12,Ann,Lee,{}\n11,Jürgen,Müller,{}\n"
    export(graded, sheet.format("", ""))
    assert upload(graded) == sheet.format("8.00", "5.50")


def test_a_guessed_encoding_is_told_with_its_cure(moodle):
    sheet = "First name;Last name;Email address;Assignment: Lab 1 (Real)\nИван;Петров;ivan@example.edu;-\n"
    output = export(moodle, sheet.encode("cp1251"), "--out-of", "8", code=1)
    assert "its encoding is a guess" in output and "--encoding" in output


def test_a_moodle_gradebook_is_matched_by_name_and_namesakes_are_not_guessed(moodle):
    sheet = (
        "First name;Last name;ID number;Email address;"
        "Assignment: Lab 1 (Real);Assignment: Lab 1 (Percentage)\n"
        "Ann;Lee;;ann1@example.edu;-;-\nAnn;Lee;;ann2@example.edu;{};-\nАнна;Ли;;anna@example.edu;{};-\n"
    )
    blank = sheet.format("-", "-").encode("cp1251")
    output = export(moodle, blank, "--encoding", "cp1251")
    assert moodle.result("upload.csv").read_bytes() == sheet.format("-", "3.00").encode("cp1251")
    assert "Ann-Lee-71: fits lines 2 and 3 equally" in output
    assert "gives no maximum" in output
    export(moodle, blank, "--match", "Ann-Lee-71=ann2@example.edu", "--out-of", "16", "--encoding", "cp1251")
    assert moodle.result("upload.csv").read_bytes() == sheet.format("16.00", "6.00").encode("cp1251")


def test_folder_names_match_a_login_or_a_name_and_two_for_one_row_match_neither(classroom):
    folders = ["alee", "Jurgen Muller", "zz", "010", "nobody"]
    classroom.collect({f"{name}/{NOTEBOOK}": classroom.work(**RIGHT) for name in folders})
    classroom.run("autograde", "lab1")
    output = export(classroom, BLANK)
    assert upload(classroom) == CANVAS.format("8.00", "8.00", "", "")
    assert "zz: line 8 also fits 010" in output
    assert "nobody: no row has this student" in output


def test_the_exercise_csv_has_each_score_and_no_formula(graded):
    graded.collect({"=HYPERLINK(1)_77_assignsubmission_file/x.txt": b""})
    assert "pat-15" in graded.run("export", "lab1")
    with graded.result("exercises.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row.pop("student"): row for row in csv.DictReader(file)}
    assert rows["müllerjürgen-12"] == {
        **{"name": "müllerjürgen", "lms_id": "12", "double-test": "3", "triple-test": "2.5"},
        **{"late_penalty": "0", "total": "5.5", "out_of": "8", "late": "yes", "status": "graded"},
    }
    assert (rows["zed-14"]["total"], rows["pat-15"]["total"]) == ("0", "")
    assert rows["HYPERLINK-1-77"]["name"] == "'=HYPERLINK(1)"


def test_an_unclear_column_is_chosen_by_the_instructor(graded):
    renamed = CANVAS.replace("Lab 1: Goal checks", "Week one")
    output = export(graded, renamed.format("", "", "", ""), code=2)
    assert "--column:\n  Lab 10 (504)\n  Week one (501)" in output
    export(graded, renamed.format("", "", "", ""), "--column", "week one")
    assert upload(graded) == renamed.format(*GRADES)


@pytest.mark.parametrize(
    ("sheet", "options", "message"),
    [
        (b"", [], "no header with students"),
        (b"PK\x03\x04", [], "Save the sheet as CSV"),
        (BLANK.replace('"Lee, Ann"', "Lee, Ann"), [], "Line 4 of sheet.csv has more cells"),
        (BLANK[:-22], [], "quote that is never closed"),
        (BLANK.replace(",11,", ",1.1E+17,"), [], "not a Canvas id"),
        (BLANK.replace("Lab 10", "Lab 1 retake"), [], "More than one column"),
        (BLANK.replace("8.00,(read", "#REF!,(read"), [], "give it with --out-of"),
        (BLANK.replace("Points Possible", ""), [], "give it with --out-of"),
        (BLANK, ["--match", "nobody=11"], "nobody, who has no submission"),
        (BLANK, ["--match", "zed-14=77"], "is in 0 rows"),
        (BLANK, ["--to", "sheet.csv"], "would overwrite"),
        ("Identifier,Full name,Grade,Scale\nParticipant 1,Ann,,Good\n", [], "graded on a scale"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_sheet_that_cannot_be_trusted_gets_its_cause(graded, sheet, options, message):
    assert message in export(graded, sheet, *options, code=2)
    assert not graded.result("upload.csv").exists()


def test_exporting_before_grading_names_the_missing_step(classroom):
    assert "python -m grading collect lab1" in export(classroom, BLANK, code=2)
    classroom.collect({f"ann/{NOTEBOOK}": classroom.work()})
    assert "python -m grading autograde lab1" in export(classroom, BLANK, code=2)
