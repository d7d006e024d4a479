"""A throwaway copy of the course with a synthetic class, as Canvas and as Moodle would deliver it."""

import shutil
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from grading.classroom.sample.synthetic_work import ASSIGNMENT, synthetic_work
from grading.course import CLASS_DATA, CourseError, CourseFolder
from grading.release import release
from labkit.files.tables import write_table


@dataclass(frozen=True)
class Synthetic:
    """The family name of each is Synthetic. `level` is None for one who handed in no notebook."""

    name: str
    level: str | None
    file: str = "goal_checks.ipynb"
    extra: str | None = None
    late: bool = False


STUDENTS = [
    Synthetic("Alpha", "solved"),
    Synthetic("Bêta", "sabotage", late=True),
    Synthetic("Гамма", "fresh inputs", file="goal_checks (1).ipynb"),
    Synthetic("デルタ", "fixed inputs", extra="notes.txt"),
    Synthetic("Epsilon", "output checks"),
    Synthetic("Ζήτα", "typing mistake"),
    Synthetic("Eta", "untouched"),
    Synthetic("Theta", None, extra="screenshot.png"),
    Synthetic("Iota", None),
]


def write_sample(course: CourseFolder, folder: Path) -> None:
    """The copy has its own gradebook, so a synthetic student never turns up among real ones."""
    master = course.master(ASSIGNMENT)
    if folder.exists() and any(folder.iterdir()):
        raise CourseError(f"{folder} already holds files. Delete it, or name a new folder.")
    if any(
        folder.resolve().is_relative_to(course.root / name) for name in ("grading", "solutions", "labkit")
    ):
        raise CourseError(f"{folder} is inside the course's own files. Name another folder.")
    leave_out = shutil.ignore_patterns(*CLASS_DATA, ".*")
    shutil.copytree(course.root / "grading", folder / "grading", ignore=leave_out)
    shutil.copytree(master.parent, folder / "solutions" / ASSIGNMENT, ignore=leave_out)
    shutil.copy(course.root / "nbgrader_config.py", folder)
    (folder / ".gitignore").write_text("*\n", encoding="utf-8")
    sample = CourseFolder(folder)
    release(sample, proof=False)

    with (
        zipfile.ZipFile(folder / "canvas-submissions.zip", "w", zipfile.ZIP_DEFLATED) as canvas,
        zipfile.ZipFile(folder / "moodle-submissions.zip", "w", zipfile.ZIP_DEFLATED) as moodle,
    ):
        for number, student in enumerate(STUDENTS, start=1):
            canvas_name = f"synthetic{student.name.lower()}{'_LATE' * student.late}_{100 + number}"
            moodle_name = f"{student.name} Synthetic_{200 + number}_assignsubmission_file"
            for index, (name, content) in enumerate(_files(sample, student, number)):
                canvas.writestr(f"{canvas_name}_{9000 + 10 * number + index}_{name}", content)
                moodle.writestr(f"{moodle_name}/{name}", content)

    people = list(enumerate((student.name for student in STUDENTS), start=1))
    gradebook = [
        ["Student", "ID", "SIS Login ID", "Section", "Lab 1 (501)", "Lab 2 (502)", "Current Score"],
        ["    Points Possible", "", "", "", "10.00", "10.00", "(read only)"],
        *([f"Synthetic, {name}", f"{100 + n}", f"synthetic{n}", "Sample", "", "", ""] for n, name in people),
    ]
    worksheet = [
        [
            "Identifier",
            "Full name",
            "Grade",
            "Maximum grade",
            "Grade can be changed",
            "Last modified (grade)",
        ],
        *([f"Participant {200 + n}", f"{name} Synthetic", "", "100.00", "Yes", "-"] for n, name in people),
    ]
    write_table(folder / "canvas-gradebook.csv", gradebook)
    write_table(folder / "moodle-worksheet.csv", worksheet)


def _files(course: CourseFolder, student: Synthetic, seed: int) -> Iterator[tuple[str, bytes]]:
    if student.level:
        yield student.file, synthetic_work(course, student.level, seed)
    if student.extra:
        yield student.extra, b"A synthetic file that is not a notebook.\n"
