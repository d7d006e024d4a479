"""Lab 1's self-checks without confinement, in a real kernel.

By default the baseline is the confined sandbox. With `--wine`, both sides run on Windows' Python under
Wine, as `make test-wine` sets it up, and the baseline is the first release.
"""

import argparse
import io
import os
import shutil
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import nbformat
from jupyter_client.manager import run_kernel

REPO = Path(__file__).resolve().parents[1]
RELEASE = "c991100"
SLOWEST = "goal-checks-check"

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
    """The solved lab of the course at `root`, run as far as its self-checks need."""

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


def against_release(release: Path, repeats: int) -> None:
    with ExitStack() as kernels:
        before, now = medians([Lab(kernels, release), Lab(kernels, REPO)], SLOWEST, repeats)
    sizes = [len(list(root.glob("labkit/lessons/lab1/practice/*/*.py"))) for root in (release, REPO)]
    print(f"{SLOWEST} on {sys.platform}, median of {repeats}:")
    print(f"  the release  {before:6.2f} s for {sizes[0]} programs")
    print(f"  now          {now:6.2f} s for {sizes[1]} programs: {before / now:.1f}x as fast (target: 5x)")


def under_wine(repeats: int) -> None:
    sys.path.insert(0, str(REPO))
    from tests.wine.machine import Machine

    with Machine().switched_on() as machine:
        course, release = machine.copy_course("my labs"), machine.home / "release"
        machine.install(course)
        shutil.rmtree(release, ignore_errors=True)
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=REPO)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(release, filter="data")
        machine.run("benchmarks/unconfined.py", "--release", "../release", f"--repeats={repeats}", cwd=course)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wine", action="store_true")
    parser.add_argument("--release", type=Path, help="a copy of the release, to compare with on this system")
    parser.add_argument("--repeats", type=int, help="runs of each self-check")
    options = parser.parse_args()
    if options.wine:
        under_wine(options.repeats or 3)
    elif options.release:
        against_release(options.release.resolve(), options.repeats or 3)
    else:
        against_confined(options.repeats or 5)
