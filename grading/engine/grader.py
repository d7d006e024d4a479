"""Grade submissions to one assignment, one after another."""

from collections.abc import Collection
from pathlib import Path

from grading.assignments.assignment import Assignment, Files, module_names
from grading.assignments.autotests import with_autotests
from grading.assignments.master import Master
from grading.assignments.notebook_files import Written, read_cells
from grading.course import TIMESTAMP, CourseError, CourseFolder, claimed_time, submission_time
from grading.engine.cell_runner import Tools
from grading.engine.execution import Execution
from grading.engine.graded_notebook import autograded_notebook
from grading.engine.job_runner import JobRunner
from grading.engine.launcher import launcher_for
from grading.engine.master_run import Reference
from grading.engine.opinions import mark_of_solution
from grading.engine.session import Workspace
from grading.gradebook.results import Mark, Result, Run
from grading.submissions.cell_order import in_working_order
from grading.submissions.choosing import choose_notebooks
from grading.submissions.rebuilding import rebuild
from labkit.files import write_whole


class Grader:
    def __init__(self, course: CourseFolder, assignment: Assignment, scratch: str) -> None:
        for master in assignment.masters:
            if (
                language := master.metadata.get("kernelspec", {}).get("language", "python")
            ).lower() != "python":
                raise CourseError(
                    f"{master.path.name} is a notebook in {language}, and this grader runs only Python. "
                    "Grade it with nbgrader's own executor: set LABKIT_EXECUTOR=stock."
                )
        launcher = launcher_for(assignment.masters, course.root, module_names(assignment.given_files()))
        assignment = with_autotests(course, assignment)
        self._course, self._assignment, self._given = course, assignment, assignment.given_files()
        fixed = {name: path for name, path in self._given.items() if name not in assignment.students_own}
        private = [course.submitted, course.autograded, *(master.path for master in assignment.masters)]
        workspace = Workspace(assignment.masters, fixed, scratch, str(course.root), list(map(str, private)))
        self._tools = Tools(launcher, JobRunner(), workspace, assignment.secret)
        self._references: dict[Master, Reference] = {}
        earlier = None
        for master in assignment.masters:
            earlier = self._references[master] = Reference(master, self._given, self._tools, earlier)

    def grade_student(self, student: str, notebooks: Collection[str]) -> Result:
        folder = self._course.submitted / student / self._assignment.name
        target = self._course.autograded / student / self._assignment.name
        chosen = choose_notebooks(folder, self._assignment.masters)
        files, unused = self._assignment.files_for(folder, chosen.values())
        total = Result(notes=self._notes_on_files(student, folder, chosen, unused))
        written = {}
        for master in self._assignment.masters:
            if master.path.name in notebooks or not notebooks:
                result, written[master.path.name] = self._grade(master, chosen.get(master), files)
                total += result
        for name, notebook in written.items():
            write_whole(target / name, notebook)
        self._assignment.furnish(target)
        return total

    def grade_notebook(self, path: Path) -> Result:
        """One notebook on its own, as a learner has it."""
        named = [master for master in self._assignment.masters if master.path.name == path.name]
        return self._grade((named or self._assignment.masters)[0], path, dict(self._given))[0]

    def grade_masters(self) -> Result:
        """The marks of the masters' own solutions, with a note on any test that the blank handout passes."""
        marks, passed, files = {}, [], dict(self._given)
        for master, reference in self._references.items():
            for name, ours in reference.trials.items():
                consent = master.settings.allow_unprotected
                marks[master.prefix + name] = mark_of_solution(ours, allow_unprotected=consent)
            handout = [Written(cell.is_code, cell.released, cell.grade_id, cell.id) for cell in master.cells]
            blank = self._grade_cells(master, handout, files)[0].marks
            passed += [key for key, mark in blank.items() if mark.score or (mark.doubt and mark.doubt.native)]
        notes = (
            [f"the blank handout passes {', '.join(passed)}, so those marks need no work."] if passed else []
        )
        return Result(marks, notes=notes)

    def _grade(self, master: Master, path: Path | None, files: Files) -> tuple[Result, bytes]:
        if path:
            files |= master.as_file(path)
        return self._grade_cells(master, read_cells(path) if path else None, files)

    def _grade_cells(
        self, master: Master, written: list[Written] | None, files: Files
    ) -> tuple[Result, bytes]:
        cells, notes = rebuild(master, written or [])
        ordered = in_working_order(cells)
        if ordered != cells:
            notes.append("A cell was moved up, because an earlier one needs what it defines.")
        ours = [(cell, cell.master) for cell in cells if cell.master]
        if written is not None:
            execution = Execution(master, ordered, files, self._tools)
            execution.run()
            run = self._references[master].settle(execution)
            files |= run.files
            notes += execution.notes_on_lost_cells() + run.notes + _blocked(run)
            notes = [master.prefix.replace("/", ": ") + note for note in notes]
        else:
            said = ["This notebook was not handed in."]
            run = Run({m.grade_id: Mark(0.0, m.points, said) for _, m in ours if m.is_graded or m.is_task})
            notes = [f"{master.path.name} was not handed in, and earns nothing."]
        blank = [m for c, m in ours if m.is_answer and c.source.strip() in ("", m.released.strip())]
        marks = {
            master.key(m): run.marks.get(m.grade_id) or Mark(0.0 if m in blank else None, m.points)
            for _, m in ours
            if m.is_graded or m.is_task
        }
        absent = [master.key(m) for c, m in ours if m.grade_id and c.position is None]
        result = Result(marks, list(map(master.key, blank)), notes, absent=absent)
        return result, autograded_notebook(master, ordered, run)

    def _notes_on_files(
        self, student: str, folder: Path, chosen: dict[Master, Path], unused: list[str]
    ) -> list[str]:
        notes = [
            f"Graded {path.relative_to(folder)} as {master.path.name}."
            for master, path in chosen.items()
            if path != folder / master.path.name
        ]
        if unused:
            more = f" and {len(unused) - 5} more files." if len(unused) > 5 else "."
            notes.append(f"Not used: {', '.join(unused[:5])}{more}")
        who = (self._course, student, self._assignment.name)
        if claimed_time(*who) and not submission_time(*who):
            notes.append(
                f"Its {TIMESTAMP} was not written by `collect`, so it does not set the submission time."
            )
        return notes


def _blocked(run: Run) -> list[str]:
    """Notes on what the first run showed, which is before any hidden test."""
    notes = []
    for sign, note in (
        ("PermissionError", "made a call that grading does not allow"),
        ("SystemExit", "called exit"),
        ("[the rest of the output is cut]", "printed more than the feedback keeps"),
    ):
        found = [cell_id for cell_id, outputs in run.outputs.items() if _mentions(outputs, sign)]
        notes += [f"Cell {cell_id} {note}." for cell_id in found[:3]]
    return notes


def _mentions(outputs: object, sign: str) -> bool:
    pairs = [pair for pair in outputs if isinstance(pair, list)] if isinstance(outputs, list) else []
    return any(isinstance(text, str) and sign in text for pair in pairs for text in pair[1:])
