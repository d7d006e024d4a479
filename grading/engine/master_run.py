"""The tests on a master's own solution, which a submission's marks are checked against."""

from dataclasses import replace
from functools import cached_property

from grading.assignments.assignment import Files
from grading.assignments.master import Master
from grading.assignments.notebook_files import Written
from grading.engine.boundary.handle_use import Reliance
from grading.engine.execution import Execution, Tools
from grading.gradebook.results import Mark, Run
from grading.marks import GraderFault
from grading.submissions.rebuilding import rebuild

_TOO_MUCH = (
    "This test passes only on the word of an object of yours where a plain value is expected, "
    "or because data that the notebook gives was changed."
)
_WRONG = "It fails in the student's own process too, so put the test or the solution right."
_UNPROTECTABLE = (
    "It passes in the student's own process. Rewrite it, or tag the cell `unprotected` to run it there, "
    "where its mark can be forged."
)


class Reference:
    """It is run once, when first needed. `earlier` is that of the assignment's previous notebook."""

    def __init__(self, master: Master, files: Files, tools: Tools, earlier: "Reference | None") -> None:
        self._master, self._given, self._tools, self._earlier = master, files, tools, earlier

    def confirm(self, execution: Execution) -> Run:
        """What a submission's run showed, less any mark that rests on more than the master's does."""
        run, relied = execution.seen, execution.reliance
        for name, mark in run.marks.items():
            # A zero stands only if the master's own solution passes that test here. Else the fault is ours.
            if mark.points and not mark.score and not (ours := self._solution.seen.marks[name]).score:
                raise GraderFault(
                    f"the master's own solution fails the test {self._master.prefix}{name}. {_why(ours)}"
                )
        if not any(mark.score for mark in run.marks.values()) or not self._is_exceeded_by(relied):
            return run
        execution.seen = replace(run, marks={}, notes=[])
        execution.test(limit=self._limit)
        for name, mark in execution.seen.marks.items():
            if (mark.score or 0) < (run.marks[name].score or 0):
                run.marks[name] = replace(mark, lines=[_TOO_MUCH])
                run.notes.append(
                    f"The test {name} passes only with a lying object or altered data, so it fails."
                )
        return run

    def explained(self) -> dict[str, Mark]:
        """The solution's marks. A failure says if the test is wrong, or only cannot be protected."""
        marks = dict(self._solution.seen.marks)
        if not (failed := [name for name, mark in marks.items() if _has_failed(mark)]):
            return marks
        tags = {"tags": ["unprotected"]}
        cells = tuple(
            replace(c, metadata=c.metadata | tags) if c.grade_id in failed else c for c in self._master.cells
        )
        unprotected = self._run(replace(self._master, cells=cells)).seen.marks
        for name in failed:
            advice = _WRONG if _has_failed(unprotected[name]) else _UNPROTECTABLE
            marks[name] = replace(marks[name], error=f"{_why(marks[name]).rstrip('.')}. {advice}")
        return marks

    def _is_exceeded_by(self, relied: Reliance) -> bool:
        if not (relied.claims or relied.givens):
            return False
        ours = self._solution.reliance
        changed = relied.changed_givens(_left_alone(ours)) and relied.changed_givens(self._limit.fixed)
        return bool(relied.claims - ours.claims or changed)

    @cached_property
    def _solution(self) -> Execution:
        return self._run(self._master)

    @cached_property
    def _limit(self) -> Reliance:
        """A locked cell's value is insisted on only if it is the same in every run, as a time is not."""
        ours = self._solution.reliance
        again = self._run(self._master).reliance.fixed if ours.fixed else {}
        return Reliance(
            ours.claims, fixed={n: line for n, line in _left_alone(ours).items() if again.get(n) == line}
        )

    @cached_property
    def _files(self) -> Files:
        if not (earlier := self._earlier):
            return self._given
        return (
            earlier._files | earlier._solution.seen.files | {earlier._master.path.name: earlier._master.path}
        )

    def _run(self, master: Master) -> Execution:
        solved = [Written(cell.is_code, cell.solved, cell.grade_id, cell.id) for cell in master.cells]
        execution = Execution(master, rebuild(master, solved)[0], self._files, self._tools)
        for cell in execution.cells if master.prefix else ():
            execution.show(cell)
        execution.keep_files()
        execution.test(is_master=True)
        return execution


def _left_alone(ours: Reliance) -> dict[str, bytes]:
    changed = ours.changed_givens(ours.fixed)
    return {name: line for name, line in ours.fixed.items() if name not in changed}


def _has_failed(mark: Mark) -> bool:
    return bool(mark.error or (mark.points and not mark.score))


def _why(mark: Mark) -> str:
    return (
        mark.error or " ".join(mark.lines) or "It ends in a mark of 0, or in something that is no clear yes."
    )
