"""The notebook that this kernel serves: which cells have run, and what the notebook says now."""

import os
import re
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from labkit.lessons.saved.cells import Cell, digest, read_cells
from labkit.lessons.saved.mismatch import Ran
from labkit.lessons.saved.progress import Progress
from labkit.widgets import html

SAVE = "Press Ctrl+S (⌘S on a Mac)"

_LAST_RUN = "last-run"


@dataclass
class Session:
    """A notebook, and each cell that its kernel has run."""

    notebook: Path
    runs: list[Ran] = field(default_factory=list)
    running: Cell | None = None
    started: float = field(default_factory=time.time)

    def has_seen(self, moment: float) -> bool:
        """Whether `cells` knows of edits from then. An earlier kernel's are unknown until they are saved."""
        return moment >= self.started or self.notebook.stat().st_mtime > moment

    def cells(self) -> list[Cell]:
        """The saved cells, with the text of any that have run since the save. None, if they have no ids."""
        saved = read_cells(self.notebook)
        if not (saved and all(cell.id for cell in saved)):
            return []
        saved_at = self.notebook.stat().st_mtime
        newer = {run.id: run.source for run in self.runs if run.id and run.at > saved_at}
        known = [Cell(cell.id, newer.pop(cell.id, cell.source)) for cell in saved]
        return known + [Cell(name, source, placed=False) for name, source in newer.items()]


_sessions: dict[Path, Session] = {}


def open_notebook() -> Path | None:
    """The file that Jupyter started this kernel for, which may be a renamed copy of a lab."""
    path = Path.cwd() / Path(os.environ.get("JPY_SESSION_NAME", "")).name
    return path if path.suffix == ".ipynb" and path.is_file() else None


def session_of(progress: Progress) -> Session | None:
    """The session in which this lab is being worked. There is none in a headless run."""
    return _sessions.get(progress.path)


def watch_cells(progress: Progress, after_each: Callable[[], None]) -> None:
    """Note each cell that runs. Its digest goes in the progress file, for the start page."""
    shell = _shell()
    if shell is None or (notebook := open_notebook()) is None or progress.path in _sessions:
        return
    session = Session(notebook, [Ran("", source) for source in shell.history_manager.input_hist_raw])
    digests: dict[str, tuple[str, float]] = {}

    def before(cell: Any) -> None:
        session.running = Ran(cell.cell_id, cell.raw_cell, at=time.time()) if cell.cell_id else None
        lines = filter(str.strip, cell.raw_cell.splitlines())
        if cell.cell_id and not all(line.startswith("lab.") for line in lines):  # `lab.grade()` is no work
            digests[cell.cell_id] = digest(cell.raw_cell), time.time()
            progress.set(_LAST_RUN, {"notebook": notebook.name, "cells": digests})

    def after(result: Any) -> None:
        run, session.running = session.running, None
        if isinstance(run, Ran):
            error = result and (result.error_before_exec or result.error_in_exec)
            session.runs.append(replace(run, error=type(error).__name__ if error else ""))
            after_each()

    _sessions[progress.path] = session
    shell.events.register("pre_run_cell", before)
    shell.events.register("post_run_cell", after)


def is_behind(progress: Progress) -> bool:
    """Whether a cell has run, since the last save, with code that the saved notebook lacks."""
    try:
        last = progress.get(_LAST_RUN, {})
        notebook = progress.path.parents[1] / Path(last["notebook"]).name
        saved = {digest(cell.source) for cell in read_cells(notebook)}
        saved_at = notebook.stat().st_mtime
        return any(at > saved_at and ran not in saved for ran, at in last["cells"].values())
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return False  # nothing has run, or the record is damaged


def explain_missing_name(error: NameError) -> bool:
    """If the notebook shows why the name is missing, say so and what to do, and return True."""
    notebook = open_notebook()
    if notebook is None or isinstance(error, UnboundLocalError):
        return False
    session = next((each for each in _sessions.values() if each.notebook == notebook), Session(notebook))
    cells = session.cells() or read_cells(notebook)
    definers = {digest(cell.source) for cell in cells if error.name in cell.names.binds}
    if definers and not definers & set(map(digest, _shell().history_manager.input_hist_raw)):
        title = f"Run the cells above first: {error.name} is not defined"
        advice = (
            "An earlier cell defines it, but has not run since Python last started. "
            "Click this cell, choose Run → Run All Above Selected Cell, then run this cell again. "
            "Your answers and your progress are kept."
        )
    elif session.running and re.search(rf"lab\.check\(.*\b{error.name}\b", session.running.source):
        title = f"Not checked: {error.name} is not defined"
        advice = (
            f"The check and the grader look for exactly the name `{error.name}`. Your answer's cell must "
            "define it, and run without an error. Mend that cell, run it, then run this one."
        )
    else:
        return False  # an ordinary slip, which the traceback explains best
    html.show(html.card(title, html.inline(advice), tone="warn"))
    return True


def _shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
