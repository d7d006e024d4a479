"""Predict, then run: a guess is saved, and later shown beside what happened."""

from collections.abc import Sequence
from functools import partial

import ipywidgets

from labkit.lessons.content.parts import Item, Prediction
from labkit.lessons.saved.progress import Progress
from labkit.markup.syntax import nearest
from labkit.widgets import html, live


def _key(prediction: Prediction) -> str:
    return f"prediction/{prediction.id}"


def _describe(item: Item, first: Item) -> list[html.Html]:
    """A program that is nearly the first one is shown as the lines that differ."""
    if not item.code:
        return [html.inline(item.label)]
    if nearest(item.code, [first.code]):
        label = f"{item.label} is the same as {first.label}, but for this change:"
        return [html.inline(label), html.changes(first.code, item.code)]
    return [html.inline(item.label), html.code(item.code)]


def show_prediction(prediction: Prediction, progress: Progress) -> None:
    def guess(item: Item, option: str) -> None:
        progress.set(_key(prediction), progress.get(_key(prediction), {}) | {item.label: option})

    guesses = progress.get(_key(prediction), {})
    question = html.card("Predict", html.prose(prediction.question))
    parts: list[ipywidgets.Widget] = [live.panel(question)]
    for item in prediction.subjects:
        choice = live.Choice(prediction.options, partial(guess, item), guesses.get(item.label))
        parts += (
            [live.panel(*_describe(item, prediction.subjects[0])), choice.widget]
            if item.label
            else [choice.widget]
        )
    static = html.stack(
        question,
        *(part for item in prediction.items for part in _describe(item, prediction.subjects[0])),
        html.inline("Choose from: " + " · ".join(prediction.options)),
    )
    live.show_widget(ipywidgets.VBox(parts), static)


def comparison(prediction: Prediction, progress: Progress, actual: str | Sequence[str]) -> html.Html:
    results = [actual] if isinstance(actual, str) else list(actual)
    if len(results) != len(prediction.subjects):
        raise ValueError(f"{prediction.id!r} needs {len(prediction.subjects)} results, not {len(results)}.")
    guesses = progress.get(_key(prediction), {})
    rows = []
    for item, result in zip(prediction.subjects, results, strict=True):
        guess = guesses.get(item.label)
        if guess is None:
            verdict = html.badge("idle", "no guess")
        else:
            verdict = html.badge("good", "as you said") if guess == result else html.badge("warn", "surprise")
        rows.append([html.inline(item.label), html.inline(guess or "–"), html.inline(result) + " " + verdict])
    first = 0 if prediction.items else 1
    return html.table(["", "You said", "What happened"][first:], [row[first:] for row in rows])
