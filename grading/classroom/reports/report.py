"""The class report: one HTML page that needs no script, network or other file."""

import math
import statistics
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from grading.classroom.reports.class_results import ClassResults, Result
from grading.classroom.reports.need_a_look import need_a_look, repairs
from grading.course import CourseFolder
from grading.dates import shown
from grading.formatting import points
from labkit.markup import templates

_BANDS = 10


@dataclass(frozen=True)
class ExerciseRow:
    name: str
    points: float
    mean: float
    full: int
    partial: int
    zero: int


@dataclass(frozen=True)
class KindRow:
    """How many students' verifiers, in one exercise, misjudged at least one program of a kind."""

    kind: str
    exercise: str
    students: int


def render_report(course: CourseFolder, results: ClassResults) -> str:
    graded = results.graded
    totals = [result.total for result in graded]
    page = templates(Path(__file__).parent).get_template("report.html.j2")
    return page.render(
        points=points,
        results=results,
        graded=graded,
        due=results.grades.due and shown(results.grades.due),
        mean=statistics.fmean(totals) if totals else None,
        median=statistics.median(totals) if totals else None,
        bands=_bands(totals, results.out_of),
        exercises=[row for each in results.points.items() if (row := _exercise(*each, graded))],
        fooled=_kinds(result.record.missed for result in graded),
        wronged=_kinds(result.record.wrongly_rejected for result in graded),
        looks=need_a_look(course, results),
        repaired=[(result, notes) for result in results.results if (notes := repairs(result))],
    )


def _bands(totals: list[float], out_of: float) -> list[tuple[str, int]]:
    """Students per tenth of the marks. Full marks and extra credit fall in the last."""
    shares = [round(total / out_of, 9) if out_of else 1.0 for total in totals]
    counts = Counter(min(_BANDS - 1, math.floor(share * _BANDS)) for share in shares)
    return [(f"{band * 100 // _BANDS}%", counts[band]) for band in range(_BANDS)]


def _exercise(name: str, points: float, graded: list[Result]) -> ExerciseRow | None:
    scores = [result.grade.scores[name] for result in graded if name in result.grade.scores]
    if not scores:
        return None
    full = sum(score >= points or math.isclose(score, points) for score in scores)
    zero = sum(score <= 0 < points for score in scores)
    return ExerciseRow(name, points, statistics.fmean(scores), full, len(scores) - full - zero, zero)


def _kinds(per_student: Iterable[dict[str, list[str]]]) -> list[KindRow]:
    counts = Counter(
        (kind, exercise) for found in per_student for exercise, kinds in found.items() for kind in set(kinds)
    )
    rows = [KindRow(kind, exercise, students) for (kind, exercise), students in counts.items()]
    return sorted(rows, key=lambda row: (-row.students, row.exercise, row.kind))
