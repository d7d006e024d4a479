"""A draft of checks, with the button that approves it."""

import ipywidgets

from labkit.redteam.drafts.draft import Draft
from labkit.widgets import html, live


def show_for_approval(draft: Draft) -> None:
    """Show the draft above a button. Showing it approves nothing, and a restart forgets the click."""
    text, status = live.panel(draft), live.panel()

    def approve() -> None:
        draft.approve()
        button.disabled = True
        live.fill(text, draft)
        note = "Until the kernel restarts. In a file, or a notebook that is graded, write `draft.approve()`."
        live.fill(status, html.card("Approved", html.inline(note), tone="good"))

    button = live.button("I have read these checks: approve them", approve, primary=True)
    button.disabled = draft.approved
    live.show_widget(ipywidgets.VBox([text, live.row(button), status]), draft)
