"""Lab 1's checks in a real kernel without confinement, beside the confined sandbox."""

import argparse
import os
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import nbformat
from jupyter_client.manager import run_kernel

REPO = Path(__file__).resolve().parents[1]

# Every check's verdict on every practice and held-out program, with the same random inputs.
VERDICTS = """
from labkit.sandbox.seeds import seeded
from labkit.scorecard.programs import load_programs
programs = load_programs(f"{ROOT}/labkit/lessons/lab1/practice")
programs += load_programs(f"{ROOT}/grading/heldout/lab1")
with seeded(0):
    print([(row.program.name, row.marks) for row in audit(GOAL_CHECKS, programs).rows])
"""


class Lab:
    """The solved lab of the course at `root`, run as far as its checks need."""

    def __init__(self, kernels: ExitStack, root: Path, sandbox: str = "") -> None:
        folder = kernels.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        self._client = kernels.enter_context(
            run_kernel(cwd=folder, env=os.environ | {"LABKIT_SANDBOX": sandbox})
        )
        self.run(f"import sys; ROOT = {str(root)!r}; sys.path.insert(0, ROOT)")
        self.checks: dict[str, str] = {}
        for cell in nbformat.read(root / "solutions/lab1/goal_checks.ipynb", as_version=4).cells:
            if cell.id == "after-the-lab":
                break
            if cell.cell_type != "code" or cell.metadata.get("nbgrader", {}).get("grade"):
                continue
            if "lab.check(" in cell.source:
                self.checks[cell.id] = cell.source
            elif "demo" not in cell.metadata.get("tags", ()):
                self.run(cell.source)
        self.run("import labkit; assert labkit.__file__.startswith(ROOT)")

    def run(self, source: str) -> str:
        heard: list[dict] = []
        reply = self._client.execute_interactive(source, output_hook=lambda it: heard.append(it["content"]))
        if reply["content"]["status"] != "ok":
            raise SystemExit(f"This cell failed with {reply['content']['evalue']}:\n{source}")
        shown = (each for each in heard if each.get("name") != "stderr")
        return "".join(each.get("text") or each.get("data", {}).get("text/plain", "") for each in shown)

    def time(self, check: str) -> float:
        start = time.perf_counter()
        if ": passed" not in self.run(self.checks[check]):
            raise SystemExit(f"The master does not pass {check}.")
        return time.perf_counter() - start


def medians(labs: list[Lab], check: str, repeats: int) -> list[float]:
    """They take turns, so that a change in the machine's load falls on each alike."""
    rounds = [[lab.time(check) for lab in labs] for _ in range(repeats)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def against_confined(repeats: int) -> None:
    with ExitStack() as kernels:
        labs = [Lab(kernels, REPO), Lab(kernels, REPO, "off"), Lab(kernels, REPO, "off")]
        labs[0].run("from labkit.sandbox import is_confined; assert is_confined(), 'no confinement here'")
        labs[2].run("from labkit.sandbox.fallback import unconfined")
        labs[2].run("unconfined._pool = unconfined.Pool(forks=False)")
        print(f"{'':20} confined  unconfined       and without fork  (median of {repeats}; target: 2x)")
        for check in labs[0].checks:
            confined, *others = medians(labs, check, repeats)
            figures = "  ".join(f"{seconds:5.2f} s {seconds / confined:5.2f}x " for seconds in others)
            print(f"{check:20} {confined:5.2f} s  {figures}", flush=True)
        first, *rest = (lab.run(VERDICTS) for lab in labs)
    if any(verdicts != first for verdicts in rest):
        raise SystemExit("The verdicts differ.")
    print(f"All three give each check the same verdict on {first.count('))')} programs.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5, help="runs of each check")
    against_confined(parser.parse_args().repeats)
