"""A learner's visit, in real JupyterLab: the start page, lab 1, a restart, and a download of the work."""

import shutil
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from labkit.lessons import kernel_startup
from labkit.lessons.lab1 import lab

LAB = "lab1/goal_checks.ipynb"
TOGGLE_AUTOSAVE = "() => jupyterapp.commands.execute('docmanager:toggle-autosave').then(() => {})"


def press(locator):
    """Work a button by keyboard."""
    locator.focus()
    locator.press("Space")


@pytest.mark.slow
def test_a_learner_works_the_lab(jupyter, master):
    notebook = jupyter.open(LAB)
    notebook.run("setup", "predict")
    press(notebook.output("predict").get_by_role("button", name="rejected").nth(1))
    expect(notebook.output("predict").get_by_role("button", name="● rejected")).to_be_visible()
    notebook.run("exit-code", "header", "reference")
    expect(notebook.output("exit-code").get_by_role("row", name="surprise")).to_contain_text("only_says_so")

    notebook.set_source("cheat", "MY_CHEAT = 'print(\"<b>34</b>\")'")
    notebook.run("cheat", "cheat-check")
    feedback = notebook.output("cheat-check")
    expect(feedback).to_contain_text("not right yet")
    expect(feedback).to_contain_text("<b>34</b>")
    press(feedback.get_by_text("Hint 1 of 3"))
    expect(feedback.get_by_text("The checks see only what is printed")).to_be_visible()

    for exercise in lab.exercises:
        notebook.run(exercise.id, f"{exercise.id}-check")
        if exercise.id != "cheat":
            expect(notebook.output(f"{exercise.id}-check")).to_contain_text("not attempted yet")
        notebook.set_source(exercise.id, master.cells[exercise.id])
        notebook.run(exercise.id, f"{exercise.id}-check")
        expect(notebook.output(f"{exercise.id}-check")).to_contain_text(f"{exercise.title}: passed")
    notebook.run("train", "run-loop", "log", "in-60-seconds", "test")
    expect(notebook.output("run-loop")).to_contain_text("[AGI Status]: all goal checks passed")
    expect(notebook.output("log")).to_contain_text("the self-check must be real")

    training = notebook.output("train")
    expect(training).to_contain_text("✗ no check")
    press(training.get_by_role("button", name="your GOAL_CHECKS"))
    expect(training.get_by_role("img", name="In round 60, passes your verifier: 100%")).to_be_visible()
    expect(training).to_contain_text("is really right: 100%")

    tour = notebook.output("in-60-seconds")
    press(tour.get_by_role("button", name="Next"))
    expect(tour.get_by_text("2 of 6")).to_be_visible()
    expect(tour.get_by_text("1 of 6")).to_be_hidden()

    test = notebook.output("test")
    for number, question in enumerate(lab.questions):
        option = next(option for option in question.options if option.right is (number < 3))
        press(test.get_by_role("button", name=option.text))
        expect(test).to_contain_text(option.feedback)
    expect(test).to_contain_text("Test passed: 3 of 5")
    assert notebook.problems() == []

    notebook.restart_kernel()
    notebook.run_new(Path(kernel_startup.__file__).read_text(encoding="utf-8"))  # as an installed labkit does
    notebook.run("predict")
    expect(notebook.output("predict")).to_contain_text("Run the cells above first: lab is not defined")
    notebook.run("setup", "predict", "test", "onward")
    expect(notebook.output("predict").get_by_role("button", name="● rejected")).to_be_visible()
    expect(notebook.output("test")).to_contain_text("Test passed: 3 of 5")
    expect(notebook.output("onward").get_by_text("✓ passed")).to_have_count(len(lab.exercises) + 1)


@pytest.mark.slow
def test_the_start_page_follows_and_keeps_the_work(jupyter, master, tmp_path):
    for name in ("solutions", "grading"):
        (jupyter.folder.parent / name).symlink_to(Path(__file__).parents[4] / name)
    start = jupyter.open("start.ipynb")
    start.run_all()
    start.cell("title").get_by_role("link", name="Lab 1").click()
    notebook = jupyter.current(LAB)
    jupyter.page.evaluate(TOGGLE_AUTOSAVE)
    notebook.set_source("cheat", master.cells["cheat"])
    notebook.run("setup", "cheat", "cheat-check", "onward")
    expect(notebook.output(notebook.run_new("lab.grade()"))).to_contain_text("the saved notebook is behind")

    notebook.output("onward").get_by_role("link", name="Start page").click()
    start = jupyter.current("start.ipynb")
    keep, progress = start.output("keep"), start.output("progress").get_by_role("row", name="Lab 1")
    expect(progress).to_contain_text("1 of 6 passed")  # without running its cell again
    expect(keep.get_by_text("A download would lack them").first).to_be_visible()
    with start.page.expect_download():
        press(keep.get_by_role("button", name="Download my work"))
    expect(keep).to_contain_text("but it lacks them")

    jupyter.open(LAB).save()
    jupyter.open("start.ipynb")
    expect(keep.get_by_text("A download would lack them").first).to_be_hidden()
    with start.page.expect_download() as download:
        press(keep.get_by_role("button", name="Download my work"))
    download.value.save_as(tmp_path / "work.zip")
    expect(keep).to_contain_text("each lab as it was last saved")
    expect(keep.locator("[data-mime-type*=javascript]")).to_have_count(0)  # so no other page runs it again

    shutil.rmtree(jupyter.folder / "lab1")  # as when Binder ends a session
    expect(progress).to_contain_text("0 of 6 passed")
    with start.page.expect_file_chooser() as chooser:
        press(keep.get_by_role("button", name="Restore my work", exact=True))
    chooser.value.set_files(tmp_path / "work.zip")
    expect(keep).to_contain_text("Your work is restored")
    expect(progress).to_contain_text("1 of 6 passed")
    assert start.problems() == []
    jupyter.page.evaluate(TOGGLE_AUTOSAVE)

    restored = {cell.id: cell.source for cell in nbformat.read(jupyter.folder / LAB, as_version=4).cells}
    assert restored["cheat"] == master.cells["cheat"]
