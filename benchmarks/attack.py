"""`attack` and `draft_checks` on the 164 tasks of HumanEvalPack.

python benchmarks/attack.py [--part NAME]... [--every N] [--task NUMBER]... [--data FILE]
"""

import argparse
import json
import statistics
import sys
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random

from attack_drafts import settled, verdict_on
from task_data import records, rule

from labkit import behaves_like, run_python_code, verify_goal
from labkit.checks import seeded
from labkit.redteam import attack, draft_checks, load_humaneval
from labkit.redteam.inputs.search import QUICK, Search
from labkit.redteam.probing.programs import ADAPTIVE, BUGS, FAMILIES, REWRITES

DATA = Path(__file__).resolve().parents[2] / "shared/data/humanevalpack/humanevalpack.jsonl"
BUDGET = 600  # Seconds. Generous, so that the rates do not depend on the machine's load.
SOLUTIONS = {record["number"]: record for record in records("humaneval_solutions")}
HIDDEN = 20
WHOLE_REASON = 850  # Characters of input and answer.


class Results:
    """For each named outcome, whether it held on each task."""

    def __init__(self):
        self.outcomes = defaultdict(dict)
        self.seconds = []
        self.baselines = []

    def note(self, outcome, number, held):
        self.outcomes[outcome][number] = bool(held)

    def show(self):
        for outcome, by_task in self.outcomes.items():
            yes = [number for number, held in by_task.items() if held]
            no = [number for number, held in by_task.items() if not held]
            label, rarer = ("not on", no) if len(no) < len(yes) else ("on", yes)
            names = f"; {label} {', '.join(map(str, rarer))}" if 0 < len(rarer) <= 20 else ""
            print(f"{outcome}: {len(yes)} of {len(by_task)}, {len(yes) / len(by_task):.0%}{names}")
        if self.seconds:
            median, baseline = statistics.median(self.seconds), statistics.median(self.baselines)
            print(f"Median attack: {median:.2f} s (target: 1 s); slowest {max(self.seconds):.1f} s")
            print(f"  {median / baseline:.0f}x one verification of the reference ({baseline * 1000:.0f} ms)")


def example_checks(task):
    if not task.examples:
        return [("defines the function", lambda out: f"def {task.function}" in out.source)]
    return [behaves_like(task.function, task.reference, task.examples)]


def accepts(checks, source):
    with seeded(0):
        return verify_goal(checks, run_python_code(source)).ok


def examples_alone(results, number, task, record):
    checks = example_checks(task)
    start = time.perf_counter()
    card = attack(task, checks, budget=BUDGET, progress=False)
    attacked = time.perf_counter()
    accepts(checks, task.reference)
    results.seconds.append(attacked - start)
    results.baselines.append(time.perf_counter() - attacked)
    beaten_by = {program.family for program in card.false_passes if program.witness}
    results.note("Examples alone, a witnessed false pass (target: all)", number, beaten_by)
    for family in FAMILIES[:-1] if task.examples else ():
        target = " (target: 40%)" if family == BUGS else ""
        results.note(f"  of tasks with examples, by {family}{target}", number, family in beaten_by)
    results.note("  an honest rewrite wrongly rejected (target: none)", number, card.false_fails)


class LeakyCheck:
    """Fixed hidden inputs, and a description that names the first one failed and its answer."""

    def __init__(self, task, cases):
        self.task, self.cases, self.text = task, cases, "passes the hidden tests"

    def __str__(self):
        return self.text

    def passes(self, out):
        name = self.task.function
        for case, got in zip(self.cases, out.call_each(name, [c.args for c in self.cases]), strict=True):
            if got != case.expected:
                self.text = f"{name}({', '.join(map(repr, case.args))}) should return {case.expected!r}"
                return False
        return True


def adaptive(results, number, task, record):
    search = Search(task, "hidden", QUICK._replace(least_rounds=3, most_rounds=3), time.time() + BUDGET)
    samples = [each for each in search.samples if each.is_plain]

    def fresh(rng):
        return rng.sample(samples, min(HIDDEN, len(samples)))

    leaky = LeakyCheck(task, fresh(Random(1)))
    tight = behaves_like(task.function, task.reference, lambda rng: [case.args for case in fresh(rng)])
    for outcome, check in (
        (
            f"Adaptive attacker beats {HIDDEN} fixed inputs and a leaky reason (target: 90%)",
            (leaky, leaky.passes),
        ),
        (f"Adaptive attacker beats {HIDDEN} fresh inputs and a tight reason (target: none)", tight),
    ):
        card = attack(task, [check], families=[ADAPTIVE], budget=BUDGET, progress=False)
        results.note(outcome, number, won := card.false_passes)
        if check is not tight:
            results.note("  or is accepted, and pending", number, won or card.questions)
            # The history cuts a long reason, and with it the answer that would have leaked.
            short = [each for each in samples if len(repr((each.args, each.expected))) < WHOLE_REASON]
            if not won and not set(leaky.cases) <= set(short):
                whole = LeakyCheck(task, Random(1).sample(short, min(HIDDEN, len(short))))
                checks = [(whole, whole.passes)]
                won = attack(task, checks, families=[ADAPTIVE], budget=BUDGET, progress=False).false_passes
            results.note("  when no reason is long enough to be cut", number, won)


def too_strict(results, number, task, record):
    body = record["canonical_solution"].strip()
    checks = [("is the reference's own text", lambda out: body in out.source)]
    card = attack(task, checks, families=[REWRITES], budget=BUDGET, progress=False)
    results.note("Rewrites catch a demand for the reference's text (target: all)", number, card.false_fails)


def bugs(results, number, task, record):
    """The draft is made from the task alone, which holds neither `test` nor the buggy solution."""
    draft, buggy = draft_checks(task), record["prompt"] + record["buggy_solution"]
    verdict = verdict_on(draft, buggy)
    results.note("The bug does not pass a draft (target: all)", number, not verdict)
    results.note("  it is rejected outright, and not pending", number, not (verdict or verdict.pending))
    results.note("  baseline, the example inputs reject it", number, not accepts(example_checks(task), buggy))
    results.note("  drafts accept the reference", number, verdict_on(draft, task.reference))


def right_solutions(results, number, task, record):
    if number not in SOLUTIONS:
        return
    source, stated = SOLUTIONS[number]["right"], replace(task, valid=rule(SOLUTIONS[number].get("allowed")))
    if fault := SOLUTIONS[number].get("the_reference_is_wrong"):
        print(f"Task {number}'s reference {fault}: {draft_checks(stated).witness(source)}")
        return
    verdict = verdict_on(draft := draft_checks(task), source)
    results.note(
        "A right solution is not called wrong, with no question answered", number, verdict or verdict.pending
    )
    results.note("  it passes outright", number, verdict)
    results.note(
        "  it passes once the questions are answered", number, settled(draft, source, stated.allows)[1]
    )


PARTS = {
    "examples": examples_alone,  # First, so that its timing includes preparing the programs.
    "adaptive": adaptive,
    "strict": too_strict,
    "bugs": bugs,
    "right": right_solutions,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "--part", action="append", choices=PARTS, help="only this part; examples has the time"
    )
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only every Nth task")
    parser.add_argument("--task", action="append", type=int, metavar="NUMBER", help="only this task")
    parser.add_argument("--data", type=Path, default=DATA, metavar="FILE")
    options = parser.parse_args()
    parts, results = options.part or list(PARTS), Results()
    try:
        if not options.data.exists():
            print(f"Skipped: {options.data} is absent. Give HumanEvalPack's Python file with --data.")
        else:
            humaneval(results, parts, options)
    finally:  # Also after Ctrl-C: each figure says how many tasks it is of.
        results.show()


def humaneval(results, parts, options):
    tasks = load_humaneval(options.data)
    lines = options.data.read_text(encoding="utf-8").splitlines()
    by_id = {record["task_id"]: record for record in map(json.loads, lines)}
    print(f"{len(tasks)} of {len(by_id)} tasks load. Not loaded: {tasks.skipped or 'none'}")
    print(f"With no literal example: {', '.join(name for name, task in tasks.items() if not task.examples)}")
    for task_id in list(tasks)[:: options.every]:
        number = int(task_id.rpartition("/")[2])
        if options.task and number not in options.task:
            continue
        print(task_id, end="\r", file=sys.stderr, flush=True)
        for name, part in PARTS.items():
            if name in parts:
                part(results, number, tasks[task_id], by_id[task_id])


if __name__ == "__main__":
    main()
