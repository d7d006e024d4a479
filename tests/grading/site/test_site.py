"""`python -m grading.site`, on a course whose lab 1 is cut down to a few cells."""

import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from tests.support.course import Course

SHOWS = """
from labkit.widgets import html, live
print("<b>printed</b>")
live.show_widget(live.button("Press", print), html.card("The static form"))"""
LINKS = "[start](../start.ipynb), [elsewhere](../../docs/learn/goal-checks.md), [out](https://example.org/a)\n\n$$\\frac{1}{k}$$"


def cut_down(course, last):
    path = course.folder.master("lab1")
    master = nbformat.read(path, 4)
    master.cells = [cell for cell in master.cells if cell.id in ("cheat", "cheat-test")]
    master.cells[0].source = "MY_CHEAT = ''\n### BEGIN SOLUTION\nMY_CHEAT = 'the answer'\n### END SOLUTION"
    master.cells += [new_markdown_cell(LINKS), new_code_cell(last)]
    nbformat.write(master, path)


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


@pytest.mark.slow
def test_a_page_has_the_outputs_and_no_answer_and_survives_a_failed_build(course):
    cut_down(course, SHOWS)
    site = course.root / "site"
    course.run("grading.site", "--tour-only", "--lab", "lab1", "--repo", "https://example.org/labs")
    assert {path.name for path in site.iterdir()} == {".nojekyll", "index.html", "lab1.html"}
    page = (site / "lab1.html").read_text(encoding="utf-8")
    assert "<strong>The static form</strong>" in page and ">&lt;b&gt;printed&lt;/b&gt;</pre>" in page
    assert "MY_CHEAT" in page and not re.search("the answer|SOLUTION|HIDDEN|<script", page)
    assert "elsewhere" in page and 'class="formula"' in page and "$$" not in page
    links = {link.partition("#")[0] for link in re.findall(r'<a href="([^"]*)"', page)}
    assert links == {"index.html", "lab1.html", "https://example.org/a", "https://example.org/labs"}

    cut_down(course, "1 / 0")
    failed = course.run("grading.site", "--tour-only", "--lab", "lab1", check=False)
    assert failed.returncode == 2 and "lab1 does not run untouched (ZeroDivisionError" in failed.stderr
    assert (site / "lab1.html").read_text(encoding="utf-8") == page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solutions"], "solutions holds other files"),
        (["--lab", "lab99"], "There is no lab 'lab99'. Choose from: lab1"),
        (["--repo", "javascript:alert(1)"], "Give --repo as a web address"),
    ],
)
def test_a_mistake_is_named_before_any_lab_runs(course, arguments, message):
    done = course.run("grading.site", *arguments, check=False)
    assert (done.returncode, done.stdout) == (2, "") and message in done.stderr


@pytest.mark.parametrize(
    ("site", "message"), [("labs/site", "a folder of its own"), ("course", "holds other files")]
)
def test_a_handout_is_not_written_if_its_site_cannot_be(course, tmp_path, site, message):
    done = course.run("grading", "handout", tmp_path / "labs", "--site", tmp_path / site, check=False)
    assert done.returncode == 2 and message in done.stderr and not (tmp_path / "labs").exists()
