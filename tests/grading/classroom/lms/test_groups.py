"""A group's submission fills each member's row, and its feedback reaches those members alone."""

import csv
import zipfile

import pytest

from tests.grading.support import NOTEBOOK, RIGHT

pytestmark = pytest.mark.confined

# Team A's id is Di's participant id, and Team B's is that of its own member Cy.
PEOPLE = [
    (71, "Ann Lee", "Team A"),
    (72, "Bo_Ek", "Team A"),
    (73, "Cy Fu", "Team B"),
    (74, "Di Fox", "Team B"),
]
PEOPLE += [(75, "Ed Gil", "Default group"), (76, "Flo Ho", "Team C")]
EXPECTED = ["8.00", "8.00", "3.00", "3.00", "0.00"]


@pytest.fixture(scope="module")
def teams(released, tmp_path_factory):
    classroom = released.copy(tmp_path_factory.mktemp("teams") / "course")
    classroom.collect(
        {
            f"Team A_74_assignsubmission_file/{NOTEBOOK}": classroom.work(**RIGHT),
            f"Team B_73_assignsubmission_file/{NOTEBOOK}": classroom.work(double=RIGHT["double"]),
            f"Default group_assignsubmission_file/{NOTEBOOK}": classroom.work(),
        }
    )
    classroom.run("autograde", "lab1")
    for name, column in (("with.csv", "Group"), ("without.csv", "Status")):
        rows = [
            f"Participant {n},{who},{who[:2].lower()}@example.edu,{team},,8.00\n" for n, who, team in PEOPLE
        ]
        header = f"Identifier,Full name,Email address,{column},Grade,Maximum Grade\n"
        (classroom.root / name).write_text(header + "".join(rows), encoding="utf-8")
    return classroom


def uploaded(classroom, column="Grade"):
    with classroom.result("upload.csv").open(encoding="utf-8") as file:
        return [row[column] for row in csv.DictReader(file)]


def with_groups(classroom, text, sheet="without.csv", code=0):
    (classroom.root / "groups.csv").write_text(text, encoding="utf-8")
    return classroom.run("export", "lab1", sheet, "--groups", "groups.csv", code=code)


def packed(classroom, *options):
    output = classroom.run("feedback", "lab1", "with.csv", *options)
    with zipfile.ZipFile(classroom.result("feedback-moodle.zip")) as pack:
        pages = {name: pack.read(name).decode() for name in pack.namelist()}
    ending = "_assignsubmission_file/feedback.html"
    return output, {
        name.removesuffix(ending): page.split('id="total">')[1][0] for name, page in pages.items()
    }


def test_a_worksheets_own_group_column_is_enough(teams):
    assert "Filled in 5 grades" in teams.run("export", "lab1", "with.csv")
    assert uploaded(teams) == EXPECTED


def test_the_group_column_is_found_in_another_language(teams):
    rows = [f"Teilnehmer/in{n};{who};Abgegeben;{team};Eva Prüfer;;8,00;Ja;-;-\n" for n, who, team in PEOPLE]
    header = "ID;Name;Status;Gruppe;Bewerter/in;Bewertung;Bestwertung;Änderbar;Abgabe;Bewertet\n"
    (teams.root / "de.csv").write_text(header + "".join(rows), encoding="utf-8")
    teams.run("export", "lab1", "de.csv")
    assert uploaded(teams, "Bewertung") == EXPECTED


def test_a_member_under_a_merged_cell_is_named_with_the_line(teams):
    assert "bo: line 3 of groups.csv names no group" in with_groups(teams, "Group,Login\nTeam A,an\n,bo\n")
    assert uploaded(teams, "Full name") == ["Ann Lee"]


def test_the_encoding_is_for_whichever_file_is_not_unicode(teams):
    sheet = (teams.root / "without.csv").read_text("utf-8").replace("Ann Lee", "Michał Żak")
    (teams.root / "pl.csv").write_text(sheet, encoding="utf-8")
    (teams.root / "groups.csv").write_text("Group,Name\nTeam A,Michał Żak\n", encoding="cp1250")
    teams.run("export", "lab1", "pl.csv", "--groups", "groups.csv", "--encoding", "cp1250")
    assert uploaded(teams, "Full name") == ["Michał Żak"]


@pytest.mark.parametrize(
    "files",
    [
        ["Team C++_5_assignsubmission_file/a.ipynb", "Team C#_6_assignsubmission_file/a.ipynb"],
        ["teamc_11_901_a.ipynb", "teamc_13_902_a.ipynb"],
        ["team c++/a.ipynb", "Team-C#/a.ipynb"],
    ],
    ids=["Moodle", "Canvas", "folders"],
)
def test_groups_whose_names_differ_in_a_symbol_stay_apart(classroom, files):
    works = [classroom.work(**RIGHT), classroom.work(double=RIGHT["double"])]
    classroom.collect(dict(zip(files, works, strict=True)))
    classroom.run("autograde", "lab1")
    sheet = "Student,ID,Lab 1 (5)\nPoints Possible,,8\nA,11,\nB,12,\nC,13,\nD,14,\n"
    (classroom.root / "sheet.csv").write_text(sheet, encoding="utf-8")
    with_groups(classroom, "Group,ID\nTeam C++,11\nTeam C++,12\nTeam C#,13\nTeam C#,14\n", "sheet.csv")
    assert uploaded(classroom, "Lab 1 (5)")[1:] == ["8.00", "8.00", "3.00", "3.00"]
    with_groups(classroom, "Group,ID\nTeam C#,13\nTeam C#,14\n", "sheet.csv")
    assert uploaded(classroom, "Lab 1 (5)")[-2:] == ["3.00", "3.00"]


@pytest.mark.parametrize("other", ["Team A'", "Team/ A", "Team_A"])
def test_groups_that_moodles_download_spells_alike_get_no_grade_until_one_is_chosen(teams, other):
    sheet = (teams.root / "with.csv").read_text("utf-8").replace("Team C", other)
    (teams.root / "alike.csv").write_text(sheet, encoding="utf-8")
    assert f"fits the groups Team A and {other} equally" in teams.run("export", "lab1", "alike.csv")
    assert uploaded(teams) == EXPECTED[2:]
    teams.run("export", "lab1", "alike.csv", "--match", "Team-A-74=76")
    assert uploaded(teams) == [*EXPECTED[2:], "8.00"]


def test_without_groups_nobody_gets_a_groups_grade(teams):
    output = teams.run("export", "lab1", "without.csv", code=1)
    assert "Team-A-74: participant 74 is Di Fox on line 5; if this is a group, give --groups" in output
    assert "Default-group: Moodle's group of those who are in no group" in output


@pytest.mark.parametrize(
    "groups",
    [
        "Group,Email\nTeam A,an@example.edu\nteam a,bo\nTeam B,CY@example.edu\nTeam B,di\nDefault group,ed\n",
        'Teams for lab 1\nTeam,Members\nTeam A,"Ann Lee, Bo Ek"\nTeam B,"Fu, Cy; Fox, Di"\n'
        "Default group,Ed Gil\n",
        "Group;Member 1;Member 2\nTeam A;71;72\nTeam B;73;74\nDefault group;75;\n",
        "First name,Last name,Group ID,Group name\nAnn,Lee,74,Team A\nBo,Ek,74,Team A\nCy,Fu,73,Team B\n"
        "Di,Fox,73,Team B\nEd,Gil,,Default group\n",
    ],
    ids=["a row each", "one cell", "a column each", "names in parts"],
)
def test_a_list_of_groups_as_people_write_it(teams, groups):
    assert "In the list of groups" not in with_groups(teams, groups)
    assert uploaded(teams) == EXPECTED


def test_a_canvas_group_is_found_by_its_name_or_by_who_submitted_and_own_work_wins(graded):
    sheet = "Student,ID,Lab 1 (5)\nPoints Possible,,8\nA,11,\nB,12,\nC,21,\nD,22,\nE,23,\nF,13,\n"
    (graded.root / "sheet.csv").write_text(sheet, encoding="utf-8")
    groups = "name,canvas_user_id,user_id,group_name,canvas_group_id\n"
    groups += "A,11,,Red,21\nC,21,,Red,21\nB,12,,Zed,11\nD,22,,Zed,11\nGone,99,,Zed,11\n"
    assert "Gone: line 6 of groups.csv, in Zed, is not in the sheet" in with_groups(
        graded, groups, "sheet.csv"
    )
    assert uploaded(graded, "Lab 1 (5)")[1:] == ["8.00", "5.50", "8.00", "3.00"]
    assert uploaded(graded, "Student")[1:] == ["A", "B", "C", "F"]


@pytest.mark.parametrize(
    ("groups", "message"),
    [
        ("Team A,an\nTeam A,bo\n", "needs a header"),
        ("Group,Login\nTeam A,an\nTeam B,an\n", "Ann Lee in Team A on line 2 and in Team B on line 3"),
        ("Group,Login\nTeam A,an,bo\nTeam B,cy\n", "Line 2 of groups.csv has more cells"),
        ("Group,Login\nTeam A,nobody\n", "puts nobody from the sheet in a group"),
    ],
)
def test_a_list_that_cannot_be_trusted_gets_its_cause(teams, groups, message):
    assert message in with_groups(teams, groups, code=2)


def test_a_groups_id_never_takes_its_feedback_to_another_student(teams):
    assert "Give Moodle's grading worksheet" in teams.run("feedback", "lab1", code=2)
    assert "say which Moodle you have" in teams.run("feedback", "lab1", "with.csv", code=2)
    assert not teams.result("feedback-moodle.zip").exists()
    _, pages = packed(teams, "--by-member")
    assert pages == {"Ann Lee_71": "8", "Bo Ek_72": "8", "Cy Fu_73": "3", "Di Fox_74": "3", "Ed Gil_75": "0"}
    output, pages = packed(teams, "--by-group")
    assert pages == {"Team A_74": "8", "Team B_73": "3"}
    assert "Default-group: Moodle's download gives no id" in output
