"""nbgrader's exchange from release_assignment to fetch_feedback, for three students, one of them late."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from bs4 import BeautifulSoup

from tests.grading.support import NOTEBOOK, RIGHT, TWO_POINTS_OFF
from tests.support.commands import run_module

pytestmark = pytest.mark.confined


def test_the_exchange_runs_end_to_end(classroom, tmp_path):
    exchange = f"c.Exchange.root = {str(tmp_path / 'exchange')!r}"
    classroom.configure(exchange, TWO_POINTS_OFF, "c.ExchangeCollect.check_owner = False")

    def student(name, *command):
        """In a process and a folder of their own, with stock nbgrader and nothing of the course's."""
        home = tmp_path / name
        home.mkdir(exist_ok=True)
        settings = [
            exchange,
            "c.CourseDirectory.course_id = 'labkit'",
            f"c.Exchange.cache = {str(home / 'cache')!r}",
        ]
        (home / "nbgrader_config.py").write_text("\n".join(settings), encoding="utf-8")
        done = run_module("nbgrader", *command, "lab1", f"--CourseDirectory.student_id={name}", cwd=home)
        assert done.returncode == 0, done.stderr
        return home / "lab1"

    def hand_in(name, file=NOTEBOOK, **answers):
        folder = student(name, "fetch_assignment")
        assert (folder / NOTEBOOK).read_bytes() == (classroom.root / "notebooks/lab1" / NOTEBOOK).read_bytes()
        (folder / NOTEBOOK).unlink()
        (folder / file).write_bytes(classroom.work(**answers))
        student(name, "submit")
        return next(tmp_path.glob(f"exchange/labkit/inbound/{name}+*"))

    classroom.nbgrader("release_assignment", "lab1")
    hand_in("ann", **RIGHT)
    (hand_in("bo", "mine.ipynb", double=RIGHT["double"]) / NOTEBOOK).symlink_to(classroom.master())
    classroom.set_deadline(datetime.now(UTC))
    (hand_in("cy", **RIGHT) / "timestamp.txt").write_text("1999-01-01 00:00:00.000000 UTC", encoding="utf-8")
    assert "it is a link" in classroom.nbgrader("collect", "lab1")
    classroom.collect(
        {"di.ipynb": classroom.work()}
    )  # by another way, so the exchange has no address for her
    log = classroom.nbgrader("autograde", "lab1")
    assert "timestamp.txt" not in log and "secret" not in log
    with classroom.formgrader() as api:
        assert api.get_autograded_students("lab1") == {"ann", "bo", "cy", "di"}

    classroom.nbgrader("generate_feedback", "lab1")
    classroom.mark("ann", "double-test", 2)  # after her page was written
    assert "di did not submit through the exchange" in classroom.nbgrader("release_feedback", "lab1")
    pages = {
        name: next(student(name, "fetch_feedback").glob("feedback/*/*.html")) for name in ("ann", "bo", "cy")
    }
    totals = {
        name: BeautifulSoup(p.read_bytes(), "html.parser").find(id="total").text for name, p in pages.items()
    }
    assert totals == {"ann": "7 / 8", "bo": "3 / 8", "cy": "6 / 8"}
    assert classroom.everywhere() == {"ann": 7, "bo": 3, "cy": 6, "di": 0}


def test_a_time_that_the_files_belie_holds_the_grade_until_the_instructor_decides(classroom, tmp_path):
    classroom.configure(f"c.Exchange.root = {str(tmp_path / 'exchange')!r}", TWO_POINTS_OFF)
    classroom.nbgrader("release_assignment", "lab1")
    sent = tmp_path / "exchange/labkit/inbound/eve+lab1+2001-01-01 00:00:00.000000 UTC+abc"
    sent.mkdir()
    (sent / NOTEBOOK).write_bytes(classroom.work(**RIGHT))
    assert "eve claims to have submitted at 2001-01-01 00:00 UTC, but" in classroom.nbgrader(
        "collect", "lab1"
    )
    classroom.run("autograde", "lab1")
    classroom.run("report", "lab1")
    assert "Its time is in doubt" in classroom.result("report.html").read_text(encoding="utf-8")
    classroom.set_deadline("2002-01-01 00:00 UTC")
    classroom.nbgrader("collect", "lab1", "--update")
    assert classroom.everywhere() == {"eve": None}
    classroom.run("late", "lab1", "--submitted", "eve", "--at", "2002-01-02 00:00 UTC")
    classroom.nbgrader("collect", "lab1", "--update")
    assert classroom.everywhere() == {"eve": 6}


@pytest.mark.parametrize("place", ["Australia/Sydney", "America/Los_Angeles", "Asia/Kolkata"])
def test_work_from_an_exchange_in_another_zone_is_not_made_late(classroom, tmp_path, place):
    classroom.configure(f"c.Exchange.root = {str(tmp_path / 'exchange')!r}", TWO_POINTS_OFF)
    classroom.nbgrader("release_assignment", "lab1")
    for answers in ({}, RIGHT):
        time = f"{datetime.now(ZoneInfo(place)):%Y-%m-%d %H:%M:%S.%f %Z}"
        sent = tmp_path / f"exchange/labkit/inbound/ann+lab1+{time}+abc"
        sent.mkdir()
        (sent / NOTEBOOK).write_bytes(classroom.work(**answers))
        assert "the files were changed" not in classroom.nbgrader("collect", "lab1", "--update")
    classroom.set_deadline(datetime.now(UTC))
    classroom.run("autograde", "lab1")
    assert classroom.totals() == {"ann": 8}
