"""Tell from its imports whether an assignment can run in a browser."""

import ast
import sys
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import PurePosixPath

import nbformat
from IPython.core.inputtransformer2 import TransformerManager

_COMMANDS = "It runs commands, which a browser cannot do."
_COMPILED = "It needs SciPy and matplotlib, which this site does not have."
_OBSTACLES = {
    "labkit.lessons.lab2": _COMMANDS,
    "labkit.lessons.lab4": _COMPILED,
    "labkit.lessons.lab6": _COMMANDS,
    "labkit.agreement": _COMPILED,
    "labkit.problems": _COMMANDS,
    "labkit.repos": _COMMANDS,
    "multiprocessing": _COMMANDS,
    "subprocess": _COMMANDS,
}


def obstacle(files: Mapping[str, bytes], bundled: Collection[str]) -> str:
    """Why the assignment with these files cannot run in a browser, as a sentence for students, or ""."""
    own = {part.removesuffix(".py") for name in files for part in PurePosixPath(name).parts}
    imported = sorted({module for source in _sources(files) for module in _imports(source)})
    for module in imported:
        for name, why in _OBSTACLES.items():
            if f"{module}.".startswith(f"{name}."):
                return why
    missing = {module.partition(".")[0] for module in imported} - {*bundled, *own, *sys.stdlib_module_names}
    return f"It needs {' and '.join(sorted(missing))}, which this site does not have." if missing else ""


def _sources(files: Mapping[str, bytes]) -> Iterator[str | bytes]:
    for name, content in files.items():
        if name.endswith(".ipynb"):
            cells = nbformat.reads(content.decode(), as_version=4).cells
            yield from (TransformerManager().transform_cell(c.source) for c in cells if c.cell_type == "code")
        elif name.endswith(".py") and "/" not in name:  # those in folders are programs to be judged
            yield content


def _imports(source: str | bytes) -> Iterator[str]:
    with suppress(SyntaxError, ValueError):  # an exercise's stub need not parse
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield from (f"{node.module}.{alias.name}" for alias in node.names)
