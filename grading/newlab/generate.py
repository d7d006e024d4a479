"""Work out a whole lab from a task and a seed. Nothing is written yet."""

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from random import Random

from grading.newlab.analysis import Analysis, analyse
from grading.newlab.editing import Function
from grading.newlab.heldout import held_out_set
from grading.newlab.inputs import Ask, Inputs
from grading.newlab.labels import Labelled
from grading.newlab.practice import Practice, practice_set
from grading.newlab.shortcuts import Mark, shortcuts
from grading.newlab.suitability import by_returned_value, check_form, check_repeatable
from labkit.checks import seeded
from labkit.checks.closeness import Closeness
from labkit.lessons.edition import LabTask
from labkit.lessons.goal_lab.advice import SUCCESS_LINE
from labkit.redteam import Task, any_order
from labkit.redteam.probing.probe import plain_cases
from labkit.redteam.tasks.compare import ORDER_COUNTS
from labkit.redteam.tasks.literals import call_text, literal

STEPS = 5

_LEAST_UNSEEN = 10  # inputs. A fault that strikes two in three then escapes once in 59,000 times.


@dataclass(frozen=True)
class Generated:
    analysis: Analysis
    task: LabTask  # as students get it
    practice: Practice
    held_out: list[Labelled]
    shortcuts: list[Mark]

    @property
    def cheats(self) -> list[Labelled]:
        return [each for each in self.held_out if not each.honest]

    @property
    def honest(self) -> list[Labelled]:
        return [each for each in self.held_out if each.honest]


def generate(
    task: Task, seed: int, ask: Ask | None = None, step_done: Callable[[], None] = lambda: None
) -> Generated:
    """Raises `PoorLab`, or `TaskError` for a task that is itself at fault. `ask` is used in step 1."""
    task = by_returned_value(task)
    check_form(task)
    check_repeatable(task, _answerer(task, task.answers), plain_cases(task, task._inputs))
    # Each part draws on a stream of its own, so that what students get says nothing of the held-out one.
    inputs = Inputs(task, Random(f"inputs {seed}"))
    if ask:
        inputs.settle(ask)
    step_done()
    with seeded(seed):
        analysis = analyse(task, inputs, Random(f"analysis {seed}"))
        check_repeatable(task, _answerer(task, analysis.answers), analysis.samples)
        step_done()
        practice = practice_set(analysis, Random(f"practice {seed}"))
        students = _for_students(analysis, practice)
        step_done()
        held_out = held_out_set(analysis, practice, Random(f"held out {seed} {task.reference}"))
        step_done()
        marks = shortcuts(analysis, students, practice, held_out)
        step_done()
    return Generated(analysis, students, practice, held_out, marks)


def _for_students(analysis: Analysis, practice: Practice) -> LabTask:
    task = analysis.task
    goal = inspect.cleandoc(task.goal)
    if not re.search(rf"\b{task.function}\b", goal):
        goal = f"Define `{Function(task.reference, task.function).header()[4:-1]}`. {goal}"
    last = (
        f"Print `{call_text(task.function, analysis.shown.args)}`. "
        f"Check that result, and print `{SUCCESS_LINE}` only if the check holds."
    )
    return replace(
        _answerer(task, analysis.answers),
        goal=f"{goal}{'.' * goal[-1].isalnum()}\n\n{last}",
        printed=analysis.printed,
        one_argument=analysis.one_argument,
        inputs=[literal(each.args) for each in analysis.ordinary],
        shown=[literal(each.args) for each in practice.known],
        least_unseen=_LEAST_UNSEEN,
    )


def _answerer(task: Task, answers: Mapping[str, bool]) -> LabTask:
    """As much of the students' task as it takes to give and compare answers."""
    return LabTask(
        function=task.function,
        goal=task.goal,
        printed="",
        one_argument=False,
        raises=list(task.effects.raises),
        tolerance=task.same.tolerance if isinstance(task.same, Closeness) else 1e-9,
        any_order=task.same is any_order or answers.get(ORDER_COUNTS) is False,
        reference=task.reference.strip("\n") + "\n",
        inputs=list(map(literal, task.examples)),
    )
