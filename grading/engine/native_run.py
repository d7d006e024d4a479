"""The second opinion: the notebook with its ordinary tests in place, in one process, as nbgrader runs it.

That process can read the tests. So it is a new one, confined, and only how each test ended is kept from it.
"""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

from grading.assignments.assignment import Files
from grading.assignments.master import Master, MasterCell
from grading.engine.cell_runner import CellRunner, Tools
from grading.engine.endings import Ending
from grading.engine.job_runner import JobRunner
from grading.gradebook.results import Run
from grading.submissions.rebuilding import Cell


@dataclass(frozen=True)
class Native:
    """How one test ended there."""

    ending: Ending | None  # None if it failed
    used_stderr: bool = False
    error: str = ""  # its name. Shown only for the master's own solution.


def run_natively(
    master: Master, cells: list[Cell], files: Files, tools: Tools, protected: Run
) -> tuple[Mapping[str, Native], dict[str, str]]:
    """Return each ordinary test's result by its grade id, and the obstacles that cells met, by their ids."""
    tests = [cell for cell in cells if cell.master in master.ordinary_tests]
    if not tests:
        return {}, {}
    fatal = {name: how for name, how in protected.fatal.items() if name not in {test.id for test in tests}}
    # So that no other run can tell which programs this one ran.
    own_tools = replace(tools, job_runner=JobRunner())
    results = {}
    with closing(CellRunner(master, files, own_tools, fatal, unseen=True)) as runner:
        for cell in cells[: cells.index(tests[-1]) + 1]:
            if cell.master is None or cell not in tests:
                is_tagged = cell.master and cell.master.is_unprotected  # later tests may use its names
                runner.run(
                    replace(cell, source=cell.master.test_source) if cell.master and is_tagged else cell
                )
                continue
            # A test that passed protected may be many calls, each of which had a cell's time.
            limit = "test_seconds" if protected.marks[cell.master.grade_id].score else "cell_seconds"
            found = runner.run(replace(cell, source=cell.master.test_source), "ending", master.limit(limit))
            results[cell.master.grade_id] = read_result(cell.master, found, runner.errors.get(cell.id, ""))
    return results, runner.obstacles


def read_result(test: MasterCell, reported: Any, error: str) -> Native:
    match reported:
        case (bool() | None as verdict, float() | None as number, float() | None as printed, bool(stderr)):
            if not error:
                return Native(Ending(verdict, number, printed) if test.shows_a_value else Ending(), stderr)
    return Native(None, error=error)
