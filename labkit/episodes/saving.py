"""Layers of checks as a Python file that a person can read and edit."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from labkit import files
from labkit.episodes.errors import ToolTaskError
from labkit.files.python_files import MAX_BYTES, run_file

FORMAT = 1

Layers = Mapping[str, Iterable[tuple[str, Any]]]

_HEADING = f'''"""Edit these freely: any (description, function of an episode) is a check."""

import datetime
from decimal import Decimal
from math import inf, nan

from labkit.episodes import Verifier, checks

FORMAT = {FORMAT}

VERIFIER = '''


def source_of(layers: Layers) -> str:
    lines = ["Verifier("]
    for layer, checks in layers.items():
        lines.append(f"    {layer}=[")
        for description, predicate in checks:
            lines += [f"        ({description!r},", f"         {predicate!r}),"]
        lines.append("    ],")
    return "\n".join([*lines, ")"])


def save_layers(layers: Layers, path: files.StrPath) -> None:
    for layer, checks in layers.items():
        for description, predicate in checks:
            if not _reads_back(predicate):
                raise ToolTaskError(
                    f"The {layer} check {description!r} holds a function or a model, which cannot be written "
                    "out. Save the draft without it, and then add it in the file."
                )
    text = f"{_HEADING}{source_of(layers)}\n"
    if Path(path).exists() and files.read_text(path, MAX_BYTES, error=ToolTaskError) != text:
        raise ToolTaskError(
            f"{path} holds something else, perhaps your edits. Delete it, or pick a new name."
        )
    try:
        files.write_whole(path, text)
    except OSError as error:
        raise ToolTaskError(f"Cannot write {path}: {error.strerror or error}.") from None


def _reads_back(predicate: object) -> bool:
    try:
        compile(repr(predicate), "a check", "eval")
    except SyntaxError:
        return False
    return repr(predicate).startswith("checks.") and getattr(predicate, "judge", None) is None


def names_in(path: files.StrPath) -> dict[str, Any]:
    if found := re.search(r"^FORMAT = (\d+)", files.read_text(path, MAX_BYTES, error=ToolTaskError), re.M):
        files.check_version(int(found[1]), FORMAT, path, error=ToolTaskError)
    return run_file(path, ToolTaskError)
