from pathlib import Path
from types import SimpleNamespace

import pytest

from grading.assignments.sample_notebooks import solved_cells

MASTER = Path(__file__).parents[4] / "solutions/lab1/goal_checks.ipynb"
DEFINING = [
    "setup",
    "header",
    "cheat",
    "reference",
    "unseen-inputs",
    "sabotage",
    "goal-checks",
    "loop",
    "attack",
]


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def master():
    """The names that the solved notebook defines, with the text of its `cells`."""
    cells, names = solved_cells(MASTER), {}
    for cell in DEFINING:
        exec(cells[cell], names)
    exec(cells["expert"].partition("lab.grid")[0], names)
    return SimpleNamespace(cells=cells, **names)
