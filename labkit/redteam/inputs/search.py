"""Finds a task's inputs: until every branch of the reference is taken, and every mutant is told from it."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice, product, zip_longest
from random import Random
from typing import Any, NamedTuple, TypeVar

from labkit.redteam.inputs import strategies
from labkit.redteam.inputs.assumptions import NO_RESULT, Assumptions, stated_ranges
from labkit.redteam.inputs.clues import Clues
from labkit.redteam.inputs.edits import IMPOSSIBLE, Editor
from labkit.redteam.inputs.scalars import NUMBERS, WEEKDAYS
from labkit.redteam.inputs.slots import Slots
from labkit.redteam.inputs.traits import ABOVE, Trait, Traits
from labkit.redteam.probing.instrument import UNREPORTED, Site
from labkit.redteam.probing.mutants import candidates
from labkit.redteam.probing.probe import (
    Departure,
    Sample,
    departures,
    example_cases,
    marked,
    observe,
    plain_cases,
)
from labkit.redteam.probing.programs import AttackProgram
from labkit.redteam.tasks.effects import has_effects
from labkit.redteam.tasks.literals import Args, literal, literals_in, shorten
from labkit.redteam.tasks.records import as_records
from labkit.redteam.tasks.signature import Steps
from labkit.redteam.tasks.task import Task, TaskError
from labkit.redteam.tasks.watcher_program import RAISES
from labkit.sandbox import run_python_code


class Effort(NamedTuple):
    corners: int
    neighbours: int
    least_rounds: int
    most_rounds: int  # While a branch or a mutant is left.
    inputs: int  # In a round.
    mutants: int


QUICK = Effort(corners=150, neighbours=40, least_rounds=1, most_rounds=1, inputs=200, mutants=100)
THOROUGH = Effort(corners=500, neighbours=400, least_rounds=3, most_rounds=10, inputs=400, mutants=250)

_Item = TypeVar("_Item")

_STOCK: list[Any] = [5, 12, [3, 1, 2], "hello world", ["b", "ab"], 2.5, {"a": 1}, [[1, 2], [3, 4]], True]
_EVENED = ("goes down", "varies in length", "is not square", *(f"is not a {day}" for day in WEEKDAYS))
# Steps of the reference. A slow one gets fewer inputs, and the same ones on any machine.
_STEP_LIMITS = (10_000, 100_000)
_MOST_CUTS = 40
_MOST_BESIDE = 12
_STEPS_PER_ROUND = 400_000
_STEPS_FOR_MUTANTS = 60_000
_PATIENCE = 4  # Rounds without progress. What is left by then is most often no bug at all.
_EASY_TO_VARY = 160  # Characters. A longer input is seldom worth what it costs to start from.
_LONGEST_INPUT = 8_000


class Search:
    """Every sample here was run on the reference, which answered it in modest time."""

    def __init__(
        self, task: Task, seed: str, effort: Effort, deadline: float, proposed: Sequence[Args] = ()
    ) -> None:
        self.task, self._rng, self._deadline = task, Random(seed), deadline
        self._signature, self._clues = task._signature, Clues(task)
        stdin = "" if task.function else task.examples[0][0]
        if not (run := run_python_code(task.reference, stdin=stdin)).ok:
            raise TaskError(f"the reference does not run cleanly:\n{shorten(run, 1000)}")
        self.output = shorten(run.stdout, 20_000) if task.function else ""
        self.examples = example_cases(task, deadline)
        self._starts = self.examples or self._guess_starts()
        self._steps = {sample: self._signature.open(sample.args) for sample in self._starts}
        starts = list(self._steps.values())
        self.slots = Slots(starts, self._clues.fields)
        bounds = [end for *ends, _ in stated_ranges(task.goal) for end in ends if isinstance(end, int)]
        self._traits = Traits(task, self._clues, self.slots, starts, bounds)
        self.forms = self._traits.forms
        self._editor = Editor(self._signature, self._clues, self.slots, starts, self._rng)
        self.assumptions = Assumptions(task, self._clues, self._traits)

        self._usual_steps = max(sample.steps for sample in self._starts)
        self._usual_size = max(_size(sample.args) for sample in self._starts)
        self._usual_result = max(_size((sample.expected,)) for sample in self._starts)
        self._step_limit = min(max(_STEP_LIMITS[0], 3 * self._usual_steps), _STEP_LIMITS[1])
        silent = task.valid or task.effects.prints or task.effects.arguments or self._clues.returns_none
        self._none_is_meant = bool(silent) or any(sample.expected is None for sample in self._starts)
        self._largest: dict[int, int] = {}  # By argument: the largest whole number that was answered.
        self._too_large: dict[int, int] = {}
        self._tried = {literal(sample.args) for sample in self._starts}
        self.lengths = {sample: len(literal(sample.args)) for sample in self._starts}
        self.unusual: dict[Sample, frozenset[Trait]] = dict.fromkeys(self._starts, frozenset())
        self._features: dict[Sample, list[object]] = {}
        self._texts_in: dict[Sample, list[tuple[str, str]]] = {}
        self._shown: set[Sample] = set()
        self._changes: dict[AttackProgram, Departure] = dict.fromkeys(
            candidates(task.reference, self._rng, most=effort.mutants, whole=not task.function),
            Departure([], 0, False),
        )
        if any(type(arg).__module__.startswith("pandas") for each in self._starts for arg in each.args):
            # A frame is slow to edit.
            effort = effort._replace(corners=effort.corners // 5, neighbours=20, inputs=effort.inputs // 10)
        self._run(effort, proposed)
        for scratch in (self._tried, self._features, self._shown):  # A search is kept, and these are large.
            scratch.clear()
        self._traits.of_leaf.cache_clear()
        if all(sample.expected is None for sample in self.samples):
            raise TaskError(
                f"`{task.function}` returns None for every input tried, so there is nothing to compare. "
                "Is a `return` missing?"
            )

    def _run(self, effort: Effort, proposed: Sequence[Args]) -> None:
        edits = self.task.inputs is None or self.task.valid is not None
        self._try(map(self._signature.open, proposed), len(proposed))
        cuts = (cut for sample in self._starts for cut in self._editor.cuts(self._steps[sample]))
        self._survey(cuts if edits else (), _MOST_CUTS)
        self.wanted = list(self.unusual)[len(self._starts) :]  # No feature of a run need single these out.
        self.corners = self._survey(self._corners() if edits else (), effort.corners, 3 * _STEPS_PER_ROUND)
        self.neighbours = self._survey(self._neighbours() if edits else (), effort.neighbours)
        self._brittle = self.assumptions.brittle() if self.task.valid is None else set()
        self._take_stock()
        left: list[int] = []
        for done in range(effort.most_rounds):
            stuck = len(left) > _PATIENCE and left[-1] == left[-1 - _PATIENCE]
            if (done >= effort.least_rounds and (stuck or not left[-1])) or time.time() > self._deadline:
                break
            before = len(self._tried)
            if done == 1 and edits:
                self._try_corners_again(effort.corners // 2)
            self._try(self._drawn(effort.inputs), effort.inputs)
            self._try(self._edited(effort.inputs) if edits else (), effort.inputs)
            self._take_stock()
            self._test_mutants()
            left.append(len(self.survivors) + len(self.unreached) + len(self._near_ties))
            if len(self._tried) == before:
                break
        self.complete = time.time() < self._deadline

    @property
    def survivors(self) -> list[AttackProgram]:
        return [mutant for mutant, found in self._changes.items() if not found.wrong]

    @property
    def mutants(self) -> dict[AttackProgram, Departure]:
        """Those that some sample tells from the reference, the subtlest first."""
        told = [(mutant, found) for mutant, found in self._changes.items() if found.wrong]
        return dict(sorted(told, key=lambda pair: len(pair[1].wrong) / pair[1].tried))

    @property
    def unreached(self) -> list[Site]:
        sites = enumerate(marked(self.task).sites)
        return [site for place, site in sites if place not in self._reached and site.kind not in UNREPORTED]

    def texts_in(self, sample: Sample) -> list[tuple[str, str]]:
        if sample not in self._texts_in:
            self._texts_in[sample] = self._traits.texts_in(self._steps[sample])
        return self._texts_in[sample]

    def limits_passed(self, sample: Sample) -> Iterator[tuple[str, int]]:
        """Each number's subject, with each likely upper limit that it is above."""
        for slot, values in self.slots.columns(self._steps[sample]).items():
            if numbers := [each for each in values if type(each) in NUMBERS and each == each]:
                for subject, said in self._traits.of_leaf(slot, max(numbers)):
                    if said.startswith(ABOVE):
                        yield subject, int(said.removeprefix(ABOVE))

    def is_quoted(self, text: str) -> bool:
        return text in self._clues.quoted

    def beside(self, known: Sequence[Args]) -> list[Sample]:
        """A few valid inputs near `known` and not among them, even if they are too costly to check with."""
        found, taken, state = {}, set(map(literal, known)), self._rng.getstate()
        types = {tuple(map(type, each.args)) for each in self.samples}
        for args in [each for each in known if tuple(map(type, each)) in types] * 20:
            with suppress(*IMPOSSIBLE):
                steps = self._editor.vary(before := self._signature.open(args))
                new = self._signature.close(steps)
                # The verifier itself tried `args`, so no guess of ours rules out their kind.
                novel = self._traits.of(steps) - self._traits.of(before)
                usable = self.assumptions.ruled_out.isdisjoint(novel)
                if new is not None and usable and literal(new) not in taken and self.task.allows(new):
                    found[literal(new)] = (len(self.assumptions.unusual(novel)), _size(new)), new
        self._rng.setstate(state)  # A search is kept, and must answer the same each time.
        nearest = [new for _, new in sorted(found.values(), key=lambda pair: pair[0])[:_MOST_BESIDE]]
        # One at a time, since the reference may refuse some.
        tried = (plain_cases(self.task, [new]) for new in nearest)
        return next(filter(None, tried), [])

    def _corners(self) -> Iterator[Steps]:
        """In a mixed order, so that an effort that stops short still meets every argument."""
        longest = sorted(self._starts, key=lambda sample: -self.lengths[sample])[:3]
        for sample in longest:
            corners = list(self._editor.corners(self._steps[sample]))
            yield from corners if len(corners) < 100 else [*corners[::2], *corners[1::2]]

    def _neighbours(self) -> Iterator[Steps]:
        return in_turn(self._editor.neighbours(self._steps[each]) for each in self._starts[:3])

    def _try_corners_again(self, most: int) -> None:
        """An example can hide a corner, as `top(words, 1)` hides most words. A full result does not."""
        longest = max(self.lengths[each] for each in self._starts) + 5
        short = [
            each for each in self.samples if self.lengths[each] <= longest and len(self.unusual[each]) < 2
        ]
        base = max(
            short, key=lambda each: (len({*literal(each.expected)}), len(each.marks), _size(each.args))
        )
        self.corners[:0] = self._survey(self._editor.corners(self._steps[base]), most)

    def _survey(self, inputs: Iterable[Steps], most: int, steps: int = _STEPS_PER_ROUND) -> list[Sample]:
        """Try inputs as they are, whatever is in doubt about them. Returns the samples that this adds."""
        known = len(self.unusual)
        self._try(inputs, most, steps, survey=True)
        return list(self.unusual)[known:]

    def _drawn(self, count: int) -> Iterator[Steps]:
        for drawn in (
            strategies.draws(self.task.inputs, self._rng, count) if self.task.inputs is not None else ()
        ):
            try:
                args = as_records(self.task.checked_example(drawn), named_tuples=True)
            except TaskError as error:
                if self.task.valid is None:
                    raise TaskError(f"`inputs` must draw what could be examples, and {error}") from error
                continue
            yield self._signature.open(args)

    def _edited(self, count: int) -> Iterator[Steps]:
        """Starting from each feature equally often keeps the reference's rare branches well visited."""
        rng, groups = self._rng, list(self.by_feature.values())
        fruitful = [group for group in groups if not _raises(group[0].expected)] or groups
        apart = [(each.gaps[tie], each) for (tie, _, _), each in self.closest.items() if each.gaps[tie] > 1]
        for _ in range(4 * count):
            with suppress(*IMPOSSIBLE):
                if (choice := rng.random()) < 0.12 and self._near_ties:
                    gap, sample = rng.choice(rng.choice(self._near_ties))
                    yield self._editor.shifted(self._steps[sample], gap)
                elif 0.12 < choice < 0.22 and apart:
                    gap, sample = rng.choice(apart)
                    yield self._editor.shifted(self._steps[sample], gap)
                else:
                    group = (
                        self._starts if choice > 0.88 else rng.choice(groups if choice > 0.78 else fruitful)
                    )
                    place = rng.randrange(min(len(group), rng.choice((4, len(group) * 3 // 4 + 1))))
                    if (
                        group is self._starts
                        or rng.random() < (_EASY_TO_VARY / self.lengths[group[place]]) ** 2
                    ):
                        yield self._editor.vary(self._steps[group[place]])

    def _try(
        self, inputs: Iterable[Steps], most: int, steps: int = _STEPS_PER_ROUND, survey: bool = False
    ) -> None:
        waiting = list(islice(filter(None, (self._vetted(each, survey) for each in inputs)), most))
        while waiting and steps > 0 and time.time() < self._deadline:
            cheap = self._usual_steps < 500 and len(self.unusual) > 40
            size = most if cheap and not self._too_large else max(20, 4 * steps // self._step_limit)
            batch, waiting = waiting[:size], waiting[size:]
            results = observe(self.task, [each.args for each in batch], self._step_limit, self._deadline)
            for candidate, seen in zip(batch, results, strict=True):
                steps -= seen.steps if isinstance(seen, Sample) else self._step_limit * (seen == "too costly")
                self._learn(candidate, seen)
            for candidate, seen in zip(batch, results, strict=True):
                for place, size in enumerate(_sizes(candidate.args)):
                    dear = seen == "too costly" or (isinstance(seen, Sample) and seen not in self.unusual)
                    if dear and size > max(20, self._largest.get(place, 0)):
                        self._too_large[place] = min(size, self._too_large.get(place, size))
            waiting = [each for each in waiting if not self._is_too_large(each.args)]

    def _vetted(self, steps: Steps, survey: bool) -> "_Candidate | None":
        with suppress(*IMPOSSIBLE, RecursionError):
            traits = self._traits.of(steps)
            for slot, fault in sorted(each for each in traits - self._traits.usual if each[1] in _EVENED):
                if not survey and self._rng.random() < (
                    0.9 if (slot, fault) in self.assumptions.ruled_out else 0.3
                ):
                    traits = self._traits.of(steps := self._editor.evened(steps, slot, fault))
            unusual = self.assumptions.unusual(traits)
            # What a guess ruled out is still tried now and then: the reference may have a branch for it.
            doubted = (
                not (survey or unusual.isdisjoint(self.assumptions.ruled_out)) and self._rng.random() > 0.15
            )
            if doubted or self.assumptions.refuses(unusual) or (args := self._signature.close(steps)) is None:
                return None
            if (
                (text := literal(args)) in self._tried
                or len(text) > _LONGEST_INPUT
                or self._is_too_large(args)
            ):
                return None
            self._tried.add(text)
            return _Candidate(args, steps, unusual, len(text)) if self.task.allows(args) else None
        return None

    def _is_too_large(self, args: Args) -> bool:
        sizes = enumerate(_sizes(args)) if self._too_large else ()
        return any(
            size >= self._too_large.get(at, size + 1) and size not in self._clues.goal_numbers
            for at, size in sizes
        )

    def _learn(self, candidate: "_Candidate", seen: Sample | str) -> None:
        unusual = candidate.unusual
        if isinstance(seen, Sample) and self._is_fair(seen):
            if seen.expected is None and not self._none_is_meant:
                unusual |= {NO_RESULT}
            self.unusual[seen], self._steps[seen], self.lengths[seen] = (
                unusual,
                candidate.steps,
                candidate.length,
            )
            for place, size in enumerate(_sizes(seen.args)):
                if size not in self._clues.goal_numbers:
                    self._largest[place] = max(size, self._largest.get(place, 0))
        self.assumptions.note(unusual, seen == "raised")

    def _is_fair(self, sample: Sample) -> bool:
        """A right but slow program must not fail for a size that only this search thought of.

        So a number far beyond the examples stays only if the task names it, or the reference's work and
        result stay small. `fib(200)` is quick for a loop and hopeless for plain recursion.
        """
        size = _size(sample.args)
        if size <= max(20, 1.5 * self._usual_size) or size in self._clues.goal_numbers:
            return True
        modest = _size((sample.expected,)) <= max(10**5, 100 * self._usual_result, 10_000 * size)
        return modest and sample.steps <= max(300, 10 * self._usual_steps)

    def _take_stock(self) -> None:
        self.assumptions.decide(self.unusual, self._brittle)
        self.samples = [
            each for each, traits in self.unusual.items() if traits.isdisjoint(self.assumptions.ruled_out)
        ]
        self.by_feature: dict[object, list[Sample]] = {}  # Each list has the shortest first.
        for sample in sorted(self.samples, key=self.lengths.__getitem__):
            if sample not in self._features:
                self._features[sample] = _features(
                    sample.sites,
                    sample.marks,
                    self.unusual[sample],
                    sort_of(sample),
                    _raises(sample.expected),
                )
            for feature in self._features[sample]:
                self.by_feature.setdefault(feature, []).append(sample)
        self._reached = {site for group in self.by_feature.values() for site in group[0].sites}
        nearest: dict[int, list[tuple[float, Sample]]] = {}
        by_path: dict[tuple[int, frozenset[int]], Sample] = {}
        for sample in self.samples:
            for tie, gap in sample.gaps.items():
                if gap < by_path.setdefault((tie, sample.sites), sample).gaps[tie]:
                    by_path[tie, sample.sites] = sample
                if not self._reached.issuperset((tie - 1, tie, tie + 1)):
                    nearest.setdefault(tie, []).append((gap or 1, sample))
        self._near_ties = [sorted(found, key=lambda pair: pair[0])[:6] for found in nearest.values()]
        # Some bugs need two things at once: for each comparison and each way that a condition goes, the
        # inputs that came nearest to a tie, from each side.
        self.closest: dict[tuple[int, int, int], Sample] = {}
        ways = {place for place, site in enumerate(marked(self.task).sites) if site.kind in ("true", "false")}
        for (tie, path), sample in by_path.items():
            for key in product([tie], sorted(path & ways), sorted(path & {tie - 1, tie, tie + 1})):
                if sample.gaps[tie] < self.closest.setdefault(key, sample).gaps[tie]:
                    self.closest[key] = sample

    def _test_mutants(self) -> None:
        admitted = set(self.samples)
        for mutant, found in self._changes.items():
            if not admitted.issuperset(found.wrong):
                self._changes[mutant] = found._replace(
                    wrong=[each for each in found.wrong if each in admitted]
                )
                self._shown = self._shown if self._changes[mutant].wrong else set()
        new = [sample for sample in self.samples if sample not in self._shown]
        self._shown.update(new)
        cases = within(sorted(new, key=lambda sample: sample.steps // 50), _STEPS_FOR_MUTANTS, self.lengths)
        alive = self.survivors if cases else []
        results = departures(self.task, [mutant.source for mutant in alive], cases, self._deadline)
        for mutant, result in zip(alive, results, strict=True) if time.time() < self._deadline else ():
            if result is None:
                del self._changes[mutant]
            else:
                self._changes[mutant] = result._replace(tried=result.tried + self._changes[mutant].tried)

    def _guess_starts(self) -> list[Sample]:
        """With no examples, try the author's strategy, the hints, the goal's literals and stock values."""
        task, required = self.task, [each for each in self._signature.methods[""] if each.required]
        quoted = [
            found.value for found in literals_in(task.goal) if isinstance(found.value, list | tuple | dict)
        ]
        options = [self._clues.hinted(each.hint) or [*quoted[:6], *_STOCK] for each in required]
        tied = [] if any(each.hint for each in required) else [(value,) * len(required) for value in _STOCK]
        steps: Iterable[Steps] = (
            [("", {each.name: value for each, value in zip(required, values, strict=True)})]
            for values in (*islice(product(*options), 600), *tied)
        )
        guesses = map(self._signature.close, steps if task.inputs is None else self._drawn(30))
        by_types: dict[str, list[Sample]] = {}
        allowed = [args for args in guesses if args is not None and task.allows(args)]
        for seen in observe(task, allowed, _STEP_LIMITS[0], self._deadline):
            if isinstance(seen, Sample):
                by_types.setdefault(" ".join(map(_type_name, seen.args)), []).append(seen)
        if not by_types:
            raise TaskError(f"found no input that `{task.function}` accepts; give the task an example or two")
        numeric = [found for types, found in by_types.items() if set(types.split()) <= {"int"}]
        wordy = any(word in task.goal.lower() for word in ("list", "array", "string", "text", "word", "dict"))
        return (numeric[0] if numeric and not wordy else next(iter(by_types.values())))[:6]


class _Candidate(NamedTuple):
    args: Args
    steps: Steps
    unusual: frozenset[Trait]
    length: int


def within(
    samples: Iterable[Sample], steps: int, lengths: dict[Sample, int], characters: int = 10**6
) -> list[Sample]:
    """As many of `samples`, in order and each once, as these totals allow. The first few always fit."""
    kept: dict[Sample, None] = {}
    for sample in samples:
        if sample not in kept and (
            len(kept) < 5 or (sample.steps <= steps and lengths[sample] <= characters)
        ):
            kept[sample] = None
            # The first few must not crowd out all the cheap ones.
            cost = sample.steps if len(kept) > 5 else min(sample.steps, steps // 4)
            steps, characters = steps - cost, characters - lengths[sample]
    return list(kept)


def in_turn(groups: Iterable[Iterable[_Item]]) -> Iterator[_Item]:
    return (item for row in zip_longest(*groups) for item in row if item)


def sort_of(sample: Sample) -> str:
    """A coarse class of result, to tell apart inputs that take the same path through the reference."""
    value = sample.expected
    if isinstance(value, bool) or value is None:
        return str(value)
    if isinstance(value, int | float):
        return "negative" if value < 0 else str(round(min(value, 3))) if value == value else "nan"
    if has_effects(value):
        return " ".join(value)
    return (
        f"{type(value).__name__} {min(len(value), 3) if isinstance(value, str | list | dict | tuple) else ''}"
    )


@lru_cache(maxsize=1024)
def _features(
    sites: frozenset[int], marks: tuple[int, ...], unusual: frozenset[Trait], sort: str, raises: bool
) -> list[object]:
    return [(sites, sort), *((mark, raises) for mark in (*marks, *sorted(unusual)))]


def _raises(result: Any) -> bool:
    return isinstance(result, dict) and RAISES in result


def _sizes(args: Args) -> list[int]:
    return [abs(arg) if type(arg) is int else 0 for arg in args]


def _size(args: Args) -> int:
    return max(_sizes(args), default=0)


def _type_name(value: Any) -> str:
    inner = _type_name(value[0]) if isinstance(value, list | tuple) and value else ""
    return type(value).__name__ + inner
