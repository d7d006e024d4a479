"""The five-question test. It carries no gradebook points."""

from collections.abc import Sequence
from functools import partial

import ipywidgets

from labkit.lessons.content.parts import PASS_MARK, Option, Question
from labkit.lessons.saved.progress import Progress
from labkit.widgets import html, live

_RULES = (
    f"Get {PASS_MARK} right to pass. Your first pick counts; after it, try the others to see why they are "
    "right or wrong. The test carries no marks."
)


def _explain(option: Option) -> html.Html:
    if option.right:
        return html.card("Right", html.prose(option.feedback), tone="good")
    return html.card("Not this one", html.prose(option.feedback), tone="bad")


def _ask(number: int, question: Question) -> html.Html:
    return html.prose(f"**Question {number}.** {question.text}")


class Quiz:
    """Picks are saved by their text, so a reworded question is simply asked again."""

    def __init__(self, questions: Sequence[Question], progress: Progress) -> None:
        self._questions = questions
        self._progress = progress
        self._notes = [live.panel() for _ in questions]
        self._choices = [
            live.Choice([option.text for option in question.options], partial(self.pick, index))
            for index, question in enumerate(questions)
        ]
        self._result = live.panel()
        self._redraw()

    def show(self) -> None:
        rules = html.card("Test yourself", _RULES)
        parts: list[ipywidgets.Widget] = [live.panel(rules)]
        static = [rules]
        for index, question in enumerate(self._questions):
            asked = _ask(index + 1, question)
            parts += [live.panel(asked), self._choices[index].widget, self._notes[index]]
            static += [asked, *(html.folded(html.inline(o.text), _explain(o)) for o in question.options)]
        parts += [self._result, live.row(live.button("Clear my answers", self.clear))]
        live.show_widget(ipywidgets.VBox(parts), html.stack(*static))

    def pick(self, index: int, text: str) -> None:
        question = self._questions[index]
        picks = {question.text: text} | self._picks()
        self._progress.set("test/picks", picks)
        if len(picks) == len(self._questions):
            self._progress.set("test/best", max(self._score(), self._progress.get("test/best", 0)))
        self._draw_note(index, text)
        self._draw_result()

    def clear(self) -> None:
        """Start again. The best score stays."""
        self._progress.set("test/picks", {})
        self._redraw()

    def _picks(self) -> dict[str, str]:
        saved = self._progress.get("test/picks", {})
        return {
            question.text: option.text
            for question in self._questions
            for option in question.options
            if saved.get(question.text) == option.text
        }

    def _score(self) -> int:
        picks = self._picks()
        return sum(picks.get(question.text) == question.answer for question in self._questions)

    def _redraw(self) -> None:
        picks = self._picks()
        for index, question in enumerate(self._questions):
            self._choices[index].mark(picks.get(question.text))
            self._draw_note(index, picks.get(question.text))
        self._draw_result()

    def _draw_note(self, index: int, text: str | None) -> None:
        question = self._questions[index]
        notes = [_explain(option) for option in question.options if option.text == text]
        first = self._picks().get(question.text)
        if first != text:
            notes.append(html.inline(f"Your first pick is the one that counts: {first}"))
        live.fill(self._notes[index], *notes)

    def _draw_result(self) -> None:
        answered, score, total = len(self._picks()), self._score(), len(self._questions)
        if answered < total:
            result = html.card(f"{answered} of {total} answered", tone="idle")
        elif score >= PASS_MARK:
            result = html.card(f"Test passed: {score} of {total}", tone="good")
        else:
            advice = "Read the feedback, clear your answers and try again."
            result = html.card(f"Test not passed yet: {score} of {total}", advice, tone="bad")
        live.fill(self._result, result)
