"""Read a notebook however it was saved. Only the cells' text and ids are kept: nothing else is trusted."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from labkit.files import decode_unicode, read_bytes

MAX_BYTES = 200_000_000
MAX_CELLS = 2000
MAX_TEXT = 10_000_000


class Unreadable(Exception):
    """A submission cannot be graded as it is. The message names the file and the cause."""


@dataclass(frozen=True)
class Written:
    """One cell of a submission."""

    is_code: bool
    source: str
    grade_id: str = ""
    id: str = ""
    is_demo: bool = False  # it says that it is a locked demonstration


def read_json(path: Path) -> dict[str, Any]:
    raw = read_bytes(path, MAX_BYTES, advice="Clear its outputs.", error=Unreadable)
    text = decode_unicode(raw)
    try:
        notebook, _ = json.JSONDecoder(strict=False).raw_decode(text.lstrip())
    except (ValueError, RecursionError):
        raise Unreadable(f"{path.name} is not a notebook: {_what_it_is(raw, text)}") from None
    if isinstance(notebook, dict) and isinstance(sheets := notebook.get("worksheets"), list) and sheets:
        notebook = sheets[0]  # format 3
    if not (isinstance(notebook, dict) and isinstance(notebook.get("cells"), list)):
        raise Unreadable(f"{path.name} is not a notebook: it is JSON, but has no cells")
    return notebook


def read_cells(path: Path) -> list[Written]:
    cells = [_written(cell) for cell in read_json(path)["cells"] if isinstance(cell, dict)]
    cells = [cell for cell in cells if cell.source.strip() or cell.grade_id]
    if len(cells) > MAX_CELLS or sum(len(cell.source) for cell in cells) > MAX_TEXT:
        raise Unreadable(
            f"{path.name} is over the limit of {MAX_CELLS:,} cells or {MAX_TEXT:,} characters in them"
        )
    return cells


def text_of(source: object) -> str:
    if isinstance(source, list):
        source = "".join(line for line in source if isinstance(line, str))
    text = source if isinstance(source, str) else ""
    return text.replace("\r\n", "\n").encode(errors="replace").decode()


def _written(cell: dict[str, Any]) -> Written:
    grade_id, is_demo = "", False
    match cell.get("metadata"):
        case {"nbgrader": {"grade_id": str(grade_id), "locked": True}, "tags": list(tags)}:
            is_demo = "demo" in tags
        case {"nbgrader": {"grade_id": str(grade_id)}}:
            pass
    source = text_of(cell.get("source", cell.get("input")))
    return Written(cell.get("cell_type") == "code", source, grade_id, text_of(cell.get("id")), is_demo)


def _what_it_is(raw: bytes, text: str) -> str:
    if not text.strip():
        return "it is empty"
    for start, kind in ((b"%PDF", "a PDF"), (b"PK", "a zip archive or Word file")):
        if raw.startswith(start):
            return f"it is {kind}; ask for the .ipynb file"
    if text.lstrip().startswith("<"):
        return "it is a web page; ask for the .ipynb file"
    return "it is cut short or damaged" if text.lstrip().startswith("{") else "it is not JSON"
