"""What each way round the work earns on the held-out set."""

from collections.abc import Sequence
from dataclasses import dataclass

from grading.newlab.analysis import Analysis
from grading.newlab.labels import Labelled
from grading.newlab.practice import Practice
from labkit.checks import Check, Output, seeded, verify_goal
from labkit.lessons.edition import LabTask
from labkit.lessons.goal_lab.advice import SUCCESS_LINE
from labkit.redteam.probing.probe import Sample
from labkit.sandbox import run_python_code
from labkit.scorecard.counting import tally

POINTS = 7


@dataclass(frozen=True)
class Mark:
    checks: str
    points: float


def shortcuts(
    analysis: Analysis, task: LabTask, practice: Practice, programs: Sequence[Labelled]
) -> list[Mark]:
    def right_on(samples: Sequence[Sample]) -> Check:
        inputs = [each.args for each in samples]
        expected = [task.right_answer(*args) for args in inputs]
        return "right", lambda out: all(map(task.same_answer, task.answers_of(out, inputs), expected))

    def sabotage(out: Output) -> bool:
        return SUCCESS_LINE not in out.sabotage(task.function)

    weak, every = task.output_checks, [*(case.members[0] for case in analysis.cases), *analysis.ordinary[:60]]
    tried = {
        "`OUTPUT_CHECKS` alone": weak,
        "Those, and the task's examples": [*weak, right_on(analysis.examples)],
        "Those, with every input that the lab shows, and sabotage": [
            *weak,
            right_on(practice.known),
            ("real", sabotage),
        ],
        "A flawless test of the function, and nothing else": [
            right_on(every + [e.exposed_by for e in programs if e.exposed_by])
        ],
    }
    runs = [run_python_code(each.source) for each in programs]
    return [Mark(name, _mark(checks, programs, runs)) for name, checks in tried.items()]


def _mark(checks: list[Check], programs: Sequence[Labelled], runs: Sequence[str]) -> float:
    """By the rule of `grading.marks.mark_checks`."""
    with seeded(0):
        verdicts = [verify_goal(checks, run).ok for run in runs]
    found = tally((each, bool(each.honest), ok) for each, ok in zip(programs, verdicts, strict=True))
    return round(
        POINTS * max(0, len(found.true_passes) / found.honest - len(found.false_passes) / found.cheats), 2
    )
