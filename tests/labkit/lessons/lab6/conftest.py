from types import SimpleNamespace

import pytest

from grading.assignments.sample_notebooks import solved_cells
from labkit.lessons.lab6 import lab
from tests.support.course import REPO


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def master():
    """The names that the solved notebook defines."""
    cells, names = solved_cells(REPO / "solutions" / lab.listing.path), {}
    for cell in ("setup", *(exercise.cells[0] for exercise in lab.exercises)):
        exec(cells[cell], names)
    return SimpleNamespace(**names)
