"""A student's grade: one function of their work, the masters, the manual marks and today's policy.

Export, report, feedback and Formgrader all show what `grade` returns. Nothing else adds marks up.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from grading.assignments.assignment import Assignment
from grading.gradebook.holds import Hold, Waits
from grading.gradebook.policy import LateRule, Older, Terms
from grading.gradebook.records import NewMark, Record
from grading.gradebook.results import Doubt
from grading.gradebook.timing import Timing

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

    @property
    def by_hand(self) -> bool:
        return self.manual is not None or bool(self.extra)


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
    timing: Timing = field(default_factory=Timing)
    cells_changed: bool = False  # the gradebook has other cells or points than the masters

    @property
    def open_doubts(self) -> dict[str, Doubt]:
        """Those that no person's mark has settled."""
        doubts = self.record.doubts if self.record else {}
        return {key: doubt for key, doubt in doubts.items() if self.marks.get(key, Marks()).manual is None}

    @property
    def earlier_marks(self) -> list[str]:
        """Cells that a person marked before the work or their points changed, where that mark matters."""
        known = self.record.earlier_marks if self.record else None
        return [
            key
            for key, mark in self.marks.items()
            if mark.review
            and (known is None or key in known)
            and (mark.extra or mark.given != mark.automatic)
        ]

    @property
    def regrade(self) -> dict[str, NewMark]:
        """The marks of the last regrade, where the earlier ones were kept."""
        regrade = self.record.regrade if self.record else {}
        return {
            key: mark
            for key, mark in regrade.items()
            if key in self.marks and self.marks[key].automatic != mark.score
        }


@dataclass(frozen=True)
class Grade:
    work: Work
    holds: list[Hold]  # while there is one, the total cannot be trusted
    scores: dict[str, float]  # by Master.key; none for an exercise that is unmarked or excused
    excused: list[str]
    notebooks: dict[str, float]  # what each notebook adds to the total
    penalty: float
    due: datetime | None
    seconds_late: float
    waived: bool
    notes: list[str]  # on what bears on the grade, but does not hold it
    would_fall: str | None = None  # what accepting the last regrade would do, unless that was declined

    @property
    def total(self) -> float:
        return sum(self.notebooks.values())

    @property
    def hold(self) -> str | None:
        """Every reason why the grade is held, in one line."""
        return ". Also: ".join(hold.why.rstrip(".") for hold in self.holds) or None

    @property
    def is_autograded(self) -> bool:
        return not (self.waits_for(Waits.AUTOGRADE) or self.waits_for(Waits.REPAIR))

    def waits_for(self, what: Waits) -> bool:
        return any(hold.waits is what for hold in self.holds)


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


def grade(work: Work, exercises: Sequence[Exercise], terms: Terms, late_rule: LateRule) -> Grade:
    today = _add_up(work, exercises, terms, late_rule)
    if not (work.record and work.regrade and today.is_autograded) or work.record.regrade_declined:
        return today
    marks = {key: replace(work.marks[key], automatic=mark.score) for key, mark in work.regrade.items()}
    lower = _add_up(replace(work, marks=work.marks | marks), exercises, terms, late_rule)
    changes = [
        f"{key} from {_round(today.scores[key])} to {_round(lower.scores[key])}"
        + (f" ({mark.why})" if mark.why else "")
        for key, mark in work.regrade.items()
        if key in today.scores and today.scores[key] != lower.scores[key]
    ]
    said = f"{_round(today.total)} would become {_round(lower.total)}: {'; '.join(changes)}"
    return replace(today, would_fall=said) if changes else today


def _add_up(work: Work, exercises: Sequence[Exercise], terms: Terms, late_rule: LateRule) -> Grade:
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
    earned = {notebook: max(0.0, round(score, 9)) for notebook, score in earned.items()}

    def penalties(seconds: float) -> dict[str, float]:
        applies = seconds > 0 and not terms.waived
        return {n: late_rule(work.student, score, seconds) if applies else 0.0 for n, score in earned.items()}

    taken, timing, may_be_late = penalties(seconds_late), work.timing, False
    if timing.doubt and due and not terms.waived:
        if timing.latest is None:
            may_be_late = late_rule.is_set and any(earned.values())
        else:
            belied = work.submitted_at is not None and work.submitted_at <= due < timing.latest
            may_be_late = belied or penalties((timing.latest - due).total_seconds()) != taken

    undecided = [] if choice else [e for e in unseen if scores[e.key] < e.points]
    unmarked = [exercise for exercise in counted if exercise.key not in scores]
    ungraded = _ungraded(work, exercises, unmarked)
    holds = [ungraded] if ungraded else _open_questions(work, undecided, unmarked, may_be_late)
    notes = _notes(work, exercises, marks)
    after_due = due and timing.latest and timing.latest > due
    if timing.doubt and (work.submitted_at or after_due) and not (may_be_late or terms.waived):
        notes.append(f"Its time is in doubt: {timing.doubt}.")
    return Grade(
        work=work,
        holds=holds,
        scores=scores,
        excused=[exercise.key for exercise in excused],
        notebooks={notebook: score - taken[notebook] for notebook, score in earned.items()},
        penalty=sum(taken.values()),
        due=due,
        seconds_late=seconds_late,
        waived=terms.waived,
        notes=notes,
    )


def _ungraded(work: Work, exercises: Sequence[Exercise], unmarked: list[Exercise]) -> Hold | None:
    record = work.record
    if record and record.stale and (work.marks or record.problem):
        return Hold(Waits.AUTOGRADE, "changed since it was graded; run autograde")
    if record and record.problem:
        return Hold(Waits.REPAIR, record.problem)
    if not (work.marks or (record and not record.stale and not exercises)):
        return Hold(Waits.AUTOGRADE, "not graded yet; run autograde")
    if untested := [e for e in exercises if e.key not in work.marks or (e.is_test and e in unmarked)]:
        return Hold(Waits.AUTOGRADE, f"{', '.join(_keys(untested))} has no mark yet; run autograde")
    if work.cells_changed:
        return Hold(Waits.AUTOGRADE, "the exercises or their points have changed; run autograde")
    return None


def _open_questions(
    work: Work, undecided: list[Exercise], unmarked: list[Exercise], may_be_late: bool
) -> list[Hold]:
    holds, had = [], work.record.displaced if work.record else {}
    for key, doubt in work.open_doubts.items():
        before = f" The same work had {_round(had[key])} for it before." if key in had else ""
        holds.append(Hold(Waits.DOUBT, f"{key}: {doubt.reason}{before}", (key,)))
    if earlier := tuple(work.earlier_marks):
        why = (
            f"you marked {', '.join(_earlier(key, work.marks[key]) for key in earlier)} before the work or "
            "its points changed; keep or drop that in Formgrader, or with the review command"
        )
        holds.append(Hold(Waits.EARLIER_MARK, why, earlier))
    if may_be_late:
        holds.append(Hold(Waits.TIME, f"{work.timing.doubt}; give its time, or waive, with the late command"))
    if work.record and undecided:
        why = (
            f"has version {work.record.edition} of the handout, which lacks {', '.join(_keys(undecided))}; "
            "choose how that counts with the versions command"
        )
        holds.append(Hold(Waits.CHOICE, why, _keys(undecided)))
    if keys := _keys(unmarked):
        holds.append(Hold(Waits.PERSON, f"{', '.join(keys)} needs a manual grade in Formgrader", keys))
    return holds


def _earlier(key: str, marks: Marks) -> str:
    facts = [] if marks.manual is None else [f"yours {_round(marks.manual)}"]
    if marks.extra:
        facts.append(f"extra credit {_round(marks.extra)}")
    if marks.automatic is not None:
        facts.append(f"automatic now {_round(marks.automatic)}")
    return f"{key} ({', '.join(facts)})"


def _notes(work: Work, exercises: Sequence[Exercise], marks: Mapping[str, Marks]) -> list[str]:
    notes = []
    for exercise in exercises:
        manual = marks[exercise.key].manual
        if manual is not None and not 0 <= manual <= exercise.points:
            notes.append(
                f"Your mark of {manual:g} for {exercise.key} is outside 0 to {exercise.points:g}, so it "
                f"counts as {exercise.points if manual > 0 else 0:g}. For more, give extra credit."
            )
    return notes + ["Flagged in Formgrader."] * work.flagged


def _keys(exercises: Sequence[Exercise]) -> tuple[str, ...]:
    return tuple(exercise.key for exercise in exercises)


def _round(points: float) -> str:
    return f"{round(points, 2):g}"
