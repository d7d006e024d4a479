"""The tests on a master's own solution, which a submission's marks are checked against."""

from collections.abc import Iterable
from functools import cached_property

from grading.assignments.assignment import Files
from grading.assignments.master import Master
from grading.assignments.notebook_files import Written
from grading.engine.boundary.handle_use import HandleUse, Limit
from grading.engine.boundary.trusted import plan_of
from grading.engine.cell_runner import Tools
from grading.engine.execution import Execution
from grading.engine.opinions import Trial, final_mark, note_on_nbgrader
from grading.gradebook.results import Run
from grading.submissions.rebuilding import rebuild
from labkit.files.cell_names import names_in


class Reference:
    """It is run once, when first needed. `earlier` is that of the assignment's previous notebook."""

    def __init__(self, master: Master, files: Files, tools: Tools, earlier: "Reference | None") -> None:
        self._master, self._given, self._tools, self._earlier = master, files, tools, earlier

    def settle(self, execution: Execution) -> Run:
        """A submission's run with its final marks: each is given by both opinions, or is held."""
        run, consent = execution.seen, self._master.settings.allow_unprotected
        if any(mark.score for mark in run.marks.values()) and self._is_exceeded_by(execution.usage):
            execution.test_again(self._limit)
        for name, theirs in execution.trials().items():
            if theirs.is_clearly_passed and not consent:
                continue
            run.marks[name] = final_mark(theirs, self.trials[name], allow_unprotected=consent)
            if note := note_on_nbgrader(name, theirs, run.marks[name]):
                run.notes.append(note)
        return run

    @cached_property
    def trials(self) -> dict[str, Trial]:
        """Each test on the master's own solution, by grade id."""
        return self._solution.trials()

    def _is_exceeded_by(self, theirs: HandleUse) -> bool:
        if not (theirs.claims or theirs.helpers):
            return False
        ours = self._solution.usage
        changed = theirs.changed_givens(_left_alone(ours)) and theirs.changed_givens(self._fixed)
        return bool(theirs.claims - ours.claims or changed or theirs.helpers.keys() & self._rebuilt)

    @cached_property
    def _solution(self) -> Execution:
        return self._run()

    @property
    def _limit(self) -> Limit:
        return Limit(frozenset(self._solution.usage.claims), self._fixed, self._rebuilt)

    @cached_property
    def _fixed(self) -> dict[str, bytes]:
        """A locked cell's value is insisted on only if it is the same in every run, as a time is not."""
        ours = self._solution.usage
        again = self._run().usage.fixed if ours.fixed else {}
        return {name: line for name, line in _left_alone(ours).items() if again.get(name) == line}

    @cached_property
    def _rebuilt(self) -> frozenset[str]:
        """The helpers that tests use, and their state, where the solution passes with the grader's own."""
        plan, ours = plan_of(self._master), self._solution.usage
        locked_code = (cell.source for cell in self._master.cells if cell.is_code and not cell.is_editable)
        state = plan.reassigned.union(*(names_in(source).uses_later for source in locked_code))
        wanted = [
            name
            for name, is_data in sorted(ours.helpers.items())
            if name in plan.definitions and not (is_data and (name not in state or name in _left_alone(ours)))
        ]
        return self._with_those_that_work(frozenset(plan.imported_in_answers), wanted)

    def _with_those_that_work(self, kept: frozenset[str], names: list[str]) -> frozenset[str]:
        if not names:
            return kept
        if self._passes_with(together := kept | plan_of(self._master).needed_by(names)):
            return together
        if len(names) == 1:
            return kept
        half = len(names) // 2
        return self._with_those_that_work(self._with_those_that_work(kept, names[:half]), names[half:])

    def _passes_with(self, rebuilt: Iterable[str]) -> bool:
        ours = self._solution
        marks = self._run(Limit(frozenset(ours.usage.claims), {}, frozenset(rebuilt))).seen.marks
        return all((marks[name].score or 0) >= (mark.score or 0) for name, mark in ours.seen.marks.items())

    @cached_property
    def _files(self) -> Files:
        if not (earlier := self._earlier):
            return self._given | self._master.as_file(self._master.path)
        return (
            earlier._files | earlier._solution.seen.files | {earlier._master.path.name: earlier._master.path}
        )

    def _run(self, limit: Limit | None = None) -> Execution:
        master = self._master
        solved = [Written(cell.is_code, cell.solved, cell.grade_id, cell.id) for cell in master.cells]
        execution = Execution(master, rebuild(master, solved)[0], self._files, self._tools)
        if master.prefix and not limit:
            execution.show(execution.cells)
        execution.test(limit, is_master=limit is None)
        return execution


def _left_alone(ours: HandleUse) -> dict[str, bytes]:
    changed = ours.changed_givens(ours.fixed)
    return {name: line for name, line in ours.fixed.items() if name not in changed}
