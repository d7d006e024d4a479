"""A master notebook, split into what students receive and what they do not."""

import ast
import re
import textwrap
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from grading.assignments.notebook_files import Unreadable, read_json, text_of
from grading.course import CourseError
from grading.settings import Settings
from labkit.files.cell_names import names_in

TEST_SECONDS = 120
_OURS = Settings()
_NO_CODE = re.compile(r"\s*(pass|\.\.\.|raise NotImplementedError\b.*)?\s*(#.*)?")
_USES_GRADING = re.compile(r"\b(from|import) +grading(\.| +import +\(?)(marks|heldout|newlab|trials)\b")


def _region(delimiters: list[str]) -> re.Pattern[str]:
    begin, end = map(re.escape, delimiters)
    return re.compile(rf"(?m)^([ \t]*).*{begin}.*\n((?:.*\n)*?).*{end}.*$(\n?)")


def with_valid_stubs(source: str, stub: str) -> str:
    """Put `pass` under stubs that are only a comment, if the cell is not valid Python without."""
    filled = re.sub(rf"(?m)^([ \t]+){re.escape(stub)}$", r"\g<0>\n\1pass", source)
    return filled if filled != source and _parses(filled) and not _parses(source) else source


def _parses(source: str) -> bool:
    try:
        ast.parse(re.sub(r"(?m)^[%!].*", "", source))
    except SyntaxError:
        return False
    return True


@dataclass(frozen=True, eq=False)
class MasterCell:
    id: str
    cell_type: str
    source: str
    metadata: dict[str, Any]
    settings: Settings = _OURS
    attachments: dict[str, Any] = field(default_factory=dict)

    def _flag(self, name: str) -> bool:
        return bool(self.metadata.get("nbgrader", {}).get(name))

    @cached_property
    def grade_id(self) -> str:
        return str(self.metadata.get("nbgrader", {}).get("grade_id", ""))

    @property
    def points(self) -> float:
        return float(self.metadata["nbgrader"]["points"])

    @property
    def is_code(self) -> bool:
        return self.cell_type == "code"

    @cached_property
    def is_answer(self) -> bool:
        return self._flag("solution")

    @cached_property
    def is_graded(self) -> bool:
        return self._flag("grade")

    @cached_property
    def is_task(self) -> bool:
        return self._flag("task")

    @cached_property
    def is_test(self) -> bool:
        return self.is_code and self.is_graded and not self.is_answer

    @cached_property
    def is_editable(self) -> bool:
        return self.is_answer or (self.is_code and not (self._flag("locked") or self.is_graded))

    @cached_property
    def is_demo(self) -> bool:
        return not self.is_editable and "demo" in self.metadata.get("tags", ())

    @property
    def is_unprotected(self) -> bool:
        """Whether this test runs in the student's process, where its mark can be forged."""
        return self.is_test and "unprotected" in self.metadata.get("tags", ())

    @cached_property
    def shows_a_value(self) -> bool:
        """False if the test ends in a semicolon, which in Jupyter hides its last value."""
        lines = [line.strip() for line in self.test_source.splitlines()]
        return not [";", *(line for line in lines if line and not line.startswith("#"))][-1].endswith(";")

    @cached_property
    def released(self) -> str:
        """The cell as students receive it."""
        stub = self.settings.code_stub if self.is_code else self.settings.text_stub
        solution = _region(self.settings.solution)
        if self.is_answer and not solution.search(self.source):
            return stub
        text = solution.sub(lambda found: textwrap.indent(stub, found[1]) + found[3], self.source)
        for delimiters in (self.settings.hidden, self.settings.mark_scheme):
            text = _region(delimiters).sub("", text)
        return (with_valid_stubs(text, stub) if self.is_code else text).rstrip("\n")

    @cached_property
    def solved(self) -> str:
        """The cell as a student who found the master's answer would leave it."""
        if not self.is_answer:
            return self.released
        lines = _region(self.settings.mark_scheme).sub("", self.source).split("\n")
        return "\n".join(line for line in lines if not any(mark in line for mark in self.settings.solution))

    @property
    def is_left_blank(self) -> bool:
        """Whether the master's answer adds no code to what students receive."""
        added = set(self.solved.split("\n")) - set(self.released.split("\n"))
        return all(_NO_CODE.fullmatch(line) for line in added)

    @cached_property
    def test_source(self) -> str:
        """What the grader runs: the whole cell, or just its hidden part if the rest is a demonstration."""
        if self.is_demo:
            hidden = _region(self.settings.hidden).finditer(self.source)
            return "".join(textwrap.dedent(found[2]) for found in hidden)
        return self.source


@dataclass(frozen=True, eq=False)
class Master:
    path: Path
    cells: tuple[MasterCell, ...]
    metadata: dict[str, Any]
    settings: Settings = _OURS
    prefix: str = ""  # "problem1/", in an assignment of several notebooks

    def key(self, cell: MasterCell) -> str:
        """The cell's name in results and records. A grade id is unique only within its notebook."""
        return self.prefix + cell.grade_id

    def limit(self, name: str) -> float:
        """A time limit in seconds, which the notebook's metadata may set under "labkit"."""
        cell = self.settings.cell_seconds
        default = {"cell_seconds": cell, "test_seconds": max(cell, TEST_SECONDS)}[name]
        return float(self.metadata.get("labkit", {}).get(name, default))

    @cached_property
    def answer_names(self) -> frozenset[str]:
        """Every name that the students' own cells are meant to define."""
        return frozenset().union(*(names_in(cell.source).defines for cell in self.cells if cell.is_editable))

    @cached_property
    def ordinary_tests(self) -> frozenset[MasterCell]:
        """Those that get a second opinion: all but the ones that use `grading`, or are tagged unprotected."""
        found, ours = set(), set[str]()
        for cell in filter(lambda cell: cell.is_test, self.cells):
            names = names_in(cell.test_source)
            if _USES_GRADING.search(cell.test_source) or (names.uses - names.binds) & ours:
                ours |= names.binds - names_in(cell.released).binds
            else:
                ours -= names.binds
                found.add(cell)
        return frozenset(cell for cell in found if not cell.is_unprotected)

    def has_solution_for(self, test: MasterCell) -> bool:
        """False if the master leaves the answer before this test blank, so that it is bound to fail."""
        answers = [cell for cell in self.cells[: self.cells.index(test)] if cell.is_answer and cell.is_code]
        return not (answers and answers[-1].is_left_blank)

    def as_file(self, notebook: Path) -> dict[str, Path]:
        """In nbgrader a notebook lies in its own working folder. Few read it, so only those get it."""
        is_read = any(cell.is_code and ".ipynb" in cell.source for cell in self.cells)
        return {self.path.name: notebook} if is_read else {}

    def asked_of(self, cell: MasterCell) -> frozenset[str]:
        """The names by which to know this answer: what its stub defines, or a later cell uses."""
        later = self.cells[self.cells.index(cell) + 1 :]
        used = frozenset().union(*(names_in(other.source).uses for other in later if other.is_code))
        defined = names_in(cell.source).defines
        return (defined & used) or names_in(cell.released).defines or defined


def read_master(path: Path, settings: Settings = _OURS, prefix: str = "") -> Master:
    """With the course's header and footer around it, as nbgrader releases it."""
    notebook = _read(path)
    before: list[Any]
    after: list[Any]
    before, after = (
        _read(Path(name))["cells"] if name else [] for name in (settings.header, settings.footer)
    )
    cells: dict[str, MasterCell] = {}
    for number, cell in enumerate([*before, *notebook["cells"], *after], 1):
        name = cell["id"] if cell.get("id") and cell["id"] not in cells else f"cell-{number}"
        source, attachments = text_of(cell["source"]), cell.get("attachments", {})
        cells[name] = MasterCell(name, cell["cell_type"], source, cell["metadata"], settings, attachments)
    return Master(path, tuple(cells.values()), notebook.get("metadata", {}), settings, prefix)


def _read(path: Path) -> dict[str, Any]:
    try:
        return read_json(path)
    except Unreadable as error:
        raise CourseError(f"A master cannot be used: {str(error).rstrip('.')}.") from None
