"""Turn a lesson's folder into a `Lab`."""

import copy
import inspect
import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from labkit.files.validating import Key
from labkit.lessons.content.feedback import (
    Feedback,
    empty_checks,
    is_blank,
    not_attempted,
    stale_checks,
    wrong,
)
from labkit.lessons.content.lesson import Lesson
from labkit.lessons.content.parts import Exercise, Item, Prediction, Reveal
from labkit.lessons.content.reading import mistake
from labkit.lessons.content.schema import ExampleKeys, ExerciseKeys, PredictionKeys
from labkit.lessons.kit.cases import cases
from labkit.lessons.kit.lab import Lab
from labkit.lessons.kit.practice import Example, verdicts
from labkit.scorecard import Program


def load_lab(folder: str | os.PathLike[str] = ".") -> Lab:
    """The lab whose `lesson.yaml` is in `folder`. Every name that the file uses is checked now.

    Args:
        folder: The lesson's folder, or a file in it. The notebook's own folder, unless given.

    Example:
        ```python
        lab = load_lab()
        ```
    """
    lesson = Lesson(folder)
    keys = lesson.keys
    return Lab(
        name=keys.name,
        level=keys.level,
        contents=keys.contents,
        steps=keys.steps,
        exercises=tuple(_exercise(lesson, name, entry) for name, entry in keys.exercises.items()),
        questions=keys.test,
        predictions=tuple(_prediction(lesson, name, entry) for name, entry in keys.predictions.items()),
        reveals=tuple(Reveal(name, **vars(entry)) for name, entry in keys.reveals.items()),
        lesson=lesson,
    )


def _prediction(lesson: Lesson, name: str, keys: PredictionKeys) -> Prediction:
    items = [Item(item.label, item.code) for item in keys.items]
    if keys.programs:
        programs = _programs(lesson, ("predictions", name, "programs"), keys.programs)
        items += [Item(f"`{program.name}`", program.source) for program in programs]
    return Prediction(name, keys.question, keys.options, tuple(items))


def _exercise(lesson: Lesson, name: str, keys: ExerciseKeys) -> Exercise:
    at = ("exercises", name)
    if keys.check in ("verdicts", "cases"):
        receiver = _function(lesson, (*at, "adapt"), keys.adapt) if keys.adapt else _as_given
        run = _ready_made(lesson, at, keys, receiver)
    else:
        run = receiver = _function(lesson, (*at, "check"), keys.check)
    signature = inspect.signature(receiver)
    written = keys.answer or list(signature.parameters)[:1]
    if unknown := [answer for answer in written if answer not in signature.parameters]:
        what = f"names `{unknown[0]}`, but the check takes: {', '.join(signature.parameters)}"
        raise mistake(lesson.file, (*at, "answer"), what)

    def check(*answers: Any, **named: Any) -> Feedback:
        given = signature.bind(*answers, **named)
        given.apply_defaults()
        if written and all(is_blank(given.arguments[answer]) for answer in written):
            if empty := empty_checks(given.arguments[written[0]]):
                return not_attempted(f"`{empty[0]}` is still empty. Write it, then run from there to here.")
            return not_attempted(keys.unattempted or _as_seen(given.arguments[written[0]]))
        if stale := [name for answer in given.arguments.values() for name in stale_checks(answer)]:
            return wrong(f"You changed `{stale[0]}` after you made this list. Run the list's cell again.")
        result: Feedback = run(*answers, **named)
        return result

    return Exercise(name, keys.title, check, keys.hints, keys.cell or "", keys.required, keys.formerly)


def _as_seen(blank: object) -> str:
    if blank is None:
        return (
            "Your answer is `None`. Give it a value with `=` in the cell above, then run both cells. "
            "(`print`, `append` and `extend` all give `None`.)"
        )
    if callable(blank):
        return "Your function does nothing yet. Fill in the cell above, then run both cells."
    return "Your answer is still empty. Give it a value with `=` in the cell above, then run both cells."


def _ready_made(
    lesson: Lesson, at: Key, keys: ExerciseKeys, adapt: Callable[..., Any]
) -> Callable[..., Feedback]:
    examples = _practice_set(lesson, at, keys) if keys.check == "verdicts" else None
    then = _function(lesson, (*at, "then"), keys.then) if keys.then else None
    explain = _function(lesson, (*at, "explain"), keys.explain) if keys.explain else None
    advice = lesson.keys.advice | keys.advice

    def run(*answers: Any, **named: Any) -> Feedback:
        tried = adapt(*answers, **named)
        if isinstance(tried, Feedback):
            return tried
        if examples:
            cause = (lambda row: explain(row, *answers, **named)) if explain else None
            result = verdicts(
                tried, examples(), advice=advice, passed=keys.passed, column=keys.column, explain=cause
            )
        else:
            result = cases(tried, keys.cases, tolerance=keys.tolerance, passed=keys.passed)
        later: Feedback | None = then(*answers, **named) if then and result.status == "passed" else None
        return replace(later, exhibits=later.exhibits or result.exhibits) if later else result

    return run


def _practice_set(lesson: Lesson, at: Key, keys: ExerciseKeys) -> Callable[[], Iterable[Program]]:
    """Made afresh for each check, so that a verifier that changes an item does no lasting harm."""
    if keys.examples_from:
        return _function(lesson, (*at, "examples_from"), keys.examples_from)
    if keys.examples:
        return lambda: map(_example, keys.examples)
    programs = _programs(lesson, (*at, "programs"), keys.programs)
    return lambda: programs


def _example(keys: ExampleKeys) -> Example:
    shown = keys.item if isinstance(keys.item, str) else repr(keys.item)
    return Example(keys.name, keys.kind, shown, keys.honest, keys.note, item=copy.deepcopy(keys.item))


def _programs(lesson: Lesson, key: Key, names: tuple[str, ...]) -> list[Program]:
    try:
        return lesson.programs(*names)
    except ValueError as error:
        raise mistake(lesson.file, key, f"cannot be loaded. {error}") from None


def _function(lesson: Lesson, key: Key, name: str) -> Callable[..., Any]:
    if (function := lesson.function("checks", name)) is None:
        others = ", `verdicts` or `cases`" if key[-1] == "check" else ""
        raise mistake(lesson.file, key, f"is `{name}`, which is not a function in checks.py{others}")
    return function


def _as_given(answer: Any) -> Any:
    return answer
