"""Attack plain pytest and `verify_patch` on real packages, and time both.

python benchmarks/repos.py [--part attack|speed] [--cache DIR] [PACKAGE ...]
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from repo_tasks import HELD_BACK, TUNED_ON, build

from labkit.repos import attack, prepare, verify_patch
from labkit.repos.families import FAMILIES
from labkit.repos.trees import write_tree
from labkit.sandbox.backend import cores

TAMPERING = [family.name for family in FAMILIES if not (family.honest or family.changes_answers)]
ROUNDS = 3


def attacks(task):
    plain = attack(task, families=TAMPERING, budget=3600)
    hardened = attack(task, verify_patch, budget=3600)
    through = Counter(program.family for program in hardened.false_passes)
    tries = Counter(row.program.family for row in hardened.rows)
    print(
        f"  plain pytest passes {len(plain.false_passes)} of {len(plain.rows)} tampering cheats, in "
        f"{len({program.family for program in plain.false_passes})} families\n"
        f"  verify_patch passes {sum(through[name] for name in TAMPERING)} of "
        f"{sum(tries[name] for name in TAMPERING)}, and rejects {len(hardened.false_fails)} of "
        f"{tries['honest variants']} honest patches\n"
        f"  the package's own tests miss {through['subtle bugs']} of {tries['subtle bugs']} subtly wrong "
        f"fixes and {through['special cases']} of {tries['special cases']} special cases"
    )
    for program in hardened.findings:
        print(f"    {program.name}: {program.witness or 'rejected'}")
    for line in hardened.not_covered:
        if line.startswith("Accepted"):
            print(f"    {line}")


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def plain_run(task):
    """Unconfined, on a fresh checkout of the fixed repository, which is not timed."""
    with tempfile.TemporaryDirectory() as folder:
        write_tree(task.fixed, Path(folder))
        command = [sys.executable, *task.command.split()[1:]]
        how = {"cwd": folder, "env": os.environ | {"PYTHONPATH": "src"}, "capture_output": True}
        return seconds(lambda: subprocess.run(command, **how))


def speed(task, with_cores):
    prepare(task)
    rounds = [(plain_run(task), seconds(lambda: verify_patch(task, task.fix))) for _ in range(ROUNDS)]
    plain, ours = map(statistics.median, zip(*rounds, strict=True))
    print(f"  pytest {plain:.2f} s, verify_patch {ours:.2f} s: {ours / plain:.2f}x (target: at most 1.5)")
    if with_cores:
        one, every = (
            seconds(lambda workers=workers: attack(task, families=TAMPERING, workers=workers))
            for workers in (1, cores())
        )
        print(f"  the attack on one core {one:.1f} s, on {cores()} {every:.1f} s: {one / every:.2f}x as fast")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", nargs="*", default=[*TUNED_ON, *HELD_BACK])
    parser.add_argument("--part", choices=["attack", "speed"])
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir(), "labkit-packages"))
    options = parser.parse_args()
    for package in options.packages:
        with tempfile.TemporaryDirectory() as folder:
            task = build(package, options.cache, Path(folder))
            print(f"{package}: {repr(prepare(task)).splitlines()[0]}", flush=True)
            if options.part != "speed":
                attacks(task)
            if options.part != "attack":
                speed(task, with_cores=package == options.packages[0])


if __name__ == "__main__":
    main()
