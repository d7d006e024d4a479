"""The inputs that the reference has answered, and what each made it do."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from labkit.redteam.inputs.kinds import Kinds
from labkit.redteam.inputs.nearby import IMPOSSIBLE
from labkit.redteam.probing.probe import Sample, observe, shared
from labkit.redteam.tasks.answers import excusing
from labkit.redteam.tasks.effects import has_effects
from labkit.redteam.tasks.literals import Args, literal
from labkit.redteam.tasks.signature import Steps
from labkit.redteam.tasks.task import Task

# Steps of the reference. A slow one gets fewer inputs, and the same ones on any machine.
_STEP_LIMITS = (10_000, 100_000)
_STEPS_PER_BATCH = 400_000
_LONGEST_INPUT = 8_000


class Corpus:
    def __init__(self, task: Task, kinds: Kinds, starts: Sequence[Sample], deadline: float) -> None:
        self._task, self._kinds, self._deadline = task, kinds, deadline
        self.samples: list[Sample] = []
        self.by_feature: dict[object, list[Sample]] = {}
        self.closest: dict[tuple[int, frozenset[int], bool], Sample] = {}  # To each tie, along each path.
        self.reached: set[int] = set()
        self._step_limit = min(max(_STEP_LIMITS[0], *(3 * each.steps for each in starts)), _STEP_LIMITS[1])
        self._largest: dict[int, int] = {}  # By argument: the largest whole number that was answered.
        self._too_large: dict[int, int] = {}
        self._tried = {literal(sample.args) for sample in starts}
        self.starts = [*map(self.keep, starts)]

    def add(self, inputs: Iterable[Steps], most: int) -> list[Sample]:
        """Run the reference on up to `most` new inputs. Returns the samples added."""
        return [*map(self.keep, self.run(inputs, most))]

    def run(self, inputs: Iterable[Steps], most: int, steps: int = _STEPS_PER_BATCH) -> Iterator[Sample]:
        waiting = [*islice((args for args in map(self._vetted, inputs) if args is not None), most)]
        size = 60
        while waiting and steps > 0 and time.time() < self._deadline:
            batch, waiting = waiting[:size], waiting[size:]
            results = observe(self._task, batch, self._step_limit, self._deadline)
            yield from (answered := [seen for seen in results if isinstance(seen, Sample)])
            costly = [args for args, seen in zip(batch, results, strict=True) if seen == "too costly"]
            for place, number in (pair for args in costly for pair in _sizes(args)):
                if number > max(20, self._largest.get(place, 0)):
                    self._too_large[place] = min(number, self._too_large.get(place, number))
            steps -= (spent := 1 + sum(each.steps for each in answered) + len(costly) * self._step_limit)
            size = min(2000, max(20, steps * len(batch) // spent))  # As many as the steps left should cover.
            waiting = [args for args in waiting if not self._is_too_large(args)]

    def _vetted(self, steps: Steps) -> Args | None:
        with suppress(*IMPOSSIBLE, RecursionError):
            if (args := self._task._signature.close(steps)) is None or (text := literal(args)) in self._tried:
                return None
            self._tried.add(text)
            if len(text) <= _LONGEST_INPUT and not self._is_too_large(args) and self._task.allows(args):
                return args
        return None

    def _is_too_large(self, args: Args) -> bool:
        return any(size >= self._too_large.get(place, size + 1) for place, size in _sizes(args))

    def keep(self, sample: Sample) -> Sample:
        new = self._kinds.new(self._task._signature.open(sample.args), sample.expected)
        kinds, unusual = shared(self._kinds.in_doubt(new)), shared(frozenset(excusing(new)))
        sample = replace(sample, kinds=kinds, unusual=unusual, length=len(literal(sample.args)))
        self.samples.append(sample)
        self.reached |= sample.sites
        self._largest |= {at: size for at, size in _sizes(sample.args) if size > self._largest.get(at, 0)}
        plain, way = sample.is_plain, (sample.sites, sort_of(sample))
        odd_in_one_way = [(unusual, way)] if len({kind.said for kind in unusual}) == 1 else []
        for feature in (way, *sample.marks, *sorted(new), *odd_in_one_way):
            self.by_feature.setdefault((plain, feature), []).append(sample)
        for tie, gap in sample.gaps.items():
            if gap < self.closest.setdefault(key := (tie, sample.sites, plain), sample).gaps[tie]:
                self.closest[key] = sample
        return sample


def within(samples: Iterable[Sample], steps: int, characters: int = 10**6) -> list[Sample]:
    """As many of `samples`, in order and each once, as these totals allow. The first few always fit."""
    kept: list[Sample] = []
    for sample in dict.fromkeys(samples):
        if len(kept) < 5 or (sample.steps <= steps and sample.length <= characters):
            kept.append(sample)
            # The first few must not crowd out all the cheap ones.
            steps -= sample.steps if len(kept) > 5 else min(sample.steps, steps // 4)
            characters -= sample.length
    return kept


def shortest_first(samples: Iterable[Sample]) -> list[Sample]:
    return sorted(samples, key=lambda each: (each.length, each.length < 20 and literal(each.args)))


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


def _sizes(args: Args) -> list[tuple[int, int]]:
    return [(place, abs(arg)) for place, arg in enumerate(args) if type(arg) is int]
