"""Rebuild a submission on the master's frame: our cells as we wrote them, the student's as they did."""

from collections import defaultdict
from dataclasses import dataclass

from grading.assignments.install_line import same_but_for_advice, with_advice
from grading.assignments.master import Master, MasterCell
from grading.assignments.notebook_files import Written
from labkit.files.cell_names import Names, names_in


@dataclass(frozen=True, eq=False)
class Cell:
    id: str
    is_code: bool
    source: str
    master: MasterCell | None  # None for a cell that the student added
    position: int | None  # in the submission; None if it was not there
    was_demo: bool = False  # in an earlier version of the master

    @property
    def name(self) -> str:
        """For notes to the instructor."""
        return (
            self.id if self.master else f"number {self.id.removeprefix('added-')}, which the student added,"
        )

    @property
    def names(self) -> Names:
        return names_in(self.source) if self.is_code else Names()

    @property
    def is_damaged(self) -> bool:
        """Whether its code holds a byte that was not Unicode."""
        return "\N{REPLACEMENT CHARACTER}" in self.source

    @property
    def is_demo(self) -> bool:
        return self.master.is_demo if self.master else self.was_demo

    @property
    def is_test(self) -> bool:
        return self.master is not None and self.master.is_test


def rebuild(master: Master, written: list[Written]) -> tuple[list[Cell], list[str]]:
    """Return the cells in the master's order, each added cell after the one that it followed, and notes."""
    match = _Match(master, written)
    owners = {position: cell for cell, position in match.found.items()}
    added: dict[MasterCell | None, list[Cell]] = defaultdict(list)
    previous = None
    for position, cell in enumerate(written):
        previous = owners.get(position, previous)
        if position in match.free and cell.source.strip():
            name = f"added-{position + 1}"
            added[previous].append(Cell(name, cell.is_code, cell.source, None, position, cell.is_demo))
    cells = added[None]
    for ours in master.cells:
        at = match.found.get(ours)
        source = written[at].source if ours.is_editable and at is not None else ours.released
        cells += [Cell(ours.id, ours.is_code, source, ours, at), *added[ours]]
    return cells, match.notes()


class _Match:
    """Pairs the student's cells with ours: by id, then by text, then by what they define."""

    def __init__(self, master: Master, written: list[Written]) -> None:
        self._master, self._written = master, written
        self.found: dict[MasterCell, int] = {}
        self.free = set(range(len(written)))
        self._remarks: dict[str, list[str]] = defaultdict(list)
        self._by_id()
        self._by_text()
        for ours in master.cells:
            if ours.is_answer and not self._is_worked(ours):
                self._find_answer(ours)
        self._pair_edited_cells()
        given = {ours.released.strip() for ours in master.cells}
        self.free -= {position for position in self.free if written[position].source.strip() in given}

    def _by_id(self) -> None:
        claims = defaultdict(list)
        known = {cell.id: cell for cell in self._master.cells}
        named = {cell.grade_id: cell for cell in self._master.cells if cell.grade_id}
        for position, cell in enumerate(self._written):
            if ours := named.get(cell.grade_id) or known.get(cell.id):
                claims[ours].append(position)
        for ours, positions in claims.items():
            same = [at for at in positions if same_but_for_advice(self._written[at].source, ours.released)]
            changed = [at for at in positions if at not in same]
            if len(positions) > 1:
                self._remark("duplicated", ours)
            if (
                ours.is_editable
            ):  # of two versions the later wins, as in Run All, unless it was set aside as text
                self._take(ours, max(changed or same, key=lambda at: self._rank(ours, at)))
                continue
            self._take(ours, (same or changed)[0])
            if not same and ours.is_code:
                self._remark("edited, though locked, and put back", ours)
                if self._adds_a_name(ours, self._written[changed[0]]):
                    self.free.add(changed[0])  # what was added may be an answer, or something that one needs

    def _adds_a_name(self, ours: MasterCell, edited: Written) -> bool:
        """An import counts if another cell uses it: an earlier version of the master may have had it."""
        theirs = names_in(edited.source)
        new = theirs.binds - names_in(ours.source).binds
        others = (names_in(cell.source).uses for cell in self._written if cell is not edited and cell.is_code)
        return bool(new & theirs.defines) or any(new & uses for uses in others)

    def _rank(self, ours: MasterCell, at: int) -> tuple[bool, bool, int]:
        cell = self._written[at]
        return bool(names_in(cell.source).defines & self._master.asked_of(ours)), cell.is_code, at

    def _by_text(self) -> None:
        places = defaultdict(list)
        for position in sorted(self.free - set(self.found.values())):
            places[with_advice(self._written[position].source, "").strip()].append(position)
        for ours in self._master.cells:
            if ours not in self.found and (same := places[with_advice(ours.released, "").strip()]):
                self._take(ours, same.pop(0))
                self._remark("without nbgrader's metadata, and recognised by content", ours)

    def _is_worked(self, ours: MasterCell) -> bool:
        source = self._written[self.found[ours]].source.strip() if ours in self.found else ""
        return source not in ("", ours.released.strip())

    def _find_answer(self, ours: MasterCell) -> None:
        asked = self._master.asked_of(ours) if ours.is_code else frozenset()
        before, after = self._neighbours(ours)

        def likeness(at: int) -> tuple[int, bool, bool, int]:
            cell = self._written[at]
            return len(names_in(cell.source).defines & asked), cell.is_code, before < at < after, at

        options = [at for at in self.free if names_in(self._written[at].source).defines & asked]
        if not options and ours not in self.found:
            options = [
                at for at in self.free if before < at < after and self._written[at].is_code == ours.is_code
            ]
        if options:
            self._take(ours, max(options, key=likeness))
            self._remark("answered in a cell without its metadata", ours)

    def _pair_edited_cells(self) -> None:
        """An edited cell with no id is known only by its place. Putting ours back would undo the edit."""
        for ours in self._master.cells:
            if ours.is_editable and not ours.grade_id and ours not in self.found:
                before, after = self._neighbours(ours)
                binds = names_in(ours.source).binds
                options = [at for at in self.free if before < at < after and self._written[at].is_code]
                if same := [
                    at for at in options if binds and names_in(self._written[at].source).binds >= binds
                ]:
                    self._take(ours, min(same))

    def _neighbours(self, ours: MasterCell) -> tuple[int, int]:
        """The positions of the nearest recognised cells on each side."""
        index = self._master.cells.index(ours)
        earlier = [self.found[cell] for cell in self._master.cells[:index] if cell in self.found]
        later = [self.found[cell] for cell in self._master.cells[index + 1 :] if cell in self.found]
        return earlier[-1] if earlier else -1, later[0] if later else len(self._written)

    def _take(self, ours: MasterCell, position: int) -> None:
        self.found[ours] = position
        self.free.discard(position)
        if self._written[position].is_code != ours.is_code:
            self._remark("changed to another cell type, and changed back", ours)

    def _remark(self, what: str, ours: MasterCell) -> None:
        if ours.grade_id:
            self._remarks[what].append(ours.grade_id)

    def notes(self) -> list[str]:
        notes = [f"Cells {what}: {_some(ids)}." for what, ids in self._remarks.items()]
        order = [self.found[cell] for cell in self._master.cells if cell in self.found and cell.is_code]
        if order != sorted(order):
            notes.append("Cells were reordered; they ran in the lab's order.")
        if any(
            "BEGIN HIDDEN TESTS" in cell.source or "BEGIN SOLUTION" in cell.source for cell in self._written
        ):
            notes.append(
                "The notebook holds markers that only the master has, so it may be a copy of the master."
            )
        return notes


def _some(ids: list[str]) -> str:
    return ", ".join(ids[:5]) + (f" and {len(ids) - 5} more" if len(ids) > 5 else "")
