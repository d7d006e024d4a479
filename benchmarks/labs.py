"""Each solved lab, top to bottom in real JupyterLab on one core: time, and memory of server and kernel.

The baseline is a notebook with one trivial cell. The browser runs on the other cores and is not counted.
Name some labs, as in `labs.py lab1`, to run only those.
"""

import os
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import nbformat
import psutil

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from labkit.lessons.content.catalogue import LABS, listing
from tests.support.browser import jupyterlab
from tests.support.labs import solve


def memory(process):
    """Resident bytes of a process and its descendants. Pages that they share are counted each time."""
    total = 0
    for member in [process, *process.children(recursive=True)]:
        with suppress(psutil.Error):
            total += member.memory_info().rss
    return total


def run_all(server, path):
    notebook, process = server.open(path), psutil.Process(server.pid)
    finished, seen = threading.Event(), [0]

    def watch():
        while not finished.wait(0.1):
            seen.append(memory(process))

    threading.Thread(target=watch, daemon=True).start()
    start = time.perf_counter()
    notebook.run_all()
    seconds = time.perf_counter() - start
    finished.set()
    assert notebook.problems() == []
    peak = max(*seen, memory(process))
    server.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    return seconds, peak / 1e6


def measure(server, folder):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    trivial = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("1")], metadata=kernel)
    nbformat.write(trivial, Path(folder, "trivial.ipynb"))
    seconds, baseline = run_all(server, "trivial.ipynb")
    print(f"trivial {seconds:5.1f} s {baseline:5.0f} MB   (targets: under 60 s and 1,000 MB)")
    for lab in [listing(name) for name in sys.argv[1:]] or LABS:
        solve(folder, lab)
        seconds, peak = run_all(server, lab.path)
        print(f"{lab.name:7} {seconds:5.1f} s {peak:5.0f} MB  {peak / baseline:.1f}x", flush=True)


def main():
    with tempfile.TemporaryDirectory() as folder, jupyterlab(folder) as server:
        for thread in psutil.Process(server.pid).threads():
            os.sched_setaffinity(thread.id, {min(os.sched_getaffinity(0))})
        measure(server, folder)


if __name__ == "__main__":
    main()
