"""An assignment: its master notebooks, and the files that lie beside a notebook when it is graded."""

import hashlib
import shutil
import sys
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path

from grading.assignments.folder_files import handed_in
from grading.assignments.master import Master, read_master
from grading.course import SUBMISSION_SECRET, TIMESTAMP, CourseFolder
from grading.settings import Settings
from grading.stored import Stored

MAX_BYTES, MAX_FILES = 200_000_000, 2000  # of a student's own files, together
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg")

Files = dict[str, Path | bytes]  # by relative name: where the content is, or the content


@dataclass(kw_only=True)
class Sorting(Stored):
    """The files beside the masters, as `support_files.with_files_sorted` last sorted them."""

    masters: str = ""  # Assignment.secret at the time
    given: list[str] | None = None  # None if they have never been sorted
    written: list[str] = field(default_factory=list)  # by a run of the masters
    needs_tried: bool = False  # whether the masters were seen to do without `written`; 0.1.0 did not look

    @staticmethod
    def path(course: CourseFolder, assignment: str) -> Path:
        return course.records / f"{assignment}.files.json"

    @classmethod
    def of(cls, course: CourseFolder, assignment: str) -> "Sorting":
        return cls.read(cls.path(course, assignment), "Delete it, and it will be made again.")


@dataclass(frozen=True, eq=False)
class Assignment:
    name: str
    masters: tuple[Master, ...]
    settings: Settings
    sorting: Sorting

    @property
    def folder(self) -> Path:
        return self.masters[0].path.parent

    @property
    def students_own(self) -> list[str]:
        """The given files that students may edit, by nbgrader's `exclude_overwriting`."""
        return [Path(name).as_posix() for name in self.settings.exclude_overwriting.get(self.name, ())]

    @cached_property
    def secret(self) -> str:
        """Something that no student can work out, since it covers the solutions."""
        text = "\0".join(cell.source for master in self.masters for cell in master.cells)
        return hashlib.sha256(text.encode()).hexdigest()

    def files_beside(self) -> dict[str, Path]:
        """Every other file that nbgrader would release, by relative name."""
        found = {path.relative_to(self.folder): path for path in sorted(self.folder.rglob("*"))}
        return {
            name.as_posix(): path
            for name, path in found.items()
            if path.suffix != ".ipynb" and path.is_file() and not self._is_ignored(name)
        }

    def support_files(self) -> list[Path]:
        """Those of them that students receive: nothing that a master's run wrote."""
        given = self.sorting.given
        return [path for name, path in self.files_beside().items() if given is None or name in given]

    def given_files(self) -> Files:
        return {path.relative_to(self.folder).as_posix(): path for path in self.support_files()}

    @cached_property
    def _fixed_files(self) -> Files:
        return {name: path for name, path in self.given_files().items() if name not in self.students_own}

    def files_for(self, submission: Path, notebooks: Collection[Path]) -> tuple[Files, list[str]]:
        """A student's files with ours over them, as in nbgrader; and the names of those left out."""
        files, unused, room = dict(self._fixed_files), [], MAX_BYTES
        for path in handed_in(submission):
            name = path.relative_to(submission).as_posix()
            if name in (TIMESTAMP, SUBMISSION_SECRET) or name in files or self._is_ignored(Path(name)):
                continue
            if path in notebooks and len(self.masters) == 1:  # only another notebook could want to %run it
                continue
            # A second name for a file is a link too, and could be one to an answer.
            ordinary = not path.is_symlink() and path.is_file() and path.stat().st_nlink == 1
            wanted = path in notebooks or ".ipynb" not in path.name
            if ordinary and wanted and path.stat().st_size <= room and len(files) < MAX_FILES:
                files[name], room = path, room - path.stat().st_size
            elif path not in notebooks:
                unused.append(name)
        return files | self._fixed_files, unused

    def furnish(self, autograded: Path) -> None:
        """Leave only the notebooks and our own pictures there: nbgrader copies it all into the feedback."""
        pictures = {
            name: path for name, path in self._fixed_files.items() if name.lower().endswith(_PICTURES)
        }
        for path in autograded.iterdir():
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            elif path.name not in {master.path.name for master in self.masters}:
                path.unlink()
        lay_out(pictures, autograded)

    def _is_ignored(self, name: Path) -> bool:
        return any(fnmatch(part, pattern) for part in name.parts for pattern in self.settings.ignore)


def read_assignment(course: CourseFolder, name: str, settings: Settings | None = None) -> Assignment:
    paths = course.masters(name)
    settings = settings or course.settings()
    masters = (read_master(path, settings, f"{path.stem}/" if len(paths) > 1 else "") for path in paths)
    return Assignment(name, tuple(masters), settings, Sorting.of(course, name))


def module_names(files: Collection[str]) -> frozenset[str]:
    """The names under which these files can be imported, ahead of any installed package."""
    found = {Path(name).parts[0].removesuffix(".py") for name in files if name.endswith(".py")}
    return frozenset(found - sys.stdlib_module_names - {"labkit"})


def lay_out(files: Files, folder: Path) -> None:
    """Copy files into a folder that holds no links. Where two names clash, the earlier one stands."""
    for name, content in files.items():
        with suppress(FileExistsError, NotADirectoryError, IsADirectoryError):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, bytes):
                (folder / name).write_bytes(content)
            else:
                shutil.copyfile(content, folder / name)
