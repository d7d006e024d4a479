"""Which of a search's samples to check with, and what those leave uncovered."""

import math
import re
from collections.abc import Iterator, Sequence, Sized
from datetime import date
from itertools import islice
from random import Random
from typing import Any

from labkit.redteam.inputs.scalars import NUMBERS
from labkit.redteam.inputs.search import Search, in_turn, sort_of, within
from labkit.redteam.probing.probe import Sample, marked
from labkit.redteam.tasks.literals import literal, shorten
from labkit.redteam.tasks.task import Task
from labkit.redteam.tasks.watcher_program import RAISES

MOST_FIXED = 480
MOST_POOLED = 1000
_STEPS = 150_000
_CHARACTERS = 60_000
_LARGEST = 2_000  # Characters in one input.
_SHORT = 200
_NAMED = 3
_LIMITS = re.compile(
    r"^No |\b(is always|are always|never|twice|different|distinct|unique|divides|multiple of|well-formed"
    r"|lies? within|without repeats|in (time |date )?order|not (after|before|above|below))\b"
)
_OF_RESULTS = re.compile(r"(?i)\b(returns?|raises?|prints?|otherwise)\b")


def fixed_cases(search: Search, most: int = MOST_FIXED) -> list[Sample]:
    """A witness against every mutant, the largest inputs, and then each feature of a run in turn."""
    lengths, examples = search.lengths, set(search.examples)
    needed: dict[Sample, None] = {}
    for found in search.mutants.values():
        if examples.isdisjoint(found.wrong) and needed.keys().isdisjoint(found.wrong):
            needed[min(found.wrong, key=lengths.__getitem__)] = None
    admitted = set(search.samples)
    rng, groups = Random(0), sorted(search.by_feature.values(), key=len)
    largest = sorted((each for each in search.samples if lengths[each] < _LARGEST), key=lengths.__getitem__)[
        -3:
    ]
    mixed = [[group[0], *rng.sample(group, min(len(group), 12))] for group in groups]
    corners, neighbours = (
        _new_results_first([each for each in some if each in admitted])
        for some in (search.corners, search.neighbours)
    )
    others = rng.sample(search.samples, min(len(search.samples), most))
    closest = list(dict.fromkeys(search.closest.values()))
    kinds = [
        corners[::2],
        corners[1::2],
        list(dict.fromkeys(in_turn(mixed))),
        rng.sample(closest, min(len(closest), most // 4)),
    ]
    kinds += [neighbours, _unlike(search)]
    if search.task.effects.kind == "class":  # One long sequence of calls tries what many short ones cannot.
        everything = rng.sample(search.samples, len(search.samples))
        kinds += [[each for each in everything[start::2] if len(each.args) > 8] for start in (0, 1)]
    rest = [*in_turn(kinds), *others]
    wanted = [
        *largest,
        *search.wanted,
        *(each for n, each in enumerate(rest) if lengths[each] < 500 or n % 3 == 0),
    ]
    afforded = within(filter(admitted.__contains__, wanted), _STEPS, lengths, _CHARACTERS)
    chosen = [each for each in dict.fromkeys([*needed, *afforded]) if each not in examples]
    return sorted(chosen[: max(most, len(needed))], key=lambda each: (lengths[each], literal(each.args)))


def _new_results_first(samples: Sequence[Sample]) -> list[Sample]:
    """A corner that leaves the result as it was has often missed the part of the input that counts."""
    firsts = {literal(each.expected): each for each in reversed(samples)}
    return list(dict.fromkeys([*filter(set(firsts.values()).__contains__, samples), *samples]))


def _unlike(search: Search) -> list[Sample]:
    """For each path through the reference: each character, and each shape of input, that came that way."""
    firsts: dict[object, Sample] = {}
    shapes: dict[object, Sample] = {}
    widths: dict[int, Sample] = {}  # Of the numbers in a result, since a layout may hold for one width only.
    for sample in sorted(search.samples, key=search.lengths.__getitem__):
        if search.lengths[sample] < _SHORT:
            way = sample.sites, sort_of(sample)
            shape = re.sub(r"[^\W\d]+", "a", re.sub(r"\d", "9", literal(sample.args)))
            for feature in (*shape, frozenset(shape)):
                firsts.setdefault((way, feature), sample)
            shapes.setdefault((way, shape), sample)
            for digits in re.findall("[0-9]+", literal(sample.expected)[:_SHORT]):
                widths.setdefault(min(len(digits), 12), sample)
    others = in_turn([[*dict.fromkeys(firsts.values())], [*shapes.values()]])
    return list(dict.fromkeys([*widths.values(), *others]))


def pooled_cases(search: Search, fixed: Sequence[Sample]) -> list[Sample]:
    """The rest, with each sort of result in turn, so that refusals do not crowd out answers."""
    taken, by_sort = {*fixed, *search.examples}, dict[str, list[Sample]]()
    for sample in Random(0).sample(search.samples, len(search.samples)):
        if sample not in taken:
            by_sort.setdefault(sort_of(sample), []).append(sample)
    pool = within(islice(in_turn(by_sort.values()), MOST_POOLED), 5 * _STEPS, search.lengths, 2 * _CHARACTERS)
    return sorted(pool, key=lambda each: (search.lengths[each], literal(each.args)))


def not_covered(search: Search, cases: Sequence[Sample]) -> list[str]:
    """What `cases` never exercise, in a few lines."""
    unreached, survivors = search.unreached, search.survivors
    constant, sizes = _extents(search, cases)
    mutants = f"{len(survivors)} of {len(survivors) + len(search.mutants)}"
    lines = {
        "Never tried": sizes,
        "Never varied": constant,
        "Never run": _few([f"line {site.line}, `{site.text}`" for site in unreached if site.kind == "run"]),
        "Branches never taken": _few(
            [
                f"line {site.line}, `{site.text}` is never {site.kind}"
                for site in unreached
                if site.kind != "run"
            ]
        ),
        "Never tried together": _few(_apart(search)),
        "Left out on a guess": search.assumptions.left_out(answered=False),
        "Left out until you allow it": _unconfirmed(search),
        "Ruled out": search.assumptions.left_out(answered=True),
        f"Changes to the reference that no input exposed, {mutants} (some may be no bug)": _few(
            [mutant.name for mutant in survivors]
        ),
    }
    late = [] if search.complete else ["The search for inputs ran out of time."]
    if rules := _rules_in_words(search.task):
        lines["Not checked, beyond the questions"] = [f"that inputs keep to {' and '.join(rules)}"]
    if unseen := _taken_on_trust(search, cases):
        lines["Not checked"] = [
            f"that each input is valid, such as {' and '.join(unseen)}. "
            "If one is not, a right program may be rejected: state `valid`"
        ]
    return late + [f"{title}: {'; '.join(items)}." for title, items in lines.items() if items]


def _apart(search: Search) -> list[str]:
    """The comparisons that were seen at a tie, but never near one once an earlier condition held."""
    sites, nearest = marked(search.task).sites, dict[tuple[int, int], float]()
    for (tie, way, _), sample in search.closest.items():
        nearest[tie, way] = min(sample.gaps[tie], nearest.get((tie, way), math.inf))
    tied = {tie for (tie, _), gap in nearest.items() if not gap}
    found = (
        f"`{sites[way].text}` with `{sites[tie].text}` at its limit"
        for (tie, way), gap in sorted(nearest.items())
        if gap > 1 and tie in tied and sites[tie].kind == "near" and sites[way].kind == "true"
        if sites[way].line < sites[tie].line
    )
    return list(dict.fromkeys(found))


def _unconfirmed(search: Search) -> list[str]:
    """For each text that is held to the forms allowed so far, the likeliest few that this shuts out."""
    found = []
    for subject, form in search.forms.items():
        texts = {
            text: (form.risk(form.news(text)), len(text))
            for sample in (search.unusual if form.is_strict else ())
            for name, text in search.texts_in(sample)
            if name == subject and form.is_open(text) and form.is_plausible(text)
        }
        likeliest = ", ".join(
            shorten(repr(text), 30) for text in sorted(texts, key=texts.__getitem__)[:_NAMED]
        )
        found += [f"{subject} in any new form" + f", such as {likeliest}" * bool(texts)] * form.is_strict
    return found


def _rules_in_words(task: Task) -> list[str]:
    """The goal's sentences that seem to limit its inputs, unless the author has said so in code."""
    names = "|".join(re.escape(each.name) for known in task._signature.methods.values() for each in known)
    if task.valid is not None or task.inputs is not None:
        return []
    rules = []
    for sentence in re.split(r"(?<=\.)\s+", " ".join(task.goal.replace("`", "").split())):
        about = names and re.match(rf"({names}) (is|are|has|lists|must|never|divides)\b", sentence)
        if (limit := _LIMITS.search(sentence)) and not _OF_RESULTS.search(sentence):
            start = sentence.rfind(" ", 0, max(0, limit.start() - 30)) + 1
            rules.append((0, "…" * bool(start) + sentence[start:]))
        elif about:
            rules.append((1, sentence))
    rules.sort(key=lambda rule: rule[0])
    return [f'"{shorten(each.rstrip("."), 110)}"' for _, each in rules[:_NAMED]]


def _taken_on_trust(search: Search, cases: Sequence[Sample]) -> list[str]:
    """The oddest texts that nobody said yes to, where there is a sign that they must have some format."""
    subjects = {subject for subject in search.forms if search.assumptions.has_a_format(subject)}
    odd = {
        repr(text): (len(search.forms[subject].news(text)), len(set(text)))
        for case in cases
        for subject, text in (search.texts_in(case) if subjects else ())
        if subject in subjects and len(text) <= 30 and RAISES not in repr(case.expected)
    }
    return sorted(odd, key=odd.__getitem__)[-2:]


def _few(items: list[str]) -> list[str]:
    return items[:_NAMED] + [f"and {len(items) - _NAMED} more"] * (len(items) > _NAMED)


def _extents(search: Search, cases: Sequence[Sample]) -> tuple[list[str], list[str]]:
    """The arguments that had one value throughout, and where the others stop."""
    signature, by_name = search.task._signature, dict[str, list[Any]]()
    for step in (step for case in cases for step in signature.open(case.args)):
        for name, value in signature.with_defaults(step).items():
            by_name.setdefault(name, []).append(value)
    constant = [name for name, values in by_name.items() if len(set(map(literal, values[::-1][:400]))) == 1]
    sizes = [limit for name in by_name if name not in constant for limit in _beyond(name, by_name[name])]
    if search.task.effects.kind == "class":
        sizes.append(f"more than {max(len(case.args) for case in cases) - 1} calls to one object")
        methods = [each.name for known in list(signature.methods.values())[1:] for each in known]
        texts = [name for name in by_name if name in methods and type(by_name[name][0]) in (str, bytes)]
        sizes += [f"every way that one call's {' or '.join(texts)} can follow another's"] * bool(texts)
    return constant, [
        *sizes,
        "every mix of conditions",
        "inputs on which the reference crashes or takes long",
    ]


def _beyond(name: str, values: list[Any]) -> Iterator[str]:
    if texts := [value for value in values if isinstance(value, str)]:
        words = max(len(text.split()) for text in texts)
        yield f"{name} longer than {max(map(len, texts)):,} characters" + f" or {words:,} words" * (
            words > 20
        )
    elif lengths := [len(value) for value in values if isinstance(value, Sized)]:
        yield f"{name} with more than {max(lengths):,} items"
    elif years := [value.year for value in values if isinstance(value, date)]:
        yield f"{name} outside the years {min(years)} to {max(years)}"
    elif numbers := [value for value in values if type(value) in NUMBERS]:
        yield f"{name} outside {shorten(str(min(numbers)), 20)} to {shorten(str(max(numbers)), 20)}"
