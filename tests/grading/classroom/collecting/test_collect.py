import stat
import unicodedata
import zipfile
from datetime import datetime

import pytest

from tests.grading.support import NOTEBOOK, RIGHT
from tests.support.archives import zipped

LAYOUTS = {
    "canvas": {
        "leeann_11_901_goal_checks.ipynb": "leeann-11",
        "иванова_LATE_12_902_goal_checks-1.ipynb": "иванова-12",
        "_13_903_goal_checks.ipynb": "13",
        "20270042_14_904_goal_checks.ipynb": "20270042-14",
        "zed_15_905_lee_11_901_goal_checks.ipynb": "zed-15",
        "max_16_906_Ann_7_assignsubmission_file_x.ipynb": "max-16",
    },
    "canvas anonymous": {
        "anon_x7Kp2_901_goal_checks.ipynb": "anon_x7Kp2",
        "LATE_anon_12345_902_goal_checks.ipynb": "anon_12345",
    },
    "canvas without names": {"11_901_goal_checks.ipynb": "11", "LATE_12_902_lab_1_2_x.ipynb": "12"},
    "moodle": {
        "Ann O'Lee_71_assignsubmission_file_/goal_checks.ipynb": "Ann-O-Lee-71",
        "अनन्या शर्मा_72_assignsubmission_file/goal_checks.ipynb": "अनन्या-शर्मा-72",
        "ليلى حداد_73_assignsubmission_file/work/goal_checks.ipynb": "ليلى-حداد-73",
        "Ann O'Lee_74_assignsubmission_file/goal_checks.ipynb": "Ann-O-Lee-74",
        "Default group_assignsubmission_file/goal_checks.ipynb": "Default-group",
        "a_b_75_assignsubmission_file/goal_checks.ipynb": "a_b-75",
    },
    "moodle flat": {
        "Ann Lee_71_assignsubmission_file_goal_checks.ipynb": "Ann-Lee-71",
        "李雷_72_assignsubmission_file_1_2_goal_checks.ipynb": "李雷-72",
        "Zed_73_assignsubmission_file_Ann Lee_71_assignsubmission_file_x.ipynb": "Zed-73",
    },
    "folder": {
        "alee/goal_checks.ipynb": "alee",
        "Bo Chen/lab1/goal_checks.ipynb": "Bo-Chen",
        "Bo-Chen/goal_checks.ipynb": "Bo-Chen-2",
        "cy@example.edu.ipynb": "cy@example.edu",
        "dee_goal_checks.ipynb": "dee",
        "eve/leeann_11_901_goal_checks.ipynb": "eve",
        "=[a]*,$(x).ipynb": "a-x",
    },
}


@pytest.mark.parametrize("packing", ["zip", "zipped folder", "folder"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_student_gets_their_own_notebook(classroom, tmp_path, layout, packing):
    files = {name: classroom.work(double=f"# {name}") for name in LAYOUTS[layout]}
    if packing == "folder":
        for name, content in files.items():
            (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "in" / name).write_bytes(content)
        output = classroom.run("collect", "lab1", tmp_path / "in")
    elif packing == "zipped folder":
        as_macos = {unicodedata.normalize("NFD", f"week 1/{name}"): data for name, data in files.items()}
        output = classroom.collect(as_macos | {"__MACOSX/week 1/._x": b"", "week 1/.DS_Store": b""})
    else:
        output = classroom.collect(files)
    assert classroom.submitted() == {who: {NOTEBOOK: files[name]} for name, who in LAYOUTS[layout].items()}
    assert f"({layout.split()[0]} layout)" in output
    assert "Refused" not in output


@pytest.mark.parametrize(
    ("name", "student"),
    [
        ("ann/goal_checks.ipynb", "ann"),
        ("ann/my work.ipynb", "ann"),
        ("class/ann/goal_checks.ipynb", "ann"),
        ("ann\\lab1\\goal_checks.ipynb", "ann"),
        ("submissions/leeann_11_901_goal_checks.ipynb", "leeann-11"),
        ("Ann_7_assignsubmission_file/goal_checks.ipynb", "Ann-7"),
    ],
)
def test_a_download_of_one_student(classroom, name, student):
    classroom.collect({name: classroom.work()})
    assert list(classroom.submitted()) == [student]


@pytest.mark.parametrize(("encoding", "options"), [("utf-8", []), ("cp866", ["--name-encoding", "cp866"])])
def test_names_that_the_zip_does_not_mark_as_utf8(classroom, encoding, options):
    raw = "Иванова".encode(encoding)
    stand_in = "X" * len(raw)
    archive = zipped({f"{stand_in}_7_assignsubmission_file/{NOTEBOOK}": classroom.work()})
    classroom.collect(archive.replace(stand_in.encode(), raw), *options)
    assert list(classroom.submitted()) == ["Иванова-7"]


def test_a_renamed_notebook_among_extra_files_is_repaired_and_the_originals_kept(classroom):
    beside = {"helper.py": b"x = 1", "a/notes.txt": b"hello"}
    files = {
        "goal_checks (1).ipynb": classroom.work(**RIGHT),
        "other.ipynb": classroom.work("lab2"),
        **beside,
    }
    output = classroom.collect({f"Ann_7_assignsubmission_file/{name}": data for name, data in files.items()})
    assert classroom.submitted() == {"Ann-7": {NOTEBOOK: files["goal_checks (1).ipynb"], **beside}}
    assert classroom.originals("Ann-7") == {f"1/{name}": data for name, data in files.items()}
    assert "Ann-7: Took goal_checks (1).ipynb as goal_checks.ipynb. Set aside other.ipynb." in output


def test_a_students_own_zip_of_every_lab_is_opened(classroom):
    work = classroom.work(**RIGHT)
    own = zipped({"lab1/mine.ipynb": work, "lab2/scored_problems.ipynb": classroom.work("lab2")})
    classroom.collect({"leeann_11_901_my-work.zip": own})
    assert classroom.submitted() == {"leeann-11": {NOTEBOOK: work}}
    assert classroom.originals("leeann-11") == {"1/my-work.zip": own}


def test_a_students_own_files_stay_beside_the_notebook_under_the_name_that_the_test_expects(classroom):
    classroom.configure('c.Autograde.exclude_overwriting = {"lab1": ["helper.py"]}')
    work = classroom.work(**RIGHT)
    own = zipped({"lab1/mine.ipynb": work, "lab1/data/a.csv": b"1", "lab2/b.csv": b"2"})
    classroom.collect(
        {"ann_11_901_work.zip": own, "bo_12_902_x.ipynb": work, "bo_12_903_helper-2.py": b"x = 1"}
    )
    assert classroom.submitted() == {
        "ann-11": {NOTEBOOK: work, "data/a.csv": b"1"},
        "bo-12": {NOTEBOOK: work, "helper.py": b"x = 1"},
    }


def test_what_cannot_be_graded_is_named_and_stops_nobody(classroom):
    output = classroom.collect(
        {
            "ann_11_901_goal_checks.ipynb": classroom.work(**RIGHT),
            "bo_12_902_goal_checks.ipynb": b"%PDF-1.7",
            "cy_13_903_first.ipynb": classroom.work(double=RIGHT["double"]),
            "cy_13_904_second.ipynb": classroom.work(triple=RIGHT["triple"]),
            "dee_14_text.html": b"<p>I forgot</p>",
            "eve_15_905_work.zip": b"not a zip",
            "readme.txt": b"",
        }
    )
    problems = output.partition("No notebook to grade (4)")[2]
    assert all(word in problems for word in ["bo-12", "first.ipynb", "second.ipynb", "dee-14", "eve-15"])
    assert "readme.txt: its name does not say whose it is" in output

    output = classroom.run("autograde", "lab1")
    assert "Graded 1 submission;" in output
    assert all(name in output.partition("Not graded")[2] for name in ["bo-12", "cy-13", "dee-14"])

    (classroom.root / "grading/submitted/cy-13/lab1/first.ipynb").unlink()
    assert "Graded 1 submission; 1 unchanged" in classroom.run("autograde", "lab1")


def test_only_the_instructor_sets_the_submission_time(classroom):
    def upload(name):
        own = zipped({"timestamp.txt": b"1999-01-01"})
        return {
            f"{name}/{NOTEBOOK}": classroom.work(),
            f"{name}/timestamp.txt": b"1999-01-01",
            f"{name}/z.zip": own,
        }

    assert "Ignored the student's own timestamp.txt" in classroom.collect(upload("ann"))
    classroom.collect(upload("ann") | upload("bo"), "--submitted-at", "2027-03-01T17:00+01:00")
    classroom.run("autograde", "lab1")
    with classroom.gradebook() as gradebook:
        times = {each.student_id: each.timestamp for each in gradebook.assignment_submissions("lab1")}
    assert times == {"ann": None, "bo": datetime(2027, 3, 1, 16)}
    assert classroom.originals("ann")["1/timestamp.txt"] == b"1999-01-01"


def test_collecting_again_replaces_only_what_changed_and_loses_nothing(classroom):
    first, second = classroom.work(), classroom.work(**RIGHT)
    classroom.collect({"ann_11_901_goal_checks.ipynb": first, "bo_12_902_goal_checks.ipynb": first})
    for student in ("ann-11", "bo-12"):
        (classroom.root / "grading/submitted" / student / "lab1" / NOTEBOOK).write_bytes(b"edited by hand")
    output = classroom.collect(
        {"ann_11_901_goal_checks.ipynb": first, "newname_12_950_goal_checks.ipynb": second}
    )
    assert "0 new, 1 replaced, 1 unchanged" in output
    assert classroom.submitted() == {"ann-11": {NOTEBOOK: b"edited by hand"}, "bo-12": {NOTEBOOK: second}}
    assert classroom.originals("bo-12") == {
        f"1/{NOTEBOOK}": first,
        f"2/{NOTEBOOK}": second,
        f"before-2/{NOTEBOOK}": b"edited by hand",
    }


def test_another_labs_download_replaces_nobodys_work(classroom):
    classroom.collect({f"ann_11_901_{NOTEBOOK}": classroom.work(**RIGHT)})
    week_two = {"ann_11_950_scored_problems-1.ipynb": classroom.work("lab2")}
    assert "holds lab2, not lab1" in classroom.collect(week_two, code=2)
    assert classroom.submitted() == {"ann-11": {NOTEBOOK: classroom.work(**RIGHT)}}


def test_entries_that_escape_and_links_are_refused(classroom, tmp_path):
    link = zipfile.ZipInfo(f"eve/{NOTEBOOK}")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    escapes = [
        "../../out.ipynb",
        f"{tmp_path}/out.ipynb",
        "bo/../../out.ipynb",
        "..\\out.ipynb",
        "C:/out.ipynb",
    ]
    output = classroom.collect(
        dict.fromkeys(escapes, classroom.work())
        | {
            f"ann/{NOTEBOOK}": classroom.work(),
            "cy/own.zip": zipped({"../../../out.ipynb": classroom.work()}),
            link: f"../../../../solutions/lab1/{NOTEBOOK}",
        }
    )
    assert output.count("points outside the folder") == len(escapes) + 1
    assert f"eve: {NOTEBOOK} is a link" in output
    assert not list(tmp_path.rglob("out.ipynb"))
    assert [who for who, files in classroom.submitted().items() if NOTEBOOK in files] == ["ann"]


def test_links_in_a_folder_are_not_followed(classroom, tmp_path):
    (tmp_path / "in/eve").mkdir(parents=True)
    (tmp_path / "in/eve" / NOTEBOOK).symlink_to(classroom.root / "solutions/lab1" / NOTEBOOK)
    (tmp_path / "in/eve/more").symlink_to(classroom.root / "solutions")
    output = classroom.run("collect", "lab1", tmp_path / "in")
    assert output.count("is a link") == 2
    assert classroom.submitted() == {"eve": {}}
    assert classroom.originals("eve") == {}


def test_an_upload_past_the_limit_is_refused_alone(classroom):
    large = bytes(1_500_000)
    output = classroom.collect(
        {
            f"ann/{NOTEBOOK}": classroom.work(),
            f"bo/{NOTEBOOK}": large,
            "cy/work.zip": zipped({NOTEBOOK: large}),
            **{f"dee/{number}.txt": b"" for number in range(1001)},
        },
        *["--student-mb", 1],
    )
    assert output.count("it unpacks to 1.5 MB and the limit is 1.0 MB") == 2
    assert "it holds 1,001 files and the limit is 1,000" in output
    unpacked = {who: list(files) for who, files in classroom.submitted().items()}
    assert unpacked == {"ann": [NOTEBOOK], "bo": [], "cy": ["work.zip"], "dee": []}
    cause = "bo: no notebook was handed in. When collected: The upload was refused: it unpacks to 1.5 MB"
    assert cause in classroom.run("autograde", "lab1")
    assert cause in classroom.run("export", "lab1")

    classroom.collect({f"bo/{NOTEBOOK}": large}, "--student-mb", 2)
    assert classroom.submitted()["bo"] == {NOTEBOOK: large}


def test_a_download_past_the_limit_is_refused_before_anything_is_written(classroom):
    output = classroom.collect({f"{name}/a.ipynb": bytes(700_000) for name in "abc"}, "--total-mb", 1, code=2)
    assert "unpacks to 2 MB and the limit is 1 MB" in output
    assert not (classroom.root / "grading/originals").exists()


def test_an_entry_that_understates_its_size_is_not_unpacked(classroom):
    archive = zipped({f"ann/{NOTEBOOK}": classroom.work(), f"bo/{NOTEBOOK}": bytes(2_000_000)})
    output = classroom.collect(archive.replace((2_000_000).to_bytes(4, "little"), (10).to_bytes(4, "little")))
    assert f"bo: {NOTEBOOK} is damaged" in output
    assert classroom.submitted() == {"ann": {NOTEBOOK: classroom.work()}, "bo": {}}


def test_awkward_file_names_are_stored_and_printed_as_text(classroom):
    names = ["x" * 400 + ".txt", "a", "a/b.txt", "\x1b[2J[red].ipynb", "d/" * 300 + "deep.txt"]
    output = classroom.collect(
        {f"ann/{name}": b"x" for name in names} | {f"ann/{NOTEBOOK}": classroom.work(**RIGHT)}
    )
    assert classroom.submitted()["ann"][NOTEBOOK] == classroom.work(**RIGHT)
    assert len(classroom.submitted()["ann"]) + 1 == len(classroom.originals("ann")) == len(names) + 1
    assert "Set aside _[2J[red].ipynb" in output
    assert "../\\x1b[2J" in classroom.collect({"../\x1b[2J": b""}, code=2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lab1", "missing.zip"], "There is no file or folder missing.zip"),
        (["lab1", "nbgrader_config.py"], "is not a zip file"),
        (["lab1", "grading/submitted"], "Give another folder"),
        (["lab9", "notebooks"], "lab1"),
        (["lab1", "notebooks", "--layout", "canvas"], "holds no submission"),
        (["lab1", "notebooks", "--submitted-at", "01/02/2027"], "2027-03-01"),
    ],
)
def test_a_mistake_gets_its_cause(classroom, arguments, message):
    assert message in classroom.run("collect", *arguments, code=2)
    assert classroom.submitted() == {}
