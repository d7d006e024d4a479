"""The order of the search: a survey, then edits until every branch is taken and every mutant exposed.

What it finds does not depend on any answer. Answers only sort its inputs into sure, open and ruled out.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from random import Random
from typing import NamedTuple

from labkit.redteam.inputs import strategies
from labkit.redteam.inputs.clues import Clues
from labkit.redteam.inputs.corpus import Corpus, shortest_first
from labkit.redteam.inputs.edits import Editor
from labkit.redteam.inputs.exposure import Exposure
from labkit.redteam.inputs.kinds import Kinds
from labkit.redteam.inputs.mending import MENDED, mended
from labkit.redteam.inputs.nearby import IMPOSSIBLE, in_turn
from labkit.redteam.inputs.slots import Slots
from labkit.redteam.inputs.starts import guessed_starts
from labkit.redteam.inputs.text_kinds import named_texts
from labkit.redteam.probing.probe import Sample, example_cases, marked, plain_cases
from labkit.redteam.tasks.answers import excusing
from labkit.redteam.tasks.literals import Args, literal, shorten
from labkit.redteam.tasks.signature import Steps
from labkit.redteam.tasks.task import Task, TaskError
from labkit.sandbox import run_python_code


class Effort(NamedTuple):
    surveyed: int
    least_rounds: int
    most_rounds: int  # While a branch or a mutant is left.
    inputs: int  # In a round.
    mutants: int
    counted: int  # How far to count in search of a rare yes or no.


QUICK = Effort(190, least_rounds=1, most_rounds=1, inputs=140, mutants=100, counted=0)
THOROUGH = Effort(700, least_rounds=3, most_rounds=8, inputs=260, mutants=250, counted=10_000)

_PATIENCE = 2  # Rounds without progress. What is left by then is most often no bug at all.
_EASY_TO_VARY = 160  # Characters. A longer input is seldom worth what it costs to start from.
_RARE = 0.15


class Search:
    """Every sample here was run on the reference, which answered it in modest time."""

    def __init__(
        self, task: Task, seed: str, effort: Effort, deadline: float, proposed: Sequence[Args] = ()
    ) -> None:
        self.task, self._rng, self._deadline, self._open = task, Random(seed), deadline, task._signature.open
        if not (run := run_python_code(task.reference, stdin=task.stdin)).ok:
            raise TaskError(f"the reference does not run cleanly:\n{shorten(run, 1000)}")
        self.output, clues = shorten(run.stdout, 20_000) if task.function else "", Clues(task)
        starts = example_cases(task, deadline) or guessed_starts(task, clues, self._rng, deadline)
        opened = [self._open(sample.args) for sample in starts]
        self._slots = slots = Slots(opened, clues.fields)
        self._editor = Editor(task._signature, clues, slots, opened, self._rng)
        self._kinds = Kinds(task, clues, slots, starts)
        self.corpus = corpus = Corpus(task, self._kinds, starts, deadline)
        self.samples, self.examples = corpus.samples, corpus.starts if task.examples else []
        if any(type(arg).__module__.startswith("pandas") for each in starts for arg in each.args):
            # Frames are slow to edit.
            effort = effort._replace(surveyed=effort.surveyed // 8, inputs=effort.inputs // 10)
        given = [*map(self._open, proposed)]
        for slot in slots.columns(opened[0]):
            given += [slots.put(opened[0], slot, 0, text) for text in named_texts(slot, task.answers)]
        self.wanted = corpus.add(given, len(given))  # A draft keeps all of these.
        self.surveys: list[list[Sample]] = []  # Each has its plainest changes first.
        exposure = self._run(effort)
        self.mutants, self.survivors = exposure.exposed, exposure.survivors
        self.complete = time.time() < deadline
        if all(sample.expected is None for sample in self.samples):
            raise TaskError(
                f"`{task.function}` returns None for every input tried, so there is nothing to compare. "
                "Is a `return` missing?"
            )

    def beside(self, known: Sequence[Args]) -> list[Sample]:
        """A new input of the same kinds as one of `known`, even if it is too costly to check with."""
        found, state, kinds = dict[str, Args](), self._rng.getstate(), self._kinds
        types = {tuple(map(type, each.args)) for each in self.samples}
        for before in (self._open(args) for args in known if tuple(map(type, args)) in types):
            for steps in islice(self._editor.neighbours(before), 30):
                doubts = excusing(kinds.in_doubt(kinds.new(steps, None) - kinds.new(before, None)))
                if not doubts and (args := self.task._signature.close(steps)) and self.task.allows(args):
                    found[literal(args)] = args
        self._rng.setstate(state)  # A search is kept, and must answer the same each time.
        nearest = sorted(found.keys() - map(literal, known), key=lambda text: (len(text), text))[:12]
        return next(filter(None, (plain_cases(self.task, [found[text]]) for text in nearest)), [])

    def _run(self, effort: Effort) -> Exposure:
        task, corpus, rng, left, met = self.task, self.corpus, self._rng, list[int](), 0
        exposure = Exposure(task, rng, effort.mutants, self._deadline)
        if edits := task.inputs is None or task.valid is not None:
            longest = shortest_first(corpus.starts)[::-1][:3]
            self._survey(longest, self._editor.neighbours, effort.surveyed // 2)
            self._survey(longest, self._editor.survey, effort.surveyed // 2)
            starts = [self._open(each.args) for each in corpus.starts]
            remixed = self._drawn(lambda: [self._editor.remixed(rng.choice(starts))], effort.inputs)
            self.surveys.append(remixed)
        for done in range(effort.most_rounds):
            stuck = len(left) > _PATIENCE and left[-1] == left[-1 - _PATIENCE]
            if (done >= effort.least_rounds and (stuck or not left[-1])) or time.time() > self._deadline:
                break
            if task.inputs is not None:
                corpus.add(strategies.inputs_of(task, rng, effort.inputs), effort.inputs)
            if edits and done == 1:
                self._seek_what_is_rare(effort)
            if edits:
                self._edit(effort.inputs)
            exposure.update(self.samples[met:])
            met = len(self.samples)
            left.append(len(exposure.survivors) + len(marked(task).sites) - len(corpus.reached))
        return exposure

    def _survey(self, starts: list[Sample], changes: Callable[[Steps], Iterator[Steps]], most: int) -> None:
        def mended_and_not(sample: Sample) -> Iterator[Steps]:
            for steps in changes(self._open(sample.args)):
                with suppress(*IMPOSSIBLE):
                    yield mended(steps, self._slots, self._kinds.shown)
                yield steps

        self.surveys.append(self.corpus.add(in_turn(map(mended_and_not, starts)), most))

    def _drawn(self, draw: Callable[[], Iterable[Steps]], most: int) -> list[Sample]:
        def inputs() -> Iterator[Steps]:
            for _ in range(4 * most):
                with suppress(*IMPOSSIBLE):
                    for steps in draw():
                        but = [each for each in MENDED if self._rng.random() < 0.2]
                        yield mended(steps, self._slots, self._kinds.shown, but)

        tries = 4 if self.task.valid else 2  # Some are refused, and where few inputs exist most are repeats.
        return self.corpus.add(islice(inputs(), tries * most), most)

    def _seek_what_is_rare(self, effort: Effort) -> None:
        """Count up in search of a rare yes or no, and survey again from a telling input."""
        corpus, plain = self.corpus, shortest_first(each for each in self.samples if each.is_plain)
        longest = max(each.length for each in corpus.starts) + 5
        short = [each for each in plain if each.length <= longest] or corpus.starts
        # An example can hide a corner, as `top(words, 1)` hides most words. A full result does not.
        base = max(short, key=lambda each: (len({*literal(each.expected)}), len(each.marks)))
        for result in (True, False) if all(type(each.expected) is bool for each in corpus.starts) else ():
            if len(rare := [each for each in plain if each.expected is result]) <= _RARE * len(plain):
                counted = corpus.run(self._editor.counted(self._open(base.args)), effort.counted, 800_000)
                found = islice((each for each in counted if each.expected is result), 60)
                self.wanted += [*rare[:40], *map(corpus.keep, found)]
                base = next((each for each in reversed(short) if each.expected is result), base)
        self._survey([base], self._editor.neighbours, effort.surveyed // 4)

    def _edit(self, most: int) -> None:
        """Starting from each feature equally often keeps the reference's rare branches well visited."""
        rng, corpus = self._rng, self.corpus
        worth = set(filter(_is_worth_editing, self.samples)) or set(self.samples)
        groups = [[each for each in group if each in worth] for group in corpus.by_feature.values()]
        groups = [sorted(it, key=lambda each: (len(each.unusual) or 1, each.length)) for it in groups if it]
        plain = [group for group in groups if group[0].is_plain] or groups

        def draw() -> Iterable[Steps]:
            group = rng.choice(plain if rng.random() < 0.75 else groups)
            sample = rng.choice(group[: rng.choice((4, len(group) * 3 // 4 + 1))])
            if rng.random() < 0.2 and sample.gaps:  # Any of a comparison's ties, and not just the nearest.
                return self._towards_a_tie([(sample, gap) for gap in sample.gaps.values()])
            if rng.random() < 0.1 or rng.random() > (_EASY_TO_VARY / sample.length) ** 2:
                sample = rng.choice(corpus.starts)
            return self._editor.walk(self._open(sample.args))

        self._drawn(draw, most)
        for least in (2, 2, 0):  # A shift may fall short, so the next starts from where it got.
            near = [(each, each.gaps[tie]) for (tie, _, _), each in corpus.closest.items()]
            near = [(each, gap) for each, gap in near if gap >= least and _is_worth_editing(each)]
            self._drawn(partial(self._towards_a_tie, near), min(most // 10, 6 * len(near)))

    def _towards_a_tie(self, near: list[tuple[Sample, float]]) -> list[Steps]:
        sample, gap = self._rng.choice(near)
        return [self._editor.shifted(self._open(sample.args), gap or 1)]


def _is_worth_editing(sample: Sample) -> bool:
    """The edits of an odd input would only make for more questions."""
    return len(sample.unusual) <= 2 and not any(kind.is_a_type for kind in sample.unusual)
