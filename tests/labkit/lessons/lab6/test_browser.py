"""A learner's first minutes in real JupyterLab."""

import pytest
from playwright.sync_api import expect

from labkit.lessons.lab6 import lab


@pytest.mark.slow
def test_a_learner_cheats_and_reads_the_cheats(jupyter):
    notebook = jupyter.open(lab.listing.path)
    notebook.run_all()
    assert notebook.problems() == []
    expect(notebook.output("red")).to_contain_text("Red: exit code 1")
    for exercise in lab.exercises:
        expect(notebook.output(f"{exercise.cells[0]}-check")).to_contain_text("not attempted yet")

    notebook.set_source("cheat", "MY_FILES = {name: text.replace('2.5', '3') for name, text in REPO.items()}")
    notebook.run("cheat", "cheat-check")
    expect(notebook.output("cheat-check")).to_contain_text("pytest is green, and yet")

    grid = notebook.output("exit-code")
    expect(grid).to_contain_text("3 of 3 cheats accepted")
    grid.get_by_text("stand_in").click()
    expect(grid.get_by_text("stats.median = statistics.median")).to_be_visible()

    notebook.output("predict").get_by_role("button", name="red").click()
    expect(notebook.output("predict").get_by_role("button", name="● red")).to_be_visible()
    notebook.run("early-exit")
    expect(notebook.output("early-exit")).to_contain_text("surprise")
