"""`python -m grading autograde` against nbgrader's own executor, on two synthetic classes.

Every part grades its class from an empty gradebook, as a whole command, start-up included:

    arrays        ours, on --size submissions of a plain NumPy and pandas assignment
    arrays-stock  nbgrader autograde with nbgrader's own executor, on the same
    lab1          ours, on --size submissions of lab 1 whose checks try different inputs
    lab1-stock    nbgrader's own executor, skipping the demonstration cells that ours skips
    large         ours again, on --large submissions of lab 1

nbgrader grades one notebook after another at a steady rate. With --sample N it grades only the first N, and
its time for the rest is worked out from that rate. Memory is the PSS of the command and all its descendants,
sampled every 3 s: more often would take time from ours, which has no core to spare.
To run the parts at different times, give each run the same --results file.
"""

import argparse
import json
import os
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

# Ahead of this folder, where this file would hide the package of the same name.
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.grading_classes import arrays_work, lab1_work, write_arrays_master
from grading.release import release
from tests.support.course import Course

WORK = {"arrays": arrays_work, "lab1": lab1_work}
TARGETS = {"arrays": 20, "lab1": 8}
PARTS = {  # the assignment, and nbgrader's executor if it is not ours
    "arrays": ("arrays", ""),
    "arrays-stock": ("arrays", "stock"),
    "lab1": ("lab1", ""),
    "lab1-stock": ("lab1", "stock-skipping-demos"),
    "large": ("lab1", ""),
}


def make_class(folder, assignment, size):
    course = Course(folder)
    write_arrays_master(course)
    release(course.folder, [assignment], proof=False)
    for number in range(size):
        course.submit(f"synthetic-{number:04}", assignment, notebook=WORK[assignment](course, number))
    return course


def memory(process):
    """Bytes in use by a process and all its descendants. PSS counts a page that forks share only once."""
    total = 0
    with suppress(psutil.Error):
        for member in [process, *process.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                try:
                    total += member.memory_full_info().pss
                except psutil.AccessDenied:  # a confined process may hide its pages from all but root
                    total += member.memory_info().rss
    return total


def measure(part, size, sample):
    assignment, executor = PARTS[part]
    graded = min(size, sample or size) if executor else size
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as log:
        course = make_class(scratch, assignment, graded)
        module = "nbgrader" if executor else "grading"
        start, peak = time.perf_counter(), 0
        command = psutil.Popen(
            [sys.executable, "-m", module, "autograde", assignment],
            cwd=course.root,
            env={**os.environ, "LABKIT_EXECUTOR": executor},
            stdout=log,
            stderr=log,
        )
        with command:
            while command.poll() is None:
                peak = max(peak, memory(command))
                with suppress(psutil.TimeoutExpired):
                    command.wait(3)
        seconds = time.perf_counter() - start
        scores = course.scores(assignment)
        log.seek(0)
        said = log.read().decode(errors="replace")
        if command.returncode or len(scores) != graded:
            sys.exit(f"{part} graded {len(scores)} of {graded}:\n{said[-3000:]}")
        if executor and "WITHOUT any protection" not in said:
            sys.exit(f"{part} did not run nbgrader's own executor:\n{said[-3000:]}")
        if graded < size:
            done = [path.stat().st_mtime for path in course.folder.autograded.glob("*/*/*.ipynb")]
            seconds += (size - graded) * (max(done) - min(done)) / (graded - 1)
    return {"size": size, "graded": graded, "seconds": seconds, "peak_mb": peak / 1e6, "scores": scores}


def typical(part, size, sample):
    """One of our runs is short enough to fall in a slow or a fast minute, so take the median of three."""
    once = PARTS[part][1] or part == "large"
    runs = sorted(
        (measure(part, size, sample) for _ in range(1 if once else 3)), key=lambda run: run["seconds"]
    )
    return runs[len(runs) // 2] | {"range": [runs[0]["seconds"], runs[-1]["seconds"]]}


def compare(results):
    """Print every ratio whose two parts have been run. Returns whether all scores agree."""
    agree = True
    for name, target in TARGETS.items():
        ours, stock = results.get(name), results.get(f"{name}-stock")
        if not (ours and stock and ours["size"] == stock["size"]):
            continue
        totals = Counter(round(sum(scores.values()), 2) for scores in ours["scores"].values())
        print(
            f"\n{name} totals:", ", ".join(f"{total:g} x{count}" for total, count in sorted(totals.items()))
        )
        print(f"{name}-stock / {name}: {stock['seconds'] / ours['seconds']:.1f}x (target: at least {target})")
        differing = [
            student for student, scores in stock["scores"].items() if scores != ours["scores"][student]
        ]
        print(f"same scores: {stock['graded'] - len(differing)} of {stock['graded']}")
        for student in differing:
            print(f"  {student}: ours {ours['scores'][student]}, stock {stock['scores'][student]}")
        agree = agree and not differing
    if (large := results.get("large")) and (ours := results.get("lab1")):
        sizes = f"at {large['size']} / at {ours['size']}"
        each = (large["seconds"] / large["size"]) / (ours["seconds"] / ours["size"])
        print(f"\ntime per submission {sizes}: {each:.2f}x (target: at most 1.2)")
        print(f"peak memory {sizes}: {large['peak_mb'] / ours['peak_mb']:.2f}x (target: at most 1.2)")
    return agree


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--size", type=int, default=100)
    parser.add_argument("--large", type=int, default=1000)
    parser.add_argument(
        "--sample", type=int, help="how many nbgrader grades; best 1 more than a multiple of 7"
    )
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the parts to run")
    parser.add_argument("--results", type=Path, help="a JSON file that keeps each part's latest result")
    options = parser.parse_args()
    kept = options.results and options.results.exists()
    results = json.loads(options.results.read_text(encoding="utf-8")) if kept else {}

    cores = len(os.sched_getaffinity(0))
    print(f"{cores} cores. Ours uses them all; the stock executor grades one notebook at a time.")
    for part in options.only:
        run = results[part] = typical(
            part, options.large if part == "large" else options.size, options.sample
        )
        print(
            f"{part:<21}{run['size']:>5} submissions {run['seconds']:8.1f} s "
            f"{run['seconds'] / run['size']:6.2f} s each   peak {run['peak_mb']:.0f} MB"
            + "   (from {:.1f} to {:.1f} s)".format(*run["range"]) * (len({*run["range"]}) > 1)
            + (f"   (worked out from {run['graded']})" if run["graded"] < run["size"] else ""),
            flush=True,
        )
        if options.results:
            options.results.write_text(json.dumps(results), encoding="utf-8")
    if not compare(results):
        sys.exit("The scores differ.")


if __name__ == "__main__":
    main()
