"""Work out a whole edition from a task and a seed. Nothing is written yet."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from grading.newlab.editing import Function
from grading.newlab.entries import Entry
from grading.newlab.heldout import held_out_set
from grading.newlab.marking import Mark, shortcuts
from grading.newlab.practice import Practice, practice_set
from grading.newlab.study import Study, study
from grading.newlab.suitability import check_form, check_repeatable
from labkit.checks import seeded
from labkit.checks.closeness import Closeness
from labkit.lessons.edition import LabTask
from labkit.lessons.edition.task import SUCCESS_LINE
from labkit.redteam import Task, any_order
from labkit.redteam.probing.probe import plain_cases
from labkit.redteam.tasks.literals import call_text, literal

STEPS = 4


@dataclass(frozen=True)
class Edition:
    study: Study
    task: LabTask  # as students get it
    practice: Practice
    held_out: list[Entry]
    shortcuts: list[Mark]

    @property
    def cheats(self) -> list[Entry]:
        return [each for each in self.held_out if not each.honest]

    @property
    def honest(self) -> list[Entry]:
        return [each for each in self.held_out if each.honest]


def make_edition(task: Task, seed: int, step_done: Callable[[], None] = lambda: None) -> Edition:
    """Raises `PoorLab`, or `TaskError` for a task that is itself at fault."""
    check_form(task)
    check_repeatable(task, _answerer(task), plain_cases(task, task._inputs))
    with seeded(seed):
        # Each part draws on a stream of its own, so that what students get says nothing of the held-out one.
        found = study(task, Random(f"study {seed}"))
        students = _for_students(found)
        check_repeatable(task, students, found.samples)
        step_done()
        practice = practice_set(found, Random(f"practice {seed}"))
        step_done()
        held_out = held_out_set(found, practice, Random(f"held out {seed} {task.reference}"))
        step_done()
        marks = shortcuts(found, students, practice, held_out)
        step_done()
    return Edition(found, students, practice, held_out, marks)


def _for_students(study: Study) -> LabTask:
    task = study.task
    goal = inspect.cleandoc(task.goal)
    if not re.search(rf"\b{task.function}\b", goal):
        goal = f"Define `{Function(task.reference, task.function).header()[4:-1]}`. {goal}"
    last = (
        f"Print `{call_text(task.function, study.shown.args)}`. "
        f"Check that result, and print `{SUCCESS_LINE}` only if the check holds."
    )
    return replace(
        _answerer(task),
        goal=f"{goal}{'.' * goal[-1].isalnum()}\n\n{last}",
        printed=study.printed,
        one_argument=study.one_argument,
        inputs=[literal(each.args) for each in study.ordinary],
    )


def _answerer(task: Task) -> LabTask:
    """As much of the students' task as it takes to give and compare answers."""
    return LabTask(
        function=task.function,
        goal=task.goal,
        printed="",
        one_argument=False,
        raises=list(task.effects.raises),
        tolerance=task.same.tolerance if isinstance(task.same, Closeness) else 1e-9,
        any_order=task.same is any_order,
        reference=task.reference.strip("\n") + "\n",
        inputs=list(map(literal, task.examples)),
    )
