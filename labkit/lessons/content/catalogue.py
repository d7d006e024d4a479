"""The labs of the course, in order, as their folders describe them."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

from labkit.files import write_whole
from labkit.lessons.content.lesson import SHIPPED, Lesson
from labkit.lessons.content.reading import LESSON_FILE, LessonError

START_PAGE = "start.ipynb"
LABS: "tuple[Listing, ...]"  # those that come with labkit, read on first use

_TABLE = re.compile(r"^\| Lab \|.*\n(\|.*\n?)+", re.MULTILINE)


@dataclass(frozen=True)
class Listing:
    """A lab's folder, notebook and title, and the minutes and exercises of its required path."""

    name: str
    notebook: str
    title: str
    minutes: int = 25
    teaches: str = ""
    required: tuple[str, ...] = ()
    has_test: bool = True

    @classmethod
    def of(cls, lesson: Lesson) -> Self:
        keys = lesson.keys
        required = tuple(task.formerly or name for name, task in keys.exercises.items() if task.required)
        return cls(
            keys.name, keys.notebook, keys.title, keys.minutes, keys.teaches, required, bool(keys.test)
        )

    @property
    def order(self) -> tuple[float, str]:
        """By number, and then the labs that have none."""
        number = re.fullmatch(r"lab(\d+)", self.name)
        return int(number[1]) if number else float("inf"), self.name

    @property
    def label(self) -> str:
        return self.title if self.order[0] == float("inf") else f"Lab {self.order[0]}: {self.title}"

    @property
    def path(self) -> str:
        """Where the notebook is, seen from the start page."""
        return f"{self.name}/{self.notebook}"


def labs(notebooks: Path | None = None) -> list[Listing]:
    """The labs that come with labkit, and any other that has its `lesson.yaml` in a folder of `notebooks`.

    One whose file is damaged is left out. Its own notebook reports the mistake, and the others go on.
    """
    found = {entry.name: entry for entry in _shipped()}
    for folder in _lesson_folders(notebooks) if notebooks else ():
        with suppress(LessonError):
            found[folder.name] = Listing.of(Lesson(folder))
    return sorted(found.values(), key=lambda entry: entry.order)


def present(notebooks: Path) -> list[Listing]:
    """The labs whose notebooks are in `notebooks`. A handout may hold only some."""
    return [entry for entry in labs(notebooks) if (notebooks / entry.path).is_file()]


def lab_folders(notebooks: Path) -> list[str]:
    """The names of the folders in `notebooks` that may hold a learner's work."""
    return sorted({path.name for parent in (SHIPPED, notebooks) for path in _lesson_folders(parent)})


def listing(name: str) -> Listing:
    for entry in _shipped():
        if entry.name == name:
            return entry
    raise ValueError(f"{name!r} is not one of labkit's labs. Give it a {LESSON_FILE}, and use load_lab.")


def update_start_page(notebooks: Path) -> None:
    """Bring the start page's table in line with the lab folders, so its links work before any cell runs."""
    path = notebooks / START_PAGE
    if not path.is_file():
        return
    for folder in _lesson_folders(notebooks):
        if (name := Lesson(folder).keys.name) != folder.name:
            raise LessonError(f"{folder.name}/{LESSON_FILE}: `name` must be the folder's name, not {name}.")
    rows = [
        f"| [{_as_cell(entry.label)}]({entry.path.replace(' ', '%20')}) | {_as_cell(entry.teaches)} "
        f"| {entry.minutes} min |\n"
        for entry in present(notebooks)
    ]
    table = "".join(["| Lab | You learn | Time |\n", "|:--|:--|:--|\n", *rows])
    page = json.loads(path.read_bytes())
    for cell in page["cells"]:
        old = "".join(cell["source"])
        if (new := _TABLE.sub(lambda _: table, old)) != old:
            cell["source"] = new.splitlines(keepends=True)
            write_whole(path, json.dumps(page, indent=1, ensure_ascii=False) + "\n")


def _as_cell(text: str) -> str:
    return re.sub(r"[|\[\]<$]", r"\\\g<0>", " ".join(text.split()))


def _lesson_folders(parent: Path) -> list[Path]:
    return [file.parent for file in sorted(parent.glob(f"*/{LESSON_FILE}"))]


@cache
def _shipped() -> tuple[Listing, ...]:
    found = (Listing.of(Lesson(folder)) for folder in _lesson_folders(SHIPPED))
    return tuple(sorted(found, key=lambda entry: entry.order))


def __getattr__(name: str) -> tuple[Listing, ...]:
    if name != "LABS":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _shipped()
