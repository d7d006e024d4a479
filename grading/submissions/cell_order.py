"""Decide in what order cells run, and which demonstrations can be left out."""

from grading.submissions.rebuilding import Cell
from labkit.files.cell_names import Names, names_in

_MAX_DEPTH = 50


def in_working_order(cells: list[Cell]) -> list[Cell]:
    """Move a cell up if an earlier one needs a name from it.

    People run cells in any order, so a notebook that worked for its author may not work from top to bottom.
    """
    waiting = dict.fromkeys(cells)
    placed: list[Cell] = []
    bound: set[str] = set()
    needed_by_functions: set[str] = set()

    def place(cell: Cell, depth: int) -> None:
        del waiting[cell]
        names = _names(cell)
        missing = (names.uses | needed_by_functions if cell.is_test else names.uses_now) - names.binds - bound
        for other in list(waiting) if depth < _MAX_DEPTH and (missing or cell.is_test) else ():
            if other in waiting and _must_precede(other, cell, missing - bound):
                place(other, depth + 1)
        placed.append(cell)
        bound.update(cell.names.binds)
        needed_by_functions.update(names.uses_later)

    while waiting:
        place(next(iter(waiting)), 0)
    return placed


def _must_precede(other: Cell, cell: Cell, missing: frozenset[str]) -> bool:
    if other.is_test:
        return False
    came_first = other.position is not None and cell.position is not None and other.position < cell.position
    if other.master is not None:
        return came_first and not cell.is_test and bool(other.names.binds & missing)
    touches = other.names.binds | other.names.uses_now
    return bool(other.names.binds & missing) or (
        cell.is_test and came_first and bool(touches & _names(cell).uses)
    )


def only_for_show(cells: list[Cell]) -> set[str]:
    """The ids of the demonstrations, and visible parts of tests, that bind no name for a later cell."""
    skipped = set()
    needed: set[str] = set()
    tested: set[str] = set()
    for index in reversed(range(len(cells))):
        cell = cells[index]
        if cell.is_demo or cell.is_test:
            # A later test finds an earlier one's names in the grader, unless it runs unprotected.
            wanted = cell.names.binds & (needed | tested if cell.is_demo else needed)
            imported = (
                set().union(*(_always_imported(earlier) for earlier in cells[:index])) if wanted else set()
            )
            if wanted <= imported & cell.names.imports:
                skipped.add(cell.id)
        if cell.id not in skipped:
            needed |= cell.names.uses
        if cell.master and cell.is_test:
            names = names_in(cell.master.test_source)
            (needed if cell.master.is_unprotected else tested).update(names.uses - names.binds)
    return skipped


def _always_imported(cell: Cell) -> frozenset[str]:
    return frozenset() if cell.is_demo or cell.is_test else cell.names.imports


def _names(cell: Cell) -> Names:
    return names_in(cell.master.source) if cell.master and cell.is_test else cell.names
