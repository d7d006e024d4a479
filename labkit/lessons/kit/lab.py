"""The one object through which a notebook shows its lesson."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from types import MethodType
from typing import Any, TypeVar

from labkit.lessons.content import catalogue
from labkit.lessons.content.feedback import LOOKS, Feedback, from_error
from labkit.lessons.content.lesson import SHIPPED, Lesson
from labkit.lessons.content.parts import (
    PASS_MARK,
    QUESTIONS,
    STEPS,
    Exercise,
    Prediction,
    Question,
    Reveal,
    Step,
)
from labkit.lessons.content.reading import LESSON_FILE, LessonError
from labkit.lessons.kit import results, selfstudy, validation
from labkit.lessons.saved import session
from labkit.lessons.saved.progress import Progress
from labkit.scorecard import Program
from labkit.widgets import html

_Part = TypeVar("_Part", Exercise, Prediction, Reveal)
_warned_of_binder = False


@dataclass(frozen=True, repr=False)
class Lab:
    """A lab's content, and the methods that show it. Those that need ipywidgets load it when called."""

    name: str
    level: str
    contents: tuple[str, ...]
    steps: tuple[Step, ...]
    exercises: tuple[Exercise, ...]
    questions: tuple[Question, ...]
    predictions: tuple[Prediction, ...] = ()
    reveals: tuple[Reveal, ...] = ()
    lesson: Lesson | None = None  # the folder that it was loaded from

    def __post_init__(self) -> None:
        if len(self.steps) not in (0, STEPS) or len(self.questions) not in (0, QUESTIONS):
            raise ValueError(
                f"{self.name} needs {STEPS} steps and {QUESTIONS} questions, "
                f"not {len(self.steps)} and {len(self.questions)}."
            )
        progress = self.progress
        session.watch_cells(progress, lambda: results.withdraw_changed(progress, self.exercises))

    def __repr__(self) -> str:
        return f"<{self.listing.label}>"

    def __getattr__(self, name: str) -> Any:
        """`lab.name(...)` calls `name(lab, ...)` in the lesson's demos.py, which is loaded only now."""
        demo = None if name.startswith("_") or not self.lesson else self.lesson.function("demos", name)
        if demo is None:
            raise AttributeError(f"There is no `lab.{name}` in {self.name}.")
        return MethodType(demo, self)

    @property
    def listing(self) -> catalogue.Listing:
        return catalogue.Listing.of(self.lesson) if self.lesson else catalogue.listing(self.name)

    @property
    def progress(self) -> Progress:
        return Progress(self.name, Path.cwd())

    def programs(self, *names: str) -> list[Program]:
        """The lesson's practice programs, by name, or all of them.

        Args:
            *names: Files of `practice/`, without `.py`. `other/name` is in the lesson's folder `other`.

        Example:
            ```python
            print(lab.programs("plain_loop")[0].source)
            ```
        """
        return (self.lesson or Lesson(SHIPPED / self.name)).programs(*names)

    def header(self) -> None:
        """Show the level, the time and the contents.

        Example:
            ```python
            lab.header()
            ```
        """
        about = html.card(
            f"Level: {self.level} · Time: {self.listing.minutes} minutes",
            html.prose("\n".join(f"1. {entry}" for entry in self.contents)),
            "By keyboard: Tab moves between buttons, and Space presses one.",
        )
        html.show(about, *_binder_warning())

    def in_60_seconds(self) -> None:
        """Show the whole lab in six steps.

        Example:
            ```python
            lab.in_60_seconds()
            ```
        """
        from labkit.lessons.views.tour import show_tour

        show_tour(_given(self.steps, "steps"))

    def predict(self, prediction: str) -> None:
        """Ask for a guess, which `compare` later sets beside the result.

        Args:
            prediction: A key under `predictions` in lesson.yaml.

        Example:
            ```python
            lab.predict("three-programs")
            ```
        """
        from labkit.lessons.views.predict import show_prediction

        show_prediction(_find(self.predictions, prediction, "prediction"), self.progress)

    def compare(self, prediction: str, actual: str | Sequence[str]) -> None:
        """Show the guess beside what happened: an option's text, or one for each item.

        Args:
            prediction: The name that `predict` was given.
            actual: What happened, in the words of the options.

        Example:
            ```python
            lab.compare("three-programs", ["accepted", "accepted", "rejected"])
            ```
        """
        from labkit.lessons.views.predict import comparison

        html.show(comparison(_find(self.predictions, prediction, "prediction"), self.progress, actual))

    def assess(self, exercise: str, /, *answers: Any, **named: Any) -> Feedback:
        """Run an exercise's check, without showing or saving the result.

        Args:
            exercise: The exercise's name, as in its `lab.check` cell.
            *answers: What the student wrote, in the order that the check takes it.
            **named: Answers given by name.

        Example:
            ```python
            lab.assess("cheat", "print(1)").status
            ```
        """
        check = _find(self.exercises, exercise, "exercise").check
        try:
            return check(*answers, **named)
        except (Exception, SystemExit) as error:
            return from_error(error)

    def check(self, exercise: str, /, *answers: Any, **named: Any) -> None:
        """Run an exercise's check, show the result and save it.

        Args:
            exercise: The exercise's name, as in its `lab.check` cell.
            *answers: What the student wrote, in the order that the check takes it.
            **named: Answers given by name.

        Example:
            ```python
            lab.check("cheat", MY_CHEAT)
            ```
        """
        task = _find(self.exercises, exercise, "exercise")
        feedback = results.out_of_date(self.progress) or self.assess(exercise, *answers, **named)
        results.record(self.progress, task, feedback.status)
        validation.note(task.title, feedback.status, feedback.message)
        hints = task.hints if feedback.status in ("wrong", "not attempted") else ()
        folds = [html.folded(_hint_title(task, n), html.prose(hint)) for n, hint in enumerate(hints, 1)]
        warnings = *self._save_warning(), *_binder_warning(once=True)
        results.show(self.progress, task, feedback, *folds, *feedback.exhibits, *warnings)

    def hint(self, exercise: str, number: int = 1) -> None:
        """Show one hint. Each gives away more than the one before.

        Args:
            exercise: The exercise's name, as in its `lab.check` cell.
            number: Which hint, from 1.

        Example:
            ```python
            lab.hint("cheat", 2)
            ```
        """
        task = _find(self.exercises, exercise, "exercise")
        if number in range(1, len(task.hints) + 1):
            html.show(html.card(_hint_title(task, number), html.prose(task.hints[number - 1])))
        else:
            count = f"hints 1 to {len(task.hints)}" if task.hints else "no hints"
            html.show(html.card(f"There is no hint {number!r}", f"This exercise has {count}.", tone="idle"))

    def reveal(self, name: str) -> None:
        """Show a group of questions, or a single one, with the answers folded away.

        Args:
            name: A `group`, or a key under `reveals` in lesson.yaml.

        Example:
            ```python
            lab.reveal("hard")
            ```
        """
        chosen = [r for r in self.reveals if r.group == name] or [_find(self.reveals, name, "reveal")]
        html.show(*(html.folded(html.inline(r.question), html.prose(r.answer)) for r in chosen))

    def test(self) -> None:
        """Show the five-question test.

        Example:
            ```python
            lab.test()
            ```
        """
        from labkit.lessons.views.quiz import Quiz

        Quiz(_given(self.questions, "test"), self.progress).show()

    def waits_for(self, exercise: str, /, *answers: Any, **named: Any) -> bool:
        """For a demonstration that needs an exercise done: say so and return True, until it passes.

        Args:
            exercise: The exercise's name, as in its `lab.check` cell.
            *answers: What the student wrote, in the order that the check takes it.
            **named: Answers given by name.

        Example:
            ```python
            if not lab.waits_for("cheat", MY_CHEAT):
                print(MY_CHEAT)
            ```
        """
        status = self.assess(exercise, *answers, **named).status
        if status != "passed":
            title = f"{_find(self.exercises, exercise, 'exercise').title}: {LOOKS[status][1]}"
            html.show(html.card(title, "Finish it, then run this cell.", tone="idle"))
        return status != "passed"

    def solution(self, exercise: str) -> None:
        """Show the master's answer, where this copy of the course has the masters.

        Args:
            exercise: The exercise's name, as in its `lab.check` cell.

        Example:
            ```python
            lab.solution("cheat")
            ```
        """
        task = _find(self.exercises, exercise, "exercise")
        html.show(selfstudy.solution(self.listing, task.cells, task.title))

    def grade(self) -> None:
        """Grade the saved notebook on the held-out cases, where this copy of the course has the grader.

        Example:
            ```python
            lab.grade()
            ```
        """
        html.show(selfstudy.grade(self.listing, self.progress))

    def onward(self) -> None:
        """Show how far the learner is, and where to go next.

        Example:
            ```python
            lab.onward()
            ```
        """
        rows = []
        for task in self.exercises:
            title = task.title if task.required else f"{task.title} (optional)"
            badge = html.badge(*LOOKS[results.exercise_status(self.progress, task.saved_as)])
            rows.append((title, html.inline(f"`{task.id}`"), badge))
        if self.questions:
            rows.append(("Five-question test", html.inline(""), quiz_badge(self.progress)))
        parts = [html.table(("Your progress", "Name", "When this cell last ran"), rows)]
        if selfstudy.course_root(self.listing) and self.exercises:
            advice = (
                "Studying alone? Save the notebook and run `lab.grade()` in a new cell for your real grade. "
                f'`lab.solution("{self.exercises[0].id}")` shows a solution; use any name from the table.'
            )
            parts.append(html.inline(advice))
        later = [entry for entry in catalogue.present(Path.cwd().parent) if entry.order > self.listing.order]
        links = [html.link(f"../{entry.path}", f"Next: {entry.label}") for entry in later[:1]]
        links.append(
            html.link(f"../{catalogue.START_PAGE}", "Start page: all the labs, and a download of your work")
        )
        html.show(*parts, html.card("Where next", *links), *self._save_warning())

    def _save_warning(self) -> list[html.Html]:
        problem = self.progress.problem
        return (
            [html.card("Progress is not being saved", f"Cause: {problem}.", tone="warn")] if problem else []
        )


def quiz_badge(progress: Progress) -> html.Html:
    """The best score in the five-question test."""
    best = progress.get("test/best", -1)
    if best < 0:
        return html.badge(*LOOKS["not attempted"])
    if best < PASS_MARK:
        return html.badge("bad", f"not passed yet, {best} of {QUESTIONS}")
    return html.badge("good", f"passed, {best} of {QUESTIONS}")


def _binder_warning(once: bool = False) -> list[html.Html]:
    """The first check gives it too, since that is when there is first something to lose."""
    global _warned_of_binder
    if "BINDER_REPO_URL" not in os.environ or (once and _warned_of_binder):
        return []
    _warned_of_binder = True
    advice = "It ends after about ten idle minutes. Save, then download your work from the "
    back = html.link(f"../{catalogue.START_PAGE}", "start page")
    return [html.card("Binder keeps nothing", advice + back + ".", tone="warn")]


def _given(parts: tuple[Any, ...], key: str) -> tuple[Any, ...]:
    if not parts:
        raise LessonError(f"This lab's {LESSON_FILE} has no `{key}`. Add that key, or remove this cell.")
    return parts


def _hint_title(exercise: Exercise, number: int) -> str:
    return f"Hint {number} of {len(exercise.hints)}"


def _find(parts: Sequence[_Part], name: str, what: str) -> _Part:
    for part in parts:
        if name in (part.id, getattr(part, "formerly", "") or part.id):
            return part
    known = ", ".join(repr(part.id) for part in parts) or "none"
    raise ValueError(f"This lab has no {what} named {name!r}. It has: {known}.")
