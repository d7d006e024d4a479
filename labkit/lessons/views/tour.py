"""The "in 60 seconds" widget."""

from collections.abc import Sequence

import ipywidgets

from labkit.lessons.content.parts import Step
from labkit.widgets import html, live

# Every step lies in the same grid cell, so the buttons beneath stay where they are.
_DECK = """
<div style="display:grid">{% for card in cards %}
<div style="grid-area:1/1;min-width:0;visibility:{{ 'visible' if loop.index0 == at else 'hidden' }}">
{{ card }}</div>{% endfor %}</div>
"""


def show_tour(steps: Sequence[Step]) -> None:
    cards = [
        html.card(
            f"{number} of {len(steps)} · {step.title}",
            html.prose(step.text),
            *([html.code(step.code)] if step.code else []),
        )
        for number, step in enumerate(steps, 1)
    ]
    title = html.prose("**In 60 seconds**")
    deck, dots = live.panel(), live.panel()
    at = 0

    def move(by: int) -> None:
        nonlocal at
        at = max(0, at + by) % len(steps)
        live.fill(deck, title, html.render(_DECK, cards=cards, at=at))
        live.fill(dots, " ".join("●" if index <= at else "○" for index in range(len(steps))))
        forward.description = "Start again" if at == len(steps) - 1 else "Next"

    forward = live.button("Next", lambda: move(1), primary=True)
    controls = live.row(live.button("Back", lambda: move(-1)), forward, dots)
    move(0)
    live.show_widget(ipywidgets.VBox([deck, controls]), html.stack(title, *cards))
