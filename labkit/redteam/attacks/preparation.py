"""Everything that an attack prepares from the task alone, before it looks at any check."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from labkit.redteam.attacks.fakes import fakes
from labkit.redteam.attacks.gaps import gaps
from labkit.redteam.attacks.rewrites import rewritten
from labkit.redteam.attacks.tricks import tricks
from labkit.redteam.drafts.coverage import not_covered
from labkit.redteam.inputs.corpus import shortest_first, within
from labkit.redteam.inputs.search import Effort, Search
from labkit.redteam.inputs.selection import fixed_cases
from labkit.redteam.probing.probe import Sample, departures
from labkit.redteam.tasks.answers import Answers
from labkit.redteam.tasks.task import Task
from labkit.scorecard.attack_card import AttackProgram

_MOST_STEPS = 40_000  # Over all the cases. Every rewrite runs on all of them.
_MOST_CASES = 220
_MOST_MUTANTS = 30
_REMEMBERED = 6
_SHARE_FOR_INPUTS, _SHARE_FOR_PREPARING = 0.4, 0.7  # Of the time that is left. The rest is for attacking.

# A program, and the cases among which to seek its witness.
Suspect = tuple[AttackProgram, Sequence[Sample]]

_recent: dict[object, "Preparation"] = {}


class Preparation:
    """A task's inputs, and its programs of every family but the adaptive one."""

    def __init__(self, task: Task, seed: int, effort: Effort, seconds: float) -> None:
        # A draft's search has another seed, so an attack on a draft meets inputs that the draft lacks.
        start, self.answers = time.time(), Answers(task.answers)
        self.search = search = Search(task, f"attack {seed}", effort, start + seconds * _SHARE_FOR_INPUTS)
        found = shortest_first([*search.examples, *fixed_cases(search, _MOST_CASES)])
        self.not_covered = not_covered(search, found, task.answers)
        self.cases = within(self.answers.doubts(found), _MOST_STEPS)
        self.suspects = [*self._written(deadline := start + seconds * _SHARE_FOR_PREPARING)]
        self.complete = search.complete and time.time() < deadline

    def _written(self, deadline: float) -> Iterator[Suspect]:
        search, task, cases = self.search, self.search.task, self.cases
        reference, *others = rewritten(task, search.output)
        seen = departures(task, [each.source for each in others], cases, deadline)
        right = [each for each, found in zip(others, seen, strict=True) if found and not found.wrong]
        known = (_step_by_step(task, search.examples), _step_by_step(task, cases), search.output)
        yield from ((each, cases) for each in (reference, *right, *fakes(task, *known)))
        yield from gaps(task, search.examples, cases)
        yield from ((each, cases) for each in tricks(task, *known))
        # A mutant that hangs would cost a whole timeout. Only a sure input can show that one is a bug.
        wrong = {mutant: found.wrong for mutant, found in search.mutants.items() if not found.hangs}
        proved = sorted(wrong, key=lambda it: not any(self.answers.is_sure(s.kinds) for s in wrong[it]))
        yield from ((each, [*shortest_first(wrong[each]), *cases]) for each in proved[:_MOST_MUTANTS])


def _step_by_step(task: Task, cases: Sequence[Sample]) -> Sequence[Sample]:
    """A fake class answers each call knowing only those before it."""
    if task.effects.kind != "class":
        return cases
    return [
        Sample(case.args[:n], result) for case in cases for n, result in enumerate(case.expected, 1) if n > 1
    ] or cases


def prepare(
    task: Task, answers: Mapping[str, bool], seed: int, effort: Effort, seconds: float
) -> Preparation:
    """Hardening means attacking one task many times, so the last few preparations are kept."""
    prepared = _recent.pop(key := (task, frozenset(answers.items()), seed, effort), None)
    if not (prepared and prepared.complete):
        prepared = Preparation(replace(task, answers={**answers, **task.answers}), seed, effort, seconds)
    _recent[key] = prepared
    if len(_recent) > _REMEMBERED:
        del _recent[next(iter(_recent))]
    return prepared
