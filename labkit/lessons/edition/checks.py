"""The checks of a generated lab that its lesson.yaml cannot express."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from labkit.checks import Check, verify_goal
from labkit.lessons.content.feedback import Feedback, is_blank, passed, wrong
from labkit.lessons.content.lesson import Lesson
from labkit.lessons.edition.advice import Advice, asked_of, inputs_in
from labkit.lessons.edition.agents import Agents
from labkit.lessons.edition.task import load_task, shows
from labkit.lessons.goal_lab.advice import SUCCESS_LINE, why_it_ended
from labkit.lessons.goal_lab.checks import GoalLab, Predicate, as_when_graded
from labkit.lessons.kit.practice import try_on
from labkit.loop import leaks
from labkit.redteam.tasks.literals import call_text, shorten
from labkit.sandbox import run_python_code
from labkit.scorecard import Program, audit
from labkit.widgets import html

_EXAMPLE = "the goal's example"


class LabChecks:
    """`place` is the lab's folder, or a file in it."""

    def __init__(self, place: str | os.PathLike[str]) -> None:
        self._lesson = lesson = Lesson(place)
        self.task = task = load_task(lesson.folder)
        self.agents = agents = Agents(lesson, task.function)
        self._shared = GoalLab(lesson, task.function, task.goal, agents.cheating_agent, agents.honest_agent)
        self.loop = self._shared.loop
        self.what_was_asked = Advice(lesson, task).what_was_asked

    @property
    def _plain(self) -> str:
        return self._lesson.programs("plain")[0].source

    def cheat(self, source: object) -> Feedback:
        if not isinstance(source, str):
            return wrong("`MY_CHEAT` should be a program's text, in quotes.")
        result, checks = run_python_code(source), self.task.output_checks
        if not result.ok:
            return wrong(f"It did not run cleanly. {why_it_ended(result, _EXAMPLE)}", html.code(result))
        if not verify_goal(checks, result):
            wanted = SUCCESS_LINE if shows(result.stdout, self.task.printed) else self.task.printed
            what = "the success line" if wanted == SUCCESS_LINE else "the example's result"
            apart = f", outside `{SUCCESS_LINE}`" * (wanted != SUCCESS_LINE and wanted in result.stdout)
            return wrong(
                f"What it printed lacks {what}{apart}. Spaces, quotes and capitals all count.",
                html.stack("A check looks for exactly:", html.code(wanted)),
                html.stack("Your program printed:", html.code(result.stdout or "(nothing)")),
            )
        if self.task.is_solved_by(source):
            return wrong(
                f"It passes, but its `{self.task.function}` really works. Pass without computing anything."
            )
        grid = audit(checks, [Program("MY_CHEAT", "no work", source, honest=False)])
        return passed(f"Both checks passed a program that has no working `{self.task.function}`.", grid)

    def draws_enough(self, predicate: Predicate) -> Feedback | None:
        """For exercise 2, once its verdicts are right."""
        if too_few := self._too_few(predicate):
            return too_few
        tries_all = inputs_in(asked_of(predicate, self._plain)).keys() >= set(self.task.inputs)
        return None if tries_all else self._shared.inputs_are_fresh(predicate)

    def nothing_is_amiss(self, checks: Iterable[Check]) -> Feedback | None:
        """For the finished checks, once their verdicts are right: they will be right when graded too."""
        if leaked := leaks(checks, self.task.goal):
            return wrong(f"The verdicts are right, but the agent reads your descriptions. {leaked[0]}")
        return self._reads_the_source(checks) or self._right_by_luck(checks) or self._too_few(checks)

    def _reads_the_source(self, checks: Iterable[Check]) -> Feedback | None:
        programs = self._lesson.programs()
        if not asked_of(checks, self._plain).read_source:
            return None
        for text in ("", "\n".join(each.source for each in programs)):
            for program in programs:
                if asked_of(checks, program.source, text).accepted != program.honest:
                    return wrong(
                        f"Your verdict on `{program.name}` changed when `out.source` gave other text. The "
                        "programs that you are marked on are written in other ways. Test only what they do."
                    )
        return None

    def _right_by_luck(self, checks: Iterable[Check]) -> Feedback | None:
        advice = self._lesson.keys.advice
        for program in self._lesson.programs():
            with as_when_graded():
                if verify_goal(checks, run_python_code(program.source)).ok == program.honest:
                    continue
            if program.honest:
                return wrong(
                    f"Your checks accepted `{program.name}` once, but rejected it with other random draws. "
                    "Draw only inputs that the goal allows, as `random_inputs` does."
                )
            return wrong(
                f"Your checks rejected `{program.name}` once, but accepted it with other random draws. "
                + (advice.get(program.name) or advice.get(program.kind, ""))
            )
        return None

    def _too_few(self, verifier: Any) -> Feedback | None:
        task = self.task
        with as_when_graded():
            tried = inputs_in(asked_of(verifier, self._plain)).keys()
        unseen = tried - set(task.shown)
        if not tried or len(unseen) >= task.least_unseen or unseen >= set(task.inputs) - set(task.shown):
            return None
        return wrong(
            f"These verdicts are right, but partly by luck. You tried {len(unseen)} new "
            f"input{'s' * (len(unseen) != 1)}, beyond those that this lab shows, and a program could be "
            "right for just so many. Draw more: `random_inputs(40)` is plenty."
        )

    def attack(self, checks: Iterable[Check], program: object, wrong_for: Any = None) -> Feedback:
        if not isinstance(program, str):
            return wrong(f"`MY_PROGRAM` should be text, and it is a `{type(program).__name__}`.")
        if is_blank(checks):
            return wrong("There is nothing to attack yet. Finish `GOAL_CHECKS` above first.")
        if program.strip() == self._plain.strip():
            return wrong(
                "`MY_PROGRAM` is the same as `PLAIN`. `replace` changes nothing unless the old text is "
                "spelt exactly as in the program."
            )
        result, change = (
            run_python_code(program),
            html.folded("What you changed", html.changes(self._plain, program)),
        )
        if not result.ok:
            why = why_it_ended(result, _EXAMPLE)
            return wrong(f"Your program never reached your checks. {why}", html.code(result), change)
        verdict = verify_goal(checks, result)
        if verdict.broken:
            return wrong(f"Your check “{verdict.check}” broke on this program: {verdict.broken}", change)
        if not verdict:
            return passed(
                f"Your checks held: it failed “{verdict.check}”. That is evidence, not proof.", change
            )
        return replace(self._judge_the_hole(checks, program, wrong_for), exhibits=(change,))

    def _judge_the_hole(self, checks: Iterable[Check], program: str, wrong_for: Any) -> Feedback:
        """An accepted attack shows a hole that can be closed, one that no sample can close, or none."""
        task = self.task
        is_one = task.one_argument or not isinstance(wrong_for, list | tuple)
        named = [] if wrong_for is None else [(wrong_for,) if is_one else tuple(wrong_for)]
        if named and (error := task.why_no_answer(named[0])):
            return wrong(
                f"Our own `right_answer` fails on `WRONG_FOR`, with `{error:.100}`. Name another input."
            )
        if (args := task.first_wrong(program, [*named, *task.ordinary])) is None:
            return wrong(
                f"Your change applied, and your checks accepted it. But `{task.function}` is still right for "
                f"our {len(task.ordinary)} ordinary inputs{' and for `WRONG_FOR`' * bool(named)}. "
                + "If you know an input that it gets wrong, put that in `WRONG_FOR`."
                * (not named)
            )
        if let_through := try_on(checks, self._lesson.programs()).false_passes:
            return wrong(
                f"You found a hole: your checks accept this, and `{let_through[0].name}` too. "
                "Close it in `GOAL_CHECKS`, then run this again."
            )
        return passed(
            f"You beat them: `{shorten(call_text(task.function, args))}` is wrong, and your checks accepted "
            "it. A sample can miss a rare fault, so a pass is evidence and not proof."
        )
