"""Make nbgrader's Validate button say what the checks say.

Validate runs the student's copy, whose graded cells are empty, and fails only a graded cell that writes to
stderr. So while it runs, every cell from a check that did not pass up to the next check does that.
A graded cell therefore belongs after its own check. It imports this package, to fail where that is missing.
"""

import os
import sys
from typing import Any

_complaint = "No check has run before this cell."


def note(title: str, status: str, message: str) -> None:
    """Take note of the check that has just run."""
    global _complaint
    _complaint = "" if status == "passed" else f"{title}: {status}. {message}"


def _after_cell(result: Any) -> None:
    global _complaint
    if error := result and (result.error_before_exec or result.error_in_exec):
        _complaint = f"A cell above ended in {type(error).__name__}. Choose Run > Run All Cells to see it."
    if _complaint:
        print(_complaint, file=sys.stderr)


def _watch() -> None:
    from IPython.core.getipython import get_ipython

    if shell := get_ipython():
        shell.events.register("post_run_cell", _after_cell)


if os.environ.get("NBGRADER_VALIDATING"):
    _watch()
