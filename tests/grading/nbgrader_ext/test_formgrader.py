"""nbgrader's Formgrader, in real JupyterLab, on a collected download."""

import os

import pytest
from playwright.sync_api import expect

from tests.grading.support import LATER, NOTEBOOK, RIGHT, ZERO_IF_LATE, halve
from tests.support.browser import jupyterlab

pytestmark = [pytest.mark.confined, pytest.mark.slow]

STUDENT = "müllerjürgen-12"


def look(page, name):
    if folder := os.environ.get("LABKIT_SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png")


def test_grading_a_late_override_and_a_mid_term_edit_in_formgrader(classroom):
    # nbgrader's own executor gives an object that equals everything the 3 points of double-test.
    forged = "from unittest.mock import ANY\ndef double(n): return ANY"
    classroom.collect(
        {
            f"müllerjürgen_12_902_{NOTEBOOK}": classroom.work(double=forged, triple=RIGHT["triple"]),
            "pat_15_905_essay.pdf": b"%PDF-1.7",
        },
        *("--submitted-at", LATER),
    )
    classroom.configure(ZERO_IF_LATE)
    (classroom.root / "grading/gradebook.db").unlink()  # as in a fresh clone
    with jupyterlab(classroom.root) as server:
        page = server.page
        page.goto(f"{server.url}/lab?token={server.token}")
        page.get_by_role("menuitem", name="Nbgrader").click()
        page.get_by_role("menuitem", name="Formgrader").click()
        formgrader = page.frame_locator("iframe")
        formgrader.locator("tr", has_text="lab1").locator(".num-submissions a").click()

        row = formgrader.locator("tr", has_text=STUDENT)
        expect(row.locator(".status")).to_have_text("needs autograding")
        row.locator(".autograde a").click()
        expect(formgrader.locator("#success-modal")).to_contain_text("1 graded")
        formgrader.get_by_role("button", name="OK").click()
        expect(row.locator(".status")).to_have_text("held")  # the two runs of double-test differ
        expect(row.locator(".score .why")).to_contain_text("double-test")
        look(page, "doubt")

        formgrader.locator("tr", has_text="pat-15").locator(".autograde a").click()
        expect(formgrader.locator("#error-modal")).to_contain_text("only essay.pdf")
        expect(formgrader.locator("#error-modal")).not_to_contain_text("Traceback")
        look(page, "refusal")
        formgrader.get_by_role("button", name="OK").click()

        expect(row.locator(".student-name")).to_contain_text("müllerjürgen")
        row.locator(".student-name a").click()
        formgrader.get_by_role("link", name="goal_checks").click()
        score = formgrader.locator("input#double-test")
        expect(score).to_have_attribute("placeholder", "0")
        with page.expect_response(lambda response: response.request.method == "PUT"):
            score.fill("1.5")
            score.blur()
        look(page, "override")
        assert (
            list(classroom.exercises()[STUDENT].values())[:8]
            == f"{STUDENT} müllerjürgen 12 1.5 5 0 6.5 8".split()
        )

        def shows(status, total):
            page.goto(f"{server.url}/formgrader/manage_submissions/lab1")
            expect(row.locator(".status")).to_have_text(status)
            expect(row.locator(".score")).to_contain_text("held" if total is None else f"{total} / {out_of}")

        # The paper turns out to be late. Then the policy goes, with the server still running, and comes back.
        row, out_of = page.locator("tr", has_text=STUDENT), 8
        for zone in ("IST", "CET"):
            page.goto(f"{server.url}/formgrader")
            page.locator("tr", has_text="lab1").locator(".edit a").click()
            page.locator("input.modal-duedate").fill("2027-03-01T18:00")
            page.locator("input.modal-timezone").fill(zone)
            page.locator("button.save").click()
            if zone == "IST":
                expect(page.locator("#error-modal")).to_contain_text("is not the name of one time zone")
                look(page, "zone")
        expect(page.locator("tr", has_text="lab1").locator(".duedate")).to_have_text(
            "2027-03-01 17:00:00 UTC"
        )
        shows("graded", 0)
        look(page, "late")
        classroom.configure()
        shows("graded", 6.5)
        classroom.configure(ZERO_IF_LATE)
        shows("graded", 0)
        classroom.run("late", "lab1", "--waive", STUDENT)
        shows("graded", 6.5)

        with classroom.editing() as master:
            master.cells += halve()
        shows("needs autograding", None)
        page.goto(f"{server.url}/formgrader")
        page.locator("tr", has_text="lab1").locator(".assign a").click()
        expect(page.locator("#success-modal")).to_contain_text("added halve, halve-test")
        look(page, "edit")
        shows("needs autograding", None)
        row.locator(".autograde a").click()
        expect(page.locator("#success-modal")).to_contain_text("has version 1 of the handout")
        shows("held", None)
        expect(row.locator(".score .why")).to_contain_text("lacks halve-test")
        look(page, "held")
        for address in ("manage_students", "gradebook/lab1/goal_checks", f"manage_students/{STUDENT}/lab1"):
            page.goto(f"{server.url}/formgrader/{address}")
            expect(page.locator(".score", has_text="lacks halve-test")).to_contain_text("held")
        page.get_by_role("link", name="goal_checks").click()
        expect(page.locator("#held")).to_contain_text("lacks halve-test")
        look(page, "held-notebook")
        classroom.run("versions", "lab1", "--older", "count")
        out_of = 10
        shows("graded", 6.5)
        row.locator(".generate-feedback a").click()
        expect(page.locator("#success-modal")).to_contain_text("Wrote feedback")

    assert classroom.page(STUDENT).find(id="total").text == "6.5 / 10"
    assert classroom.everywhere() == {STUDENT: 6.5, "pat-15": None}
