"""A notebook's code cells, and which of them an answer rests on. Nothing here runs a cell."""

import ast
import hashlib
import json
import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from labkit.files import decode_unicode
from labkit.files.cell_names import Names, names_in

_FILE = "file:"
_CHANGES_IN_PLACE = {"append", "extend", "insert", "update", "add", "remove", "pop", "clear", "setdefault"}


@dataclass(frozen=True)
class Cell:
    """A code cell's text, as it is saved or as it ran."""

    id: str
    source: str
    placed: bool = True  # False for a new cell that is not saved yet, whose place only the browser knows

    @property
    def names(self) -> Names:
        return names_in(self.source)

    @property
    def meaning(self) -> str:
        """The same for two texts that differ only in comments and layout."""
        return _meaning(self.source)

    @property
    def is_python(self) -> bool:
        return _tree(self.source) is not None

    @property
    def file(self) -> str:
        """The path that a `%%writefile` cell writes."""
        return next((name.removeprefix(_FILE) for name in self.names.binds if name.startswith(_FILE)), "")

    def changes(self, name: str) -> bool:
        """Whether it adds to what the name already holds, as `name.append(1)` and `name["a"] = 1` do."""
        return name in _changed_in(self.source)

    def sets(self, name: str) -> bool:
        return name in self.names.binds and not self.changes(name)


def read_cells(notebook: Path) -> list[Cell]:
    """The saved code cells, or none if the file cannot be read, as in the middle of a save."""
    try:
        cells = json.loads(decode_unicode(notebook.read_bytes()))["cells"]
        code = (cell for cell in cells if cell["cell_type"] == "code")
        return [Cell(cell.get("id", ""), "".join(cell["source"])) for cell in code]
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return []


def makers(name: str, cells: Sequence[Cell]) -> list[Cell]:
    """Of cells that run in this order, the last that sets the name, and those after it that change it."""
    found: list[Cell] = []
    for cell in cells:
        if cell.sets(name):
            found = [cell]
        elif cell.changes(name):
            found.append(cell)
    return found


def above(check: Cell, cells: Sequence[Cell]) -> list[Cell]:
    """The cells before the check, and then those whose place is not known."""
    at = next((index for index, cell in enumerate(cells) if cell.id == check.id), len(cells))
    before = [cell for cell in cells[:at] if cell.placed]
    return before + [cell for cell in cells if not cell.placed and cell.id != check.id]


def needs(check: Cell, cells: Sequence[Cell]) -> dict[str, list[Cell]]:
    """Each name that the check's answers rest on, with the cells that make it when the notebook is graded.

    An imported name is left out: it means the same, whichever cell imported it.
    """
    earlier = above(check, cells)
    found: dict[str, list[Cell]] = {}
    waiting = sorted(check.names.uses - check.names.binds)
    while waiting:
        name = waiting.pop(0)
        made_by = makers(name, earlier) or makers(name, [cell for cell in cells if cell.id != check.id])
        if name not in found and not any(name in cell.names.imports for cell in made_by[-1:]):
            found[name] = made_by
            for names in (cell.names for cell in made_by):
                waiting += sorted(names.uses_later | (names.uses_now - names.binds))
    return found


def files_needed(check: Cell, cells: Sequence[Cell]) -> list[Cell]:
    """The `%%writefile` cells for each file or folder that the check names: the last for each file."""
    named = set(re.findall(r"""["']([^"'\n]+)["']""", check.source))
    writers = {cell.file: cell for cell in above(check, cells) if cell.file}
    return [cell for file, cell in writers.items() if named & {file, file.partition("/")[0]}]


def basis(check: Cell, cells: Sequence[Cell]) -> str:
    """A digest of all the code that the check's answers rest on."""
    used = [cell for made_by in needs(check, cells).values() for cell in made_by] + files_needed(check, cells)
    return digest(" ".join(sorted({cell.meaning for cell in used})))


def digest(source: str) -> str:
    return hashlib.sha256(source.strip().encode(errors="replace")).hexdigest()[:16]


@lru_cache(maxsize=512)
def _tree(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


@lru_cache(maxsize=512)
def _meaning(source: str) -> str:
    tree = _tree(source)
    try:
        return digest(ast.unparse(tree) if tree else source)
    except (RecursionError, ValueError):
        return digest(source)


@lru_cache(maxsize=512)
def _changed_in(source: str) -> frozenset[str]:
    """Names that the cell changes in place as it runs, and does not make afresh."""
    changed, made = set(), set()
    tree = _tree(source)
    waiting: list[ast.AST] = list(tree.body) if tree else []
    while waiting:
        match node := waiting.pop():
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() | ast.Lambda():
                continue
            case ast.AugAssign(target=ast.Name(id=name)):
                changed.add(name)
                continue
            case ast.Name(id=name, ctx=ast.Store()):
                made.add(name)
            case ast.Subscript(value=ast.Name(id=name), ctx=ast.Store() | ast.Del()):
                changed.add(name)
            case ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr=how)) if how in _CHANGES_IN_PLACE:
                changed.add(name)
        waiting += ast.iter_child_nodes(node)
    return frozenset(changed - made)
