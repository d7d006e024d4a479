"""The inputs that the reference has answered, and what each made it do."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from typing import Any, NamedTuple

from labkit.redteam.inputs.answers import Kind, excusing
from labkit.redteam.inputs.kinds import Kinds
from labkit.redteam.inputs.nearby import IMPOSSIBLE
from labkit.redteam.probing.probe import Sample, marked, observe
from labkit.redteam.tasks.effects import has_effects
from labkit.redteam.tasks.literals import Args, literal
from labkit.redteam.tasks.signature import Steps
from labkit.redteam.tasks.task import Task

# Steps of the reference. A slow one gets fewer inputs, and the same ones on any machine.
_STEP_LIMITS = (10_000, 100_000)
_STEPS_PER_BATCH = 400_000
_LONGEST_INPUT = 8_000


class _Candidate(NamedTuple):
    args: Args
    steps: Steps
    length: int


class Corpus:
    """Each table is by sample, in the order found."""

    def __init__(self, task: Task, kinds: Kinds, starts: Sequence[Sample], deadline: float) -> None:
        self._task, self._kinds, self._deadline = task, kinds, deadline
        self.steps: dict[Sample, Steps] = {}
        self.lengths: dict[Sample, int] = {}
        self.kinds: dict[Sample, frozenset[Kind]] = {}  # Those in doubt, before any answer.
        self.unusual: dict[Sample, frozenset[Kind]] = {}  # All but size, even if `valid` allows them.
        self.by_feature: dict[object, list[Sample]] = {}
        self.reached: set[int] = set()
        # For each comparison and each way that a condition goes, what came nearest to a tie from each side.
        self.closest: dict[tuple[int, int, int], Sample] = {}
        self._ways = {at for at, site in enumerate(marked(task).sites) if site.kind in ("true", "false")}
        self._nearest: dict[tuple[int, frozenset[int], bool], float] = {}
        self._sets: dict[frozenset[Kind], frozenset[Kind]] = {}  # One copy of each.
        self._usual_steps = max(sample.steps for sample in starts)
        self._step_limit = min(max(_STEP_LIMITS[0], 3 * self._usual_steps), _STEP_LIMITS[1])
        self._largest: dict[int, int] = {}  # By argument: the largest whole number that was answered.
        self._too_large: dict[int, int] = {}
        self._tried = {literal(sample.args) for sample in starts}
        for sample in starts:
            self._keep(sample, task._signature.open(sample.args), len(literal(sample.args)))

    def add(self, inputs: Iterable[Steps], most: int, steps: int = _STEPS_PER_BATCH) -> list[Sample]:
        """Run the reference on up to `most` new inputs, within `steps`. Returns the samples added."""
        return [
            self._keep(sample, each.steps, each.length) for each, sample in self._run(inputs, most, steps)
        ]

    def add_rare(self, inputs: Iterable[Steps], most: int, result: Any) -> list[Sample]:
        """The same, keeping only those that give this result."""
        found = (pair for pair in self._run(inputs, most, 2 * _STEPS_PER_BATCH) if pair[1].expected is result)
        return [self._keep(sample, each.steps, each.length) for each, sample in islice(found, 60)]

    def novel(self, steps: Steps, before: Steps) -> frozenset[Kind]:
        """The kinds in doubt that one input has and another lacks."""
        return self._kinds.in_doubt(self._kinds.new(steps, None) - self._kinds.new(before, None))

    def is_plain(self, sample: Sample) -> bool:
        """Whether it is sure before any question is answered."""
        return not excusing(self.kinds[sample])

    def _run(self, inputs: Iterable[Steps], most: int, steps: int) -> Iterator[tuple[_Candidate, Sample]]:
        waiting = list(islice(filter(None, map(self._vetted, inputs)), most))
        size = 60
        while waiting and steps > 0 and time.time() < self._deadline:
            batch, waiting, spent = waiting[:size], waiting[size:], 1
            results = observe(self._task, [each.args for each in batch], self._step_limit, self._deadline)
            for candidate, seen in zip(batch, results, strict=True):
                if isinstance(seen, Sample):
                    spent += seen.steps
                    yield candidate, seen
                elif seen == "too costly":
                    spent += self._step_limit
            for candidate, seen in zip(batch, results, strict=True):
                for place, number in enumerate(_sizes(candidate.args)):
                    if seen == "too costly" and number > max(20, self._largest.get(place, 0)):
                        self._too_large[place] = min(number, self._too_large.get(place, number))
            steps -= spent
            size = min(2000, max(20, steps * len(batch) // spent))  # As many as the steps left should cover.
            waiting = [each for each in waiting if not self._is_too_large(each.args)]

    def _vetted(self, steps: Steps) -> _Candidate | None:
        with suppress(*IMPOSSIBLE, RecursionError):
            if (args := self._task._signature.close(steps)) is None or (text := literal(args)) in self._tried:
                return None
            self._tried.add(text)
            if len(text) <= _LONGEST_INPUT and not self._is_too_large(args) and self._task.allows(args):
                return _Candidate(args, steps, len(text))
        return None

    def _is_too_large(self, args: Args) -> bool:
        sizes = enumerate(_sizes(args)) if self._too_large else ()
        return any(size >= self._too_large.get(place, size + 1) for place, size in sizes)

    def _keep(self, sample: Sample, steps: Steps, length: int) -> Sample:
        new = self._kinds.new(steps, sample.expected)
        doubts, unusual = self._kinds.in_doubt(new), frozenset(excusing(new))
        self.steps[sample], self.lengths[sample] = steps, length
        self.kinds[sample] = self._sets.setdefault(doubts, doubts)
        self.unusual[sample] = self._sets.setdefault(unusual, unusual)
        for place, size in enumerate(_sizes(sample.args)):
            self._largest[place] = max(size, self._largest.get(place, 0))
        plain, sort = self.is_plain(sample), sort_of(sample)
        self.reached |= sample.sites
        features = [(sample.sites, sort), *sample.marks, *sorted(new)]
        if len(unusual) == 1:
            features.append((unusual, sample.sites, sort))
        for feature in features:
            self.by_feature.setdefault((plain, feature), []).append(sample)
        for tie, gap in sample.gaps.items():
            if gap < self._nearest.get((tie, sample.sites, plain), gap + 1):
                self._nearest[tie, sample.sites, plain] = gap
                sides = sorted(sample.sites & {tie - 1, tie, tie + 1})
                for key in product([tie], sorted(sample.sites & self._ways), sides):
                    best = self.closest.setdefault(key, sample)
                    if (gap, not plain) < (best.gaps[tie], not self.is_plain(best)):
                        self.closest[key] = sample
        return sample

    def within(self, samples: Iterable[Sample], steps: int, characters: int = 10**6) -> list[Sample]:
        """As many of `samples`, in order and each once, as these totals allow. The first few always fit."""
        kept: dict[Sample, None] = {}
        for sample in samples:
            fits = sample.steps <= steps and self.lengths[sample] <= characters
            if sample not in kept and (fits or len(kept) < 5):
                kept[sample] = None
                # The first few must not crowd out all the cheap ones.
                steps -= sample.steps if len(kept) > 5 else min(sample.steps, steps // 4)
                characters -= self.lengths[sample]
        return list(kept)


def sort_of(sample: Sample) -> str:
    """A coarse class of result, to tell apart inputs that take the same path through the reference."""
    value = sample.expected
    if isinstance(value, bool) or value is None:
        return str(value)
    if isinstance(value, int | float):
        return "negative" if value < 0 else str(round(min(value, 3))) if value == value else "nan"
    if has_effects(value):
        return " ".join(value)
    size = min(len(value), 3) if isinstance(value, str | list | dict | tuple) else ""
    return f"{type(value).__name__} {size}"


def _sizes(args: Args) -> list[int]:
    return [abs(arg) if type(arg) is int else 0 for arg in args]
