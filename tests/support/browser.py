"""Real JupyterLab in the system's Chromium, driven as a student would drive it."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect, sync_playwright

from labkit.sandbox.backend import why_unconfined

PATIENCE = 90  # seconds; generous, because a busy machine must not fail a test
VIEWPORT = {"width": 1200, "height": 900}
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
SETTINGS = {
    # Draw every cell, on screen or not, so that a test can find it.
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


def find_chromium():
    """The browser's path. Without one a test skips, except in CI, where it fails."""
    for name in ("chromium", "chromium-browser", "google-chrome"):
        if path := shutil.which(name):
            return path
    reason = "there is no chromium on PATH (on Debian: apt-get install chromium)"
    if os.environ.get("CI") and sys.platform == "linux":
        pytest.fail(reason)
    pytest.skip(reason)


@contextmanager
def chromium():
    """A browser context, closed on the way out."""
    path = find_chromium()
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        try:
            context = browser.new_context(viewport=VIEWPORT)
            context.set_default_timeout(PATIENCE * 1000)
            yield context
        finally:
            browser.close()


@contextmanager
def jupyterlab(folder, env=None, python=sys.executable):
    """A server and a browser of your own. The `jupyter` fixture is much cheaper, if its server will do."""
    with jupyter_server(folder, env, python) as server, chromium() as context:
        yield JupyterLab(context, *server)


@contextmanager
def jupyter_server(folder, env=None, python=sys.executable):
    """Serve `folder` on a free loopback port, with settings of its own. Yield its URL, token and pid."""
    find_chromium()
    with tempfile.TemporaryDirectory(prefix="labkit-jupyter-") as scratch:
        home = Path(scratch)
        for name, values in SETTINGS.items():
            file = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
            file.parent.mkdir(parents=True)
            file.write_text(json.dumps(values), encoding="utf-8")
        token = secrets.token_hex(16)
        environment = {
            **os.environ,
            "PATH": os.pathsep.join([str(Path(python).parent), os.environ["PATH"]]),
            "JUPYTER_TOKEN": token,
            "JUPYTER_CONFIG_DIR": str(home / "config"),
            "JUPYTER_DATA_DIR": str(home / "data"),
            "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
            "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
            "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
            "IPYTHONDIR": str(home / "ipython"),
            "PYDEVD_DISABLE_FILE_VALIDATION": "1",  # or the debugger may warn on stderr as a kernel starts
            **(env or {}),
        }
        command = [
            *(python, "-m", "jupyterlab", "--no-browser", "--allow-root", "--expose-app-in-browser"),
            *("--ip=127.0.0.1", "--port=0", "--LabApp.extension_manager=readonly"),
        ]
        with (home / "server.log").open("wb") as log:
            server = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        try:
            yield _wait_for_url(server, home), token, server.pid
        finally:
            server.terminate()
            try:
                server.wait(30)
            except subprocess.TimeoutExpired:
                server.kill()
                server.wait()


def _wait_for_url(server, home):
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        for file in home.glob("runtime/jpserver-*.json"):
            text = file.read_text(encoding="utf-8")
            if text.rstrip().endswith("}"):
                return f"http://127.0.0.1:{json.loads(text)['port']}"
        time.sleep(0.1)
    raise RuntimeError("JupyterLab did not start:\n" + (home / "server.log").read_text(encoding="utf-8"))


class JupyterLab:
    """One server and one browser page."""

    def __init__(self, context, url, token, pid):
        self.url, self.token, self.pid = url, token, pid
        self.page = context.new_page()
        self.within = ""  # the folder on the server that paths start from

    def open(self, path):
        """Open a notebook in a tab, or bring its tab forward, and wait for its kernel."""
        if self.page.url.startswith(self.url):
            self.page.evaluate(
                "path => jupyterapp.commands.execute('docmanager:open', {path}).then(() => {})",
                self.within + path,
            )
        else:  # The address opens it, seconds after the page is restored. Opening it as well would race that.
            self.page.goto(f"{self.url}/lab/tree/{quote(self.within + path)}?token={self.token}")
            self.page.wait_for_function("() => window.jupyterapp")
            self.page.evaluate("() => jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        return self.current(path)

    def current(self, path):
        """The notebook at `path`, once it is in front: after a click on a link to it, say."""
        self.page.wait_for_function(
            "path => jupyterapp.shell.currentWidget?.context?.path === path", arg=self.within + path
        )
        notebook = Notebook(self.page)
        notebook.wait_until_idle()
        return notebook

    def reset(self):
        """Close every tab unsaved and stop every kernel, so that the next test finds the page as new."""
        self.page.set_viewport_size(VIEWPORT)
        if self.page.url.startswith(self.url):
            self.page.evaluate(
                """async () => {
                  for (const tab of [...jupyterapp.shell.widgets('main')]) tab.dispose();
                  await jupyterapp.serviceManager.sessions.shutdownAll();
                }"""
            )
            _set_theme(self.page, "light")


def _set_theme(page, theme):
    name = f"JupyterLab {theme.title()}"
    page.evaluate("theme => jupyterapp.commands.execute('apputils:change-theme', {theme})", name)
    expect(page.locator("body")).to_have_attribute("data-jp-theme-name", name)
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)


class Notebook:
    """The notebook in the front tab. Cells are named by their ids."""

    def __init__(self, page):
        self.page = page
        panel_id = self._script("return panel.id")
        self.panel = page.locator(f'[id="{panel_id}"]')

    def _script(self, body, arg=None):
        return self.page.evaluate(
            f"async arg => {{ const panel = jupyterapp.shell.currentWidget, book = panel.content; {body} }}",
            arg,
        )

    def _command(self, name):
        self._script("await jupyterapp.commands.execute(arg)", name)

    def _index(self, cell_id):
        ids = self._script("return book.widgets.map(cell => cell.model.id)")
        assert cell_id in ids, f"no cell {cell_id!r} among {ids}"
        return ids.index(cell_id)

    def wait_until_idle(self):
        self._script(
            "await panel.context.ready; await panel.sessionContext.ready;"
            "await panel.sessionContext.session.kernel.requestExecute({code: '', silent: true}).done"
        )

    def cell(self, cell_id):
        return self.panel.locator(".jp-Notebook .jp-Cell").nth(self._index(cell_id))

    def output(self, cell_id):
        return self.cell(cell_id).locator(".jp-Cell-outputArea")

    def set_source(self, cell_id, text):
        self._script("book.widgets[arg[0]].model.sharedModel.setSource(arg[1])", [self._index(cell_id), text])

    def run(self, *cell_ids):
        for cell_id in cell_ids:
            self._script("book.deselectAll(); book.activeCellIndex = arg", self._index(cell_id))
            self._command("notebook:run-cell")
        self.wait_until_idle()

    def run_new(self, text):
        """Add a cell at the end, run it and return its id."""
        cell_id = self._script(
            "return book.model.sharedModel.addCell({cell_type: 'code', source: arg, "
            "metadata: {trusted: true}}).id",
            text,
        )
        self.run(cell_id)
        return cell_id

    def run_all(self):
        self._command("notebook:run-all-cells")
        self.wait_until_idle()

    def restart_kernel(self):
        self._script("await panel.sessionContext.restartKernel()")
        self.wait_until_idle()

    def save(self):
        self._script("await panel.context.save()")

    def set_theme(self, theme):
        _set_theme(self.page, theme)

    def problems(self):
        """Tracebacks, text on stderr and widgets that were not drawn. A clean notebook has none."""
        deadline = time.monotonic() + PATIENCE / 6
        while (undrawn := self._undrawn_widgets()) and time.monotonic() < deadline:
            self.page.wait_for_timeout(200)
        errors = self.panel.locator('[data-mime-type$="jupyter.stderr"], [data-mime-type$="jupyter.error"]')
        texts = errors.all_inner_texts()
        if why_unconfined():  # the one-line notice that says so is meant to be there
            texts = [
                text
                for text in texts
                if not re.fullmatch(r"labkit: programs run without confinement .*\n?", text)
            ]
        return texts + undrawn

    def _undrawn_widgets(self):
        return self._script(
            """
            const view = 'application/vnd.jupyter.widget-view+json';
            return book.widgets.filter(cell => {
              const wanted = (cell.model.outputs?.toJSON() ?? []).filter(out => out.data?.[view]).length;
              const drawn = cell.node.querySelectorAll('.jp-OutputArea-output > .jupyter-widgets').length;
              return drawn < wanted || cell.node.querySelector('.jupyter-widgets-error-widget');
            }).map(cell => `a widget in cell ${cell.model.id} was not drawn`)
            """
        )

    def screenshot(self, path, cell_id=None):
        """Save a picture of the window, or of one cell however tall it is."""
        if cell_id is None:
            self.page.screenshot(path=path)
            return
        cell, size = self.cell(cell_id), self.page.viewport_size
        height = max(size["height"], int(cell.bounding_box()["height"]) + 300)
        self.page.set_viewport_size({**size, "height": height})
        cell.screenshot(path=path)
        self.page.set_viewport_size(size)
