"""What each exercise's check last said, and whether that still holds for the notebook as it now is."""

import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from labkit.lessons.content.feedback import LOOKS, Feedback, Status
from labkit.lessons.content.parts import Exercise
from labkit.lessons.saved.cells import Cell, basis, read_cells
from labkit.lessons.saved.mismatch import mismatch
from labkit.lessons.saved.progress import Progress
from labkit.lessons.saved.session import session_of
from labkit.widgets import html

# Only the browser knows of an edit that has not been run or saved. JupyterLab marks such a cell.
_IF_EDITED = html.Html("""<style>.jp-Cell.jp-mod-dirty ~ .jp-Cell .labkit-passed::before {
content: "! A cell above was edited and has not run since. Run it, then run this check again.";
display: block; max-width: 58em; padding: .6em .9em; font-weight: bold;
border-radius: 4px; border-left: 4px solid #c98500; background: #c9850022 }
</style>""")
_CHANGED = "Your answer has changed since it passed. Run this cell again."

_shown: dict[tuple[Path, str], Any] = {}  # the display handle of each result in this kernel


def out_of_date(progress: Progress) -> Feedback | None:
    """Why the running check would not try the answer that the grader will, if it would not."""
    session = session_of(progress)
    if not (session and session.running and (cells := session.cells())):
        return None
    why = mismatch(session.running, cells, session.runs, session.notebook.parent)
    return Feedback("out of date", why) if why else None


def record(progress: Progress, task: Exercise, status: Status) -> None:
    """Save a result. A pass is saved with a digest of the code that earned it."""
    progress.set(f"exercise/{task.saved_as}", status)
    session, earned = session_of(progress), {}
    if status == "passed" and session and (check := session.running) and (cells := session.cells()):
        earned = {
            "notebook": session.notebook.name,
            "cell": [check.id, check.source],
            "digest": basis(check, cells),
            "at": time.time(),
        }
    if earned or progress.get(f"basis/{task.saved_as}"):
        progress.set(f"basis/{task.saved_as}", earned)


def show(progress: Progress, task: Exercise, feedback: Feedback, *beneath: object) -> None:
    """Display a result, so that it can be taken back when the answer changes."""
    from IPython.display import display

    card = _card(task, feedback)
    if feedback.status == "passed":
        card = _IF_EDITED + html.Html('<div class="labkit-passed">{}</div>').format(card)
    page = html.stack(card, *beneath)
    _shown[progress.path, task.id] = display(page, display_id=True if session_of(progress) else None)


def withdraw_changed(progress: Progress, exercises: Iterable[Exercise]) -> None:
    """After a cell has run: take back each pass that rested on code which has changed, and say so."""
    session = session_of(progress)
    if not (session and (cells := session.cells())):
        return
    changed = [
        task
        for task in exercises
        if _has_changed(progress, task.saved_as, cells)
        and session.has_seen(progress.get(f"basis/{task.saved_as}").get("at", session.started))
    ]
    for task in changed:
        record(progress, task, "out of date")
        if handle := _shown.get((progress.path, task.id)):
            handle.update(_card(task, Feedback("out of date", _CHANGED)))
    if changed:
        advice = "These passed before your latest change, and no longer count as passed:"
        html.show(html.card("Run their checks again", advice, *(task.title for task in changed), tone="warn"))


def exercise_status(progress: Progress, exercise: str) -> Status:
    """What the exercise's check last said, unless the notebook was since saved with another answer."""
    earned = progress.get(f"basis/{exercise}", {})
    with suppress(OSError, KeyError, TypeError):
        notebook = progress.path.parents[1] / Path(earned["notebook"]).name
        cells = read_cells(notebook) if notebook.stat().st_mtime > earned["at"] else []
        if cells and _has_changed(progress, exercise, cells):
            return "out of date"
    saved = progress.get(f"exercise/{exercise}", "")
    return next((status for status in LOOKS if status == saved), "not attempted")


def _has_changed(progress: Progress, exercise: str, cells: list[Cell]) -> bool:
    match progress.get(f"basis/{exercise}"):
        case {"cell": [str(name), str(source)], "digest": str(digest)}:
            return basis(Cell(name, source), cells) != digest
    return False


def _card(task: Exercise, feedback: Feedback) -> html.Html:
    tone, words = LOOKS[feedback.status]
    return html.card(f"{task.title}: {words}", html.inline(feedback.message), tone=tone)
