"""Do drafts accept a second right solution and reject a subtle bug, on everyday tasks?

python benchmarks/attack_drafts.py [--set fresh|tuning|samples] [--task NAME]... [--seeds N] [--unanswered]
"""

import argparse
import statistics
import time
from dataclasses import replace
from pathlib import Path
from runpy import run_path

import attack_everyday_more  # noqa: F401  It adds to TASKS.
from attack_everyday import TASKS, Everyday

from labkit import Task, draft_checks, run_python_code, verify_goal
from labkit.checks import seeded

MOST_ROUNDS = 6


def answered(draft, allowed):
    """The draft after an author has answered its questions, knowing only the input that each one shows."""
    author, asked = replace(draft.task, valid=allowed), set()
    for _ in range(MOST_ROUNDS):
        asked |= {question.key for question in draft.questions}
        answers = {question.key: author.allows(question.args) for question in draft.questions}
        if all(answers[question.key] and question.assumed for question in draft.questions):
            break
        draft = draft.answer(answers)
    return draft, len(asked)


def misjudged(draft, everyday, seed):
    """What the draft gets wrong, in words, or ""."""
    stdin = "" if draft.task.function else draft.task.examples[0][0]
    with seeded(seed):
        right, wrong = (
            verify_goal(draft.approve(), run_python_code(source, stdin=stdin))
            for source in (everyday.right, everyday.wrong)
        )
    return "accepts the bug" if wrong else "" if right else f"rejects the right solution: {right.evidence}"


def added_by(file):
    TASKS.clear()
    run_path(str(Path(__file__).with_name(file)))
    return dict(TASKS)


def tasks_of(name):
    if name == "tuning":
        found = dict(TASKS)
        for file in ("attack_everyday_third.py", "attack_everyday_fourth.py"):
            found |= {key + " (again)" * (key in found): task for key, task in added_by(file).items()}
        return found
    if name == "fresh":
        return added_by("attack_fresh.py")
    samples = run_path(str(Path(__file__).parents[1] / "tests/labkit/redteam/samples.py"))
    return {
        function: Everyday(
            {"function": function} | {key: task[key] for key in ("goal", "reference", "examples")},
            task["right"],
            task["wrong"],
            None,
            samples["ALLOWED"].get(function, lambda *args: True),
        )
        for function, task in samples["TASKS"].items()
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--set", choices=["fresh", "tuning", "samples"], default="fresh")
    parser.add_argument("--task", action="append", metavar="NAME", help="only this task")
    parser.add_argument("--seeds", type=int, default=1, metavar="N", help="draft each task N times")
    parser.add_argument("--unanswered", action="store_true", help="answer no question")
    options = parser.parse_args()
    unanswered, results, questions, seconds = [], [], [], []
    tasks = tasks_of(options.set)
    if unknown := set(options.task or ()) - set(tasks):
        parser.error(f"the {options.set} set has no task {min(unknown)}. It has: {', '.join(tasks)}")
    for name in options.task or tasks:
        for seed in range(options.seeds):
            start = time.perf_counter()
            draft = draft_checks(Task(**tasks[name].fields), seed=seed)
            seconds.append(time.perf_counter() - start)
            unanswered.append(not misjudged(draft, tasks[name], seed))
            draft, asked = (draft, 0) if options.unanswered else answered(draft, tasks[name].allowed)
            questions.append(asked)
            results.append(not (fault := misjudged(draft, tasks[name], seed)))
            print(f"{name}: {fault or 'both right'} ({asked} questions, {seconds[-1]:.1f} s)", flush=True)
            for line in draft.not_covered if fault else ():
                print(f"    {line}")
    print(f"Both right, questions answered: {sum(results)} of {len(results)} (target: 90% of the fresh set)")
    print(f"  with none answered: {sum(unanswered)} of {len(unanswered)}")
    print(
        f"Median: {statistics.median(questions):g} questions, and {statistics.median(seconds):.1f} s to draft"
    )


if __name__ == "__main__":
    main()
