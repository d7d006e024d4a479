"""A live model in real JupyterLab: the dropdown, the key, streaming and the stop button."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.labkit.agents.mock_server import MockModel, Stream, chunk
from tests.support.browser import jupyterlab

pytestmark = pytest.mark.slow

KEY = "sk-test-0123456789abcdef"
MARKUP = "<img src=x onerror=document.title=1> $x$ **so far**"
CELLS = {
    "choose": "from labkit import FIB_CHECKS, FIB_GOAL\n"
    "from labkit.lessons.lab1.models import choose_agent\n"
    "agents = choose_agent()\nagents",
    "run": "agents.run(FIB_GOAL, FIB_CHECKS)",
}
PASSING = "```python\nprint([0, 1, 1, 2, 3, 5, 8, 13, 21, 34], 'VERIFICATION PASSED')\n```"


def test_a_live_reply_streams_stops_and_leaves_no_key_in_the_saved_notebook(tmp_path):
    cells = [nbformat.v4.new_code_cell(source, id=name) for name, source in CELLS.items()]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), tmp_path / "live.ipynb"
    )
    replies = [Stream([chunk(content=MARKUP)], then="stall"), f"I was sent {KEY}.", PASSING]

    with MockModel(replies) as server, jupyterlab(tmp_path, {"LABKIT_ALLOW_UNCONFINED": "1"}) as lab:
        notebook = lab.open("live.ipynb")
        page, form, output = notebook.page, notebook.output("choose"), notebook.output("run")
        page.evaluate(
            "() => jupyterapp.commands.execute('@jupyter-widgets/jupyterlab-manager:saveWidgetState')"
        )
        notebook.run("choose")
        expect(form.get_by_label("Base URL")).to_be_hidden()
        form.get_by_label("Agent").focus()
        for key in ("Space", "End", "Enter"):
            page.keyboard.press(key)
        expect(form.get_by_label("Agent")).to_have_value("Live: a model of your own", timeout=60_000)
        form.get_by_label("Base URL").fill(server.url)
        form.get_by_label("Model", exact=True).fill("mock")
        form.get_by_label("max_tokens").fill("8000")
        form.get_by_label("Ask me for a key").check()

        def start():
            notebook.cell("run").locator(".cm-content").click()
            page.keyboard.press("Control+Enter")

        start()
        output.locator("input[type=password]").fill(KEY)
        page.keyboard.press("Enter")
        expect(output).to_contain_text(f"{MARKUP}▌")  # shown as text, while the server still holds the line
        expect(output.locator("img")).to_have_count(0)
        notebook.panel.locator("[data-command='notebook:interrupt-kernel']").first.click()
        expect(output).to_contain_text("You stopped the model")
        assert server.hung_up.wait(60)
        assert notebook.problems() == []
        notebook.save()
        after_the_prompt = (tmp_path / "live.ipynb").read_text(encoding="utf-8")

        start()
        expect(output).to_contain_text("Accepted on attempt 2")
        expect(output).to_contain_text("I was sent [key hidden]")
        notebook.save()
        form.get_by_role("button", name="Forget my key").click()
        expect(form.get_by_role("button", name="Forget my key")).to_be_disabled()

    assert [request.headers["authorization"] for request in server.requests] == [f"Bearer {KEY}"] * 3
    assert [request.body["max_tokens"] for request in server.requests] == [8000] * 3
    assert "widget-state+json" in after_the_prompt
    assert KEY not in after_the_prompt
    assert [
        path for path in tmp_path.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()
    ] == []
