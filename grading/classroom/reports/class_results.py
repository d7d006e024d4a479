"""One assignment's grades, joined with who each student is and what `collect` noticed."""

from dataclasses import dataclass
from pathlib import Path

from grading.classroom.collecting.roster import Receipt, read_roster, why_ungraded
from grading.classroom.lms.layouts import Layout, Sender
from grading.course import CourseError, CourseFolder
from grading.gradebook.class_grades import ClassGrades, read_grades
from grading.gradebook.grade import Grade
from grading.gradebook.holds import Waits
from grading.gradebook.people import remember_names
from grading.gradebook.records import Record


@dataclass(frozen=True)
class Result:
    student: str
    grade: Grade
    receipt: Receipt | None

    @property
    def sender(self) -> Sender:
        return self.receipt.sender if self.receipt else Sender(Layout.FOLDER, self.student)

    @property
    def record(self) -> Record:
        return self.grade.work.record or Record()

    @property
    def total(self) -> float:
        return self.grade.total

    @property
    def hold(self) -> str | None:
        """Why it has no total that can be trusted yet."""
        if self.grade.waits_for(Waits.REPAIR):
            return why_ungraded(self.record.problem, self.receipt)
        return self.grade.hold

    @property
    def late(self) -> bool:
        """By the deadline, where there is one and a time; else by Canvas's flag."""
        if self.grade.due and self.grade.work.submitted_at:
            return bool(self.grade.seconds_late)
        return bool(self.receipt and self.receipt.late)


@dataclass(frozen=True)
class ClassResults:
    grades: ClassGrades
    results: list[Result]

    @property
    def assignment(self) -> str:
        return self.grades.assignment.name

    @property
    def points(self) -> dict[str, float]:
        """By Master.key, in the notebooks' order."""
        return {exercise.key: exercise.points for exercise in self.grades.exercises}

    @property
    def out_of(self) -> float:
        return self.grades.out_of

    @property
    def graded(self) -> list[Result]:
        return [result for result in self.results if result.hold is None]

    @property
    def forgeable(self) -> list[str]:
        """The exercises whose tests ran in some student's own process."""
        return [key for key in self.points if any(key in result.record.forgeable for result in self.results)]

    @property
    def warnings(self) -> list[str]:
        """What holds for many grades at once."""
        warnings = []
        if self.forgeable:
            keys = ", ".join(self.forgeable)
            warnings.append(f"Marks for {keys} are forgeable: the test ran only beside the student's code.")
        if inherited := sum(result.record.inherited for result in self.graded):
            warnings.append(
                f"{inherited} of these grades came from an earlier labkit. They stand, and the next "
                "autograde lowers none without your word."
            )
        return warnings


def results_folder(course: CourseFolder, assignment: str) -> Path:
    return course.records.parent / "results" / assignment


def read_results(course: CourseFolder, assignment: str) -> ClassResults:
    found, roster = read_grades(course, assignment), read_roster(course, assignment)
    if not any(grade.work.marks or grade.work.record for grade in found.grades.values()):
        step = f"autograde {assignment}" if found.grades else f"collect {assignment} DOWNLOAD"
        raise CourseError(f"Nothing has been graded for {assignment} yet. Run `python -m grading {step}`.")
    remember_names(course, {student: receipt.name for student, receipt in roster.items()})
    return ClassResults(
        found, [Result(name, grade, roster.get(name)) for name, grade in found.grades.items()]
    )
