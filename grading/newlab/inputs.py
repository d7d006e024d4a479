"""The inputs that a lab may use: the sure ones that labkit's search finds, given what the instructor says."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from grading.newlab.conditions import Worth, conditions, meeting, named
from grading.newlab.suitability import refuse, refuses
from labkit.checks import seeded
from labkit.redteam import Task
from labkit.redteam.inputs.clues import Clues
from labkit.redteam.inputs.nearby import in_turn
from labkit.redteam.inputs.search import Effort, Search
from labkit.redteam.inputs.selection import open_kinds
from labkit.redteam.probing.probe import Sample
from labkit.redteam.tasks.answers import Answers, Question, excusing
from labkit.redteam.tasks.literals import literal

# Says whether the input in a question is allowed. None leaves it open.
Ask = Callable[[Question], bool | None]

MOST_QUESTIONS = 6

_EFFORT = Effort(surveyed=650, least_rounds=2, most_rounds=4, inputs=400, mutants=60, counted=2000)
_PATIENCE = 240  # Seconds. The search counts its own work, so this only ends one that has gone wrong.
_LONGEST_INPUT, _LONGEST_ANSWER = 240, 600  # characters
_MOST_STEPS = 1500  # of the reference, or three times an example's. One `lab.check` makes a thousand calls.
_ENOUGH, _PLENTY, _MOST = 30, 60, 400


class Inputs:
    """`answers` are the task's own and those given to `settle`. `sure` holds the inputs that they allow."""

    def __init__(self, task: Task, rng: Random) -> None:
        with seeded(seed := rng.getrandbits(64)):
            self.search = search = Search(task, str(seed), _EFFORT, time.time() + _PATIENCE)
        if not search.complete:
            refuse(task, "it is too slow to search for inputs", "Bound its inputs with `valid`.")
        self._task, self.answers = task, dict(task.answers)
        steps = max(_MOST_STEPS, *(3 * each.steps for each in search.examples))
        self._usable = [
            each
            for each in search.samples
            if each.length <= _LONGEST_INPUT and each.steps <= steps
            if len(literal(each.expected)) <= _LONGEST_ANSWER
            # `valid=lambda n: n < 9` is seldom meant to allow 2.5. An example or a type hint can.
            if not any(kind.is_a_type for kind in each.unusual)
        ]
        self._listed = {text for table in Clues(task).tables for text in table}
        spelt = [*_texts_in(task.examples), *(text for text in self._listed if len(text) == 1)]
        self._letters = set("".join(spelt).lower())

    @property
    def sure(self) -> list[Sample]:
        settled = Answers(self.answers)
        return [each for each in self._usable if settled.is_sure(each.kinds)]

    def settle(self, ask: Ask) -> None:
        """Put the open questions, each once. An answer may bring up another."""
        asked: set[str] = set()
        while len(asked) < MOST_QUESTIONS and (left := [q for q in self.questions() if q.key not in asked]):
            asked.add(left[0].key)
            if (answer := ask(left[0])) is not None:
                self.answers[left[0].key] = answer

    def questions(self) -> list[Question]:
        """Those whose yes would give the lab a special case, or inputs that it is short of."""
        task, sure, unsettled = self._task, self.sure, Answers(self.answers).doubts(self._usable)
        doubts = {each: excusing(kinds) for each, kinds in unsettled.items()}
        nearly = [each for each, kinds in doubts.items() if 0 < len(kinds) <= 2]
        groups = [
            meeting(task, condition, nearly)
            for condition in conditions(task, named(task, self.search.examples[0]), sure)
            if condition.worth >= Worth.USUAL and not meeting(task, condition, sure)
        ]
        if len(sure) < 2 * _PLENTY:
            alone = Counter(doubts[each][0] for each in nearly if len(doubts[each]) == 1)
            for kind in (kind for kind, number in alone.most_common(1) if number >= _ENOUGH):
                groups.insert(0, [each for each in nearly if doubts[each] == [kind]])
        found = (
            question for group in groups for question in open_kinds(task.effects, group, self.answers)[:1]
        )
        return list({question.key: question for question in found}.values())

    def oddness(self, sample: Sample) -> tuple[bool, bool, int]:
        """Least for inputs that are most like the examples."""
        return refuses(sample), self._has_new_letters(sample), len(sample.unusual)

    def usual(self, rng: Random) -> list[Sample]:
        """Sure inputs like the examples, with each answer in turn so that none crowds out the others."""
        samples = [each for each in self.sure if not refuses(each)]
        # Nothing tells the search that "GATTACA" is DNA. So other letters are used only for want of inputs.
        if len(alike := [each for each in samples if not self._has_new_letters(each)]) >= _ENOUGH:
            samples = alike
        samples.sort(key=self.oddness)
        limit = self.oddness(samples[:_PLENTY][-1]) if samples else ()
        samples = [each for each in samples if self.oddness(each) <= limit]
        by_answer: dict[str, list[Sample]] = {}
        for sample in rng.sample(samples, len(samples)):
            by_answer.setdefault(literal(sample.expected), []).append(sample)
        most = max(_PLENTY, len(samples) - max(map(len, by_answer.values()), default=0))
        return list(in_turn(group[:most] for group in by_answer.values()))[:_MOST]

    def _has_new_letters(self, sample: Sample) -> bool:
        texts = (text for text in _texts_in(sample.args) if text not in self._listed)
        return any(each.isalpha() and each not in self._letters for each in "".join(texts).lower())


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _texts_in(list(value.items()))
    elif isinstance(value, Sequence | set | frozenset):
        for each in value:
            yield from _texts_in(each)
