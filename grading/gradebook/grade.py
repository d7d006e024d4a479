"""A student's grade: one function of their work, the masters, the manual marks and today's policy.

Export, report, feedback and Formgrader all show what `grade` returns. Nothing else adds marks up.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto

from grading.assignments.assignment import Assignment
from grading.gradebook.policy import Older, Terms
from grading.gradebook.records import Record

_HEADING = re.compile(r"^#{2,6} +(.+?)(?: *\(\d+ min[^)]*\))?[ #]*$", re.MULTILINE)
_FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Exercise:
    """A cell that carries points."""

    key: str  # Master.key
    title: str
    notebook: str
    points: float
    is_test: bool


@dataclass(frozen=True)
class Marks:
    """The gradebook's row for one student and one exercise."""

    automatic: float | None = None
    manual: float | None = None
    extra: float | None = None
    review: bool = False

    @property
    def given(self) -> float | None:
        return self.automatic if self.manual is None else self.manual


@dataclass
class Work:
    """All that is stored of one student's submission."""

    student: str
    record: Record | None = None  # None where nbgrader's own executor graded it
    marks: dict[str, Marks] = field(default_factory=dict)  # by Master.key, as are the comments
    comments: dict[str, str] = field(default_factory=dict)
    submitted_at: datetime | None = None
    due: datetime | None = None
    flagged: bool = False


class Waits(Enum):
    """What a grade that is held back waits for."""

    AUTOGRADE = auto()
    REPAIR = auto()
    CHOICE = auto()
    PERSON = auto()


@dataclass(frozen=True)
class Grade:
    work: Work
    waits: Waits | None
    hold: str | None  # why there is no total that can be trusted yet
    scores: dict[str, float]  # by Master.key; none for an exercise that is unmarked or excused
    excused: list[str]
    notebooks: dict[str, float]  # what each notebook adds to the total
    penalty: float
    due: datetime | None
    seconds_late: float
    waived: bool
    notes: list[str]

    @property
    def total(self) -> float:
        return sum(self.notebooks.values())

    @property
    def is_autograded(self) -> bool:
        return self.waits not in (Waits.AUTOGRADE, Waits.REPAIR)


def exercises_of(assignment: Assignment) -> list[Exercise]:
    """Each is named after the heading above it, and also by its grade id where that leaves a doubt."""
    found = []
    for master in assignment.masters:
        heading = ""
        for cell in master.cells:
            if cell.cell_type == "markdown" and not cell.is_answer:
                heading = [heading, *_HEADING.findall(_FENCED.sub("", cell.released))][-1]
            if cell.is_graded or cell.is_task:
                found.append((re.sub("[`*]", "", heading), master, cell))
    under = Counter(heading for heading, _, _ in found)
    return [
        Exercise(
            key := master.key(cell),
            (heading if under[heading] == 1 else f"{heading} ({key})") if heading else key,
            master.path.stem,
            cell.points,
            cell.is_test,
        )
        for heading, master, cell in found
    ]


def grade(
    work: Work, exercises: Sequence[Exercise], terms: Terms, late_rule: Callable[[str, float, float], float]
) -> Grade:
    marks = {exercise.key: work.marks.get(exercise.key, Marks()) for exercise in exercises}
    never_saw = work.record.unseen if work.record else []
    unseen = [e for e in exercises if e.key in never_saw and marks[e.key].manual is None]
    choice = terms.older if {exercise.key for exercise in unseen} <= set(terms.unseen) else None
    excused = unseen if choice is Older.SCALE else []
    counted = [exercise for exercise in exercises if exercise not in excused]
    out_of = sum(exercise.points for exercise in counted)
    scale = sum(exercise.points for exercise in exercises) / out_of if out_of else 1.0

    scores, earned = {}, dict.fromkeys((exercise.notebook for exercise in exercises), 0.0)
    for exercise in exercises:
        mark, extra = marks[exercise.key].given, marks[exercise.key].extra or 0.0
        earned[exercise.notebook] += extra
        if exercise in counted and (mark is not None or exercise in unseen):
            mark = min(max(mark or 0.0, 0.0), exercise.points)
            scores[exercise.key] = mark + extra
            earned[exercise.notebook] += mark * scale

    due = work.due and max(work.due, terms.until or work.due)
    seconds_late = max(0.0, (work.submitted_at - due).total_seconds()) if work.submitted_at and due else 0.0
    notebooks, penalty = {}, 0.0
    for notebook, score in earned.items():
        score = max(0.0, round(score, 9))
        taken = late_rule(work.student, score, seconds_late) if seconds_late and not terms.waived else 0.0
        notebooks[notebook], penalty = score - taken, penalty + taken

    undecided = [] if choice else [e for e in unseen if scores[e.key] < e.points]
    waits, hold = _hold(work, exercises, undecided, [e for e in counted if e.key not in scores])
    return Grade(
        work=work,
        waits=waits,
        hold=hold,
        scores=scores,
        excused=[exercise.key for exercise in excused],
        notebooks=notebooks,
        penalty=penalty,
        due=due,
        seconds_late=seconds_late,
        waived=terms.waived,
        notes=_notes(work, exercises, marks),
    )


def _hold(
    work: Work, exercises: Sequence[Exercise], undecided: list[Exercise], unmarked: list[Exercise]
) -> tuple[Waits, str] | tuple[None, None]:
    record = work.record
    if record and record.stale and (work.marks or record.problem):
        return Waits.AUTOGRADE, "changed since it was graded; run autograde"
    if record and record.problem:
        return Waits.REPAIR, record.problem
    if not (work.marks or (record and not record.stale and not exercises)):
        return Waits.AUTOGRADE, "not graded yet; run autograde"
    if untested := [e for e in exercises if e.key not in work.marks or (e.is_test and e in unmarked)]:
        return Waits.AUTOGRADE, f"{_keys(untested)} has no mark yet; run autograde"
    if record and undecided:
        return Waits.CHOICE, (
            f"has version {record.edition} of the handout, which lacks {_keys(undecided)}; "
            "choose how that counts with the versions command"
        )
    if unmarked:
        return Waits.PERSON, f"{_keys(unmarked)} needs a manual grade in Formgrader"
    return None, None


def _notes(work: Work, exercises: Sequence[Exercise], marks: Mapping[str, Marks]) -> list[str]:
    notes = list(work.record.notes) if work.record else []
    for exercise in exercises:
        manual = marks[exercise.key].manual
        if manual is not None and not 0 <= manual <= exercise.points:
            notes.append(
                f"Your mark of {manual:g} for {exercise.key} is outside 0 to {exercise.points:g}, so it "
                f"counts as {exercise.points if manual > 0 else 0:g}. For more, give extra credit."
            )
        elif manual is not None and marks[exercise.key].review:
            notes.append(f"Autograded again since you marked {exercise.key} by hand; your mark stands.")
    return notes + ["Flagged in Formgrader."] * work.flagged


def _keys(exercises: Sequence[Exercise]) -> str:
    return ", ".join(exercise.key for exercise in exercises)
