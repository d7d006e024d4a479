"""Put a new lab into the course: whole and proved, or not at all, and never over anything."""

import os
import pkgutil
import re
import shutil
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from grading.course import CourseError, CourseFolder
from grading.engine.proof import prove
from grading.heldout import editions
from grading.newlab import tasks
from grading.newlab.files import PLAN, Origin, held_out_files, lab_files
from grading.newlab.generate import STEPS, Generated, generate
from grading.newlab.inputs import Ask
from grading.terminal import short
from labkit.files import write_whole
from labkit.lessons.content import catalogue
from labkit.redteam import Task, TaskError
from labkit.redteam.tasks.verifier_file import load_task


def ready_tasks() -> dict[str, Task]:
    names = sorted(module.name for module in pkgutil.iter_modules(tasks.__path__))
    return {name: import_module(f"{tasks.__name__}.{name}").TASK for name in names}


def find_task(given: str) -> tuple[Task, bool]:
    """The task in a file, or the ready one of that name; and whether it is public."""
    ready = ready_tasks()
    if given in ready and not os.path.isfile(given):
        return ready[given], True
    if not os.path.lexists(given):
        raise CourseError(
            f"There is no file {given}. Give a .py file that defines TASK, or one of: {', '.join(ready)}."
        )
    try:
        task = load_task(given)
    except TaskError as error:
        raise CourseError(f"{str(error).rstrip('.')}.") from None
    return task, any(task.reference.strip() == each.reference.strip() for each in ready.values())


def held_out_folder(name: str) -> Path:
    """Where the hidden tests look. For an existing nbgrader course, that is in labkit's own folder."""
    return editions.FOLDER / name


def check_name(course: CourseFolder, name: str) -> None:
    if not re.fullmatch(r"[A-Za-z0-9][\w-]{0,59}", name, re.ASCII):
        raise CourseError(f"{name!r} cannot name an assignment. Use letters, digits, - and _, as in week3.")
    parents = (course.solutions, course.notebooks, editions.FOLDER, course.records)
    # Case is ignored, since the course may be cloned onto a disk that ignores it.
    taken = [
        short(path) for parent in parents for path in parent.glob("*") if path.stem.lower() == name.lower()
    ]
    if course.students(name) or name in (each.name for each in catalogue.labs()):
        raise CourseError(
            f"Nothing was written, because the course has an assignment {name}. Choose another name."
        )
    if taken:
        ours = (held_out_folder(name) / PLAN).is_file()
        again = f" Or, to make it afresh, first delete {', '.join(map(str, taken))}." if ours else ""
        raise CourseError(f"Nothing was written, because {taken[0]} exists. Choose another name.{again}")


def new_lab(
    course: CourseFolder,
    task: Task,
    seed: int,
    origin: Origin,
    advance: Callable[[int, int], None] = lambda *_: None,
    ask: Ask | None = None,
) -> Generated:
    check_name(course, origin.name)
    steps = iter(range(1, STEPS + 2))
    try:
        lab = generate(task, seed, ask, lambda: advance(next(steps), STEPS + 1))
    except TaskError as error:
        raise CourseError(f"{task.effects.name} cannot make a lab: {str(error).rstrip('.')}.") from None
    files = {
        held_out_folder(origin.name): held_out_files(lab, origin),
        course.solutions / origin.name: lab_files(lab, origin),
    }
    made = []
    try:
        for folder, texts in files.items():
            folder.mkdir()  # It fails if the name was taken meanwhile.
            made.append(folder)
            for path, text in texts.items():
                write_whole(folder / path, text)
        if warnings := prove(course, origin.name):
            raise CourseError(f"Nothing was kept. {warnings[0]} Try another --seed.")
    except BaseException:
        for folder in made:
            shutil.rmtree(folder, ignore_errors=True)
        raise
    advance(STEPS + 1, STEPS + 1)
    return lab
