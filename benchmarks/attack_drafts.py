"""With no question answered, how often is a draft's verdict wrong, and how many questions settle the rest?

python benchmarks/attack_drafts.py [--set mbpp|everyday|exercise] [--every N] [--task NAME]... [--seed N]
"""

import argparse
import json
import statistics
from collections import Counter
from dataclasses import replace
from pathlib import Path

from task_data import DATA, Trial, trials

from labkit import draft_checks, run_python_code, verify_goal
from labkit.checks import seeded
from labkit.redteam import TaskError, load_mbpp

MBPP = Path(__file__).resolve().parents[2] / "shared/data/mbpp/sanitized-mbpp.json"
MOST_QUESTIONS = 30


def mbpp_trials(path, programs, draw=None):
    tasks, records = load_mbpp(path), map(json.loads, programs.read_text("utf-8").splitlines())
    return {
        str(each["task_id"]): Trial(tasks[str(each["task_id"])], each["right"], [each["bug"]], None)
        for each in records
        if draw in (None, each.get("draw"))
    }


def verdict_on(draft, source):
    with seeded(0):
        return verify_goal(draft.approve(), run_python_code(source, stdin=draft.task.stdin))


def settled(draft, source, allowed):
    """The draft and the verdict once a scripted author has answered, and how many questions that took."""
    for asked in range(MOST_QUESTIONS + 1):
        if not (verdict := verdict_on(draft, source)).pending or asked == MOST_QUESTIONS:
            break
        draft = draft.answer({verdict.question: allowed(verdict.question.args)})
    return draft, verdict, asked


def word(verdict):
    return "passed" if verdict else "pending" if verdict.pending else "rejected"


def try_task(name, trial, seed, counts, questions):
    try:
        draft = answered = draft_checks(trial.task, seed=seed)
    except TaskError as error:
        return print(f"{name}: refused, since {error}", flush=True)
    for label, source in [("right", trial.right), *(("bug", each) for each in trial.wrong)]:
        verdict = verdict_on(draft, source)
        counts[label, word(verdict)] += 1
        line = f"{name}, {label}: {word(verdict)}. {verdict.question or verdict.evidence}"
        if answered is draft and not verdict.pending:
            last, asked = verdict, 0
        elif trial.allowed:
            author = replace(trial.task, valid=trial.allowed)
            answered, last, asked = settled(answered, source, author.allows)
        else:  # Where the right solution departs from the reference, the goal cannot have meant that input.
            answered, last, asked = settled(answered, source, lambda args, label=label: label == "bug")
        counts[label, word(last), "in the end"] += 1
        if verdict.pending:
            questions[label].append(asked)
            line += f" ({verdict.question.key})"
        if verdict.pending or word(last) != word(verdict):
            line += f" After {asked}: {word(last)}. {last.evidence if label == 'right' else ''}"
        print(line, flush=True)


def show(counts, questions):
    for when in ((), ("in the end",)):
        print("With the questions answered by a script:" if when else "With no question answered:")
        for label in ("right", "bug"):
            shares = (f"{counts[label, each, *when]} {each}" for each in ("passed", "pending", "rejected"))
            print(f"  {'Right solutions' if label == 'right' else 'Bugs'}: {', '.join(shares)}")
        wrong = counts["right", "rejected", *when] + counts["bug", "passed", *when]
        print(f"  Wrong verdicts: {wrong} of {counts.total() // 2}")
    for label, asked in questions.items():
        if asked:
            print(f"Questions for a pending {label}: median {statistics.median(asked):g}, most {max(asked)}")
    print("Targets on MBPP, with none answered: at most 2% wrong, and 60% of right solutions pass")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--set", choices=["mbpp", "everyday", "exercise"], default="mbpp")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only every Nth task")
    parser.add_argument("--task", action="append", metavar="NAME", help="only this task")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--draw", type=int, metavar="SEED", help="only the MBPP tasks that this seed drew")
    parser.add_argument("--data", type=Path, default=MBPP, metavar="FILE", help="sanitized-mbpp.json")
    parser.add_argument("--programs", type=Path, default=DATA / "mbpp_programs.jsonl", metavar="FILE")
    options = parser.parse_args()
    if options.set == "mbpp" and not options.data.exists():
        return print(f"Skipped: {options.data} is absent. Give MBPP's sanitized-mbpp.json with --data.")
    found = (
        mbpp_trials(options.data, options.programs, options.draw)
        if options.set == "mbpp"
        else trials(f"{options.set}_tasks")
    )
    if unknown := set(options.task or ()) - set(found):
        parser.error(f"the {options.set} set has no task {min(unknown)}. It has: {', '.join(found)}")
    counts, questions = Counter(), {"right": [], "bug": []}
    try:
        for name in options.task or list(found)[:: options.every]:
            try_task(name, found[name], options.seed, counts, questions)
    finally:
        show(counts, questions)


if __name__ == "__main__":
    main()
