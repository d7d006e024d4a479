"""The running labs: the students' notebooks in JupyterLite, under a bar of our own."""

import json
import re
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

from grading.site.links import Links
from grading.site.runtime import PYODIDE, Runtime
from grading.site.tools import run
from labkit.files import write_whole
from labkit.lessons.content.catalogue import START_PAGE
from labkit.markup import templates

FOLDER = "run"

_HERE = Path(__file__).parent
_PYODIDE_FOLDER = f"pyodide-{PYODIDE}"
_SETTINGS = {
    "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
}


def address(notebook: str = START_PAGE) -> str:
    """Where a notebook opens, seen from the top of the site."""
    return f"{FOLDER}/lab/index.html?path={quote(notebook)}"


def with_labs_marked(start_page: bytes, obstacles: Mapping[str, str]) -> bytes:
    """The start page, with a note in its table beside each lab that cannot run here."""
    for name in obstacles:
        link = rb"\]\(" + re.escape(quote(name).encode()) + rb"/[^)]*\)"
        start_page = re.sub(link, rb"\g<0> **(not in the browser)**", start_page)
    return start_page


def write_running_labs(
    site: Path, runtime: Runtime, files: Mapping[str, bytes], obstacles: Mapping[str, str], links: Links
) -> None:
    """`files` are the students' by path, and `obstacles` says by folder why some cannot run."""
    output = (site / FOLDER).resolve()
    with tempfile.TemporaryDirectory(prefix="labkit-lite-") as scratch:
        source = Path(scratch)
        packages = runtime.write(source / _PYODIDE_FOLDER)
        for name, content in files.items():
            write_whole(source / "files" / name, content)
        write_whole(source / "overrides.json", json.dumps(_SETTINGS))
        write_whole(source / "jupyter-lite.json", json.dumps(_page_config(packages)))
        build = {
            **{"apps": ["lab"], "output_dir": str(output), "contents": ["files"], "ignore_contents": []},
            **{"no_sourcemaps": True, "no_unused_shared_packages": True, "ignore_sys_prefix": True},
            "federated_extensions": [str(wheel) for wheel in runtime.extensions],
        }
        write_whole(source / "jupyter_lite_config.json", json.dumps({"LiteBuildConfig": build}))
        run("python", "-m", "jupyterlite_core", "build", folder=source)
        shutil.move(source / _PYODIDE_FOLDER, output)
    _add_bar(output / "lab", obstacles, links)


def _page_config(packages: list[str]) -> dict[str, object]:
    kernel = {
        "pyodideUrl": f"./{_PYODIDE_FOLDER}/pyodide.mjs",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": packages},
    }
    return {
        "jupyter-lite-schema-version": 0,
        "jupyter-config-data": {
            "appName": "labkit",
            "exposeAppInBrowser": True,
            "showLoadingIndicator": True,
            # Open tabs are forgotten: a linked lab loses its kernel if others are reopened beside it.
            "enableMemoryStorage": True,
            "workspacesStorageDrivers": ["memoryStorageDriver"],
            "contentsStorageDrivers": ["asyncStorage"],  # IndexedDB, with no silent fall back on memory
            "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
        },
    }


def _add_bar(app: Path, obstacles: Mapping[str, str], links: Links) -> None:
    shutil.copyfile(_HERE / "bar.js", app / "bar.js")
    bar = templates(_HERE).get_template("bar.html")
    added = bar.render(obstacles=dict(obstacles), links=links.seen_from("../../"), start=START_PAGE)
    page = (app / "index.html").read_text(encoding="utf-8")
    write_whole(app / "index.html", page.replace("</body>", f"{added}</body>"))
