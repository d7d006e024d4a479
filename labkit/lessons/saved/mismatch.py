"""Whether what the kernel holds is what the notebook says. A check tries the first, the grader the second."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from labkit.files import decode_unicode, unix_lines
from labkit.lessons.saved.cells import Cell, above, files_needed, makers, needs

_RUN_IT = "Run that cell, then this one."


@dataclass(frozen=True)
class Ran(Cell):
    """One run of a cell."""

    at: float = 0
    error: str = ""  # the name of the exception that ended it


def mismatch(check: Cell, cells: Sequence[Cell], runs: Sequence[Ran], folder: Path) -> str:
    """How the check's answers in the kernel differ from those in `cells`, and what to do. Else nothing."""
    for cell in files_needed(check, cells):
        if not _is_written(cell, folder):
            return f"`{cell.file}` does not hold what its `%%writefile` cell now says. {_RUN_IT}"
    needed = needs(check, cells)
    faults = [_fault_of(name, made_by, cells, runs) for name, made_by in reversed(needed.items())]
    faults += [_ran_too_early(name, needed, above(check, cells), runs) for name in needed]
    return next(filter(None, faults), "")


def _is_written(cell: Cell, folder: Path) -> bool:
    magic, _, body = cell.source.lstrip().partition("\n")
    try:
        held = unix_lines(decode_unicode((folder / cell.file).read_bytes()))
    except (OSError, ValueError):
        return False
    return body.strip() in held if " -a " in magic else body.strip() == held.strip()


def _meanings(cells: Sequence[Cell]) -> set[str]:
    return {cell.meaning for cell in cells}


def _fault_of(name: str, made_by: list[Cell], cells: Sequence[Cell], runs: Sequence[Ran]) -> str:
    in_kernel = makers(name, runs)
    if _meanings(in_kernel) == _meanings(made_by):
        latest = {run.meaning: run for run in runs}
        errors = [latest[cell.meaning].error for cell in made_by if latest[cell.meaning].error]
        return (
            f"The cell that makes `{name}` ended in {errors[0]}. Mend it, and run it again." if errors else ""
        )
    now = {cell.id: cell for cell in cells}
    stray = next((run for run in in_kernel if run.meaning not in _meanings(made_by)), None)
    if stray is None:
        return f"A cell that {'changes' if in_kernel else 'makes'} `{name}` has yet to run. {_RUN_IT}"
    if stray.id in (cell.id for cell in made_by):
        if not stray.changes(name):
            return f"You edited the cell that makes `{name}`, and have not run it since. {_RUN_IT}"
        return f"`{name}` still holds an old change. Run each cell from the one that makes it down to here."
    if stray.meaning in _meanings(cells):
        start = stray.source.strip().splitlines()[0]
        return (
            f"`{name}` comes from the cell that starts `{start:.60}`, which ran last. "
            "The grader takes the cell nearest above this one. Put your answer there, and run it."
        )
    if stray.id in now and not now[stray.id].is_python:
        return f"Python cannot read the cell that made `{name}` any more. Run it to see why, and mend it."
    gone = "that cell no longer has the name" if stray.id in now else "that cell is gone"
    advice = "Run the cell that now makes it" if made_by else f"Write `{name}` again, with exactly that name"
    return f"Python remembers `{name}` from a cell that you ran, but {gone}. {advice}, then run this cell."


def _ran_too_early(name: str, needed: dict[str, list[Cell]], order: list[Cell], runs: Sequence[Ran]) -> str:
    """A list of checks keeps the functions that it was made from, though their cells have changed since."""
    for cell in needed[name]:
        last = max((index for index, run in enumerate(runs) if run.meaning == cell.meaning), default=0)
        for used in sorted(cell.names.uses_now - cell.names.binds - {name}):
            made_by = needed.get(used, [])
            comes_first = cell in order and makers(used, order[: order.index(cell)]) == made_by
            if comes_first and _meanings(makers(used, runs[:last])) != _meanings(made_by):
                return (
                    f"You changed `{used}` after you made `{name}`. Run `{name}`'s cell again, then this one."
                )
    return ""
