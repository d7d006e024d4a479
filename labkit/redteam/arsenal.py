"""Everything that an attack prepares from the task alone, before it looks at any check."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace

from labkit.redteam.coverage import fixed_cases, not_covered
from labkit.redteam.probe import Sample
from labkit.redteam.programs.attempt import BUGS, FAKES, REWRITES, TRICKS, AttackProgram
from labkit.redteam.programs.fakes import fakes
from labkit.redteam.programs.gaps import gaps
from labkit.redteam.programs.rewrites import rewrites
from labkit.redteam.programs.tricks import tricks
from labkit.redteam.search import Effort, Search, within
from labkit.redteam.task import Task

_MOST_STEPS = 40_000  # Over all the cases. Every rewrite runs on all of them.
_MOST_CASES = 220
_MOST_MUTANTS = 30
_REMEMBERED = 6

# A program, and the cases among which to seek its witness.
Armed = tuple[AttackProgram, Sequence[Sample]]

_recent: dict[object, "Arsenal"] = {}


class Arsenal:
    """A task's valid inputs, and its programs, written one family at a time as they are asked for."""

    def __init__(self, task: Task, seed: int, effort: Effort, deadline: float) -> None:
        # A draft's search has another seed, so an attack on a draft meets inputs that the draft lacks.
        self.search = search = Search(task, f"attack {seed}", effort, deadline)
        found = sorted([*search.examples, *fixed_cases(search, _MOST_CASES)], key=search.lengths.__getitem__)
        self.cases = within(found, _MOST_STEPS, search.lengths)  # Shortest first.
        self.not_covered = not_covered(search, found)
        self._written: dict[str, list[Armed]] = {}

    def programs(self, family: str, deadline: float) -> tuple[list[Armed], bool]:
        """The family's programs, and whether there was time to write them all."""
        if family in self._written:
            return self._written[family], True
        written = self._write(family, deadline)
        if in_time := time.time() < deadline:
            self._written[family] = written
        return written, in_time

    def _write(self, family: str, deadline: float) -> list[Armed]:
        search, cases, output = self.search, self.cases, self.search.output
        task = search.task
        if family == BUGS:
            mutants: list[Armed] = [
                (mutant, sorted(found.wrong, key=search.lengths.__getitem__))
                for mutant, found in search.mutants.items()
                if not found.hangs  # Each would cost a whole timeout.
            ]
            return mutants[:_MOST_MUTANTS]
        if family == REWRITES:
            return [(attempt, cases) for attempt in rewrites(task, cases, output, deadline)]
        write = {FAKES: fakes, TRICKS: tricks}[family]
        known = [_step_by_step(task, some) for some in (search.examples, cases)]
        written: list[Armed] = [(attempt, cases) for attempt in write(task, known[0], known[1], output)]
        return [*written, *gaps(task, cases)] if family == FAKES else written


def _step_by_step(task: Task, cases: Sequence[Sample]) -> Sequence[Sample]:
    """A fake class answers each call knowing only those before it."""
    if task.effects.kind != "class":
        return cases
    return [
        Sample(case.args[:n], result) for case in cases for n, result in enumerate(case.expected, 1) if n > 1
    ] or cases


def prepare(task: Task, answers: Mapping[str, bool], seed: int, effort: Effort, deadline: float) -> Arsenal:
    """Hardening means attacking one task many times, so the last few arsenals are kept."""
    key = (task, frozenset(answers.items()), seed, effort)
    if (arsenal := _recent.pop(key, None)) is None:
        arsenal = Arsenal(
            replace(task, answers={**answers, **task.answers}) if answers else task, seed, effort, deadline
        )
    if arsenal.search.complete:
        _recent[key] = arsenal
        if len(_recent) > _REMEMBERED:
            del _recent[next(iter(_recent))]
    return arsenal
