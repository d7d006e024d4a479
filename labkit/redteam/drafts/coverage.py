"""What a search's cases leave uncovered, in a few lines for their author."""

import math
from collections.abc import Iterator, Mapping, Sequence, Sized
from datetime import date
from typing import Any

from labkit.redteam.inputs.nearby import NUMBERS
from labkit.redteam.inputs.search import Search
from labkit.redteam.probing.probe import Sample, marked
from labkit.redteam.tasks.answers import HUGE, Answers, Kind
from labkit.redteam.tasks.compare import ORDER_COUNTS
from labkit.redteam.tasks.literals import literal, shorten

_NAMED = 3
_FEW = 10
_WAYS = ("true", "false")
_ALWAYS = ("every mix of conditions", "inputs on which the reference crashes or takes long")


def not_covered(search: Search, cases: Sequence[Sample], answers: Mapping[str, bool]) -> list[str]:
    doubts = Answers(answers).doubts(cases)
    unsettled = frozenset[Kind]().union(*doubts.values())
    sites, survivors = enumerate(marked(search.task).sites), search.survivors
    unreached = [site for at, site in sites if at not in search.corpus.reached]
    constant, sizes = _extents(search, [*doubts])
    mutants = f"{len(survivors)} of {len(survivors) + len(search.mutants)}"
    unrun = [f"line {it.line}, `{it.text}`" for it in unreached if it.kind == "run"]
    untaken = [f"line {it.line}, `{it.text}` is never {it.kind}" for it in unreached if it.kind in _WAYS]
    unexposed = _few([mutant.name for mutant in survivors])
    lines = {
        "Never tried": [*sizes, *_ALWAYS],
        "Never varied": constant,
        "Never run": _few(unrun),
        "Branches never taken": _few(untaken),
        "Never tried together": _few(_apart(search)),
        "Ruled out": [key for key, allowed in answers.items() if not allowed and key != ORDER_COUNTS],
        "Speed is not judged": sorted({f"where {kind.key}" for kind in unsettled if kind.said == HUGE}),
        f"Changes to the reference that no input exposed, {mutants} (some may be no bug)": unexposed,
    }
    late = [] if search.complete else ["The search for inputs ran out of time."]
    if len(search.samples) < _FEW:
        late.append(f"Only {len(search.samples)} inputs were found. If the goal allows more, add examples.")
    return late + [f"{title}: {'; '.join(items)}." for title, items in lines.items() if items]


def _apart(search: Search) -> list[str]:
    """The comparisons that were seen at a tie, but never near one once an earlier condition held."""
    sites, nearest = marked(search.task).sites, dict[tuple[int, int], float]()
    for (tie, ways, _), sample in search.corpus.closest.items():
        nearest |= {(tie, way): min(sample.gaps[tie], nearest.get((tie, way), math.inf)) for way in ways}
    tied = {tie for (tie, _), gap in nearest.items() if not gap}
    found = (
        f"`{sites[way].text}` with `{sites[tie].text}` at its limit"
        for (tie, way), gap in sorted(nearest.items())
        if gap > 1 and tie in tied and sites[tie].kind == "near" and sites[way].kind == "true"
        if sites[way].line < sites[tie].line
    )
    return list(dict.fromkeys(found))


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
    return constant, sizes


def _beyond(name: str, values: list[Any]) -> Iterator[str]:
    if texts := [value for value in values if isinstance(value, str)]:
        words = max(len(text.split()) for text in texts)
        in_words = f" or {words:,} words" if words > 20 else ""
        yield f"{name} longer than {max(map(len, texts)):,} characters{in_words}"
    elif lengths := [len(value) for value in values if isinstance(value, Sized)]:
        yield f"{name} with more than {max(lengths):,} items"
    elif years := [value.year for value in values if isinstance(value, date)]:
        yield f"{name} outside the years {min(years)} to {max(years)}"
    elif numbers := [value for value in values if type(value) in NUMBERS]:
        yield f"{name} outside {shorten(str(min(numbers)), 20)} to {shorten(str(max(numbers)), 20)}"
