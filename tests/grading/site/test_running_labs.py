"""The whole site, built from this course and worked as a student would, under a sub-path with no other host.

The tests are one student's visit, in order. SITE_PICTURES names a folder for screenshots.
"""

import json
import os
import re
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from grading.assignments.sample_notebooks import solved_cells
from grading.assignments.support_files import holds_answer
from grading.course import CourseFolder
from grading.marks import held_out
from labkit.lessons.lab1 import lab as lab1
from labkit.lessons.lab3 import lab as lab3
from labkit.lessons.saved import backup
from labkit.lessons.saved.progress import Progress
from tests.support.commands import run_module
from tests.support.course import REPO
from tests.support.site import serving, site_in, visitor

pytestmark = pytest.mark.slow

LAB1, LAB3, LAB5 = "lab1/goal_checks.ipynb", "lab3/four_layers.ipynb", "lab5/your_own_verifier.ipynb"
TABLET = {"width": 768, "height": 1024}
MB = 10**6


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return site_in(tmp_path_factory.mktemp("site"), ["lab1", "lab3", "lab4", "lab5"])


@pytest.fixture(scope="module")
def student(site, tmp_path_factory):
    with serving(site) as server, visitor(server, tmp_path_factory.mktemp("profile")) as student:
        student.page.set_viewport_size(TABLET)
        yield student
        assert student.asked_elsewhere() == []


def press(output, *labels):
    for label in labels:
        output.get_by_role("button").filter(has_text=label).first.click()


def pictures(notebook, name, *cells):
    if folder := os.environ.get("SITE_PICTURES"):
        # The first choice of a theme only stops JupyterLab following the system's.
        dark = {"theme": "JupyterLab Dark"}
        notebook.page.evaluate("dark => jupyterapp.commands.execute('apputils:change-theme', dark)", dark)
        for theme in ("dark", "light"):
            notebook.set_theme(theme)
            for cell in cells:
                notebook.output(cell).scroll_into_view_if_needed()
                notebook.screenshot(Path(folder, f"{name}-{cell}-{theme}.png"))


def answer_all(notebook, path):
    """Fill in the master's answers, run every cell, and expect every check to pass."""
    master = nbformat.read(REPO / "solutions" / path, 4)
    solutions = solved_cells(REPO / "solutions" / path)
    for cell in master.cells:
        if cell.metadata.get("nbgrader", {}).get("solution") and cell.cell_type == "code":
            notebook.set_source(cell.id, solutions[cell.id])
    notebook.run_all()
    assert notebook.problems() == []
    checks = [cell.id for cell in master.cells if cell.cell_type == "code" and "lab.check(" in cell.source]
    shown = {cell: notebook.output(cell).inner_text() for cell in checks}
    assert checks and {cell: text for cell, text in shown.items() if ": passed" not in text} == {}


def pass_the_test(notebook, lab):
    for question in lab.questions:
        right = next(option for option in question.options if option.right)
        notebook.output("test").get_by_role("button", name=right.text.replace("`", "")).click()
    expect(notebook.output("test")).to_contain_text("Test passed: 5 of 5")


def expect_full_marks(student, lab, folder):
    path = student.download(student.page.locator("#labkit-download"), folder)
    nbformat.validate(nbformat.read(path, 4))
    done = run_module("grading.selfstudy", str(path), lab, cwd=REPO)
    grade = json.loads(done.stdout)
    assert grade["score"] == grade["max_score"] > 0, done.stdout


def test_the_site_holds_just_the_handouts_labs_and_no_answer(site):
    held = {path.name for path in (site / "run/files").iterdir()}
    assert held == {"lab1", "lab3", "lab4", "lab5", "start.ipynb"}
    files = {str(path): path.read_bytes() for path in site.rglob("*") if path.is_file()}
    with zipfile.ZipFile(next(site.glob("run/*/labkit-*.zip"))) as bundled:
        files |= {name: bundled.read(name) for name in bundled.namelist()}
    assert "labkit/lessons/lab1/lesson.yaml" in files and not any(n.startswith("grading") for n in files)
    settings = CourseFolder(REPO).settings()
    assert [
        name for name, data in files.items() if name.endswith(".ipynb") and holds_answer(data, settings)
    ] == []
    secrets = [program.source.partition("\n")[0].encode() for program in held_out("lab1")]
    secrets += [b"Bugs gather at the ends. The rest are drawn afresh", b"mark_goal_checks(GOAL_CHECKS, 7)"]
    found = re.compile(b"|".join(re.escape(secret) for secret in secrets if len(secret) > 40))
    assert found.search((REPO / "solutions" / LAB1).read_bytes())
    assert [name for name, data in files.items() if "/build/" not in name and found.search(data)] == []


def test_a_lab_that_cannot_run_says_so_in_the_tour_and_the_manual_is_a_click_away(student):
    page = student.page
    page.goto(student.server.url)
    page.get_by_role("link", name="Manual", exact=True).click()
    expect(page.get_by_role("link", name="The labs in your browser").first).to_be_attached()
    page.wait_for_load_state()
    page.goto(f"{student.server.url}lab4.html")
    expect(page.get_by_text("This lab does not run in a browser")).to_be_in_viewport()
    assert "mybinder.org/v2/gh/you/labs/main" in page.get_by_role("link", name="Binder").first.get_attribute(
        "href"
    )
    page.get_by_role("link", name="install labkit").click()
    expect(page.locator("h1")).to_contain_text("Installing")
    page.wait_for_load_state()


def test_lab_1_from_the_tour_to_full_marks(student, tmp_path):
    page = student.page
    page.goto(f"{student.server.url}lab1.html")
    page.get_by_role("link", name="Do this lab now").click()
    expect(page.get_by_role("progressbar", name="Loading")).to_be_visible()
    expect(page.get_by_text("saved in this browser alone")).to_be_visible()
    notebook = student.current(LAB1)
    expect(page.locator("#filebrowser")).to_be_hidden()
    notebook.run("setup", "predict")
    notebook.output("predict").get_by_role("button", name="rejected").nth(1).click()
    expect(notebook.output("predict").get_by_role("button", name="● rejected")).to_be_visible()
    notebook.run("exit-code", "header")
    expect(notebook.output("exit-code").get_by_role("row", name="surprise")).to_contain_text("only_says_so")
    assert 10 * MB < student.server.sent <= 30 * MB

    notebook.cell("cheat").locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text("MY_CHEAT = 'print(34)'")
    page.keyboard.press("Shift+Enter")
    notebook.run("cheat-check")
    feedback = notebook.output("cheat-check")
    expect(feedback).to_contain_text("not right yet")
    feedback.get_by_text("Hint 1 of").click()
    expect(feedback.get_by_text("The checks see only what is printed")).to_be_visible()

    answer_all(notebook, LAB1)
    training = notebook.output("train")
    press(training, "your GOAL_CHECKS")
    expect(training).to_contain_text("is really right: 100%")
    pass_the_test(notebook, lab1)
    expect(notebook.output("log")).to_contain_text("the self-check must be real")
    pictures(notebook, "lab1", "exit-code", "goal-checks-check", "train", "test")
    expect_full_marks(student, "lab1", tmp_path)


def test_a_button_can_run_a_program(student):
    notebook = student.current(LAB1)
    cell = notebook.run_new(
        "from labkit.widgets import live\nshown = live.panel()\n"
        "live.row(live.button('Go', lambda: live.fill(shown, run_python_code('print(6 * 7)').stdout)), shown)"
    )
    press(notebook.output(cell), "Go")
    expect(notebook.output(cell)).to_contain_text("42")


def test_work_outlives_a_reload_a_closed_tab_and_a_newer_build(student, site, tmp_path):
    student.current(LAB1).set_source("attack", "MY_PROGRAM = 'typed, and never saved by hand'")
    student.page.wait_for_function("() => !jupyterapp.shell.currentWidget.context.model.dirty")
    student.page.reload()
    expect(student.current(LAB1).cell("attack")).to_contain_text("typed, and never saved by hand")
    student.page.close()
    student.page = student.context.new_page()
    student.page.set_viewport_size(TABLET)
    student.server.folder = shutil.copytree(site, tmp_path / "newer")
    newer = tmp_path / "newer/run/files" / LAB1
    newer.write_bytes(newer.read_bytes().replace(b"Running is not working", b"A newer title"))
    index = tmp_path / "newer/run/api/contents/lab1/all.json"
    index.write_bytes(re.sub(rb'"\d{4}-(?=\d\d-\d\dT)', b'"2999-', index.read_bytes()))
    before = student.server.sent
    notebook = student.open(LAB1)
    expect(notebook.cell("attack")).to_contain_text("typed, and never saved by hand")
    notebook.run("predict")
    expect(notebook.output("predict")).to_contain_text("Run the cells above first")
    notebook.run("setup", "test")
    expect(notebook.output("test")).to_contain_text("Test passed: 5 of 5")
    assert student.server.sent - before < MB / 10


def test_lab_3_to_full_marks(student, tmp_path):
    notebook = student.open(LAB3)
    notebook.run("setup", "desk")
    desk = notebook.output("desk")
    press(desk, "update_claim", "status", "denied", "Send")
    expect(desk).to_contain_text("You found the direct write")
    pictures(notebook, "lab3", "desk")
    answer_all(notebook, LAB3)
    expect(notebook.output("layers")).to_contain_text("0 false passes")
    expect(notebook.output("own-approve")).to_contain_text("That is evidence, not proof")
    pass_the_test(notebook, lab3)
    assert "update_claim" in student.python("print(open('exploits.md').read())")
    pictures(notebook, "lab3", "layers", "own-attack")
    expect_full_marks(student, "lab3", tmp_path)


def test_a_backup_restores_on_a_computer_and_here(student, tmp_path):
    student.page.get_by_role("button", name="All labs and backups").click()
    start = student.current("start.ipynb")
    expect(start.cell("title").get_by_role("row", name="Lab 4")).to_contain_text("not in the browser")
    start.run_all()
    keep = start.output("keep")
    packed = student.download(keep.get_by_role("button", name="Download my work"), tmp_path)
    pictures(start, "start", "keep")
    unsaved = student.python("print(open('start.ipynb').read())")  # so a newer build's takes its place
    assert {cell.get("execution_count") for cell in nbformat.reads(unsaved, 4).cells} == {None}

    (home := tmp_path / "work").mkdir()
    backup.unpack(packed.read_bytes(), home)
    assert Progress("lab1", home / "lab1").get("test/best") == 5
    notebook = nbformat.read(home / LAB1, 4)
    (attack,) = (cell for cell in notebook.cells if cell.id == "attack")
    assert "never saved by hand" in attack.source

    attack.source = "MY_PROGRAM = 'typed at home: é'"
    nbformat.write(notebook, home / LAB1)
    (tmp_path / "home.zip").write_bytes(backup.pack(home))
    with student.page.expect_file_chooser() as chooser:
        keep.get_by_role("button", name="Restore my work", exact=True).click()
    chooser.value.set_files(tmp_path / "home.zip")
    expect(keep).to_contain_text("Your work is restored")
    expect(student.open(LAB1).cell("attack")).to_contain_text("typed at home: é")


def test_lab_5_runs_and_a_live_model_says_that_it_does_not(student):
    notebook = student.open(LAB5)
    answer_all(notebook, LAB5)
    cell = notebook.run_new("from labkit.agents.live import LiveAgent\nLiveAgent()")
    expect(notebook.output(cell)).to_contain_text("AgentError: A live model does not work in the browser")


def test_a_python_that_never_loads_is_reported(student):
    page = student.context.new_page()
    sooner = "(later => setTimeout = (f, ms, ...rest) => later(f, ms === 180000 ? 5000 : ms, ...rest))"
    page.add_init_script(f"{sooner}(setTimeout)")
    student.server.withheld = "pyodide.asm.wasm"
    try:
        page.goto(f"{student.server.url}run/lab/index.html?path={LAB1}")
        expect(page.locator("#labkit-status")).to_contain_text("Loading Python")
        expect(page.locator("#labkit-problem")).to_contain_text("Python has not loaded yet")
    finally:
        student.server.withheld = None
        page.close()


@pytest.mark.parametrize(
    ("path", "script", "said"),
    [
        (LAB1, "delete WebAssembly.Suspending", "This browser cannot run the labs.*Chrome, Edge or Firefox"),
        ("lab4/verifier_vs_people.ipynb", "", "This lab does not run in a browser.*Binder.*install labkit"),
    ],
)
def test_the_first_screen_says_what_will_not_work(student, path, script, said):
    page = student.context.new_page()
    page.add_init_script(script)
    page.goto(f"{student.server.url}run/lab/index.html?path={path}")
    expect(page.locator("#labkit-problem")).to_contain_text(re.compile(said, re.DOTALL))
    expect(page.locator("#labkit-problem")).to_be_in_viewport()
    page.close()
