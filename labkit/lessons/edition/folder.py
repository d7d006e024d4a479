"""Find a generated lab's folder."""

import os
from pathlib import Path

from labkit.lessons.content.lesson import SHIPPED
from labkit.lessons.content.reading import LESSON_FILE, LessonError
from labkit.lessons.edition.task import LabTask, load_task
from labkit.lessons.kit.lab import Lab
from labkit.lessons.kit.loading import load_lab

_PACKAGE = SHIPPED.parent


def load_edition(name: str) -> tuple[Lab, LabTask]:
    """From the notebook's folder. One that was moved out of it uses the copy that came with labkit."""
    installed = (_PACKAGE / "notebooks", _PACKAGE.parent / "notebooks", _PACKAGE.parent / "solutions")
    for folder in (Path.cwd(), *(parent / name for parent in installed)):
        # os.path.isfile is false for a folder that we may not enter, where Path.is_file raises.
        if os.path.isfile(folder / LESSON_FILE):
            return load_lab(folder), load_task(folder)
    raise LessonError(
        f"This notebook needs the other files of {name}, and there is no {LESSON_FILE} in {Path.cwd()}. "
        f"Move the notebook back into the folder {name}, open it there, and restart the kernel."
    )
