"""Which submissions need a look, and why. What changes a grade comes first."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass
from enum import IntEnum, auto

from grading.assignments.folder_files import handed_in
from grading.assignments.notebook_files import MAX_BYTES
from grading.classroom.feedback_pages.failed_answers import failed_answers
from grading.classroom.reports.class_results import ClassResults, Result
from grading.course import CourseFolder, small_file
from grading.terminal import some

# How the grader begins its notes on a file's name, and on files that no exercise uses.
_HARMLESS = ("Graded ", "Not used: ")


class Weight(IntEnum):
    HELD = auto()
    WOULD_FALL = auto()
    COST_MARKS = auto()
    MAY_MATTER = auto()


@dataclass(frozen=True)
class Look:
    result: Result
    weight: Weight
    reasons: list[str]


def need_a_look(course: CourseFolder, results: ClassResults) -> list[Look]:
    twins, looks = _identical_files(course, results), []
    for result in results.results:
        grade = result.grade
        weighed = {
            Weight.HELD: [hold.why for hold in grade.holds] if grade.is_autograded else [result.hold or ""],
            Weight.WOULD_FALL: _fall(result),
            Weight.COST_MARKS: _lost_marks(course, results, result) if grade.is_autograded else [],
            Weight.MAY_MATTER: [
                *grade.notes,
                *(result.receipt.refused if result.receipt and not result.record.problem else []),
                *(note for note in result.record.notes if not note.startswith(_HARMLESS)),
                *twins.get(result.student, []),
            ],
        }
        if reasons := [reason for found in weighed.values() for reason in found]:
            looks.append(Look(result, min(weight for weight in weighed if weighed[weight]), reasons))
    return sorted(looks, key=lambda look: look.weight)


def repairs(result: Result) -> list[str]:
    """What was done to get at the work, at no cost to its marks."""
    collected = result.receipt.notes if result.receipt else []
    return [*collected, *(note for note in result.record.notes if note.startswith(_HARMLESS))]


def _fall(result: Result) -> list[str]:
    fall = result.grade.would_fall
    return [f"The old marks stand until you accept a regrade with the review command. {fall}"] if fall else []


def _lost_marks(course: CourseFolder, results: ClassResults, result: Result) -> list[str]:
    scores, points = result.grade.scores, results.points
    short = [
        key for key in scores if scores[key] < points[key] and result.grade.work.marks[key].manual is None
    ]
    failed = failed_answers(course, result.student, results.grades.assignment.masters) if short else {}
    lost = [
        f"{key} got {scores[key]:.3g}, and its answer stopped with {failed[key]}"
        for key in short
        if key in failed
    ]
    if not (lost or result.hold or any(scores.values())):
        return ["No marks at all: is this the file that they meant to send?"]
    return lost


def _identical_files(course: CourseFolder, results: ClassResults) -> dict[str, list[str]]:
    """Of those who earned a mark: untouched handouts are all alike."""
    senders = defaultdict(list)
    for result in results.results:
        if any(result.grade.scores.values()):
            files = handed_in(course.submitted / result.student / results.assignment)
            contents = {small_file(path, MAX_BYTES) for path in files if path.suffix == ".ipynb"} - {b""}
            if contents:
                senders[frozenset(hashlib.sha256(content).digest() for content in contents)].append(
                    result.student
                )
    return {
        student: [f"The same file, byte for byte, as {some([s for s in students if s != student])}."]
        for students in senders.values()
        if len(students) > 1
        for student in students
    }
