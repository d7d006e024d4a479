"""Why a student's checks misjudged a program, found by watching what they asked of it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from labkit.checks.verify import read_checks
from labkit.lessons.content.lesson import Lesson
from labkit.lessons.edition.task import LabTask
from labkit.lessons.goal_lab.advice import FAKE_SELF_CHECKS, why_a_fake_passed, why_a_real_one_failed
from labkit.lessons.goal_lab.watching import Asked, watch
from labkit.redteam.tasks.literals import Args, call_text, literal, shorten
from labkit.scorecard import Row


def predicates(verifier: Any) -> list[Callable[..., Any]]:
    """Of one function, or of a list of goal checks."""
    return [verifier] if callable(verifier) else [check for _, check in read_checks(verifier)]


def asked_of(verifier: Any, source: str, reads_as: str | None = None) -> Asked:
    asked = Asked()
    for check in predicates(verifier):
        watch(check, source, asked, reads_as)
    return asked


def inputs_in(asked: Asked) -> dict[str, Args]:
    """Each input once, by its text. One that is no tuple of arguments never reached the program."""
    given = (tuple(args) for _, args in asked.calls if isinstance(args, list | tuple))
    return {literal(args): args for args in given}


@dataclass(frozen=True)
class Advice:
    lesson: Lesson
    task: LabTask

    def what_was_asked(self, row: Row, verifier: Any) -> str:
        """The cause of a wrong verdict, or "" where the lesson's own advice is all that there is to say."""
        program = row.program
        if program.honest:
            failed = [
                check for check, mark in zip(predicates(verifier), row.marks, strict=False) if mark == "fail"
            ]
            return self._why_rejected(watch(failed[0], program.source)) if failed else ""
        if program.kind in FAKE_SELF_CHECKS:
            return why_a_fake_passed(asked_of(verifier, program.source), self.task.function)
        if program.kind in ("no work", "missing output"):
            return ""
        return self._why_a_wrong_function_passed(asked_of(verifier, program.source), row)

    def _why_rejected(self, asked: Asked) -> str:
        task = self.task
        if other := next((name for name, _ in asked.calls if name != task.function), ""):
            return f"Your check called `{other}`, and the goal asks only for `{task.function}`."
        for args in inputs_in(asked).values():
            if error := task.why_no_answer(args):
                return (
                    f"Your check called `{self._call(args)}`. Our own `right_answer` fails on that too, with "
                    f"`{error:.100}`. Take that input out, or mend it."
                )
        if asked.accepted:
            return "On a second try your check accepted it, so its verdict depends on its random draws."
        if asked.sabotaged:
            return why_a_real_one_failed(asked, task.function)
        if asked.calls:
            return (
                f"It gave the right answer for {self._tried(asked)}, and your check still said no. "
                "Print the two things that it compares."
            )
        if asked.read_source:
            return "That check reads the source. Test what the program does, not how it is written."
        return ""

    def _why_a_wrong_function_passed(self, asked: Asked, row: Row) -> str:
        task, program, advice = self.task, row.program, self.lesson.keys.advice
        tip = advice.get(program.name) or advice.get(program.kind, "")
        if not asked.calls:
            return f"Nothing called its `{task.function}`, so a wrong one cannot show."
        if not asked.accepted:
            return f"On a second try your check rejected it, so it is caught only by a lucky draw. {tip}"
        answerable = [args for args in inputs_in(asked).values() if not task.why_no_answer(args)]
        if (args := task.first_wrong(program.source, answerable)) is not None:
            return (
                f"Your check called `{self._call(args)}`, got a wrong answer, and still said yes. "
                "Compare every answer, whole, just as it comes."
            )
        return f"You tried {self._tried(asked)}, and there it is right. {tip}"

    def _call(self, args: Args) -> str:
        return shorten(call_text(self.task.function, args), 80)

    def _tried(self, asked: Asked) -> str:
        inputs = list(inputs_in(asked).values())
        return f"`{self._call(inputs[0])}`" if len(inputs) == 1 else f"{len(inputs)} inputs"
