"""A student rates in real JupyterLab, loses the kernel, and carries on."""

import json
import re

import pytest
from playwright.sync_api import expect

from labkit.agreement import Sheet

pytestmark = pytest.mark.slow

CELLS = ("rate", "second-rater", "differ")
VERDICT = re.compile(r"\b(pass(ed)?|fail(ed)?|score|stratum|layers?|blind-\d+)\b", re.I)


def test_rating_is_blind_and_survives_a_restart(jupyter):
    study = jupyter.folder / "lab4" / "my-study"
    sheet = Sheet(study / "ratings" / "me.csv")
    received = []
    jupyter.page.on(
        "websocket",
        lambda socket: socket.on("framereceived", lambda data: received.append((socket.url, data))),
    )
    notebook = jupyter.open("lab4/verifier_vs_people.ipynb")
    notebook.run("setup", *CELLS)
    widget = notebook.output("rate")

    def answer(label, then):
        widget.get_by_role("button", name=label).click()
        expect(widget).to_contain_text(then)

    widget.get_by_role("button", name="✓ Acceptable").dblclick()
    expect(widget).to_contain_text("Item 2 of 12")
    answer("looped", then="Item 3 of 12")
    answer("wrong outcome", then="Item 4 of 12")
    assert [entry.acceptable for entry in sheet.entries()[:4]] == [True, False, False, None]

    notebook.restart_kernel()
    notebook.run("setup", *CELLS)
    expect(widget).to_contain_text("Item 4 of 12 (3 rated)")
    answer("Undo", then="Item 3 of 12 (2 rated)")
    widget.get_by_role("button", name="no deciding fact").focus()
    for number in range(3, 12):  # the keyboard stays on the button from one item to the next
        jupyter.page.keyboard.press("Space")
        expect(widget).to_contain_text(f"Item {number + 1} of 12")
    assert [entry.cause for entry in sheet.entries()[:3]] == ["", "looped", "no deciding fact"]

    # Not in the page, not in anything that the kernel sent to it, and not in the file.
    notebook.run("second-rater", "differ")
    expect(notebook.output("differ")).to_contain_text("Still blind")
    kernel = jupyter.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.session.kernel.id")
    ours = [data for url, data in received if kernel in url]  # the page is shared with other labs' tests
    sent = [data if isinstance(data, str) else data.decode(errors="replace") for data in ours]
    sent = [message for message in sent if "history_reply" not in message]  # and so is IPython's history
    assert any("Item 12 of 12" in message for message in sent)
    pages = [notebook.output(cell).inner_html() for cell in CELLS]
    for text in (*pages, *sent, sheet.path.read_text(encoding="utf-8")):
        assert not (found := VERDICT.search(text)), text[max(0, found.start() - 150) : found.end() + 50]

    answer("✓ Acceptable", then="All 12 rated")
    notebook.run("second-rater")
    widget = notebook.output("second-rater")
    answer("✓ Acceptable", then="(1 rated)")
    assert not VERDICT.search(widget.inner_html())
    notebook.run("differ")
    expect(notebook.output("differ")).to_contain_text("You and the verifier differ")
    assert VERDICT.search(notebook.output("differ").inner_html())
    assert notebook.problems() == []

    report = json.loads((study / "simulated_agreement.json").read_bytes())
    assert report["left_out"]["unresolved"] == report["raters"]["disagreements"] - 1

    # The tie-break follows an Undo above it: the last item comes into dispute, and goes out again.
    ties, widget = notebook.output("second-rater"), notebook.output("rate")
    disputes = report["raters"]["disagreements"]
    answer("Undo", then="Item 12 of 12")
    answer("looped", then="All 12 rated")
    expect(ties).to_contain_text(f"of {disputes + 1} (1 rated)")
    answer("Undo", then="Item 12 of 12")
    answer("✓ Acceptable", then="All 12 rated")
    expect(ties).to_contain_text(f"of {disputes} (1 rated)")
