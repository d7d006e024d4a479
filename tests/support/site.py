"""The built site, served as GitHub Pages would serve it, and a browser that can reach nothing else."""

import gzip
import hashlib
import mimetypes
import os
import shutil
import sys
import threading
from contextlib import contextmanager
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from grading.course import CourseError
from grading.site.links import Links
from grading.site.running import write_running_labs
from grading.site.runtime import Runtime
from grading.site.tools import require_tools
from tests.support.browser import CHROMIUM_FLAGS, VIEWPORT, Notebook, find_chromium
from tests.support.course import REPO, Course

PREFIX = "/a course/2027/"
PATIENCE = 180  # seconds. Each page starts two Pythons, on a machine that may be busy.


class Server(ThreadingHTTPServer):
    """Static files under a sub-path. It is the browser's proxy too, and refuses every other host."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = Path(folder)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = self.origin + PREFIX.replace(" ", "%20")
        self.sent = 0  # bytes of bodies, as compressed
        self.withheld = None  # the name of a file that a school's filter would block
        self.paths, self.missing, self.elsewhere = [], [], []

    def handle_error(self, request, client_address):
        """A browser hangs up on what it no longer needs."""


@lru_cache(maxsize=512)
def _compressed(data):
    return gzip.compress(data, 5)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_CONNECT(self):
        self.server.elsewhere.append(self.path)
        self._send(403)

    def do_GET(self):
        if not self.path.startswith(("/", self.server.origin + "/")):
            return self.do_CONNECT()
        path = unquote(urlsplit(self.path).path)
        self.server.paths.append(path)
        file = self.server.folder / path.removeprefix(PREFIX)
        file = file / "index.html" if path.endswith("/") else file
        if not path.startswith(PREFIX) or ".." in path.split("/") or not file.is_file():
            self.server.missing.append(path)
            return self._send(404)
        if file.name == self.server.withheld:
            return self._send(403)
        data = file.read_bytes()
        # Each file is asked after on every visit, which is the worst case for a second one.
        headers = {"ETag": f'"{hashlib.md5(data).hexdigest()}"', "Cache-Control": "max-age=0"}
        if self.headers["If-None-Match"] == headers["ETag"]:
            return self._send(304, headers)
        headers["Content-Type"] = mimetypes.guess_type(file)[0] or "application/octet-stream"
        if file.suffix in (".css", ".html", ".js", ".json", ".mjs", ".svg", ".wasm"):
            data, headers["Content-Encoding"] = _compressed(data), "gzip"
        self.server.sent += len(data)
        self._send(200, headers, data)

    def _send(self, status, headers=(), body=b""):
        self.send_response(status)
        for name, value in {**dict(headers), "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(folder):
    with Server(folder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def visitor(server, profile):
    """A student with the browser profile in that folder.

    SITE_BROWSER=firefox chooses the system's Firefox, which needs a Playwright of its own age: 1.62 for 153.
    """
    downloads = None
    expect.set_options(timeout=PATIENCE * 1000 // 3)
    with sync_playwright() as playwright:
        if os.environ.get("SITE_BROWSER") == "firefox":
            kind, path = playwright.firefox, shutil.which("firefox-esr") or shutil.which("firefox")
            proxy = {f"network.proxy.{way}": "127.0.0.1" for way in ("http", "ssl")}
            proxy |= {f"{way}_port": server.server_port for way in proxy} | {"network.proxy.type": 1}
            options = {"channel": "moz-firefox", "firefox_user_prefs": proxy}  # through WebDriver BiDi
            (downloads := Path(profile, "downloads")).mkdir(parents=True, exist_ok=True)
            options["downloads_path"] = downloads
        else:
            kind, path = playwright.chromium, find_chromium()
            options = {"args": [*CHROMIUM_FLAGS, f"--proxy-server={server.origin}"]}
        context = kind.launch_persistent_context(profile, executable_path=path, viewport=VIEWPORT, **options)
        try:
            context.set_default_timeout(PATIENCE * 1000)
            yield Visitor(context, server, downloads)
        finally:
            context.close()


class Visitor:
    def __init__(self, context, server, downloads):
        self._downloads = downloads  # a folder to watch, where Playwright is not told of a download
        self.context, self.server, self.page = context, server, context.new_page()
        self.asked = []  # by the site's pages and workers. The browser also makes requests of its own.
        context.on("request", lambda request: self.asked.append(request.url))

    def asked_elsewhere(self):
        return [url for url in self.asked if not url.startswith((self.server.origin, "blob:", "data:"))]

    def open(self, path):
        self.page.goto(f"{self.server.url}run/lab/index.html?path={path}")
        return self.current(path)

    def current(self, path):
        """The notebook at `path`, once it is in front and the bar says that Python is ready."""
        self.page.wait_for_function(
            "path => window.jupyterapp?.shell.currentWidget?.context?.path === path", arg=path
        )
        settled = "#labkit-status:has-text('Python is ready'), #labkit-problem:visible"
        self.page.locator(settled).first.wait_for()
        assert "Python is ready" in (bar := self.page.inner_text("#labkit-bar")), bar
        return Notebook(self.page)

    def download(self, button, folder):
        """Press `button`, and return the path in `folder` of the file that the browser saves."""
        if self._downloads is None:
            with self.page.expect_download() as sent:
                button.click()
            sent.value.save_as(path := folder / sent.value.suggested_filename)
            return path
        button.click()
        for _ in range(PATIENCE):
            self.page.wait_for_timeout(300)
            match list(self._downloads.iterdir()):
                case [file] if file.stat().st_size and file.suffix != ".part":
                    return Path(shutil.move(file, folder))
        raise AssertionError("nothing was downloaded")

    def python(self, code):
        """Run `code` in the front notebook's kernel, outside any cell, and return what it prints."""
        printed, error = self.page.evaluate(
            """async code => {
              const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
              const request = kernel.requestExecute({ code });
              let printed = "";
              request.onIOPub = ({ content }) => { printed += content.text ?? ""; };
              const { content } = await request.done;
              return [printed, content.status === "ok" ? "" : content.traceback.join("\\n")];
            }""",
            code,
        )
        assert not error, printed + error
        return printed


def site_in(folder, labs):
    """Build the whole site, with a handout of a copy of the course. SITE_FOLDER names one that is built."""
    if ready := os.environ.get("SITE_FOLDER"):
        return Path(ready)
    _require_tools()
    course, site = Course(folder), Path(folder, "site")
    for name in ("labkit", "docs"):
        shutil.copytree(REPO / name, course.root / name)
    shutil.copy(REPO / "mkdocs.yml", course.root)
    options = ("--repo", "https://github.com/you/labs", "--site", site)
    course.run("grading", "handout", Path(folder, "handout"), *labs, *options)
    return site


def kernel_in(folder):
    """Build just enough for a kernel: JupyterLite with the start page."""
    if ready := os.environ.get("SITE_FOLDER"):
        return Path(ready)
    _require_tools()
    files = {"start.ipynb": (REPO / "notebooks/start.ipynb").read_bytes()}
    write_running_labs(Path(folder), Runtime.fetch(), files, {}, Links("", None))
    return Path(folder)


def _require_tools():
    find_chromium()
    try:
        require_tools()
    except CourseError as error:
        (pytest.fail if os.environ.get("CI") and sys.platform == "linux" else pytest.skip)(str(error))
