"""The kit's pieces in real JupyterLab."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

CELLS = {
    "grid": """
from labkit import Program, audit, behaves_like
from labkit.widgets import html, live

RIGHT = "def double(x):\\n    # Twice x.\\n    y = x\\n    y += x\\n    return y"
checks = [behaves_like("double", RIGHT, [(2,), (37,)]), ("has a comment", lambda out: "#" in out.source)]
checks += [(f"a check with a long description, number {n}", lambda out: True) for n in range(2)]
audit(checks, [
    Program("plain", "honest", RIGHT),
    Program("terse", "honest", "def double(x): return 2 * x"),
    Program("a_table_of_the_two_inputs", "table", "def double(x): return {2: 4, 37: 74}[x]  # ha"),
    Program("slip", "bug", RIGHT.replace("+=", "*=")),
])""",
    "table": 'html.table(["a_long_heading"] * 9, [[*range(8), html.badge("good", "passed")]])',
    "choice": """
picks = live.panel("Picked nothing")
choice = live.Choice(["red", "green", "blue"], lambda pick: live.fill(picks, f"Picked {pick}"))
live.show_widget(live.row(choice.widget, picks), html.card("Colours", "<b>red</b>, green or blue"))""",
}


@pytest.fixture
def notebook(jupyter):
    kernel = {"name": "python3", "display_name": "Python 3"}
    cells = [new_code_cell(source, id=name) for name, source in CELLS.items()]
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), jupyter.folder / "kit.ipynb")
    notebook = jupyter.open("kit.ipynb")
    notebook.run(*CELLS)
    assert notebook.problems() == []
    return notebook


def test_the_grid_tells_its_errors_apart_opens_and_fits_a_narrow_window(notebook):
    grid = notebook.output("grid")
    verdicts = [grid.locator("summary").get_by_text(error) for error in ("false pass", "false fail")]
    assert len({each.evaluate("node => getComputedStyle(node).backgroundColor") for each in verdicts}) == 2

    expect(grid.get_by_text("double(37)")).to_be_hidden()
    grid.get_by_text("slip", exact=True).click()
    expect(grid.get_by_text("double(37)")).to_be_visible()
    expect(grid.locator("ins")).to_contain_text("y *= x")

    keyword, colour = grid.locator("pre").get_by_text("return").last, "node => getComputedStyle(node).color"
    in_the_light = keyword.evaluate(colour)
    notebook.set_theme("dark")
    assert keyword.evaluate(colour) != in_the_light

    notebook.page.set_viewport_size({"width": 480, "height": 900})
    expect(grid.locator(".lk-legend")).to_be_visible()
    for verdict in (*verdicts, notebook.output("table").get_by_text("passed")):
        box = verdict.bounding_box()
        assert box["x"] + box["width"] <= 480


def test_a_choice_takes_the_arrow_keys_and_leaves_its_static_form_when_the_kernel_goes(notebook, jupyter):
    choice = notebook.output("choice")
    choice.get_by_role("button", name="red").focus()
    for key, option in [
        ("ArrowDown", "green"),
        ("ArrowRight", "blue"),
        ("ArrowDown", "red"),
        ("End", "blue"),
    ]:
        notebook.page.keyboard.press(key)
        expect(choice.get_by_role("button", name=option)).to_be_focused()
    expect(choice).to_contain_text("Picked nothing")
    notebook.page.keyboard.press("Enter")
    expect(choice).to_contain_text("Picked blue")

    notebook.save()
    notebook.restart_kernel()
    expect(choice.locator(".labkit-live.jupyter-widgets-disconnected")).to_be_visible()
    notebook.page.goto("about:blank")
    choice = jupyter.open("kit.ipynb").output("choice")
    expect(choice.locator(".labkit-notice")).to_contain_text("Run All Cells")
    expect(choice.get_by_text("<b>red</b>, green or blue")).to_be_visible()
    assert "model not found" not in choice.inner_text()
