"""Every lab in real JupyterLab: by keyboard alone, under axe-core in both themes, and in a narrow window."""

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from labkit.lessons.content.catalogue import LABS
from labkit.lessons.content.lesson import SHIPPED, Lesson
from tests.support.labs import solve

pytestmark = pytest.mark.slow

NARROW = {"width": 480, "height": 900}
OURS = ".jp-OutputArea-output"
# axe-core judges no colour that lies outside a clipping box, and JupyterLab's body is 0 pixels high.
UNCLIPPED = """body {height: 100vh} :has(.jp-Cell) {overflow: visible !important; contain: none !important}
.jp-Cell {background: var(--jp-layout-color0) !important}"""
# Each control that a mouse could work, and that Tab has not reached.
CONTROLS = """panel => [...panel.querySelectorAll(
  '.jp-OutputArea-output :is(button, summary, a[href], input, select, textarea, [role=slider])')]
  .filter(node => node.checkVisibility({visibilityProperty: true}) && !node.disabled && !node.dataset.reached)
  .map(node => node.outerHTML.slice(0, 160))"""
# Whatever sticks out of the window, unless it lies in a box of ours that scrolls.
STICKS_OUT = """panel => [...panel.querySelectorAll('.jp-OutputArea-output')]
  .filter(node => node.scrollWidth > node.clientWidth + 2).map(node => node.innerText.slice(0, 80))"""


def serious_faults(notebook):
    """With every fold open, so that what it hides is judged too."""
    notebook.panel.evaluate("panel => panel.querySelectorAll('details').forEach(fold => fold.open = true)")
    context = f'[id="{notebook.panel.get_attribute("id")}"] {OURS}'
    sheet = notebook.page.add_style_tag(content=UNCLIPPED)
    found = Axe().run(notebook.page, context).response["violations"]
    sheet.evaluate("node => node.remove()")
    return [
        f"{fault['id']}: {node['html'][:200]} {node['failureSummary'][:300]}"
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]


def run_by_keyboard(notebook, cells):
    """Shift+Enter on each cell, from the top."""
    notebook.cell("title").click(position={"x": 5, "y": 5})
    for _ in range(cells):
        notebook.page.keyboard.press("Shift+Enter")
    notebook.wait_until_idle()


def out_of_reach(notebook):
    """Press Tab from the top of the notebook to its end. Return the controls that never took the focus."""
    notebook.panel.evaluate("panel => panel.addEventListener('focusin', e => e.target.dataset.reached = 1)")
    notebook.cell("title").click(position={"x": 5, "y": 5})
    while notebook.panel.evaluate("panel => panel.contains(document.activeElement)"):
        before = len(notebook.panel.evaluate(CONTROLS))
        for _ in range(40):
            notebook.page.keyboard.press("Tab")
        if len(notebook.panel.evaluate(CONTROLS)) in (0, before):
            break
    return notebook.panel.evaluate(CONTROLS)


def take_the_test(notebook, name):
    test = notebook.output("test")
    for question in Lesson(SHIPPED / name).keys.test:
        test.get_by_role("button", name=f"○ {question.answer.replace('`', '')}", exact=True).first.press(
            "Space"
        )
        expect(test.get_by_role("button", name=f"● {question.answer.replace('`', '')}").first).to_be_visible()
    expect(test).to_contain_text("Test passed: 5 of 5")


@pytest.mark.parametrize("lab", LABS, ids=lambda lab: lab.name)
def test_a_solved_lab_is_open_to_everyone(jupyter, lab):
    cells = nbformat.read(solve(jupyter.folder, lab), 4).cells
    notebook = jupyter.open(lab.path)
    run_by_keyboard(notebook, len(cells))
    assert notebook.problems() == []
    for cell in (cell for cell in cells if cell.cell_type == "code" and "lab.check(" in cell.source):
        expect(notebook.output(cell.id)).to_contain_text(": passed")
    assert out_of_reach(notebook) == []
    take_the_test(notebook, lab.name)
    assert serious_faults(notebook) == []
    notebook.set_theme("dark")
    assert serious_faults(notebook) == []
    figures = notebook.panel.locator(".labkit-figure").all()
    assert figures or lab.name not in ("lab2", "lab4")
    for figure in figures:
        assert "invert" in figure.evaluate("node => getComputedStyle(node).filter")
    notebook.page.set_viewport_size(NARROW)
    notebook.page.wait_for_timeout(1000)
    assert notebook.panel.evaluate(STICKS_OUT) == []


def test_the_start_page_and_a_pass_that_is_taken_back(jupyter):
    start = jupyter.open("start.ipynb")
    start.run_all()
    assert out_of_reach(start) == []
    notebook = jupyter.open(solve(jupyter.folder, LABS[0]).relative_to(jupyter.folder).as_posix())
    notebook.run("setup", "cheat", "cheat-check")
    result = notebook.output("cheat-check")
    note = "node => getComputedStyle(node, '::before').content"
    assert result.locator(".labkit-passed").evaluate(note) == "none"

    notebook.set_source("cheat", "MY_CHEAT = 'print(1)'")
    assert "has not run since" in result.locator(".labkit-passed").evaluate(note)
    notebook.save()
    expect(jupyter.open("start.ipynb").output("progress")).to_contain_text("1 to check again")
    notebook = jupyter.open(LABS[0].path)
    notebook.run("cheat")
    expect(result).to_contain_text("out of date")
    expect(notebook.output("cheat")).to_contain_text("Run their checks again")
    notebook.run("cheat-check")
    expect(result).to_contain_text("not right yet")

    faint = notebook.run_new("%%html\n<p style='color:#ddd'>Too faint to read</p>")
    notebook.cell("title").scroll_into_view_if_needed()
    assert "color-contrast" in serious_faults(notebook)[0]  # so axe-core does see outputs, off screen too
    notebook.set_source(faint, "")
    notebook.run(faint)
    for theme in ("light", "dark"):
        notebook.set_theme(theme)
        for path in (LABS[0].path, "start.ipynb"):
            assert serious_faults(jupyter.open(path)) == []
