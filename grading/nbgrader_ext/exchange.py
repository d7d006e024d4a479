"""The two steps of nbgrader's file exchange that this grader has to take part in.

Each function takes the place of one of their methods, which it gets as `stock`.
"""

import shutil
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from nbgrader.exchange.default import ExchangeCollect, ExchangeReleaseFeedback
from nbgrader.utils import ignore_patterns, notebook_hash, temp_attrs

from grading.classroom.feedback_pages.page import uses_own_template, write_pages
from grading.course import (
    SUBMISSION_SECRET,
    TIMESTAMP,
    CourseError,
    faults_of_the_machine,
    small_file,
    stamp,
    submission_time,
)
from grading.dates import read_time, shown
from grading.gradebook.class_grades import read_grades
from grading.gradebook.timing import Timing, write_timing
from grading.nbgrader_ext.apps import course_of, matching_students, printable, replace_method

Stock = Callable[..., None]
_COPYING = timedelta(minutes=1)  # how long `submit` may take


def take_part() -> None:
    replace_method(ExchangeCollect, "do_copy", _copy_submission)
    replace_method(ExchangeCollect, "copy_files", _failing_plainly(_collect))
    replace_method(ExchangeReleaseFeedback, "copy_files", _failing_plainly(_release_feedback))


def _failing_plainly(step: Callable[[Any, Stock], None]) -> Callable[[Any, Stock], None]:
    def run(app: Any, stock: Stock) -> None:
        try:
            with faults_of_the_machine():
                step(app, stock)
        except CourseError as error:
            app.fail(str(error))

    return run


def _collect(app: ExchangeCollect, stock: Stock) -> None:
    """Work that was collected earlier, without this grader, gets its time too."""
    for sent in app.src_records:  # nbgrader takes most of the zones in these folders' names for UTC
        with suppress(ValueError):
            sent["timestamp"] = read_time(sent["filename"].rsplit("+", 3)[2])
        sent["timestamp"] = min(sent["timestamp"], _last_change(Path(app.inbound_path, sent["filename"])))
    stock()
    course, assignment = course_of(app), app.coursedir.assignment_id
    for sent in app.src_records:
        secret = small_file(Path(app.inbound_path, sent["filename"], SUBMISSION_SECRET))
        kept = course.submitted / sent["username"] / assignment
        if (
            secret
            and secret == small_file(kept / SUBMISSION_SECRET)
            and not submission_time(course, sent["username"], assignment)
        ):
            _take_time(app, Path(app.inbound_path, sent["filename"]), kept)


def _copy_submission(app: ExchangeCollect, stock: Stock, source: str, target: str) -> None:
    """Students write to the inbound folder themselves, so a link there could lead to the master."""
    folders, sent, kept = app.coursedir, Path(source), Path(target)
    unwanted = ignore_patterns(folders.ignore, folders.include, folders.max_file_size, app.log)

    def left_out(folder: str, names: list[str]) -> list[str]:
        odd = [name for name in names if not _is_ordinary(Path(folder, name))]
        for name in odd:
            app.log.warning("Left out %s: it is a link or a device.", printable(f"{folder}/{name}"))
        return [*odd, *unwanted(folder, [name for name in names if name not in odd])]

    if sent.is_symlink() or not sent.is_dir() or app.get_size(source) > 1000 * folders.max_dir_size:
        app.log.error("Left out %s: it is no folder, or is larger than max_dir_size.", printable(source))
    else:
        shutil.copytree(sent, kept, symlinks=True, ignore=left_out)
        if folders.groupshared:
            app.set_perms(target, fileperms=0o664, dirperms=0o2775)
    if (kept / TIMESTAMP).is_dir():
        shutil.rmtree(kept / TIMESTAMP)
    _take_time(app, sent, kept)


def _take_time(app: ExchangeCollect, sent: Path, kept: Path) -> None:
    """The student's own `submit` names the time."""
    course, student, timing = course_of(app), kept.parent.name, Timing()
    claimed = next(record["timestamp"] for record in app.src_records if record["filename"] == sent.name)
    if (actual := _last_change(sent)) > claimed + _COPYING:
        doubt = f"claims to have submitted at {shown(claimed)}, but the files were changed at {shown(actual)}"
        app.log.warning("%s %s.", printable(student), doubt)
        timing = Timing(doubt=doubt, latest=actual)
    write_timing(course, kept.name, student, timing)
    stamp(course, student, kept.name, claimed)


def _last_change(sent: Path) -> datetime:
    """Only the system sets when a file's status last changed."""
    changed = max(path.lstat().st_ctime for path in [sent, *([] if sent.is_symlink() else sent.rglob("*"))])
    return datetime.fromtimestamp(changed, UTC).replace(tzinfo=None)


def _is_ordinary(path: Path) -> bool:
    return not path.is_symlink() and (path.is_dir() or (path.is_file() and path.stat().st_nlink == 1))


def _release_feedback(app: ExchangeReleaseFeedback, stock: Stock) -> None:
    """Bring the pages up to date first, and pass over work that did not come through the exchange."""
    folders, name = app.coursedir, app.coursedir.assignment_id
    course = course_of(app)
    found = read_grades(course, name)
    chosen = [s for s in matching_students(app, found.grades) if (course.feedback / s / name).is_dir()]
    if not uses_own_template(app.config):
        write_pages(course, found, chosen, found.assignment.masters)
    for student in chosen:
        pages = course.feedback / student / name
        if hold := found.grades[student].hold:
            app.log.warning("%s", printable(f"{student} has no grade yet, and gets no feedback: {hold}"))
        elif not all((pages / file).is_file() for file in (TIMESTAMP, SUBMISSION_SECRET)):
            app.log.warning(
                "%s did not submit through the exchange, so it has no address.", printable(student)
            )
        else:
            with temp_attrs(app, src_path=folders.format_path(folders.feedback_directory, student, name)):
                stock()
            _under_their_own_names(pages, course.submitted / student / name, Path(app.dest_path))


def _under_their_own_names(pages: Path, submitted: Path, outbound: Path) -> None:
    """`fetch_feedback` asks by the name of the student's file, which they may have changed."""
    secret = (pages / SUBMISSION_SECRET).read_text(encoding="utf-8")
    unasked = [page for page in pages.glob("*.html") if not (submitted / f"{page.stem}.ipynb").exists()]
    renamed = [path for path in submitted.glob("*.ipynb") if not (pages / f"{path.stem}.html").exists()]
    for page, notebook in zip(sorted(unasked), sorted(renamed), strict=False):
        shutil.copy(page, outbound / f"{notebook_hash(secret=secret, notebook_id=notebook.stem)}.html")
