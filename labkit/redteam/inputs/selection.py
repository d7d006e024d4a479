"""Which of a search's samples to check with, and which to ask about."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from random import Random

from labkit.redteam.inputs.corpus import shortest_first, sort_of, within
from labkit.redteam.inputs.nearby import in_turn
from labkit.redteam.inputs.search import Search
from labkit.redteam.probing.probe import Sample
from labkit.redteam.tasks.answers import Answers, Question, excusing
from labkit.redteam.tasks.effects import Effects

_STEPS = 120_000
_CHARACTERS = 70_000


def fixed_cases(search: Search, most: int = 720) -> list[Sample]:
    """Sure and open inputs alike, whatever has been answered. Those that expose most mutants come first."""
    others = search.samples[len(search.examples) :]
    unsure = [each for each in others if not each.is_plain]
    chosen = _varied(search, [each for each in others if each.is_plain], most - min(len(unsure), most // 2))
    chosen += _varied(search, unsure, most - len(chosen))
    left = [found.wrong for found in search.mutants.values() if set(search.examples).isdisjoint(found.wrong)]
    witnesses = []
    while counts := Counter(sample for wrong in left for sample in wrong):
        witnesses.append(best := max(counts, key=lambda each: (counts[each], -each.length)))
        left = [wrong for wrong in left if best not in wrong]
    return [*dict.fromkeys([*witnesses, *shortest_first(chosen)])]


def _varied(search: Search, samples: list[Sample], most: int) -> list[Sample]:
    """The largest, and then in turn: each survey, each near tie, and each feature of a run."""
    rng, among = Random(0), set(samples)

    def kept(some: Iterable[Sample]) -> list[Sample]:
        return [each for each in dict.fromkeys(some) if each in among]

    def plainest_first(group: list[Sample]) -> list[Sample]:
        first = min(group, key=lambda each: (len(each.unusual), each.length))
        return [first, *rng.sample(group, min(len(group), 24))]

    groups = sorted(filter(None, map(kept, search.corpus.by_feature.values())), key=len)
    by_feature = kept(in_turn(map(plainest_first, groups)))
    plainest, *others = map(kept, (*search.surveys, search.corpus.closest.values()))
    sources = [*(plainest[start::3] for start in range(3)), *others, by_feature[::2], by_feature[1::2]]
    largest = shortest_first(each for each in samples if each.length < 2000)[-3:]
    rest = [*in_turn(sources), *rng.sample(samples, len(samples))]
    rest = [each for place, each in enumerate(rest) if each.length < 500 or place % 3 == 0]
    return within([*largest, *kept(search.wanted), *rest], _STEPS, _CHARACTERS)[:most]


def pooled_cases(search: Search, fixed: Sequence[Sample], answers: Mapping[str, bool]) -> list[Sample]:
    """The other sure inputs, with each sort of result in turn, so that refusals do not crowd out answers."""
    taken, settled, by_sort = {*fixed, *search.examples}, Answers(answers), dict[str, list[Sample]]()
    for sample in Random(0).sample(search.samples, len(search.samples)):
        if sample not in taken and settled.is_sure(sample.kinds):
            by_sort.setdefault(sort_of(sample), []).append(sample)
    return shortest_first(within(islice(in_turn(by_sort.values()), 1000), 5 * _STEPS, _CHARACTERS))


def open_kinds(effects: Effects, samples: Iterable[Sample], answers: Mapping[str, bool]) -> list[Question]:
    """A question for each open kind, about its plainest input. An answer may bring up others."""
    left, asked, found = Answers(answers).doubts(samples), set[str](), []
    for it in sorted(left, key=lambda each: (len(excusing(left[each])), len(each.kinds), each.length)):
        stems = {kind.stem for kind in excusing(left[it])}
        if asked.isdisjoint(stems) and (question := Question.about(effects, it.args, it.expected, left[it])):
            asked |= stems
            found.append(question)
    return found
