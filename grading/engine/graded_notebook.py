"""Write the autograded notebook. Feedback and Formgrader show it, so a student's text must stay text."""

import json
import re
import sys
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import labkit
from grading.assignments.master import Master
from grading.gradebook.results import Mark, Run
from grading.submissions.rebuilding import Cell

_MAX_TEXT, _MAX_PICTURE, _MAX_OUTPUTS = 21_000, 400_000, 32
_MARKUP = re.compile(r"<|\]\s*[(:\[]|\\(href|url|style|class|cssId|require|unicode)")


def autograded_notebook(master: Master, cells: list[Cell], run: Run) -> bytes:
    notebook = {
        "cells": [_cell(cell, run, master.path.parents[2]) for cell in cells],
        "metadata": master.metadata,
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, ensure_ascii=False).encode(errors="replace") + b"\n"  # indenting is slow


def _cell(cell: Cell, run: Run, course: Path) -> dict[str, Any]:
    node: dict[str, Any] = {"id": cell.id, "metadata": cell.master.metadata if cell.master else {}}
    if not cell.is_code:
        if cell.master and not cell.master.is_editable:
            pictures = {"attachments": cell.master.attachments} if cell.master.attachments else {}
            return node | {"cell_type": cell.master.cell_type, "source": cell.source} | pictures
        return node | {"cell_type": "markdown", "source": inert(cell.source)}
    reported = run.outputs.get(cell.id)
    if cell.master and cell.is_test:
        outputs = _mark(run.marks[cell.master.grade_id])
    elif cell.id in run.fatal and reported is None:  # in the first run, before any hidden test
        outputs = [_stream("stderr", f"This cell {run.fatal[cell.id]}, so it was left out.\n")]
    else:
        outputs = list(_outputs(reported, course))
    return node | {"cell_type": "code", "source": cell.source, "outputs": outputs, "execution_count": None}


def inert(markdown: str) -> str:
    if not _MARKUP.search(markdown):
        return markdown
    # nbconvert passes HTML through, so show the text as typed. On one line: a blank one would end the block.
    escaped = "".join(char if char.isalnum() or char == " " else f"&#{ord(char)};" for char in markdown)
    return f'<pre style="white-space: pre-wrap">{escaped}</pre>'


def without_our_paths(text: str, course: Path) -> str:
    """Tracebacks name files on the instructor's machine. Keep only the part that a student has too."""
    return _our_folders(course).sub("", text)


@cache
def _our_folders(course: Path) -> re.Pattern[str]:
    folders = {course, Path(labkit.__file__).parents[1], Path(__file__).parents[2], Path.home()}
    folders |= {Path(name) for name in (*sys.path, sys.prefix, sys.base_prefix) if Path(name).is_absolute()}
    folders |= {folder.resolve() for folder in folders}
    names = {str(folder) for folder in folders if len(folder.parts) > 1}
    names |= {f"~/{f.relative_to(Path.home())}" for f in folders if Path.home() in f.parents}  # IPython's way
    known = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    scratch = rf"{re.escape(tempfile.gettempdir())}/labkit-[\w-]+"
    return re.compile(rf"(?:(?<![\w./~-])|(?<=\dm))(?:{known}|{scratch})(?:/|(?![\w.-]))")


def _mark(mark: Mark) -> list[dict[str, Any]]:
    """In words, since a person's mark may stand above it."""
    gave = f"The automatic tests gave {round(mark.score or 0, 2):g} of {mark.points:g}."
    return [_stream("stdout", "".join(f"{line}\n" for line in [*mark.lines, gave]))]


def _outputs(reported: Any, course: Path) -> Iterator[dict[str, Any]]:
    for output in reported[:_MAX_OUTPUTS] if isinstance(reported, list) else ():
        match output:
            case ["stdout" | "stderr" as name, str(text)]:
                yield _stream(name, without_our_paths(text[:_MAX_TEXT], course))
            case ["error", str(text)]:
                lines = without_our_paths(text[-2 * _MAX_TEXT :], course)[-_MAX_TEXT:].splitlines()
                yield {"output_type": "error", "ename": "Error", "evalue": "", "traceback": lines}
            case ["value", str(text)]:
                yield {
                    "output_type": "display_data",
                    "metadata": {},
                    "data": {"text/plain": without_our_paths(text[:_MAX_TEXT], course)},
                }
            case ["png", str(text)] if len(text) <= _MAX_PICTURE and re.fullmatch(r"[A-Za-z0-9+/=\n]+", text):
                yield {"output_type": "display_data", "metadata": {}, "data": {"image/png": text}}


def _stream(name: str, text: str) -> dict[str, Any]:
    return {"output_type": "stream", "name": name, "text": text}
