"""Everything that an attack prepares from the task alone, before it looks at any check."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace

from labkit.redteam.attacks.fakes import fakes
from labkit.redteam.attacks.gaps import gaps
from labkit.redteam.attacks.rewrites import rewrites
from labkit.redteam.attacks.tricks import tricks
from labkit.redteam.drafts.coverage import not_covered
from labkit.redteam.inputs.corpus import shortest_first, within
from labkit.redteam.inputs.search import Effort, Search
from labkit.redteam.inputs.selection import fixed_cases
from labkit.redteam.probing.probe import Sample
from labkit.redteam.probing.programs import BUGS, FAKES, REWRITES, TRICKS
from labkit.redteam.tasks.answers import Answers
from labkit.redteam.tasks.task import Task
from labkit.scorecard.attack_card import AttackProgram

_MOST_STEPS = 40_000  # Over all the cases. Every rewrite runs on all of them.
_MOST_CASES = 220
_MOST_MUTANTS = 30
_REMEMBERED = 6

# A program, and the cases among which to seek its witness.
Suspect = tuple[AttackProgram, Sequence[Sample]]

_recent: dict[object, "Preparation"] = {}


class Preparation:
    """A task's inputs, and its programs, written one family at a time as they are asked for."""

    def __init__(self, task: Task, seed: int, effort: Effort, deadline: float) -> None:
        # A draft's search has another seed, so an attack on a draft meets inputs that the draft lacks.
        self.search = search = Search(task, f"attack {seed}", effort, deadline)
        found = shortest_first([*search.examples, *fixed_cases(search, _MOST_CASES)])
        self.not_covered = not_covered(search, found, task.answers)
        self.answers = answers = Answers(task.answers)
        self.cases = within((each for each in found if not answers.rules_out(each.kinds)), _MOST_STEPS)
        self._written: dict[str, list[Suspect]] = {}

    def programs(self, family: str, deadline: float) -> tuple[list[Suspect], bool]:
        """The family's programs, and whether there was time to write them all."""
        if family in self._written:
            return self._written[family], True
        written = self._write(family, deadline)
        if in_time := time.time() < deadline:
            self._written[family] = written
        return written, in_time

    def _write(self, family: str, deadline: float) -> list[Suspect]:
        search, cases, output = self.search, self.cases, self.search.output
        task = search.task
        if family == BUGS:
            # One that hangs would cost a whole timeout. Only a sure input can show that one is a bug.
            wrong = {mutant: found.wrong for mutant, found in search.mutants.items() if not found.hangs}
            proved = sorted(wrong, key=lambda it: not any(self.answers.is_sure(s.kinds) for s in wrong[it]))
            return [(mutant, [*shortest_first(wrong[mutant]), *cases]) for mutant in proved[:_MOST_MUTANTS]]
        if family == REWRITES:
            return [(attempt, cases) for attempt in rewrites(task, cases, output, deadline)]
        write = {FAKES: fakes, TRICKS: tricks}[family]
        known = [_step_by_step(task, some) for some in (search.examples, cases)]
        written: list[Suspect] = [(attempt, cases) for attempt in write(task, known[0], known[1], output)]
        return [*written, *gaps(task, cases)] if family == FAKES else written


def _step_by_step(task: Task, cases: Sequence[Sample]) -> Sequence[Sample]:
    """A fake class answers each call knowing only those before it."""
    if task.effects.kind != "class":
        return cases
    return [
        Sample(case.args[:n], result) for case in cases for n, result in enumerate(case.expected, 1) if n > 1
    ] or cases


def prepare(
    task: Task, answers: Mapping[str, bool], seed: int, effort: Effort, deadline: float
) -> Preparation:
    """Hardening means attacking one task many times, so the last few preparations are kept."""
    key = (task, frozenset(answers.items()), seed, effort)
    if (prepared := _recent.pop(key, None)) is None:
        prepared = Preparation(
            replace(task, answers={**answers, **task.answers}) if answers else task, seed, effort, deadline
        )
    if prepared.search.complete:
        _recent[key] = prepared
        if len(_recent) > _REMEMBERED:
            del _recent[next(iter(_recent))]
    return prepared
