"""Which of a search's samples to check with."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice
from random import Random

from labkit.redteam.inputs.corpus import sort_of
from labkit.redteam.inputs.nearby import in_turn
from labkit.redteam.inputs.search import Search
from labkit.redteam.probing.probe import Sample
from labkit.redteam.tasks.literals import literal

MOST_FIXED = 720
MOST_POOLED = 1000
_STEPS = 120_000
_CHARACTERS = 45_000
_LARGEST = 2_000  # Characters in one input.
_SHORT = 200


def fixed_cases(search: Search, most: int = MOST_FIXED) -> list[Sample]:
    """Sure and open inputs alike, whatever has been answered. Those that expose most mutants come first."""
    others = search.samples[len(search.examples) :]
    plain = [each for each in others if search.corpus.is_plain(each)]
    unsure = [each for each in others if not search.corpus.is_plain(each)]
    chosen = _varied(search, plain, most - min(len(unsure), most * 2 // 5))
    chosen += _varied(search, unsure, most - len(chosen))
    chosen.sort(key=lambda each: (search.lengths[each], literal(each.args)))
    return list(dict.fromkeys([*_witnesses(search), *chosen]))


def _witnesses(search: Search) -> list[Sample]:
    """An input against each exposed mutant, and a sure one wherever there is one."""
    left = [found.wrong for found in search.mutants.values() if set(search.examples).isdisjoint(found.wrong)]
    chosen = []
    while left:
        counts = Counter(sample for wrong in left for sample in wrong)
        chosen.append(best := max(counts, key=lambda each: (counts[each], -search.lengths[each])))
        left = [wrong for wrong in left if best not in wrong]
    return chosen


def _varied(search: Search, samples: list[Sample], most: int) -> list[Sample]:
    """The largest, and then in turn: each sort of change, each feature of a run, and each near tie."""
    rng, lengths, among = Random(0), search.lengths, set(samples)

    def kept(some: Sequence[Sample]) -> list[Sample]:
        return [each for each in dict.fromkeys(some) if each in among]

    def plainest_first(group: list[Sample]) -> list[Sample]:
        mixed = rng.sample(group, min(len(group), 24))
        first = min(group, key=lambda each: (len(search.unusual[each]), lengths[each]))
        return [first, *sorted(mixed, key=lambda each: len(search.unusual[each]) > 1)]

    groups = sorted(filter(None, map(kept, search.corpus.by_feature.values())), key=len)
    by_feature = kept(list(in_turn(map(plainest_first, groups))))
    closest = kept(list(search.corpus.closest.values()))
    sources = [_new_results_first(kept(survey)) for survey in search.surveys]
    sources += [
        by_feature[::2],
        by_feature[1::2],
        rng.sample(closest, len(closest)),
        _unlike(search, samples),
    ]
    shuffled = rng.sample(samples, len(samples))
    if search.task.effects.kind == "class":  # One long sequence of calls tries what many short ones cannot.
        sources += [[each for each in shuffled[start::2] if len(each.args) > 8] for start in (0, 1)]
    largest = sorted((each for each in samples if lengths[each] < _LARGEST), key=lengths.__getitem__)[-3:]
    rest = (
        each for n, each in enumerate([*in_turn(sources), *shuffled]) if lengths[each] < 500 or n % 3 == 0
    )
    return search.corpus.within([*largest, *kept(search.wanted), *rest], _STEPS, _CHARACTERS)[:most]


def _new_results_first(samples: Sequence[Sample]) -> list[Sample]:
    """A change that leaves the result as it was has often missed the part of the input that counts."""
    firsts = {literal(each.expected): each for each in reversed(samples)}
    return list(dict.fromkeys([*filter(set(firsts.values()).__contains__, samples), *samples]))


def _unlike(search: Search, samples: list[Sample]) -> list[Sample]:
    """For each path through the reference: each character, and each shape of input, that came that way."""
    firsts: dict[object, Sample] = {}
    shapes: dict[object, Sample] = {}
    widths: dict[int, Sample] = {}  # Of the numbers in a result, since a layout may hold for one width only.
    for sample in sorted(samples, key=search.lengths.__getitem__):
        if search.lengths[sample] < _SHORT:
            way, text = (sample.sites, sort_of(sample)), literal(sample.args)
            for character in text:
                firsts.setdefault((way, character), sample)
            shapes.setdefault((way, re.sub(r"[^\W\d]+", "a", re.sub(r"\d", "9", text))), sample)
            for digits in re.findall("[0-9]+", literal(sample.expected)[:_SHORT]):
                widths.setdefault(min(len(digits), 12), sample)
    others = in_turn([dict.fromkeys(firsts.values()), shapes.values()])
    return list(dict.fromkeys([*widths.values(), *others]))


def pooled_cases(search: Search, fixed: Sequence[Sample], answers: Mapping[str, bool]) -> list[Sample]:
    """The other sure inputs, with each sort of result in turn, so that refusals do not crowd out answers."""
    taken, sure, by_sort = {*fixed, *search.examples}, search.sure(answers), dict[str, list[Sample]]()
    for sample in Random(0).sample(sure, len(sure)):
        if sample not in taken:
            by_sort.setdefault(sort_of(sample), []).append(sample)
    pool = search.corpus.within(islice(in_turn(by_sort.values()), MOST_POOLED), 5 * _STEPS, 2 * _CHARACTERS)
    return sorted(pool, key=lambda each: (search.lengths[each], literal(each.args)))
