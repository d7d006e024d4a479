"""Rate the items of a sheet, one at a time. It is given only the sheet, so it has no verdict to show."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import ipywidgets

from labkit.agreement import AgreementError, Sheet
from labkit.agreement.sheets import Entry, SettledError, TieBreak
from labkit.widgets import html, live

__all__ = ["rate"]

# A button ignores the mouse for a moment after each press, or a double click would rate the next item unread.
_NO_DOUBLE_CLICK = """<style>
@keyframes labkit-pause { from { pointer-events: none; } to { pointer-events: auto; } }
.labkit-rating .jupyter-button { animation: labkit-pause .4s step-end; }
.labkit-rating .jupyter-button:active { animation: none; }
.labkit-answers { user-select: none; }
</style>"""

# The latest widget for each tie-break. It is redrawn when a rating in the same study changes.
_tie_breaks: dict[Path, "Rating"] = {}


def rate(sheet: Sheet) -> None:
    """Show the rating widget, at the first item that is not yet rated. Every click is saved to the sheet.

    Args:
        sheet: A rater's sheet, or a tie-break.

    Example:
        ```python
        rate(study.sheet("ana"))
        ```
    """
    rating = Rating(sheet)
    live.show_widget(rating.widget, rating.static)


class Rating:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._item: str | None = None
        self._passed_over: set[str] = set()
        self._view = live.panel()
        self._status = live.panel()
        self._cause = ipywidgets.Text(placeholder="Type a cause", layout={"width": "auto"})
        self._answers = ipywidgets.VBox(
            [
                live.button("✓ Acceptable", partial(self._rate, True, "")),
                live.panel("Not acceptable, because:"),
                *(live.button(f"✗ {cause}", partial(self._rate, False, cause)) for cause in sheet.causes),
                self._cause,
                live.button("✗ Not acceptable", lambda: self._rate(False, self._cause.value)),
            ]
        )
        self._answers.add_class("labkit-answers")
        self._skip = live.button("Skip for now", partial(self._act, self._pass_over))
        self._undo = live.button("Undo", partial(self._act, self._take_back))
        controls = ipywidgets.VBox([self._answers, live.row(self._undo, self._skip)])
        controls.layout.flex = "0 0 17em"
        reading = ipywidgets.VBox([self._view, self._status], layout={"flex": "1 1 24em", "min_width": "0"})
        style = ipywidgets.HTML(_NO_DOUBLE_CLICK, layout={"display": "none"})
        layout = {"flex_flow": "row wrap", "align_items": "flex-start", "max_width": "66em"}
        self.widget = ipywidgets.HBox([style, reading, controls], layout=layout)
        self.widget.add_class("labkit-rating")
        if isinstance(sheet, TieBreak):
            _tie_breaks[sheet.path] = self
        self._redraw()

    @property
    def static(self) -> html.Html:
        advice = f"To rate, run this cell in JupyterLab, or fill in {self._sheet.path.name} in a spreadsheet."
        return html.stack(html.Html(self._view.value), html.Html(self._status.value), advice)

    def _rate(self, acceptable: bool, cause: str) -> None:
        def save() -> str:
            if self._item is None:  # a click that was already on its way when the last item was rated
                return ""
            try:
                self._sheet.rate(self._item, acceptable, cause)
            except SettledError:
                return "Not saved: the two raters no longer disagree on that item."
            self._cause.value, self._item = "", None
            answer = "acceptable" if acceptable else f"not acceptable ({cause.strip() or 'no cause'})"
            return f"Saved your last answer: {answer}."

        self._act(save)

    def _pass_over(self) -> str:
        self._passed_over.add(self._item or "")
        self._item = None
        return "Skipped. It comes back at the end."

    def _take_back(self) -> str:
        self._item = self._sheet.undo()
        return "Undone. Rate this one again." if self._item else "There is nothing to undo."

    def _act(self, action: Callable[[], str]) -> None:
        self._redraw(action)
        for path, other in _tie_breaks.items():
            if other is not self and path.parent.parent == self._sheet.path.parent.parent:
                other._redraw()

    def _redraw(self, action: Callable[[], str] = str) -> None:
        try:
            message = action()
            entries = self._sheet.entries()
        except AgreementError as error:
            live.fill(self._status, html.card("The ratings file cannot be used", str(error), tone="bad"))
        else:
            live.fill(self._status, message)
            self._draw(entries)

    def _draw(self, entries: Sequence[Entry]) -> None:
        waiting = {entry.item: number for number, entry in enumerate(entries) if entry.acceptable is None}
        if waiting.keys() <= self._passed_over:
            self._passed_over.clear()
        if self._item not in waiting:
            self._item = next((item for item in waiting if item not in self._passed_over), None)
        done = len(entries) - len(waiting)
        self._undo.disabled = not done
        self._answers.layout.display = self._skip.layout.display = None if waiting else "none"
        if self._item is None:
            title = f"All {done} rated" if entries else "Nothing to rate"
            live.fill(self._view, html.card(title, f"The file is {self._sheet.path.name}.", tone="good"))
            return
        number = waiting[self._item]
        title = f"Item {number + 1} of {len(entries)} ({done} rated)"
        live.fill(self._view, html.card(title, self._sheet.question), html.code(entries[number].text))
