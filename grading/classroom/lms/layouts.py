"""Tell whose each file is, from the way that Canvas, Moodle or a plain folder names it."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import PurePosixPath

from grading.classroom.lms.download import Entry


class Layout(StrEnum):
    CANVAS = "canvas"
    MOODLE = "moodle"
    FOLDER = "folder"


@dataclass(frozen=True)
class Sender:
    """A student as the download names them. `lms_id` is what the LMS's own CSV calls them, if known."""

    layout: Layout
    name: str
    lms_id: str | None = None


@dataclass
class Upload:
    """What one student handed in, each file under the name that they gave it."""

    files: list[Entry] = field(default_factory=list)
    late: bool = False
    attachments: list[str] = field(default_factory=list)


@dataclass
class Sorted:
    layout: Layout
    uploads: dict[Sender, Upload] = field(default_factory=dict)
    strays: list[Entry] = field(default_factory=list)


_CANVAS_FILE = r"_(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
# When two fit equally many names, the earlier wins.
_PATTERNS = [
    # Moodle's "Default group", of those who are in no group, has no id.
    (Layout.MOODLE, r"(?P<name>[^_]+|.*?(?=_\d))(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?"),
    (Layout.CANVAS, r"(?P<late>LATE_)?(?P<name>anon_[A-Za-z0-9]{5})" + _CANVAS_FILE),
    (Layout.CANVAS, r"(?!LATE_)(?P<name>.*?)_(?P<late>LATE_|late_)?(?P<id>\d+)" + _CANVAS_FILE),
    (Layout.CANVAS, r"(?P<late>LATE_)?(?P<id>\d+)" + _CANVAS_FILE),
]


def sort_by_student(
    entries: list[Entry], *, notebook: str, assignment: str, others: Collection[str], layout: Layout | None
) -> Sorted:
    """Group a download's files. `notebook` is the master's stem and `others` the other assignments.

    Only the top level says whose a file is: everything beneath it is named by the student.
    """
    entries = _unwrapped(entries, notebook, {assignment, *others})
    found = _best_pattern({entry.parts[0] for entry in entries}, layout)
    if found is None:
        return _sort_folder(entries, notebook, assignment, others)
    layout, pattern = found
    result = Sorted(layout)
    for entry in entries:
        match = re.fullmatch(pattern, entry.parts[0], re.DOTALL)
        if match is None:
            result.strays.append(entry)
            continue
        fields = match.groupdict()
        sender = Sender(layout, fields.get("name", ""), fields.get("id"))
        upload = result.uploads.setdefault(sender, Upload())
        own_name = fields["file"] or fields.get("typed")
        parts = (own_name, *entry.parts[1:]) if own_name else entry.parts[1:]
        upload.files.append(replace(entry, parts=parts or ("file",)))
        upload.late |= bool(fields.get("late"))
        if fields.get("attachment"):
            upload.attachments.append(fields["attachment"])
    return result


def _best_pattern(names: set[str], layout: Layout | None) -> tuple[Layout, str] | None:
    """One pattern reads the whole download, so no student's file name can change how it is read."""
    if layout is Layout.FOLDER:
        return None

    def fitting(candidate: tuple[Layout, str]) -> int:
        return sum(re.fullmatch(candidate[1], name, re.DOTALL) is not None for name in names)

    best = max((candidate for candidate in _PATTERNS if layout in (None, candidate[0])), key=fitting)
    return best if layout or (fitting(best) and 2 * fitting(best) >= len(names)) else None


def _unwrapped(entries: list[Entry], notebook: str, assignments: set[str]) -> list[Entry]:
    """Drop the folder that zipping a folder puts round everything, unless it is one student's own."""
    while entries and len({entry.parts[0] for entry in entries}) == 1:
        if any(len(entry.parts) == 1 for entry in entries) or "_assignsubmission_" in entries[0].parts[0]:
            break
        inside = {entry.parts[1] for entry in entries}
        one_students = (
            (len(entries) == 1 and len(entries[0].parts) == 2)
            or f"{notebook}.ipynb" in inside
            or bool(inside & assignments)
        )
        if one_students and _best_pattern(inside, None) is None:
            break
        entries = [replace(entry, parts=entry.parts[1:]) for entry in entries]
    return entries


def _sort_folder(entries: list[Entry], notebook: str, assignment: str, others: Collection[str]) -> Sorted:
    """`<student>/...`, `<student>/<assignment>/...`, `<student>.ipynb` or `<student>.zip`."""
    result = Sorted(Layout.FOLDER)
    labels = f"{re.escape(notebook)}|{re.escape(assignment)}"
    for entry in entries:
        name, *rest = entry.parts
        if len(rest) > 1 and rest[0] in others:
            continue
        if len(rest) > 1 and rest[0] == assignment:
            rest = rest[1:]
        if not rest:
            path = PurePosixPath(name)
            rest = [name]
            name = re.sub(rf"^(?:{labels})(?:[ _-]+|$)|[ _-]+(?:{labels})$", "", path.stem)
            name = re.sub(r" ?\(\d+\)$", "", name)
            if not name or path.suffix.lower() not in (".ipynb", ".zip"):
                result.strays.append(entry)
                continue
        upload = result.uploads.setdefault(Sender(Layout.FOLDER, name), Upload())
        upload.files.append(replace(entry, parts=tuple(rest)))
    return result
