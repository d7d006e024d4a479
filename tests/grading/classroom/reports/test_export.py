import csv
import io
import re
from datetime import datetime

import pytest

from grading.course import CourseFolder, stamp
from tests.grading.support import DUE, LATER, NOTEBOOK, RIGHT, TWO_POINTS_OFF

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
UPLOAD = """\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 1: Goal checks (501)
    Points Possible,,,,,8.00
"Lee, Ann",11,007,alee,"A, B",8.00
"Müller, Jürgen",12,008,jm,A,5.50
"Li, Lei",13,009,ll,"said ""hi""
twice",3.00
"Zed, Zoë",14,010,zz,A,0.00
"""


def export(classroom, sheet, *options, code=0):
    path = classroom.root / "sheet.csv"
    path.write_bytes(sheet if isinstance(sheet, bytes) else sheet.encode())
    return classroom.run("export", "lab1", path, *options, code=code)


def upload(classroom):
    return classroom.result("upload.csv").read_bytes().decode()


def uploaded(classroom, key=1, column=-1):
    """{id: grade}, less the header and Canvas's row of points."""
    return {row[key]: row[column] for row in list(csv.reader(io.StringIO(upload(classroom))))[1:] if row[key]}


def canvas(*grades):
    return {str(user): grade for user, grade in enumerate(grades, 11) if grade}


def separated(text, separator):
    return re.sub(r'("[^"]*")|,', lambda found: found[1] or separator, text)


def german(text):
    return separated(text, ";").replace(".", ",")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: german(text).encode("cp1252"),
        lambda text: separated(text, "\t").encode("utf-16"),
        lambda text: f"sep=,\nWeek 1 grades,,\n\n{text}\n,,,\n".encode("cp1252"),
        lambda text: text.rstrip().replace("\n", "\r").encode(),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.replace("8.00,(read", "8.00E+00,(read").replace("alee", "alee\0").encode(),
    ],
    ids=["plain", "windows", "german", "utf-16 tabs", "title rows", "old mac", "no mark", "exponent and NUL"],
)
def test_a_canvas_upload_has_one_assignment_and_only_those_with_a_grade(graded, save):
    output = export(graded, save(BLANK))
    assert upload(graded) == UPLOAD
    assert (graded.root / "sheet.csv").read_bytes() == save(BLANK)
    assert "Left as they were (1)\n  pat-15: " in output
    assert "Rows with no submission, left as they were (1)\n  Away" in output


def test_grades_are_scaled_and_excused_students_are_left(graded):
    out_of_20 = CANVAS.replace("8.00,(read", "20.00,(read")
    output = export(graded, out_of_20.format("EX", "", "7.5", ""))
    assert uploaded(graded) == canvas("", "13.75", "7.50", "0.00")
    assert "Scaled from 8 points to 20" in output
    assert "leeann-11: excused in Canvas" in output


def test_a_grade_entered_in_the_lms_is_left_and_one_of_ours_is_updated(graded):
    output = export(graded, CANVAS.format("", "1.00", "", ""))
    assert uploaded(graded) == canvas("8.00", "", "3.00", "0.00")
    assert "--overwrite replaces them (1)\n  müllerjürgen-12: has 1.00, and ours is 5.50" in output
    graded.mark("zed-14", "double-test", 2)
    assert "zed-14: 0.00 is now 2.00" in export(graded, CANVAS.format("8.00", "1.00", "4.00", "0.00"))
    assert uploaded(graded) == canvas("8.00", "", "", "2.00")
    export(graded, CANVAS.format("8.00", "1.00", "4.00", "0.00"), "--overwrite")
    assert uploaded(graded) == canvas("8.00", "5.50", "3.00", "2.00")


def test_a_typed_grade_near_ours_is_left_when_a_spreadsheet_has_dropped_its_zeros(graded):
    export(graded, BLANK)
    assert "müllerjürgen-12: has 6, and ours is 5.50" in export(graded, CANVAS.format("8", "6", "3", "0"))
    assert uploaded(graded) == canvas("8.00", "", "3.00", "0.00")


@pytest.mark.parametrize(
    ("sheet", "options", "code"),
    [
        ("", [], 2),
        (BLANK, ["--out-of", "many"], 2),
        ("Student,ID,Lab 1 (5)\nPoints Possible,,8\nX,77,\n", [], 1),
    ],
)
def test_a_failed_export_leaves_no_earlier_upload(graded, sheet, options, code):
    export(graded, BLANK)
    export(graded, sheet, *options, code=code)
    assert not graded.result("upload.csv").exists()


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
    assert "Above the maximum (1)\n  leeann-11: 9.00" in output
    assert uploaded(graded) == canvas("9.00", "3.50", "", "1.25")


def test_a_resubmission_is_not_exported_with_its_old_grade(graded):
    graded.collect({"zed_14_990_goal_checks.ipynb": graded.work(**RIGHT)})
    assert "zed-14: changed since it was graded" in export(graded, BLANK)
    assert uploaded(graded) == canvas(*GRADES[:3], "")
    graded.run("autograde", "lab1")
    export(graded, BLANK)
    assert uploaded(graded) == canvas(*GRADES[:3], "8.00")


def test_an_anonymous_download_is_matched_once_a_named_one_follows(classroom):
    work = classroom.work(**RIGHT)
    classroom.collect({"anon_x7Kp2_901_goal_checks.ipynb": work})
    classroom.run("autograde", "lab1")
    assert "anon_x7Kp2: anonymous; collect a download" in export(classroom, BLANK, code=1)
    assert not classroom.result("upload.csv").exists()
    assert "0 new, 0 replaced, 1 unchanged" in classroom.collect({"leeann_11_901_goal_checks.ipynb": work})
    export(classroom, BLANK)
    assert uploaded(classroom) == canvas("8.00", "", "", "")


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


ENGLISH = {
    "header": "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Online text,Last modified (grade),Feedback comments",
    "row": "Participant {n},{name},p{n}@example.edu,Submitted,,100.00,{open},"
    '"Monday, 1 March 2027, 9:05 AM",,-,Old',
    "open": ("No", "Yes"),
}
GERMAN = {
    "header": "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,"
    "Status des Bewertungsworkflows,Bewertung kann geändert werden,Zuletzt geändert (Abgabe),"
    "Zuletzt geändert (Bewertung),Feedback als Kommentar",
    "row": 'Teilnehmer/in{n},{name},p{n}@example.edu,Abgegeben,,"100,00",Unbewertet,{open},'
    '"Montag, 1. März 2027, 09:05",-,Alt',
    "open": ("Nein", "Ja"),
}


def worksheet(language, locked=()):
    people = enumerate(["Ann Lee", "Анна Ли", "Ann Lee", "Di Fox"], 71)
    rows = [
        language["row"].format(n=n, name=name, open=language["open"][n not in locked]) for n, name in people
    ]
    return "\ufeff" + "\n".join([language["header"], *rows]) + "\n"


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        (ENGLISH, "Identifier,Full name,Grade,Last modified (grade)\nParticipant 72,Анна Ли,37.50,-\n"),
        (
            GERMAN,
            "ID,Vollständiger Name,Bewertung,Zuletzt geändert (Bewertung)\nTeilnehmer/in72,Анна Ли,37.50,-\n",
        ),
    ],
    ids=["English", "German"],
)
def test_a_worksheet_in_any_language_gives_what_moodles_import_needs_and_no_locked_row(
    moodle, language, expected
):
    for sheet in (worksheet(language, [71]), re.sub('"?100[.,]00"?', "100", worksheet(language, [71]))):
        output = export(moodle, sheet)
        assert upload(moodle) == expected
    assert "Ann-Lee-71: Moodle says that the grade cannot be changed" in output
    assert "Team-B-74: participant 74 is Di Fox" in output


@pytest.mark.parametrize(
    ("language", "status", "late", "extended"),
    [
        (ENGLISH, "Submitted", "2 days 3 hours late", "Extension granted until: 4 March 2027, 5:00 PM"),
        (GERMAN, "Abgegeben", "5 Minuten zu spät", "Verlängerung bis: Donnerstag, 4. März 2027, 17:00"),
    ],
    ids=["English", "German"],
)
def test_work_that_moodles_worksheet_calls_late_is_held_until_it_has_a_time(
    moodle, tmp_path, language, status, late, extended
):
    classroom = moodle.copy(tmp_path / "course")
    classroom.set_deadline(DUE)
    classroom.configure(TWO_POINTS_OFF)
    sheet = worksheet(language).replace(f",{status},", f",{status} - {late} -  - ,", 1)
    sheet = sheet.replace(f",{status},", f',"{status} - {extended}",', 1)
    assert f'Ann-Lee-71: Moodle says "{late}", and it has no time' in export(classroom, sheet)
    assert list(uploaded(classroom, 0, 2).values()) == ["37.50"]
    assert classroom.totals()["Ann-Lee-71"] is None
    classroom.run("collect", "lab1", "download.zip", "--submitted-at", LATER)
    export(classroom, sheet)
    assert list(uploaded(classroom, 0, 2).values()) == ["75.00", "37.50"]


def test_a_scale_or_an_unknown_word_for_locked_is_refused_in_any_language(moodle):
    scale = worksheet(GERMAN).replace("Bestwertung", "Skala").replace('"100,00"', '"schlecht\nmittel\ngut"')
    assert "graded on a scale" in export(moodle, scale, code=2)
    unknown = worksheet(GERMAN | {"open": ("Hapana", "Ndiyo")}, [71])
    assert "cannot tell which means that a grade is locked" in export(moodle, unknown, code=2)


@pytest.mark.parametrize("totals", ["Total,,,16.00,32.00", ",Average,,8.00,16.00\n,Total,,,32.00"])
@pytest.mark.parametrize(
    "header", ["Identifier,Full name,Status,Grade,Maximum Grade", "ID,Nom,Statut,Note,Max"]
)
def test_a_totals_row_under_a_moodle_worksheet_is_ignored(moodle, header, totals):
    sheet = f"{header}\nParticipant 71,Ann Lee,ok,{{}},16.00\nParticipant 79,Bo Ek,ok,,16.00\n{totals}\n"
    export(moodle, sheet.format(""))
    assert uploaded(moodle, 0) == {"Participant 71": "16.00"}


def test_a_grade_that_everyone_shares_is_not_taken_for_the_maximum(moodle):
    sheet = "ID;Name;Status;Bewertung;Bestwertung\nTeilnehmer/in71;Ann Lee;ok;{};16,00\n"
    export(moodle, sheet.format("5,00"), "--overwrite")
    assert uploaded(moodle, 0) == {"Teilnehmer/in71": "16.00"}


def test_a_moodle_gradebook_in_another_language_is_matched_by_name(moodle):
    sheet = "Vorname,Nachname,ID-Nummer,E-Mail-Adresse,Aufgabe: Lab 1 (Punkte)\nAnn,Lee,5,a@example.edu,{}\n"
    export(moodle, sheet.format("-"), "--out-of", 8)
    assert upload(moodle) == sheet.format("8.00")


def test_the_ids_of_a_home_made_list_are_not_taken_for_canvas_ids(graded):
    sheet = "ID,First name,Last name,Lab 1\n12,Ann,Lee,{}\n11,Jürgen,Müller,{}\n"
    export(graded, sheet.format("", ""), "--out-of", 8)
    assert upload(graded) == sheet.format("8.00", "5.50")


def test_a_guessed_encoding_is_told_with_its_cure(moodle):
    sheet = "First name;Last name;Email address;Assignment: Lab 1 (Real)\nИван;Петров;ivan@example.edu;-\n"
    output = export(moodle, sheet.encode("cp1251"), "--out-of", "8", code=1)
    assert "its encoding is a guess" in output and "--encoding" in output


def test_a_moodle_gradebook_needs_its_maximum_and_namesakes_are_not_guessed(moodle):
    sheet = (
        "First name;Last name;ID number;Email address;Quiz: Email (Real);Assignment: Lab 1 (Real);"
        "Assignment: Lab 1 (Percentage);Last downloaded from this course\n"
        "Ann;Lee;;ann1@example.edu;1;-;-;1800000000\nAnn;Lee;;ann2@example.edu;2;-;-;1800000000\n"
        "Анна;Ли;;anna@example.edu;3;-;-;1800000000\n"
    ).encode("cp1251")
    assert "give it with --out-of" in export(moodle, sheet, "--encoding", "cp1251", code=2)
    options = ["--out-of", "100", "--encoding", "cp1251"]
    assert "Ann-Lee-71: fits lines 2 and 3 equally" in export(moodle, sheet, *options)
    export(moodle, sheet, *options, "--match", "Ann-Lee-71=ann2@example.edu")
    assert upload(moodle) == (
        "First name,Last name,ID number,Email address,Assignment: Lab 1 (Real),"
        "Last downloaded from this course\n"
        "Ann,Lee,,ann2@example.edu,100.00,1800000000\nАнна,Ли,,anna@example.edu,37.50,1800000000\n"
    )


def test_folder_names_match_a_login_or_a_name_and_two_for_one_row_match_neither(classroom):
    folders = ["alee", "Jurgen Muller", "zz", "010", "nobody"]
    classroom.collect({f"{name}/{NOTEBOOK}": classroom.work(**RIGHT) for name in folders})
    classroom.run("autograde", "lab1")
    output = export(classroom, BLANK)
    assert uploaded(classroom) == canvas("8.00", "8.00", "", "")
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


@pytest.mark.parametrize(
    "name", ["Week one", "Pre-Lab 1 quiz", "Lab 1 retake", "Lab 1.1", "Lab 1: Reflection"]
)
def test_an_unclear_column_is_chosen_by_the_instructor(graded, name):
    renamed = BLANK.replace("Lab 1: Goal checks", name)
    assert f"--column:\n  Lab 10 (504)\n  {name} (501)" in export(graded, renamed, code=2)
    export(graded, renamed, "--column", name.lower())
    assert uploaded(graded) == canvas(*GRADES)


def test_a_clear_column_is_taken_beside_one_that_is_like_it(graded):
    export(graded, BLANK.replace("Lab 10", "Pre-Lab 1 quiz"))
    assert upload(graded) == UPLOAD
    export(graded, BLANK.replace("(501)", "\uff08501\uff09").replace("(504)", "\uff08504\uff09"))
    assert uploaded(graded) == canvas(*GRADES)
    quiz = "First name,Last name,Email address,Quiz: Lab 1 (Real)\nAnn,Lee,a@example.edu,-\n"
    assert "--column" in export(graded, quiz, "--out-of", 8, code=2)


@pytest.mark.parametrize(
    ("sheet", "options", "message"),
    [
        (b"", [], "no header with students"),
        (b"PK\x03\x04", [], "Save the sheet as CSV"),
        (BLANK.replace('"Lee, Ann"', "Lee, Ann"), [], "Line 4 of sheet.csv has more cells"),
        (BLANK[:-22], [], "quote that is never closed"),
        (BLANK.replace(",11,", ",1.1E+17,"), [], "not a Canvas id"),
        (BLANK.replace("Lab 10", "LAB 01"), [], "More than one column"),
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
