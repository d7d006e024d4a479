"""Turn a bulk download into `grading/submitted/`, keeping every file as it came in `grading/originals/`."""

import hashlib
import re
import shutil
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from grading.assignments.assignment import Assignment, read_assignment
from grading.classroom.collecting.roster import Receipt, originals_of, read_roster, student_ids, write_receipt
from grading.classroom.lms.download import (
    MB,
    STUDENT_FILES,
    STUDENT_MB,
    TOTAL_MB,
    DamagedEntry,
    Entry,
    open_download,
)
from grading.classroom.lms.layouts import Layout, Sender, Upload, sort_by_student
from grading.course import TIMESTAMP, CourseError, CourseFolder, stamp, submission_time
from grading.dates import now, shown
from grading.gradebook.people import remember_names
from grading.gradebook.timing import Timing, read_timing, stored_timing, write_timing
from grading.submissions.choosing import Unreadable, choose_notebooks
from grading.terminal import some
from labkit.files.storing import move

_CUT_SHORT = "collect was cut short before it stored the time"


@dataclass
class Collected:
    """What happened to a download. The lists hold student ids; the pairs are (who or what, why)."""

    layout: Layout
    new: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    late: list[str] = field(default_factory=list)
    is_first: bool = False  # the first download of this assignment
    timed: list[str] = field(default_factory=list)  # unchanged work that lacked a time, and was given one
    notes: list[tuple[str, str]] = field(default_factory=list)
    problems: list[tuple[str, str]] = field(default_factory=list)
    refused: list[tuple[str, str]] = field(default_factory=list)


def collect(
    course: CourseFolder,
    assignment: str,
    download: Path,
    *,
    layout: Layout | None = None,
    submitted_at: datetime | None = None,
    name_encoding: str | None = None,
    student_mb: int = STUDENT_MB,
    total_mb: int = TOTAL_MB,
) -> Collected:
    """Collect each student on their own: nothing that one hands in can stop or touch another."""
    masters = read_assignment(course, assignment)
    for ours in (course.submitted, course.originals):
        if download.resolve().is_relative_to(ours) or ours.is_relative_to(download.resolve()):
            raise CourseError(f"collect writes to {ours}, so it cannot read {download}. Give another folder.")
    with open_download(download, name_encoding) as entries:
        found = sort_by_student(
            [entry for entry in entries if not entry.escapes],
            notebook=masters.masters[0].path.stem,
            assignment=assignment,
            others=set(course.assignments()) - {assignment},
            layout=layout,
        )
        result = Collected(found.layout)
        result.refused += [(entry.name, "points outside the folder") for entry in entries if entry.escapes]
        result.refused += [(entry.name, "its name does not say whose it is") for entry in found.strays]
        if not found.uploads:
            listing = "".join(f"\n  {name}: {cause}" for name, cause in result.refused[:5])
            raise CourseError(
                f"{download.name} holds no submission. Give a Canvas or Moodle bulk download, or a folder "
                f"with a subfolder or a notebook named after each student.{listing}"
            )
        _refuse_another_labs(course, assignment, download, list(found.uploads.values()))
        sizes = [_size(upload.files) for upload in found.uploads.values()]
        total = sum(size for size in sizes if size <= student_mb * MB)
        if total > total_mb * MB:
            raise CourseError(
                f"{download.name} unpacks to {total / MB:,.0f} MB and the limit is {total_mb:,} MB, so "
                "nothing was collected. If you trust it, raise the limit with --total-mb."
            )
        roster = read_roster(course, assignment)
        result.is_first = not roster
        collector = _Collector(
            course, masters, roster, result, submitted_at, student_mb * MB, total_mb * MB - total
        )
        ids = student_ids(found.uploads, roster)
        remember_names(course, {student: sender.name for sender, student in ids.items()})
        for sender, student in ids.items():
            collector.take(student, sender, found.uploads[sender])
    return result


def _refuse_another_labs(
    course: CourseFolder, assignment: str, download: Path, uploads: list[Upload]
) -> None:
    """A slip in the assignment's name would otherwise replace the work of the whole class."""
    names = [" ".join(entry.name for entry in upload.files) for upload in uploads]
    ours = [path.stem for path in course.masters(assignment)]
    for other in course.solutions.glob("[!.]*/[!.]*.ipynb"):
        theirs = sum(other.stem in name and not any(stem in name for stem in ours) for name in names)
        if 2 * theirs > len(names):
            raise CourseError(
                f"{download.name} holds {other.parent.name}, not {assignment}: {theirs} of its {len(names)} "
                f"uploads are named after {other.name}. Nothing was collected."
            )


@dataclass
class _Collector:
    """Takes in one upload after another. `spare` is what the total limit leaves for students' own zips."""

    course: CourseFolder
    masters: Assignment
    roster: dict[str, Receipt]
    result: Collected
    submitted_at: datetime | None
    student_bytes: int
    spare: int

    @property
    def assignment(self) -> str:
        return self.masters.name

    def take(self, student: str, sender: Sender, upload: Upload) -> None:
        home = originals_of(self.course, self.assignment, student)
        home.mkdir(parents=True, exist_ok=True)
        earlier = self.roster.get(student)
        with tempfile.TemporaryDirectory(
            dir=home, prefix=".unpacking-", ignore_cleanup_errors=True
        ) as scratch:
            received = Path(scratch, "received")
            received.mkdir()
            if excess := _excess(upload.files, self.student_bytes):
                refused = [f"The upload was refused: {excess}."]
            else:
                refused = _unpack(upload.files, received)
            digest, times = _digest(received, refused), dict(earlier.times) if earlier else {}
            if (
                earlier
                and earlier.digest
                and (stamped := submission_time(self.course, student, self.assignment))
            ):
                times[earlier.digest] = datetime.fromisoformat(stamped.removesuffix(" UTC"))
            timings = dict(earlier.timings) if earlier else {}
            if earlier and earlier.digest:
                timings[earlier.digest] = stored_timing(self.course, self.assignment, student)
            if earlier and earlier.digest == digest and self._folder(student).is_dir():
                self.result.unchanged.append(student)
                notes = earlier.notes
                if self.submitted_at and self._lacks_a_time(student, upload):
                    write_timing(self.course, self.assignment, student, Timing(decided=self.submitted_at))
                    self.result.timed.append(student)
            else:
                (self.result.replaced if earlier else self.result.new).append(student)
                timing = Timing() if self.submitted_at else timings.get(digest)
                time = self.submitted_at or times.get(digest)
                timing = timing or (Timing() if time else self._unknown_time(sender, times.values()))
                if earlier:  # first, so that if this is cut short, neither upload passes for the other
                    unfinished = replace(earlier, digest="", times=times, timings=timings)
                    write_receipt(self.course, self.assignment, student, unfinished)
                write_timing(self.course, self.assignment, student, Timing(doubt=_CUT_SHORT))
                notes = self._submit(student, received, time)
                write_timing(self.course, self.assignment, student, timing)
        self.result.refused += [(student, cause) for cause in refused]
        if upload.late:
            self.result.late.append(student)
        receipt = Receipt(
            layout=sender.layout,
            name=sender.name,
            lms_id=sender.lms_id,
            late=upload.late,
            attachments=upload.attachments,
            digest=digest,
            refused=refused,
            notes=notes,
            times=times,
            timings=timings,
        )
        write_receipt(self.course, self.assignment, student, receipt)

    def _lacks_a_time(self, student: str, upload: Upload) -> bool:
        """Work from the first download has none either, but is taken to have been in time."""
        timing = read_timing(self.course, self.assignment, student)
        has_one = timing.decided or submission_time(self.course, student, self.assignment)
        return not has_one and bool(upload.late or timing.doubt)

    def _unknown_time(self, sender: Sender, earlier: Iterable[datetime]) -> Timing:
        """The first download is the one made at the deadline. Canvas flags late work in any."""
        if not self.roster or sender.layout is Layout.CANVAS:
            return Timing()
        latest = max([now(), *earlier])
        return Timing(doubt=f"it came in a later download with no time, by {shown(latest)}", latest=latest)

    def _folder(self, student: str) -> Path:
        return self.course.submitted / student / self.assignment

    def _submit(self, student: str, received: Path, time: datetime | None) -> list[str]:
        """Put each notebook in place under its master's name. Returns notes for the instructor."""
        candidates, submission = received.with_name("candidates"), received.with_name("submission")
        shutil.copytree(received, candidates)
        files, notes = _files(candidates), []
        for path in files:
            if path.suffix.lower() == ".zip":
                notes += self._open_own_zip(path, self.student_bytes - _bytes_in(candidates))
            elif path.name.casefold() == TIMESTAMP:
                path.unlink()
        try:
            chosen = choose_notebooks(candidates, self.masters.masters)
        except Unreadable as cause:
            # The candidates stay, so that the instructor can settle it and autograde names the same cause.
            self.result.problems.append((student, str(cause)))
            move(candidates, submission)
        else:
            submission.mkdir()
            for master, path in chosen.items():
                move(path, submission / master.path.name)
                if path.name != master.path.name:
                    notes.append(f"Took {path.name} as {master.path.name}.")
            notes += self._keep_own_files(next(iter(chosen.values())).parent, submission)
            if others := [path.name for path in _files(candidates)]:
                notes.append(f"Set aside {some(sorted(others))}.")
        if any(path.name.casefold() == TIMESTAMP for path in files):
            notes.append("Ignored the student's own timestamp.txt.")
        if notes:
            self.result.notes.append((student, " ".join(notes)))

        home, folder = originals_of(self.course, self.assignment, student), self._folder(student)
        number = 1 + max((int(path.name) for path in home.iterdir() if path.name.isdecimal()), default=0)
        move(received, home / str(number))
        if folder.exists():
            shutil.move(folder, home / f"before-{number}")
        folder.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(submission, folder)
        if time:
            stamp(self.course, student, self.assignment, time)
        return notes

    def _keep_own_files(self, beside: Path, submission: Path) -> list[str]:
        """What lay beside the notebook stays there, as in nbgrader. Other notebooks do not."""
        notes = []
        for path in _files(beside):
            name = path.relative_to(beside).as_posix()
            meant = re.sub(r"(-\d+| ?\(\d+\))(?=\.\w+$)", "", name)  # Canvas and browsers number a repeat
            if meant in self.masters.students_own and not any(
                (f / meant).exists() for f in (beside, submission)
            ):
                notes.append(f"Took {name} as {meant}.")
                name = meant
            if ".ipynb" not in name.lower() and not (submission / name).exists():
                (submission / name).parent.mkdir(parents=True, exist_ok=True)
                move(path, submission / name)
        return notes

    def _open_own_zip(self, path: Path, room: int) -> list[str]:
        """Swap a student's zip for a folder of its files, or if too large of its notebooks alone."""
        try:
            with open_download(path) as entries:
                notebooks = [entry for entry in entries if ".ipynb" in entry.parts[-1].lower()]
                refused = [f"{entry.name} points outside the folder." for entry in notebooks if entry.escapes]
                notebooks, room = (
                    [entry for entry in notebooks if not entry.escapes],
                    max(0, min(room, self.spare)),
                )
                if excess := _excess(notebooks, room):
                    return [f"Did not open {path.name}: {excess}."]
                inside = [e for e in entries if not e.escapes and e.parts[-1].casefold() != TIMESTAMP]
                wanted = inside if notebooks and not _excess(inside, room) else notebooks
                self.spare -= _size(wanted)
                refused += _unpack(wanted, _free_path(path.parent, f"in {path.stem}"))
        except CourseError:
            return [f"Did not open {path.name}: it is damaged, or holds too many files."]
        if notebooks:
            path.unlink()
        return [f"Opened {path.name}.", *refused]


def _size(entries: Iterable[Entry]) -> int:
    return sum(entry.size for entry in entries)


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _bytes_in(folder: Path) -> int:
    return sum(path.stat().st_size for path in _files(folder))


def _excess(entries: list[Entry], limit: int) -> str | None:
    if len(entries) > STUDENT_FILES:
        return f"it holds {len(entries):,} files and the limit is {STUDENT_FILES:,}"
    if _size(entries) > limit:
        return f"it unpacks to {_size(entries) / MB:,.1f} MB and the limit is {limit / MB:,.1f} MB"
    return None


def _unpack(entries: list[Entry], folder: Path) -> list[str]:
    """Copy entries beneath `folder`. Returns a sentence for each one that was left out."""
    refused = []
    for entry in entries:
        if entry.refusal:
            refused.append(f"{entry.name} {entry.refusal}.")
            continue
        parent = folder
        for part in entry.parts[:-1][:8]:  # deeper would outgrow a path's length
            parent = parent / _storable(part)
            while parent.is_file():
                parent = parent.with_name(parent.name + "_")
        parent.mkdir(parents=True, exist_ok=True)
        try:
            entry.copy_to(_free_path(parent, entry.parts[-1]))
        except DamagedEntry as cause:
            refused.append(f"{entry.name} {cause}.")
    return refused


def _storable(name: str) -> str:
    """A name that every file system takes. A long one keeps its end, where the extension is."""
    name = re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*]', "_", name).rstrip(". ")
    return name.encode()[-150:].decode(errors="ignore") or "_"


def _free_path(folder: Path, name: str) -> Path:
    first = path = folder / _storable(name)
    copy = 1
    while path.exists():
        copy += 1
        path = first.with_name(f"{first.stem} ({copy}){first.suffix}")
    return path


def _digest(folder: Path, refused: list[str]) -> str:
    digest = hashlib.sha256(repr(refused).encode())
    for path in _files(folder):
        with path.open("rb") as file:
            content = hashlib.file_digest(file, "sha256").digest()
        digest.update(path.relative_to(folder).as_posix().encode() + b"\0" + content)
    return digest.hexdigest()
