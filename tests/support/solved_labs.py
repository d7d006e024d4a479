"""Run solved labs in a real kernel, as a student would after `labkit start`. Run it from the course's root.

Every `lab.check` must pass, and `lab.grade()` must then give full marks.
"""

import locale
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import time

import nbformat

from labkit.lessons.content.catalogue import LABS, listing
from tests.support.course import REPO
from tests.support.labs import run_all, solve


def problems_in(lab, work):
    path = solve(work, lab)
    notebook = nbformat.read(path, 4)
    checks = [cell.id for cell in notebook.cells if cell.cell_type == "code" and "lab.check(" in cell.source]
    notebook.cells.append(nbformat.v4.new_code_cell("lab.grade()", id="real-grade"))
    nbformat.write(notebook, path)
    start = time.monotonic()
    run = run_all(path)
    shown = {name: "\n".join(map(_text, run.outputs[name])) for name in [*checks, "real-grade"]}
    failed = [name for name in checks if ": passed" not in shown[name]]
    marks = re.search(r"Your grade: ([\d.]+) of ([\d.]+)", shown["real-grade"])
    print(
        f"{lab.name}: {len(checks) - len(failed)} of {len(checks)} checks passed. "
        f"{marks[0] if marks else 'Not graded'}. {time.monotonic() - start:.0f} s",
        flush=True,
    )
    if not (checks and marks and marks[1] == marks[2]):
        failed.append("real-grade")
    noise = [line for line in run.stderr.splitlines() if "without confinement" not in line]
    return [f"{name}: {shown[name][:1500]}" for name in failed] + noise + run.errors


def _text(output):
    return output.get("text") or output.get("data", {}).get("text/plain", "")


def main(names):
    sys.stdout.reconfigure(errors="backslashreplace")
    tools = [tool for tool in ("bash", "git", "patch", "make") if shutil.which(tool)]
    print(f"{platform.platform()}, Python {platform.python_version()}, {locale.getencoding()}, in {REPO}")
    print(f"Of bash, git, patch and make, it has: {', '.join(tools) or 'none'}", flush=True)
    (REPO / "work").mkdir(exist_ok=True)  # inside the course, where `lab.grade()` finds the grader
    with tempfile.TemporaryDirectory(dir=REPO / "work", ignore_cleanup_errors=True) as work:
        subprocess.run([sys.executable, "-P", "-m", "labkit", "start", work, "--no-launch"], check=True)
        problems = [problem for name in names for problem in problems_in(listing(name), work)]
    if problems:
        sys.exit("\n".join(problems))


if __name__ == "__main__":
    main(sys.argv[1:] or [lab.name for lab in LABS])
