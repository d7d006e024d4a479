from bs4 import BeautifulSoup

from tests.grading.support import RIGHT


def report(classroom):
    classroom.run("report", "lab1")
    return BeautifulSoup(classroom.result("report.html").read_text(encoding="utf-8"), "html.parser")


def rows(page, section):
    return [
        [cell.get_text(" ", strip=True) for cell in row(["th", "td"])]
        for row in page.select(f"#{section} tbody tr")
    ]


def test_the_report_gives_the_spread_the_exercises_and_the_kinds_missed(graded):
    page = report(graded)
    assert [figure.text for figure in page("dd")] == ["4 of 5", "4.25 / 8", "4.12 / 8", "2"]
    assert [int(count.text) for count in page.select("#spread b")] == [1, 0, 0, 1, 0, 0, 1, 0, 0, 1]
    assert rows(page, "exercises") == [
        ["double-test", "2.25 / 3", "3", "0", "1", "75%"],
        ["triple-test", "1.88 / 5", "1", "1", "2", "38%"],
    ]
    assert rows(page, "fooled") == [["large", "triple-test", "3", "75%"], ["zero", "triple-test", "2", "50%"]]
    assert ["müllerjürgen-12", "3", "2.5", "5.5", "late"] in rows(page, "everyone")


def test_what_changes_a_grade_comes_first_and_a_rename_needs_no_look(graded):
    graded.collect(
        {
            "abel_16_906_goal_checks.ipynb": graded.work(**RIGHT),
            "typo_17_907_goal_checks.ipynb": graded.work(
                **RIGHT | {"double": "def double(n): return (2 * n"}
            ),
        }
    )
    graded.run("autograde", "lab1")
    page = report(graded)
    looks = {row[0]: row[1:] for row in rows(page, "look")}
    assert list(looks) == ["pat-15", "typo-17", "zed-14", "abel-16", "leeann-11"]
    assert looks["pat-15"][0] == "held" and "essay.pdf" in looks["pat-15"][1]
    assert "double-test got 0, and its answer stopped with SyntaxError" in looks["typo-17"][1]
    assert looks["abel-16"] == ["8", "The same file, byte for byte, as leeann-11."]
    assert rows(page, "repairs") == [["müllerjürgen-12", "Took goal_checks (1).ipynb as goal_checks.ipynb."]]


def test_a_mark_from_an_unprotected_test_is_shown_as_forgeable(classroom):
    with classroom.editing() as master:
        master.cells[1].metadata.tags = ["unprotected"]
    classroom.collect({"ann.ipynb": classroom.work(**RIGHT)})
    classroom.run("autograde", "lab1")
    assert [row[0] for row in rows(report(classroom), "exercises")] == [
        "double-test forgeable",
        "triple-test",
    ]
    assert "Marks for double-test are forgeable" in classroom.run("export", "lab1")


def test_a_students_text_stays_text(classroom):
    markup = "<img src=x onerror=alert(1)>"
    classroom.collect({"ann/x.ipynb": classroom.work(**RIGHT), "bo/x.ipynb": b""})
    (classroom.root / "grading/submitted/ann").rename(classroom.root / "grading/submitted" / markup)
    classroom.run("autograde", "lab1")
    page = report(classroom)
    assert rows(page, "everyone")[0][0] == markup
    assert not page(["img", "script", "link"])


def test_a_class_with_nothing_gradable_still_gets_its_list(classroom):
    classroom.collect({"ann/goal_checks.ipynb": b"not a notebook"})
    classroom.run("autograde", "lab1")
    assert [row[:2] for row in rows(report(classroom), "look")] == [["ann", "held"]]
