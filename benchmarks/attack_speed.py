"""Programs verified in a second: `verify_many` with drafted checks, EvalPlus's checker and a plain loop.

python benchmarks/attack_speed.py [--tasks N] [--copies N] [--wrong N] [--data FILE]

EvalPlus is no dependency: `pip install --no-deps evalplus==0.3.1`. It gets the same programs and cores, and
for each program the inputs of one verification, in the same order, stopping at the first wrong answer. Its
workers are started beforehand and load nothing of labkit, which would slow their forks. `verify_many` starts
its own within the time. EvalPlus does not confine programs, so it is given only HumanEvalPack's own.
"""

import argparse
import json
import multiprocessing
import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import psutil

DATA = Path(__file__).resolve().parents[2] / "shared/data/humanevalpack/humanevalpack.jsonl"
STEP = 27  # Through the file. It misses the one task that EvalPlus judges by a rule of its own.
CORES = len(os.sched_getaffinity(0))
OURS, LOOP, EVALPLUS = "verify_many", "a verify_goal loop", "EvalPlus's checker"
LOOP_SHARE = 10  # The loop gets one program in this many.


def workloads(options):
    """For each task, its approved checks and its programs: of every four, `--wrong` have its bug."""
    from labkit.redteam import draft_checks, load_humaneval

    tasks = load_humaneval(options.data)
    records = [json.loads(line) for line in options.data.read_text(encoding="utf-8").splitlines()]
    for record in records[::STEP][: options.tasks]:
        task, buggy = tasks[record["task_id"]], record["prompt"] + record["buggy_solution"]
        sources = [
            f"{buggy if n % 4 < options.wrong else task.reference}\n# {n}\n" for n in range(options.copies)
        ]
        yield task, draft_checks(task).approve(), sources


def in_a_loop(task, checks, sources):
    from labkit import run_python_code, verify_goal

    return [verify_goal(checks, run_python_code(source)).ok for source in sources]


def with_verify_many(task, checks, sources):
    from labkit import verify_many

    return [verdict.ok for verdict in verify_many(checks, sources, progress=False)]


def start_evalplus():
    import evalplus.eval  # noqa: F401

    multiprocessing.set_start_method("fork", force=True)  # As under its own command.


def evalplus_accepts(function, inputs, expected, source):
    from evalplus.eval import PASS, untrusted_check

    status, _ = untrusted_check("humaneval", source, inputs, function, expected, 0, [0] * len(inputs), True)
    return status == PASS


def with_evalplus(pool, task, checks, sources):
    cases = [case for _, case in checks[0][1].suite.chosen()]
    inputs, expected = [tuple(case.args) for case in cases], [case.expected for case in cases]
    return list(pool.map(partial(evalplus_accepts, task.function, inputs, expected), sources, chunksize=8))


def cpu_seconds():
    """Of this process and all under it, living or ended."""
    total = 0
    for process in [psutil.Process(), *psutil.Process().children(recursive=True)]:
        try:
            total += sum(process.cpu_times()[:4])
        except psutil.NoSuchProcess:
            continue
    return total


def measure(ways, options):
    """Each way's seconds, seconds of CPU and verdicts. They take turns, so that a busy moment is shared."""
    seconds, cpu = dict.fromkeys(ways, 0.0), dict.fromkeys(ways, 0.0)
    verdicts = {name: [] for name in ways}
    for task, checks, sources in workloads(options):
        for name, verify in ways.items():
            given = sources[: max(4, len(sources) // LOOP_SHARE)] if name == LOOP else sources
            used, start = cpu_seconds(), time.perf_counter()
            verdicts[name].append(verify(task, checks, given))
            seconds[name] += time.perf_counter() - start
            time.sleep(0.1)  # Until the last processes have been accounted for.
            cpu[name] += cpu_seconds() - used
    return seconds, cpu, verdicts


def show(seconds, cpu, verdicts):
    counts = {name: sum(map(len, each)) for name, each in verdicts.items()}
    rates = {name: counts[name] / seconds[name] for name in counts}
    costs = {name: 1000 * cpu[name] / counts[name] for name in counts}
    print(
        f"{OURS}, confined, on {CORES} cores: {rates[OURS]:.0f} programs a second, "
        f"{costs[OURS]:.1f} ms of CPU each; {sum(map(sum, verdicts[OURS]))} of {counts[OURS]} pass "
        "(target: 2x EvalPlus)"
    )
    for name in [name for name in counts if name != OURS]:
        tasks = zip(verdicts[OURS], verdicts[name], strict=True)
        differ = sum(a != b for ours, theirs in tasks for a, b in zip(ours, theirs, strict=False))
        print(
            f"  {rates[OURS] / rates[name]:.2f}x {name}, at {rates[name]:.0f} a second; "
            f"{costs[name] / costs[OURS]:.2f}x by CPU, at {costs[name]:.1f} ms; {differ} verdicts differ"
        )


def main():
    from labkit.sandbox import is_confined

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--tasks", type=int, default=6, metavar="N")
    parser.add_argument("--copies", type=int, default=400, metavar="N", help="programs for each task")
    parser.add_argument("--wrong", type=int, default=1, choices=range(5), help="of every four programs")
    parser.add_argument("--data", type=Path, default=DATA, metavar="FILE")
    options = parser.parse_args()
    if not options.data.exists():
        return print(f"Skipped: {options.data} is absent. Give HumanEvalPack's Python file with --data.")
    if not is_confined():
        sys.exit("There is no confinement here, so there is nothing to measure. See `labkit doctor`.")
    ways = {OURS: with_verify_many, LOOP: in_a_loop}
    with ProcessPoolExecutor(CORES, multiprocessing.get_context("spawn"), start_evalplus) as pool:
        if find_spec("evalplus"):
            list(pool.map(time.sleep, [1] * CORES))
            ways[EVALPLUS] = partial(with_evalplus, pool)
        else:
            print("EvalPlus is not installed, so it is left out.")
        show(*measure(ways, options))


if __name__ == "__main__":
    main()
