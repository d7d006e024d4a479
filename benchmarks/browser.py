"""What a visit to the site downloads, and how long lab 1's checks take there beside a native kernel.

Both kernels run the same solved cells, in turn, and time themselves. Each check's first run is shown too.
"""

import argparse
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from jupyter_client.manager import run_kernel

sys.path.insert(0, str(Path(__file__).parents[1]))

from grading.assignments.sample_notebooks import solved_cells
from tests.support.site import serving, site_in, visitor

LAB = "lab1/goal_checks.ipynb"
CELLS = solved_cells(Path(__file__).parents[1] / "solutions" / LAB)
ANSWERS = (
    "setup",
    "header",
    "cheat",
    "reference",
    "unseen-inputs",
    "sabotage",
    "goal-checks",
    "loop",
    "attack",
)
TARGET_MB, TARGET_RATIO = 30, 4
TIMED = """
import time
_began = time.perf_counter()
_feedback = {}
assert _feedback.status == "passed", _feedback.message
print(time.perf_counter() - _began)"""


def compare(kernels: dict[str, Callable[[str], str]], repeats: int) -> None:
    for run in kernels.values():
        for cell in ANSWERS:
            run(CELLS[cell])
    print(f"{'':22}{'native':>8}{'browser':>9}{'ratio':>7}{'first run':>11}   (medians of {repeats})")
    medians = []
    for cell, source in CELLS.items():
        if source.startswith("lab.check("):
            code = TIMED.format(source.replace("lab.check(", "lab.assess("))
            rounds = [[float(run(code)) for run in kernels.values()] for _ in range(repeats)]
            native, browser = map(statistics.median, zip(*rounds, strict=True))
            first = rounds[0][1] / rounds[0][0]
            print(f"{cell:22}{native:6.2f} s{browser:7.2f} s{browser / native:6.1f}x{first:10.1f}x")
            medians.append((browser, native, cell))
    browser, native, cell = max(medians)
    print(f"The slowest, {cell}: {browser / native:.1f}x native (target: at most {TARGET_RATIO}x)")


def main(repeats: int) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(site_in(folder, ["lab1"])) as server,
        visitor(server, Path(folder, "profile")) as student,
        run_kernel(cwd=folder) as client,
    ):
        for visit in ("First", "Second"):
            before, began = server.sent, time.perf_counter()
            student.page.goto(f"{server.url}lab1.html")
            student.open(LAB).run("setup", "exit-code")
            megabytes, seconds = (server.sent - before) / 10**6, time.perf_counter() - began
            print(f"{visit} visit, to lab 1's first result: {megabytes:.2f} MB compressed, {seconds:.0f} s")
        print(f"(target: at most {TARGET_MB} MB, then almost nothing)")

        def natively(code: str) -> str:
            printed = []
            reply = client.execute_interactive(
                code, output_hook=lambda message: printed.append(message["content"].get("text", ""))
            )
            if reply["content"]["status"] != "ok":
                raise SystemExit(f"This cell failed with {reply['content']['evalue']}:\n{code}")
            return "".join(printed)

        compare({"native": natively, "browser": student.python}, repeats)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5, help="runs of each check, in each kernel")
    main(parser.parse_args().repeats)
