"""Which small changes to the reference the inputs found so far tell from it."""

import time
from random import Random

from labkit.redteam.inputs.corpus import Corpus
from labkit.redteam.probing.mutants import candidates
from labkit.redteam.probing.probe import Departure, Sample, departures
from labkit.redteam.tasks.task import Task
from labkit.scorecard.attack_card import AttackProgram

_STEPS = 40_000  # Of the reference, over the inputs that each mutant meets in one round.


class Exposure:
    """A mutant is tried on sure inputs until one exposes it, and on open ones until any input does."""

    def __init__(self, task: Task, corpus: Corpus, rng: Random, most: int, deadline: float) -> None:
        self._task, self._corpus, self._deadline = task, corpus, deadline
        mutants = candidates(task.reference, rng, most=most, whole=not task.function)
        self._found = dict.fromkeys(mutants, Departure([], 0, False))
        self._met = 0

    @property
    def survivors(self) -> list[AttackProgram]:
        return [mutant for mutant, found in self._found.items() if not found.wrong]

    @property
    def exposed(self) -> dict[AttackProgram, Departure]:
        """The subtlest first."""
        told = [(mutant, found) for mutant, found in self._found.items() if found.wrong]
        return dict(sorted(told, key=lambda pair: len(pair[1].wrong) / pair[1].tried))

    def update(self) -> None:
        """Try the samples that are new since the last time."""
        corpus, new = self._corpus, list(self._corpus.steps)[self._met :]
        self._met += len(new)
        unproved = [each for each, found in self._found.items() if not any(map(corpus.is_plain, found.wrong))]
        self._try(unproved, [sample for sample in new if corpus.is_plain(sample)])
        others = sorted(
            (each for each in new if not corpus.is_plain(each)), key=lambda s: len(corpus.kinds[s])
        )
        self._try(self.survivors, others)

    def _try(self, mutants: list[AttackProgram], samples: list[Sample]) -> None:
        if not (cases := self._corpus.within(sorted(samples, key=lambda each: each.steps // 50), _STEPS)):
            return
        results = departures(self._task, [mutant.source for mutant in mutants], cases, self._deadline)
        for mutant, result in zip(mutants, results, strict=True) if time.time() < self._deadline else ():
            before = self._found[mutant]
            if result is None:
                del self._found[mutant]
            elif result.wrong or not before.wrong:
                self._found[mutant] = result._replace(tried=result.tried + before.tried)
