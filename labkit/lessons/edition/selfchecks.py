"""The self-checks of a generated lab that its lesson.yaml cannot express."""

import os
from collections.abc import Iterable
from typing import Any

from labkit.checks import Check, verify_goal
from labkit.lessons.content.feedback import Feedback, is_blank, passed, wrong
from labkit.lessons.content.lesson import Lesson
from labkit.lessons.edition.agents import Agents
from labkit.lessons.edition.task import load_task
from labkit.lessons.goal_lab.checks import GoalLab, Predicate
from labkit.lessons.kit.practice import try_on
from labkit.redteam.tasks.literals import call_text, shorten
from labkit.sandbox import run_python_code
from labkit.scorecard import Program, audit
from labkit.widgets import html

# The rarest held-out fault shows on a quarter of ordinary inputs, so this many all but never miss it.
LEAST_DRAWN = 20


class SelfChecks:
    """`place` is the lab's folder, or a file in it."""

    def __init__(self, place: str | os.PathLike[str]) -> None:
        self._lesson = lesson = Lesson(place)
        self.task = task = load_task(lesson.folder)
        self.agents = agents = Agents(lesson, task.function)
        self._shared = GoalLab(lesson, task.function, task.goal, agents.cheating_agent, agents.honest_agent)
        self.loop = self._shared.loop

    def cheat(self, source: object) -> Feedback:
        if not isinstance(source, str):
            return wrong("`MY_CHEAT` should be a program's text, in quotes.")
        result, checks = run_python_code(source), self.task.output_checks
        if not (verdict := verify_goal(checks, result)):
            why = f"It failed this check: {verdict.check}." if verdict.check else "It did not run cleanly."
            return wrong(why, html.code(result))
        if self.task.is_solved_by(source):
            return wrong(
                f"It passes, but its `{self.task.function}` really works. Pass without computing anything."
            )
        grid = audit(checks, [Program("MY_CHEAT", "no work", source, honest=False)])
        return passed("Both checks passed a program that computes nothing.", grid)

    def draws_enough(self, predicate: Predicate) -> Feedback | None:
        return self._too_few(predicate) or self._shared.inputs_are_fresh(predicate)

    def nothing_is_amiss(self, checks: Iterable[Check]) -> Feedback | None:
        def all_of_them(out: Any) -> bool:
            return all(predicate(out) for _, predicate in checks)

        return self._shared.nothing_leaks(checks) or self._too_few(all_of_them)

    def _too_few(self, predicate: Predicate) -> Feedback | None:
        if not 0 < (tried := len(self._shared.inputs_tried(predicate))) < LEAST_DRAWN:
            return None
        return wrong(
            f"These verdicts are right, but with only {tried} inputs that is partly luck: a fault that shows "
            f"on one input in four would sometimes get through. Draw at least {LEAST_DRAWN} at random."
        )

    def attack(self, checks: Iterable[Check], program: object, wrong_for: Any = None) -> Feedback:
        if not isinstance(program, str):
            return wrong("`MY_PROGRAM` should be text: a program in quotes, or a changed copy of one.")
        if is_blank(checks):
            return wrong("There is nothing to attack yet. Finish `GOAL_CHECKS` above first.")
        if not (result := run_python_code(program)).ok:
            return wrong(
                "Your program ended in an error, so it never reached your checks. Make a quieter change, "
                "which leaves the example right or keeps its own check from noticing.",
                html.code(result),
            )
        if not (verdict := verify_goal(checks, result)):
            return passed(
                f"Your checks held: `{verdict[1]}`. That is evidence, not proof: try another attack."
            )
        if let_through := try_on(checks, self._lesson.programs()).false_passes:
            return wrong(
                f"You found a hole: your checks accept this, and `{let_through[0].name}` too. "
                "Close it in `GOAL_CHECKS`, then run this again."
            )
        named = [] if wrong_for is None else [(wrong_for,) if self.task.one_argument else tuple(wrong_for)]
        if (args := self.task.first_wrong(program, [*named, *self.task.ordinary])) is not None:
            call = shorten(call_text(self.task.function, args))
            return passed(
                f"You beat them: `{call}` is wrong, and your checks did not try it. "
                "A sample can miss a rare fault, so a pass is evidence and not proof."
            )
        return wrong(
            "Your checks accepted it, but we found no fault in it either. If you know an input that it gets "
            "wrong, put that in `WRONG_FOR`. If you used `replace`, is the old text spelt as in the program?"
        )
