"""Which course a work folder's labs were copied from, so that they can find its solutions and its grader."""

import json
import os
from collections.abc import Iterable
from pathlib import Path

from labkit.files import write_whole

GRADER = "grading/selfstudy.py"
VERSION = 1

_NOTE = ".labkit/course.json"


def remember(work: Path, candidates: Iterable[Path]) -> None:
    """Note the first candidate that is a whole course. A handout or a wheel has none, and notes nothing."""
    for course in candidates:
        if os.path.isfile(course / GRADER) and os.path.isdir(course / "solutions"):
            write_whole(work / _NOTE, json.dumps({"version": VERSION, "course": str(course.resolve())}))
            return


def courses_of(lab_folder: Path) -> list[Path]:
    """The course noted for the work folder that holds this lab, if there is one."""
    try:
        note = json.loads((lab_folder.parent / _NOTE).read_bytes())
        return [Path(note["course"])] if note["version"] == VERSION else []
    except (OSError, ValueError, KeyError, TypeError):
        return []
