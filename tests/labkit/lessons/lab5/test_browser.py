"""Lab 5's scorecard and the button that approves a draft, in real JupyterLab."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

BUTTON = "from labkit.widgets.approval import show_for_approval\nshow_for_approval(draft)"
VERIFY = """\
from labkit import run_python_code, verify_goal
try:
    print(verify_goal(draft, run_python_code(TASK.reference)).reason)
except ValueError as error:
    print(error)"""


def test_a_student_reads_a_finding_and_approves_a_draft(jupyter):
    notebook = jupyter.open("lab5/your_own_verifier.ipynb")
    notebook.run("setup", "leaky", "ask", "answer", "draft")
    expect(notebook.output("ask")).to_contain_text("pending - Is last_digit(-1) allowed?")
    expect(notebook.output("answer")).to_contain_text("passed")

    card = notebook.output("leaky")
    card.get_by_text("table from feedback").first.click()
    expect(card.locator("details[open] pre").filter(has_text="No? No!").first).to_be_visible()
    expect(card.locator("progress")).to_have_count(0)

    verdict = notebook.run_new(VERIFY)
    expect(notebook.output(verdict)).to_contain_text("not approved")
    review = notebook.output(notebook.run_new(BUTTON))
    review.get_by_role("button", name="approve them").click()
    expect(review).to_contain_text("Until the kernel restarts")
    notebook.run(verdict)
    expect(notebook.output(verdict)).to_contain_text("all goal checks passed")
    assert notebook.problems() == []
