"""A copy of the course for students. It is built from a list of what they need, not by leaving things out."""

import hashlib
import os
import posixpath
import re
import shutil
import subprocess
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from urllib.parse import quote

import nbformat
from nbgrader.utils import compute_checksum

from grading.assignments.assignment import Assignment
from grading.assignments.install_line import with_advice
from grading.assignments.support_files import cleared_for_students, holds_answer
from grading.classroom.handout.links import START_PAGE, Repository, binder_link, install_advice
from grading.course import CourseError, CourseFolder
from grading.gradebook.generation import generate, remember_handing_out
from grading.stored import Stored
from labkit.files import write_whole

_ROOT_FILES = ["pyproject.toml", "environment.yml", "apt.txt", "postBuild", "start", "LICENSE"]
_MANIFEST = ".handout.json"
_TABLE = re.compile(r"^\| Lab \|.*\n(\|.*\n?)+", re.MULTILINE)
_IGNORED = ".venv/\n__pycache__/\n.ipynb_checkpoints/\n.labkit/\n.hypothesis/\n/work/\n/uv.lock\n"
_BADGE = "\n[![Open in Binder](https://mybinder.org/badge_logo.svg)]({link})\n"
_README = """\
# Verifier labs
{badge}
Jupyter labs on writing a verifier that an AI agent cannot satisfy without doing the work. Each takes about
25 minutes and needs basic Python and no API key.

To run them on your own computer, [install uv](https://docs.astral.sh/uv/getting-started/installation/), and
then in this folder, on Windows, macOS or Linux:

```sh
uv run labkit start
```

Without uv, in a virtual environment of Python 3.11 or later: `pip install .`, then `labkit start`.

`labkit start` copies the labs to a work folder and opens JupyterLab on the start page. It never overwrites
your work. When a lab is done, save it and hand in its `.ipynb` file.

Binder closes an idle session and keeps nothing. There, download your work from the start page before you
leave.
"""


@dataclass(kw_only=True)
class _Manifest(Stored):
    files: dict[str, str] = field(default_factory=dict)  # the hash of each, as last written
    only_chosen: bool = False


@dataclass(frozen=True)
class Handout:
    files: int
    repository: Repository | None
    branch: str
    kept: list[str]  # files of an earlier handout that the instructor has edited
    assignments: list[Assignment]


def write_handout(
    course: CourseFolder,
    folder: Path,
    *,
    repo: str | None,
    branch: str | None,
    chosen: list[str] | None = None,
) -> Handout:
    """Write or update a handout. Nothing is written unless all of it is safe to publish.

    It holds every assignment; or, once some have been `chosen`, those and the ones that it held before.
    """
    folder = folder.resolve()
    manifest = _earlier_handout(course, folder)
    earlier = {
        name: value
        for name, value in manifest.files.items()
        if (folder / name).resolve().is_relative_to(folder)
    }
    held = [
        name
        for name in course.assignments()
        if any(file.startswith(f"notebooks/{name}/") for file in earlier)
    ]
    only = sorted({*held, *(chosen or ())}) if chosen or manifest.only_chosen else None
    repository = Repository.parse(repo) if repo else _published_at(folder)
    if repository and repository == _published_at(course.root):
        raise CourseError(
            f"{repository.url} is this course's own repository, which holds the answers. "
            "Make a new, empty one for the handout."
        )
    branch = branch or _git(folder, "branch", "--show-current") or "main"
    badge = _BADGE.format(link=binder_link(repository, branch)) if repository else ""
    assignments = [
        cleared_for_students(course, name) for name in (course.assignments() if only is None else only)
    ]
    files = _student_files(course, assignments) | {
        "README.md": _README.format(badge=badge).encode(),
        ".gitignore": _IGNORED.encode(),
    }
    if repository:
        advice = install_advice(repository, branch)
        masters = [f"notebooks/{each.name}/{m.path.name}" for each in assignments for m in each.masters]
        files |= {name: _with_address(files[name], advice) for name in masters if name in files}
    settings = course.settings()
    for name, content in files.items():
        if holds_answer(content, settings):
            raise CourseError(f"{name} holds a solution or a hidden test. Take it out, then try again.")

    present = {
        name: _hash((folder / name).read_bytes()) for name in {*earlier, *files} if (folder / name).is_file()
    }
    hashes = {name: _hash(content) for name, content in files.items()}
    kept = sorted(
        name for name, found in present.items() if found not in (earlier.get(name), hashes.get(name))
    )
    # The manifest goes first, so that an interrupted run leaves a folder that the next one accepts.
    _Manifest(files=earlier, only_chosen=only is not None).write(folder / _MANIFEST)
    for name in present.keys() - files.keys() - set(kept):
        (folder / name).unlink()
    for name in files.keys() - set(kept):
        write_whole(folder / name, files[name])
        if name in _ROOT_FILES:
            shutil.copymode(course.root / name, folder / name)
    _Manifest(files=dict(sorted(hashes.items())), only_chosen=only is not None).write(folder / _MANIFEST)
    for assignment in assignments:
        remember_handing_out(course, assignment)
    return Handout(len(files) - len(files.keys() & set(kept)), repository, branch, kept, assignments)


def _student_files(course: CourseFolder, assignments: list[Assignment]) -> dict[str, bytes]:
    library = [
        path
        for path in (course.root / "labkit").rglob("*")
        if not any(part.startswith((".", "__pycache__")) for part in path.relative_to(course.root).parts)
    ]
    if not library:
        raise CourseError(f"{course.root} has no labkit/ folder. Run this in your full copy of the course.")
    files = {
        path.relative_to(course.root).as_posix(): path.read_bytes()
        for path in [*library, *(course.root / name for name in _ROOT_FILES)]
        if path.is_file() and not path.is_symlink()
    }
    # Built afresh from the masters: an instructor may have solved the copies in notebooks/.
    for assignment in assignments:
        for path, content in generate(course, assignment.name, gradebook=False).items():
            files[f"notebooks/{assignment.name}/{path.as_posix()}"] = content
    files[START_PAGE] = start_page(course, assignments)
    return files | _pages(course, files)


def _with_address(released: bytes, advice: str) -> bytes:
    notebook = nbformat.reads(released.decode(), as_version=4)
    for cell in notebook.cells:
        if (source := with_advice(cell.source, advice)) != cell.source:
            cell.source = source
            if "checksum" in cell.metadata.get("nbgrader", {}):  # or `nbgrader validate` reports an edit
                cell.metadata.nbgrader.checksum = compute_checksum(cell)
            return str(nbformat.writes(notebook)).encode() + b"\n"
    return released


def start_page(course: CourseFolder, assignments: list[Assignment]) -> bytes:
    """Without outputs, and with a row in its table for each assignment of the handout, and no other."""
    start = nbformat.read(course.root / START_PAGE, as_version=4)
    start.metadata.pop("widgets", None)
    for cell in start.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
        else:
            cell.source = _TABLE.sub(lambda table: _with_rows(table[0], assignments), cell.source)
    return str(nbformat.writes(start)).encode() + b"\n"


def _with_rows(table: str, assignments: list[Assignment]) -> str:
    header, rule, *rows = table.splitlines()
    lines = [header, rule]
    linked = {row: [a for a in assignments if f"]({quote(a.name)}/" in row] for row in rows}
    lines += [row for row in rows if linked[row]]
    for assignment in assignments:
        if not any(assignment in found for found in linked.values()):
            paths = [f"{assignment.name}/{master.path.name}" for master in assignment.masters]
            lines += [f"| [{path}]({quote(path)}) | | |" for path in paths]
    return "\n".join(lines) + "\n"


def _pages(course: CourseFolder, files: dict[str, bytes]) -> dict[str, bytes]:
    """The manual's pages that a notebook sends students to. Links to anything else become plain text."""
    notebooks = b"".join(content for name, content in files.items() if name.endswith(".ipynb"))
    named = {
        name.decode()
        for name in re.findall(rb"(?<![\w/])(?:\.\./)*(docs/(?:(?:learn|reference)/)?[\w-]+\.md)", notebooks)
    }
    pages = {
        name: (course.root / name).read_text(encoding="utf-8")
        for name in named
        if (course.root / name).is_file()
    }

    def relink(page: str, link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(page), link["path"]))
        return link[0] if target in pages or target in files else link["text"]

    relative_link = r"(?<![\w\]])!?\[(?P<text>[^\]]*)\]\((?P<path>[\w./-]+)(#[\w-]*)?\)"
    return {name: re.sub(relative_link, partial(relink, name), text).encode() for name, text in pages.items()}


def _earlier_handout(course: CourseFolder, folder: Path) -> _Manifest:
    """What the last handout wrote here. Refuses any folder that could publish the answers."""
    if folder.is_relative_to(course.root) or course.root.is_relative_to(folder):
        raise CourseError(
            "Give a folder outside the course, such as ../labs: it becomes a repository of its own."
        )
    if _git(folder, "log", "--all", "-1", "--format=%H", "--", "solutions", "grading") or any(
        (folder / name).exists() for name in ("solutions", "grading")
    ):
        raise CourseError(f"{folder} has solutions/ or grading/ in its files or history. Give a new folder.")
    found = set(os.listdir(folder)) if folder.exists() else set()
    if _MANIFEST not in found and found - {".git", ".DS_Store", "README.md", "LICENSE"}:
        raise CourseError(f"{folder} holds other files. Give a new folder, or an earlier handout.")
    return _Manifest.read(folder / _MANIFEST, "Give a new folder.")


def _hash(content: bytes) -> str:
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()  # git on Windows changes line ends


def _published_at(folder: Path) -> Repository | None:
    try:
        return Repository.parse(_git(folder, "config", "remote.origin.url"))
    except CourseError:
        return None


def _git(folder: Path, *arguments: str) -> str:
    """What git says about the repository rooted at `folder`, or nothing if there is none."""
    if not (folder / ".git").exists() or shutil.which("git") is None:
        return ""
    return subprocess.run(
        ["git", *arguments], cwd=folder, capture_output=True, encoding="utf-8"
    ).stdout.strip()
