"""Find the answers that did not run to their end, such as one with a missing bracket."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from grading.assignments.master import Master
from grading.assignments.notebook_files import Unreadable, read_json
from grading.course import CourseFolder

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_EXCEPTION = re.compile(r"^\w*(?:Error|Exception)\b.*", re.MULTILINE)


def failed_answers(course: CourseFolder, student: str, masters: Iterable[Master]) -> dict[str, str]:
    """For each test, by Master.key, the first error in the answers that lead up to it.

    It is read from the graded notebook, whose outputs are from a run that met no hidden test.
    """
    found = {}
    for master in masters:
        error, after_a_test = "", False
        with suppress(Unreadable):
            for cell in read_json(course.autograded / student / master.path.parent.name / master.path.name)[
                "cells"
            ]:
                flags = cell["metadata"].get("nbgrader", {})
                if flags.get("solution"):
                    error, after_a_test = ("" if after_a_test else error) or _error_of(cell), False
                elif flags.get("grade"):
                    after_a_test = True
                    if error:
                        found[master.prefix + flags["grade_id"]] = error
    return found


def explained(lines: Iterable[str], error: str) -> list[str]:
    """A test's feedback. To a test, an answer that could not run looks like one that was never begun."""
    kept = [line for line in lines if not line.startswith("Not attempted")]
    return [f"Your answer stopped with an error before it was tested: {error}", *kept]


def _error_of(cell: dict[str, Any]) -> str:
    for output in cell.get("outputs", []):
        named = _EXCEPTION.findall(_COLOUR.sub("", "\n".join(output.get("traceback", []))))
        if named and not named[-1].startswith("NotImplementedError"):  # nbgrader's stub raises that
            return str(named[-1][:200])
    return ""
