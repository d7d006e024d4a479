"""The notebook that this kernel serves: whether its file is behind, and which cell defines a name."""

import hashlib
import json
import os
import symtable
import sys
import time
from pathlib import Path
from typing import Any

from labkit.lessons.saved.progress import Progress
from labkit.widgets import html

SAVE = "Press Ctrl+S (⌘S on a Mac)"

_LAST_RUN = "last-run"
_watched: set[Path] = set()


def open_notebook() -> Path | None:
    """The file that Jupyter started this kernel for, which may be a renamed copy of a lab."""
    path = Path.cwd() / Path(os.environ.get("JPY_SESSION_NAME", "")).name
    return path if path.suffix == ".ipynb" and path.is_file() else None


def watch_cells(progress: Progress) -> None:
    """Note a digest of each cell that runs. It goes in the progress file, for the start page too."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is None or (notebook := open_notebook()) is None or progress.path in _watched:
        return
    ran: dict[str, tuple[str, float]] = {}

    def note(cell: Any) -> None:
        lines = filter(str.strip, cell.raw_cell.splitlines())
        if cell.cell_id and not all(line.startswith("lab.") for line in lines):  # `lab.grade()` is no work
            ran[cell.cell_id] = _digest(cell.raw_cell), time.time()
            progress.set(_LAST_RUN, {"notebook": notebook.name, "cells": ran})

    _watched.add(progress.path)
    shell.events.register("pre_run_cell", note)


def is_behind(progress: Progress) -> bool:
    """Whether a cell has run, since the last save, with code that the saved notebook lacks."""
    try:
        last = progress.get(_LAST_RUN, {})
        notebook = progress.path.parents[1] / Path(last["notebook"]).name
        saved = {_digest(source) for source in _code_cells(notebook)}
        saved_at = notebook.stat().st_mtime
        return any(at > saved_at and digest not in saved for digest, at in last["cells"].values())
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return False  # nothing has run, or the record is damaged


def explain_missing_name(error: NameError) -> bool:
    """If a cell of the notebook defines the name, say which cells to run, and return True."""
    notebook = open_notebook()
    try:
        cells = _code_cells(notebook) if notebook and not isinstance(error, UnboundLocalError) else []
    except (OSError, ValueError, KeyError, TypeError):
        return False
    definers = {_digest(source) for source in cells if error.name in _defined_by(source)}
    has_run = set(map(_digest, sys.modules["IPython"].get_ipython().history_manager.input_hist_raw))
    if not definers or definers & has_run:
        return False  # an ordinary slip, which the traceback explains best
    cause = "An earlier cell defines it, but has not run since Python last started."
    advice = (
        "Click this cell, choose Run → Run All Above Selected Cell, then run this cell again. "
        "Your answers and your progress are kept."
    )
    html.show(
        html.card(f"Run the cells above first: {error.name} is not defined", cause, advice, tone="warn")
    )
    return True


def _code_cells(notebook: Path) -> list[str]:
    cells = json.loads(notebook.read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def _defined_by(source: str) -> set[str]:
    try:
        names = symtable.symtable(source, "cell", "exec").get_symbols()
    except (SyntaxError, ValueError):
        return set()
    return {name.get_name() for name in names if name.is_assigned() or name.is_imported()}


def _digest(source: str) -> str:
    return hashlib.sha256(source.strip().encode(errors="replace")).hexdigest()[:16]
