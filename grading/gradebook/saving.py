"""Save what grading one submission came to. A regrade of unchanged work never lowers a grade by itself."""

import html
import re
from dataclasses import replace
from pathlib import Path

from grading.assignments.assignment import Assignment
from grading.assignments.handout_versions import Edition, origin
from grading.assignments.master import Master
from grading.assignments.notebook_files import Unreadable, read_cells
from grading.course import CourseFolder, submission_time
from grading.gradebook.entering import Book
from grading.gradebook.grade import Grade
from grading.gradebook.records import NewMark, Record, write_record
from grading.gradebook.results import Result
from grading.submissions.choosing import choose_notebooks
from grading.submissions.fingerprints import work_digest

_OTHER_WORK = "other"  # in place of a digest that is not known


class Attempt:
    """One grading of one submission. Make it before the grader starts on that submission."""

    def __init__(self, course: CourseFolder, assignment: Assignment, digest: str, before: Grade) -> None:
        self._course, self._assignment, self._digest, self._before = course, assignment, digest, before
        self._student, self._marks = before.work.student, before.work.marks
        self._work = work_digest(course, assignment.name, self._student)
        self._old = before.work.record or Record()
        if not self._old.marks_for:
            same = bool(self._marks) and _has_the_answers_last_graded(course, assignment, self._student)
            self._old = replace(self._old, marks_for=self._work if same else _OTHER_WORK)
        self._is_unchanged = self._old.marks_for == self._work
        if not before.is_autograded:
            self._mark_unfinished(self._old.marks_for)

    def save(self, book: Book, result: Result, editions: list[Edition], *, whole: bool) -> None:
        """`whole` is False if only some of the notebooks were graded. The record is last: it says "done"."""
        if result.problem:
            failed = replace(self._old, problem=result.problem, fault=result.fault, notes=[], inherited=False)
            self._write(replace(failed, work=self._work, assignment=self._digest))
            return
        if self._before.is_autograded or self._old.marks_for not in (self._work, _OTHER_WORK):
            self._mark_unfinished(self._work if self._is_unchanged else _OTHER_WORK)
        earned = self._earned_before()
        regrade = self._lower_marks(result, earned)
        kept = {
            k: replace(m, score=min(earned[k], m.points)) for k, m in result.marks.items() if k in regrade
        }
        time = submission_time(self._course, self._student, self._assignment.name)
        record = _record(result, self._assignment, editions)
        unanswered = [key for key in result.unanswered if key not in record.unseen]
        entered = replace(result, marks=result.marks | kept, unanswered=unanswered)
        book.save(self._student, entered, time, new=not self._is_unchanged)

        record = replace(
            record,
            work=self._work,
            assignment=self._digest,
            marks_for=self._work,
            earlier_marks=[
                key for key, m in self._marks.items() if m.by_hand and (m.review or not self._is_unchanged)
            ],
            regrade=regrade,
            regrade_declined=self._old.regrade_declined and _scores(regrade) == _scores(self._old.regrade),
            displaced={key: earned[key] for key, m in result.marks.items() if m.doubt and key in earned},
        )
        self._write(record if whole else self._with_the_other_notebooks(record, result))

    def _mark_unfinished(self, marks_for: str) -> None:
        """From here until the last record, the gradebook may hold other marks than the record is about."""
        self._write(replace(self._old, assignment="", marks_for=marks_for, problem=""))

    def _write(self, record: Record) -> None:
        write_record(self._course, self._assignment.name, self._student, record)

    def _earned_before(self) -> dict[str, float]:
        automatic = {key: mark.automatic for key, mark in self._marks.items() if mark.automatic is not None}
        return automatic | self._old.displaced if self._is_unchanged else {}

    def _lower_marks(self, result: Result, earned: dict[str, float]) -> dict[str, NewMark]:
        """Every mark that would change, if together they come to less. A cell in doubt is held anyway."""
        changed, gains = {}, {}
        for key, mark in result.marks.items():
            if key in earned and mark.score is not None and not mark.doubt:
                gain = mark.score - min(earned[key], mark.points)
                if round(gain, 6):
                    changed[key], gains[key] = NewMark(mark.score, " ".join(mark.lines)), gain
        # With or without the cells that a person marked, since that mark may be taken back.
        counted = [
            gain for key, gain in gains.items() if key not in self._marks or self._marks[key].manual is None
        ]
        return changed if round(min(sum(counted), sum(gains.values())), 6) < 0 else {}

    def _with_the_other_notebooks(self, record: Record, result: Result) -> Record:
        old, others = self._old, self._marks.keys() - result.marks.keys()
        return replace(
            old,
            assignment=old.assignment if self._before.is_autograded else "",
            marks_for=self._work if self._is_unchanged else _OTHER_WORK,
            problem="",
            notes=old.notes if self._before.is_autograded else record.notes,
            earlier_marks=record.earlier_marks,
            doubts={key: old.doubts[key] for key in old.doubts.keys() & others} | record.doubts,
            regrade={key: old.regrade[key] for key in old.regrade.keys() & others} | record.regrade,
            displaced={key: old.displaced[key] for key in old.displaced.keys() & others} | record.displaced,
        )


def _scores(regrade: dict[str, NewMark]) -> dict[str, float]:
    return {key: mark.score for key, mark in regrade.items()}


def _has_the_answers_last_graded(course: CourseFolder, assignment: Assignment, student: str) -> bool:
    """For marks from nbgrader's own executor, or with a record that does not say which work they are for."""
    graded = course.autograded / student / assignment.name
    try:
        chosen = choose_notebooks(course.submitted / student / assignment.name, assignment.masters)
        return all(_same_answers(master, path, graded / master.path.name) for master, path in chosen.items())
    except Unreadable:
        return False


def _same_answers(master: Master, submitted: Path, graded: Path) -> bool:
    before = {cell.grade_id: cell.source for cell in read_cells(graded)}
    answers = {cell.grade_id for cell in master.cells if cell.is_answer} & before.keys()
    return all(
        cell.source.strip() in (before[cell.grade_id].strip(), _as_typed(before[cell.grade_id]).strip())
        for cell in read_cells(submitted)
        if cell.grade_id in answers
    )


def _as_typed(source: str) -> str:
    """A graded notebook has a student's markup escaped."""
    return html.unescape(re.sub(r"\A<pre[^>]*>|</pre>\Z", "", source))


def _record(result: Result, assignment: Assignment, editions: list[Edition]) -> Record:
    notes, began_as = list(result.notes), origin(editions, assignment, result.absent)
    explained = set(began_as.unseen)
    for master in assignment.masters:  # a notebook that was not handed in has a note of its own
        keys = {master.key(cell) for cell in master.cells if cell.grade_id}
        explained |= keys if master.prefix and keys <= set(result.absent) else set()
    if deleted := [key for key in result.absent if key not in explained]:
        more = f" and {len(deleted) - 5} more" if len(deleted) > 5 else ""
        notes.append(f"Cells deleted, and put back: {', '.join(deleted[:5])}{more}.")
    return Record(
        notes=notes,
        missed={key: mark.missed for key, mark in result.marks.items() if mark.missed},
        wrongly_rejected={key: m.wrongly_rejected for key, m in result.marks.items() if m.wrongly_rejected},
        forgeable=[key for key, mark in result.marks.items() if mark.forgeable],
        doubts={key: mark.doubt for key, mark in result.marks.items() if mark.doubt},
        edition=began_as.edition,
        unseen=began_as.unseen,
    )
