"""Which small changes to the reference the inputs found so far tell from it."""

import time
from random import Random

from labkit.redteam.inputs.corpus import within
from labkit.redteam.probing.mutants import candidates
from labkit.redteam.probing.probe import Departure, Sample, departures
from labkit.redteam.tasks.task import Task
from labkit.scorecard.attack_card import AttackProgram

_STEPS = 40_000  # Of the reference, over the inputs that each mutant meets in one round.


class Exposure:
    """A mutant is tried on sure inputs until one exposes it, and on open ones until any input does."""

    def __init__(self, task: Task, rng: Random, most: int, deadline: float) -> None:
        self._task, self._deadline = task, deadline
        mutants = candidates(task.reference, rng, most=most, whole=not task.function)
        self._found = dict.fromkeys(mutants, Departure([], 0, False))

    @property
    def survivors(self) -> list[AttackProgram]:
        return [mutant for mutant, found in self._found.items() if not found.wrong]

    @property
    def exposed(self) -> dict[AttackProgram, Departure]:
        """The subtlest first."""
        told = [(mutant, found) for mutant, found in self._found.items() if found.wrong]
        return dict(sorted(told, key=lambda pair: len(pair[1].wrong) / pair[1].tried))

    def update(self, new: list[Sample]) -> None:
        unproved = [it for it, found in self._found.items() if not any(each.is_plain for each in found.wrong)]
        self._try(unproved, [each for each in new if each.is_plain])
        self._try(self.survivors, sorted((it for it in new if not it.is_plain), key=lambda it: len(it.kinds)))

    def _try(self, mutants: list[AttackProgram], samples: list[Sample]) -> None:
        if not (cases := within(sorted(samples, key=lambda each: each.steps // 50), _STEPS)):
            return
        results = departures(self._task, [mutant.source for mutant in mutants], cases, self._deadline)
        for mutant, result in zip(mutants, results, strict=True) if time.time() < self._deadline else ():
            before = self._found[mutant]
            if result is None:
                del self._found[mutant]
            elif result.wrong or not before.wrong:
                self._found[mutant] = result._replace(tried=result.tried + before.tried)
