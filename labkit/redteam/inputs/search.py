"""The order of the search: corners, then edits until every branch is taken and every mutant exposed.

What it finds does not depend on any answer. Answers only sort its inputs into sure, open and ruled out.
"""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple

from labkit.redteam.inputs import strategies
from labkit.redteam.inputs.answers import Answers, Fault, Question, excusing
from labkit.redteam.inputs.clues import Clues
from labkit.redteam.inputs.corpus import Corpus
from labkit.redteam.inputs.edits import Editor
from labkit.redteam.inputs.exposure import Exposure
from labkit.redteam.inputs.kinds import Kinds
from labkit.redteam.inputs.nearby import IMPOSSIBLE, in_turn
from labkit.redteam.inputs.regularities import Regularities, Rule
from labkit.redteam.inputs.slots import Slots
from labkit.redteam.inputs.starts import guessed_starts
from labkit.redteam.inputs.text_kinds import named_texts
from labkit.redteam.probing.instrument import UNREPORTED, Site
from labkit.redteam.probing.probe import Sample, Witness, example_cases, find_witness, marked, plain_cases
from labkit.redteam.tasks.compare import any_order
from labkit.redteam.tasks.literals import Args, literal, shorten
from labkit.redteam.tasks.signature import Steps
from labkit.redteam.tasks.task import Task, TaskError
from labkit.sandbox import run_python_code


class Effort(NamedTuple):
    corners: int
    neighbours: int
    least_rounds: int
    most_rounds: int  # While a branch or a mutant is left.
    inputs: int  # In a round.
    mutants: int
    counted: int  # How far to count in search of a rare yes or no.


QUICK = Effort(150, 40, least_rounds=1, most_rounds=1, inputs=200, mutants=100, counted=0)
THOROUGH = Effort(500, 400, least_rounds=3, most_rounds=8, inputs=400, mutants=250, counted=10_000)

_MOST_CUTS = 40
_MOST_BESIDE = 12
_PATIENCE = 2  # Rounds without progress. What is left by then is most often no bug at all.
_EASY_TO_VARY = 160  # Characters. A longer input is seldom worth what it costs to start from.
_ODDEST = 2  # Open kinds. The edits of an input with more would only make for more questions.
_RARE = 0.15


class Search:
    """Every sample here was run on the reference, which answered it in modest time."""

    def __init__(
        self, task: Task, seed: str, effort: Effort, deadline: float, proposed: Sequence[Args] = ()
    ) -> None:
        self.task, self._rng, self._deadline = task, Random(seed), deadline
        clues, stdin = Clues(task), "" if task.function else task.examples[0][0]
        if not (run := run_python_code(task.reference, stdin=stdin)).ok:
            raise TaskError(f"the reference does not run cleanly:\n{shorten(run, 1000)}")
        self.output = shorten(run.stdout, 20_000) if task.function else ""
        self.examples = example_cases(task, deadline)
        self._starts = self.examples or guessed_starts(task, clues, self._rng, deadline)
        starts = [task._signature.open(sample.args) for sample in self._starts]
        self._slots = slots = Slots(starts, clues.fields)
        self._editor = Editor(task._signature, clues, slots, starts, self._rng)
        self._regularities = Regularities(slots, starts, clues.handles_digits)
        self.corpus = Corpus(task, Kinds(task, clues, slots, self._starts), self._starts, deadline)
        self.lengths, self.kinds, self.unusual = self.corpus.lengths, self.corpus.kinds, self.corpus.unusual
        self._exposure = Exposure(task, self.corpus, self._rng, effort.mutants, deadline)
        if any(type(arg).__module__.startswith("pandas") for each in self._starts for arg in each.args):
            # A frame is slow to edit.
            effort = effort._replace(corners=effort.corners // 5, neighbours=20, inputs=effort.inputs // 10)
        self.wanted = self.corpus.add(map(task._signature.open, proposed), len(proposed))  # All are kept.
        self.surveys: list[list[Sample]] = []  # Each holds changes of one sort, the plainest first.
        self._run(effort)
        self.samples, self.complete = list(self.corpus.steps), time.time() < deadline
        self.mutants, self.survivors = self._exposure.exposed, self._exposure.survivors
        if all(sample.expected is None for sample in self.samples):
            raise TaskError(
                f"`{task.function}` returns None for every input tried, so there is nothing to compare. "
                "Is a `return` missing?"
            )

    @property
    def unreached(self) -> list[Site]:
        sites = enumerate(marked(self.task).sites)
        return [site for at, site in sites if at not in self.corpus.reached and site.kind not in UNREPORTED]

    def sure(self, answers: Mapping[str, bool]) -> list[Sample]:
        """The samples of kinds that the task or these answers show to be allowed."""
        settled = Answers(answers)
        return [sample for sample in self.samples if settled.is_sure(self.kinds[sample])]

    def questions(self, answers: Mapping[str, bool], among: Iterable[Sample] | None = None) -> list[Question]:
        """One for each open kind, about its plainest input. An answer may bring up others."""
        settled, asked, found = Answers(answers), set[str](), []
        left = {
            sample: excusing(settled.unsettled(self.kinds[sample]))
            for sample in (self.samples if among is None else among)
            if not settled.rules_out(self.kinds[sample])
        }
        for sample in sorted(
            left, key=lambda each: (len(left[each]), len(self.kinds[each]), self.lengths[each])
        ):
            if (stems := {kind.stem for kind in left[sample]}) and asked.isdisjoint(stems):
                asked |= stems
                found.append(Question.about(self.task.effects, sample.args, sample.expected, left[sample]))
        return found

    def witness(self, source: str, cases: Sequence[Sample], answers: Mapping[str, bool]) -> Witness | None:
        """One of `cases` that `source` gets wrong. If that proves nothing yet, it has a `question`."""
        settled, groups = Answers(answers), dict[int, list[Sample]]()
        task = self.task if answers == self.task.answers else replace(self.task, answers=answers)
        doubts = {each: self.kinds.get(each, frozenset()) for each in cases}
        doubts = {
            each: settled.unsettled(kinds) for each, kinds in doubts.items() if not settled.rules_out(kinds)
        }
        for case in sorted(doubts, key=lambda each: len(doubts[each])):
            groups.setdefault(bool(excusing(doubts[case])), []).append(case)
        for _, group in sorted(groups.items()):
            if witness := find_witness(task, source, group):
                case = next(each for each in group if each.args is witness.args)
                fault: Fault = "order" if any_order(witness.got, case.expected) else "difference"
                if kinds := excusing(doubts[case], "error" if witness.error else fault):
                    question = Question.about(self.task.effects, case.args, case.expected, kinds)
                    return replace(witness, question=question)
                return witness
        return None

    def beside(self, known: Sequence[Args]) -> list[Sample]:
        """A few inputs of the same kinds as `known` and not among them, even if too costly to check with."""
        found, taken, state = {}, set(map(literal, known)), self._rng.getstate()
        types, signature = {tuple(map(type, each.args)) for each in self.samples}, self.task._signature
        for args in [each for each in known if tuple(map(type, each)) in types] * 20:
            with suppress(*IMPOSSIBLE):
                before = signature.open(args)
                new = signature.close(steps := self._editor.vary(before))
                alike = new is not None and not excusing(self.corpus.novel(steps, before))
                if new is not None and alike and literal(new) not in taken and self.task.allows(new):
                    found[literal(new)] = new
        self._rng.setstate(state)  # A search is kept, and must answer the same each time.
        nearest = sorted(found, key=lambda text: (len(text), text))[:_MOST_BESIDE]
        # One at a time, since the reference may refuse some.
        return next(filter(None, (plain_cases(self.task, [found[text]]) for text in nearest)), [])

    def _run(self, effort: Effort) -> None:
        corpus, editor, left = self.corpus, self._editor, list[int]()
        if edits := self.task.inputs is None or self.task.valid is not None:
            longest = sorted(self._starts, key=lambda sample: -self.lengths[sample])[:3]
            starts = [corpus.steps[sample] for sample in longest]
            self.wanted += corpus.add(self._named_texts(starts[0]), len(self.task.answers))
            self.wanted += corpus.add((cut for steps in starts for cut in editor.cuts(steps)), _MOST_CUTS)
            self._survey((each for steps in starts for each in editor.corners(steps)), effort.corners)
            self._survey(in_turn(map(editor.neighbours, starts)), effort.neighbours)
            self.surveys.append(corpus.add(self._remixed(effort.inputs), effort.inputs * 3 // 4))
        for done in range(effort.most_rounds):
            stuck = len(left) > _PATIENCE and left[-1] == left[-1 - _PATIENCE]
            if (done >= effort.least_rounds and (stuck or not left[-1])) or time.time() > self._deadline:
                break
            if done == 1 and edits:
                self._seek_what_is_rare(effort)
            if self.task.inputs is not None:
                corpus.add(strategies.inputs_of(self.task, self._rng, effort.inputs), effort.inputs)
            corpus.add(self._edited(effort.inputs) if edits else (), effort.inputs)
            self._exposure.update()
            left.append(len(self._exposure.survivors) + len(self.unreached) + len(self._near_ties()))

    def _survey(self, inputs: Iterable[Steps], most: int) -> None:
        """Try each change both in line with the examples' regularities, and as it is."""

        def both() -> Iterator[Steps]:
            for steps in inputs:
                with suppress(*IMPOSSIBLE):
                    yield self._regularities.kept(steps)
                yield steps

        self.surveys.append(self.corpus.add(both(), most))

    def _named_texts(self, steps: Steps) -> Iterator[Steps]:
        for slot in self._slots.columns(steps):
            yield from (
                self._slots.put(steps, slot, 0, text) for text in named_texts(slot, self.task.answers)
            )

    def _seek_what_is_rare(self, effort: Effort) -> None:
        """Count up in search of a rare yes or no, and try the corners again from a telling input."""
        corpus = self.corpus
        plain = [sample for sample in corpus.steps if corpus.is_plain(sample)] or self._starts
        longest = max(self.lengths[each] for each in self._starts) + 5
        short = [each for each in plain if self.lengths[each] <= longest] or plain
        # An example can hide a corner, as `top(words, 1)` hides most words. A full result does not.
        base = max(short, key=lambda each: (len({*literal(each.expected)}), len(each.marks)))
        for result in (True, False):
            share = sum(each.expected is result for each in plain) / len(plain)
            if share < _RARE and all(type(each.expected) is bool for each in self._starts):
                found = corpus.add_rare(self._editor.counted(corpus.steps[base]), effort.counted, result)
                rare = sorted(
                    (each for each in plain if each.expected is result), key=self.lengths.__getitem__
                )
                self.wanted += [*rare[:40], *found]
                base = next((each for each in reversed(rare) if self.lengths[each] <= longest), base)
        self._survey(self._editor.corners(corpus.steps[base]), effort.corners // 2)

    def _rule_to_break(self) -> Rule | None:
        rules = self._regularities.rules
        return self._rng.choice(rules) if rules and self._rng.random() < 0.4 else None

    def _remixed(self, count: int) -> Iterator[Steps]:
        for _ in range(2 * count):
            with suppress(*IMPOSSIBLE):
                start, broken = self.corpus.steps[self._rng.choice(self._starts)], self._rule_to_break()
                yield self._regularities.kept(
                    self._editor.remixed(start, broken is Rule.NOT_NEGATIVE), broken
                )

    def _near_ties(self) -> list[list[tuple[float, Sample]]]:
        """For each comparison that has not yet gone all three ways, the inputs that came nearest."""
        found: dict[int, list[tuple[float, Sample]]] = {}
        for (tie, _, _), sample in self.corpus.closest.items():
            if not self.corpus.reached.issuperset((tie - 1, tie, tie + 1)):
                found.setdefault(tie, []).append((sample.gaps[tie] or 1, sample))
        return list(found.values())

    def _edited(self, count: int) -> Iterator[Steps]:
        """Starting from each feature equally often keeps the reference's rare branches well visited."""
        rng, corpus, near_ties = self._rng, self.corpus, self._near_ties()
        groups = [sorted(group, key=self._oddness) for group in corpus.by_feature.values()]
        groups = [group for group in groups if len(self.unusual[group[0]]) <= _ODDEST] or groups
        plain = [group for group in groups if corpus.is_plain(group[0])] or groups
        apart = [(each.gaps[tie], each) for (tie, _, _), each in corpus.closest.items() if each.gaps[tie] > 1]
        measured = [sample for sample in corpus.steps if sample.gaps and corpus.is_plain(sample)]
        for _ in range(4 * count):
            with suppress(*IMPOSSIBLE):
                choice = rng.random()
                if choice < 0.1 and near_ties:
                    gap, sample = rng.choice(rng.choice(near_ties))
                elif 0.1 < choice < 0.18 and apart:
                    gap, sample = rng.choice(apart)
                elif 0.18 < choice < 0.24 and measured:  # Each of a comparison's ties, and not just one.
                    sample = rng.choice(measured)
                    gap = rng.choice(list(sample.gaps.values()))
                else:
                    group = self._starts if choice > 0.9 else rng.choice(groups if choice > 0.7 else plain)
                    gap, sample = 0, rng.choice(group[: rng.choice((4, len(group) * 3 // 4 + 1))])
                if gap:
                    yield self._editor.shifted(corpus.steps[sample], gap)
                elif choice > 0.9 or rng.random() < (_EASY_TO_VARY / self.lengths[sample]) ** 2:
                    steps = self._editor.vary(corpus.steps[sample])
                    yield (
                        steps if rng.random() < 0.2 else self._regularities.kept(steps, self._rule_to_break())
                    )

    def _oddness(self, sample: Sample) -> tuple[int, int]:
        return max(1, len(self.unusual[sample])), self.lengths[sample]
