"""Who each collected student is: one small file beside their originals."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from grading.classroom.lms.layouts import Layout, Sender, Upload
from grading.course import CourseFolder
from grading.gradebook.timing import Timing
from grading.stored import Stored

_MAX_NAME_BYTES = 90


@dataclass(kw_only=True)
class Receipt(Stored):
    """What `collect` last took from one student for one assignment."""

    layout: Layout
    name: str
    lms_id: str | None
    late: bool
    attachments: list[str]
    digest: str
    refused: list[str]
    notes: list[str]
    # The time of each earlier upload, by digest: going back to one brings its time back.
    times: dict[str, datetime] = field(default_factory=dict)
    timings: dict[str, Timing] = field(default_factory=dict)  # and any doubt or decision about that

    @property
    def sender(self) -> Sender:
        return Sender(self.layout, self.name, self.lms_id)


def why_ungraded(problem: str, receipt: Receipt | None) -> str:
    """The grader sees only what `collect` let through, so a refusal may be the real cause."""
    if receipt is None or not receipt.refused:
        return problem
    return f"{problem}. When collected: {' '.join(receipt.refused)}"


def originals_of(course: CourseFolder, assignment: str, student: str) -> Path:
    return course.originals / assignment / student


def read_roster(course: CourseFolder, assignment: str) -> dict[str, Receipt]:
    return {
        path.parent.name: Receipt.read(path, "Delete it and collect the download again.")
        for path in sorted((course.originals / assignment).glob("*/receipt.json"))
    }


def write_receipt(course: CourseFolder, assignment: str, student: str, receipt: Receipt) -> None:
    receipt.write(originals_of(course, assignment, student) / "receipt.json")


def student_ids(uploads: Mapping[Sender, Upload], roster: Mapping[str, Receipt]) -> dict[Sender, str]:
    """An nbgrader student id for each sender: the one that they already have, or a new and unique one.

    A student keeps their id, and so their manual grades, when their name changes or an anonymous download
    is followed by a named one. Moodle's participant id and Canvas's attachment ids outlive both.
    """
    known = {receipt.sender: student for student, receipt in roster.items()}
    aliases = {
        alias: student
        for student, receipt in roster.items()
        if receipt.sender not in uploads
        for alias in _aliases(receipt.sender, receipt.attachments)
    }
    taken = {student.casefold() for student in roster}
    ids: dict[Sender, str] = {}
    for sender, upload in uploads.items():
        earlier = [aliases[alias] for alias in _aliases(sender, upload.attachments) if alias in aliases]
        student = known.get(sender) or next((name for name in earlier if name not in ids.values()), None)
        if student is None:
            student = stem = _folder_name(sender)
            copy = 1
            while student.casefold() in taken:
                copy += 1
                student = f"{stem}-{copy}"
            taken.add(student.casefold())
        ids[sender] = student
    return ids


def _aliases(sender: Sender, attachments: list[str]) -> list[tuple[str, str]]:
    by_id = [(sender.layout.value, sender.lms_id)] if sender.lms_id else []
    return by_id + [("attachment", attachment) for attachment in attachments]


def _folder_name(sender: Sender) -> str:
    """Letters of any script stay. What a shell, a glob, a URL or a spreadsheet would act on does not."""
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" or c in "_.@" else " " for c in sender.name)
    name = "-".join(kept.split()).encode()[:_MAX_NAME_BYTES].decode(errors="ignore").strip("-.@")
    return "-".join(filter(None, [name, sender.lms_id])) or "student"
