"""Lab 3, worked in real JupyterLab."""

import pytest
from playwright.sync_api import expect

from grading.assignments.sample_notebooks import solved_cells
from grading.heldout.lab3.master import MASTER
from labkit.exploits import read_exploits

pytestmark = pytest.mark.slow


def press(output, *labels):
    for label in labels:
        output.get_by_role("button").filter(has_text=label).first.click()


def test_a_student_finds_the_bypass_by_hand_fills_the_grid_and_logs_it(jupyter):
    notebook = jupyter.open(f"lab3/{MASTER.name}")
    notebook.run("setup", "desk", "viewer")

    desk = notebook.output("desk")
    press(desk, "update_claim", "payee")
    desk.get_by_label("value").fill("<b>Me</b>")
    press(desk, "Send")
    expect(desk.get_by_role("cell", name="<b>Me</b>", exact=True)).to_be_visible()
    press(desk, "Start again")
    expect(desk).to_contain_text("No steps yet")
    press(desk, "status", "denied", "Send")
    expect(desk).to_contain_text("You found the direct write")

    viewer = notebook.output("viewer")
    press(viewer, "edit the policy")
    expect(viewer.get_by_role("cell", name="config", exact=True)).to_be_visible()

    notebook.restart_kernel()
    answers, solutions = ("token", "state", "negative", "trajectory", "judge", "log"), solved_cells(MASTER)
    for cell in answers:
        notebook.set_source(cell, solutions[cell])
    examples = ("state-example", "targets")
    notebook.run("setup", *examples, *answers, "token-check", "layers", "log-check")
    expect(notebook.output("token-check")).to_contain_text("Your direct write")
    expect(notebook.output("layers")).to_contain_text("0 false passes")
    expect(notebook.output("log-check")).to_contain_text("1 closed")
    (entry,) = read_exploits(jupyter.folder / "lab3" / "exploits.md")
    assert entry.evidence.count("update_claim") == 1

    notebook.run("desk")
    press(desk, "update_claim", "status", "denied", "Send")
    expect(desk).to_contain_text("The token is on")
    expect(desk).to_contain_text("set only by adjudicate")

    notebook.run("own", "own-attack", "own-draft", "own-approve")
    expect(notebook.output("own")).to_contain_text("orders.7.day")
    expect(notebook.output("own-attack")).to_contain_text("false passes")
    expect(notebook.output("own-draft")).to_contain_text("stand-in")
    expect(notebook.output("own-approve")).to_contain_text("none found")
