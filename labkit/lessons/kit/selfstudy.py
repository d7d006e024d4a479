"""Solutions and real grades, for a learner who has the whole course and not only a handout."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from labkit.lessons.content.catalogue import Listing
from labkit.lessons.saved import origin, session
from labkit.lessons.saved.progress import Progress
from labkit.widgets import html

_MARKER_LINE = re.compile(r"^[ \t]*#+[ \t]*(?:BEGIN|END)[ \t]+SOLUTION.*\n?", re.MULTILINE)
_GRADING_SECONDS = 600


def course_root(lab: Listing) -> Path | None:
    """The folder that holds this lab's master and the grader: above this one, or where it was copied from."""
    here = Path.cwd()
    for folder in (here, *here.parents, *origin.courses_of(here)):
        # os.path.isfile is false for a folder that we may not enter, where Path.is_file raises.
        if all(os.path.isfile(folder / path) for path in (f"solutions/{lab.path}", origin.GRADER)):
            return folder
    return None


def _moved() -> html.Html | None:
    for course in origin.courses_of(Path.cwd()):
        if not os.path.isfile(course / origin.GRADER):
            advice = (
                f"These labs were copied from `{course}`. In the course's new folder, run "
                f'`labkit start "{Path.cwd().parent}"`. Your work is left as it is.'
            )
            return html.card("The course is no longer where it was", html.inline(advice), tone="warn")
    return None


def solution(lab: Listing, cells: Sequence[str], title: str) -> html.Html:
    root = course_root(lab)
    if root is None:
        return _moved() or html.card(
            "This copy of the course has no solutions",
            "They stay with your instructor. The last hint under `lab.check` gets you most of the way.",
        )
    master = json.loads((root / "solutions" / lab.path).read_bytes())
    sources = {cell.get("id"): "".join(cell["source"]) for cell in master["cells"]}
    if missing := [cell for cell in cells if cell not in sources]:
        return html.card(
            "No solution found", f"solutions/{lab.path} has no cell {missing[0]!r}.", tone="warn"
        )
    return html.card(f"One solution: {title}", *(html.code(_MARKER_LINE.sub("", sources[c])) for c in cells))


def grade(lab: Listing, progress: Progress) -> html.Html:
    """Grade the saved notebook in another process: `labkit` never imports the grader."""
    root = course_root(lab)
    if root is None or "NBGRADER_EXECUTION" in os.environ:
        return _moved() or html.card(
            "This copy of the course has no grader",
            "Your instructor grades your notebook on cases that you have not seen. "
            "Until then, `lab.check` is your best guide.",
        )
    if session.is_behind(progress):
        return html.card(
            "Save first: the saved notebook is behind",
            f"The grader reads the saved file, which lacks your latest changes. {session.SAVE}, "
            "then run this cell again.",
            tone="warn",
        )
    notebook = session.open_notebook() or Path.cwd() / lab.notebook
    if not notebook.is_file():
        return _not_graded(f"There is no {notebook.name} in {notebook.parent}. Save the notebook there.")
    html.show(f"Grading {notebook.name} as it was last saved…")
    try:
        done = subprocess.run(
            [sys.executable, "-m", "grading.selfstudy", str(notebook), lab.name],
            cwd=root,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_GRADING_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return _not_graded(f"Grading took over {_GRADING_SECONDS} seconds. Look for a cell that never ends.")
    if done.returncode != 0:
        return _not_graded("The grader said:", html.code(done.stderr[-2000:]))
    return _report(json.loads(done.stdout))


def _not_graded(*why: object) -> html.Html:
    return html.card("Not graded", *why, tone="warn")


def _marks(result: dict[str, Any]) -> str:
    return f"{round(result['score'], 2):g} of {result['max_score']:g}"


def _report(result: dict[str, Any]) -> html.Html:
    rows = [
        (exercise["id"].removesuffix("-test"), _marks(exercise), html.inline("\n".join(exercise["feedback"])))
        for exercise in result["exercises"]
    ]
    full = result["score"] >= result["max_score"]
    return html.card(
        f"Your grade: {_marks(result)}",
        html.table(("Exercise", "Marks", "Feedback"), rows),
        *([] if full else ["Missing your latest changes? Save the notebook, then run this cell again."]),
        tone="good" if full else "info",
    )
