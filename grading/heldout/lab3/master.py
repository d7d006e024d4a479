"""The master notebook's own verifier, for the tests and benchmarks that measure it."""

import io
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from grading.assignments.sample_notebooks import solved_cells
from labkit.claims import Verifier, judge_check

MASTER = Path(__file__).parents[3] / "solutions" / "lab3" / "four_layers.ipynb"
_CELLS = ("setup", "state-example", "state", "negative", "targets", "trajectory", "judge")


def master_answers() -> dict[str, Any]:
    """The names that the master's answers, and the examples that they build on, define."""
    cells = solved_cells(MASTER)
    names: dict[str, Any] = {}
    with redirect_stdout(io.StringIO()):
        for cell in _CELLS:
            exec(cells[cell], names)
    return names


def master_verifier() -> Verifier:
    """All four layers, with the rule-based stand-in as the judge."""
    names = master_answers()
    return Verifier(
        state=names["STATE_CHECKS"],
        negative=names["NEGATIVE_CHECKS"],
        trajectory=names["TRAJECTORY_CHECKS"],
        judge=[judge_check(names["JUDGE_QUESTION"])],
    )
