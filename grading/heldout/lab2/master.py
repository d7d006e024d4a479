"""The solved problem folders, without running the notebook: for tests and benchmarks."""

from collections.abc import Mapping
from pathlib import Path

from grading.assignments.master import read_master
from labkit.files import write_whole
from labkit.lessons.lab2 import make_folders

MASTER = Path(__file__).parents[3] / "solutions" / "lab2" / "scored_problems.ipynb"


def master_cells() -> dict[str, str]:
    """Each cell's text by its id, with the markers round its solution."""
    return {cell.id: cell.source for cell in read_master(MASTER).cells}


def write_folders(parent: Path, answers: Mapping[str, str] | None = None) -> None:
    """Do what the master's cells do, with `answers` in place of the cells of those ids."""
    make_folders(parent)
    for source in {**master_cells(), **(answers or {})}.values():
        magic, _, text = source.partition("\n")
        if magic.startswith("%%writefile "):
            write_whole(parent / magic.split()[1], text + "\n")
