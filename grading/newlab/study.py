"""Learn what a lab needs from a task: its example, its special cases, ordinary inputs, and fair bugs."""

import copy
import math
import re
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from grading.newlab import variations
from grading.newlab.edges import ANSWER, SMALL, Edge, edges_of
from grading.newlab.suitability import refuse, refuses
from grading.newlab.wording import Wording
from grading.terminal import count
from labkit.checks import seeded
from labkit.lessons.edition.task import SUCCESS_LINE
from labkit.redteam import Task
from labkit.redteam.inputs.answers import Answers
from labkit.redteam.inputs.search import THOROUGH, Search
from labkit.redteam.probing.probe import Sample, departures
from labkit.redteam.tasks.literals import call_text, literal
from labkit.redteam.tasks.signature import UNKNOWN
from labkit.sandbox.calling import split_keywords
from labkit.sandbox.child.saboteur import changed
from labkit.scorecard.attack_card import AttackProgram

COMMON = 0.25  # A fault that is no special case must show on this share of the ordinary inputs.
LEAST_ORDINARY = 60
MOST_EDGES = 5
LEAST_FAULTS = 3

_SELDOM_MEANT = ("is huge", "is used", "is negative", "returns None", "varies in length")
_MOST_ORDINARY = 300
_MOST_MEMBERS = 40
_ENOUGH_MEMBERS = 10  # to believe that a bug shows on every input of a special case
_TYPED = 170  # characters in all the special cases of the solution, which a student has to type
_LONGEST_EXAMPLE = 90
_LONGEST_ORDINARY = 240
_PATIENCE = 240  # Seconds. The search counts its own work, so this only ends one that has gone wrong.


@dataclass(frozen=True)
class Case:
    """A special case, and valid inputs of that kind. The plainest comes first."""

    edge: Edge
    members: tuple[Sample, ...]


@dataclass(frozen=True)
class Bug:
    """A one-place change that spares the example. It is common, or shows throughout one special case."""

    mutant: AttackProgram
    wrong: tuple[Sample, ...]
    case: Case | None


@dataclass(frozen=True)
class Study:
    task: Task
    shown: Sample  # the example that the goal asks to print
    examples: list[Sample]
    ordinary: list[Sample]  # the plainest first
    cases: list[Case]
    bugs: list[Bug]
    blunders: list[AttackProgram]  # changes that get even the example wrong

    @cached_property
    def samples(self) -> list[Sample]:
        members = (member for case in self.cases for member in case.members)
        return list(dict.fromkeys([*self.examples, *self.ordinary, *members]))

    @property
    def printed(self) -> str:
        return str(self.shown.expected)

    @property
    def brief(self) -> int:
        """The length of an ordinary input that is short enough to quote."""
        return max(45, sorted(len(self.typed(each)) for each in self.ordinary)[5])

    @cached_property
    def one_argument(self) -> bool:
        return all(len(each.args) == 1 and not split_keywords(each.args)[1] for each in self.samples)

    def typed(self, sample: Sample) -> str:
        """An input as a student writes it in a list."""
        return literal(sample.args[0]) if self.one_argument else _as_tuple(sample)

    def share_wrong(self, wrong: Iterable[Sample]) -> float:
        return len(set(wrong).intersection(self.ordinary)) / len(self.ordinary)


def named(task: Task, sample: Sample) -> dict[str, Any]:
    """The arguments by name, defaults included. One whose default is no literal is left out."""
    given = task._signature.with_defaults(task._signature.open(sample.args)[0])
    return {p.name: given[p.name] for p in task._own_parameters if p.required or p.default is not UNKNOWN}


def members(task: Task, condition: str, samples: Iterable[Sample], about: str = "arguments") -> list[Sample]:
    """Those of `samples` that meet the condition. None, if it cannot be put to them all."""
    if about == "error":
        return list(filter(refuses, samples))
    code, found = compile(condition, "<a special case>", "eval"), []
    tools: dict[str, Any] = {}
    exec("from datetime import date, datetime, time, timedelta; from decimal import Decimal", tools)
    for sample in samples:
        if about == "answer" and refuses(sample):
            continue
        names = {ANSWER: sample.expected} if about == "answer" else copy.deepcopy(named(task, sample))
        try:
            found += [sample] * bool(eval(code, tools | names))
        except Exception:
            return []
    return found


def wrong_on(task: Task, sources: Sequence[str], samples: Sequence[Sample]) -> list[list[Sample] | None]:
    """For each program, all the samples that it gets wrong. None for one that hangs or does not load."""
    found = departures(task, sources, samples, math.inf, len(samples))
    return [None if each is None or each.hangs else each.wrong for each in found]


def study(task: Task, rng: Random) -> Study:
    search, by_hand = search_inputs(task, rng)
    shown = _shown(task, search.examples)

    def plainness(sample: Sample) -> tuple[bool, int, int, int]:
        place = by_hand.get(literal(sample.args), len(by_hand))
        return refuses(sample), place, len(search.unusual[sample]), search.lengths[sample]

    samples = sorted((s for s in allowed(search) if search.lengths[s] <= _LONGEST_ORDINARY), key=plainness)
    cases = _cases(task, shown, samples, rng)
    special = {member for case in cases for member in case.members}
    ordinary = _ordinary(search, [s for s in samples if s not in special and not refuses(s)], rng)
    if len(ordinary) < LEAST_ORDINARY:
        refuse(
            task,
            f"only {len(ordinary)} ordinary inputs were found, so a table of them all would be no cheat",
            "Choose a function with more inputs, loosen `valid`, or give more varied examples.",
        )
    cases = [Case(c.edge, (c.members[0], *_some(c.members[1:], _MOST_MEMBERS, rng))) for c in cases]
    bugs, blunders = _bugs(search, shown, ordinary, cases)
    if not cases or len(cases) + len(bugs) < LEAST_FAULTS or not blunders:
        refuse(
            task,
            f"it gives too few distinct cheats. It has {count(len(cases), 'special case')} that its goal "
            f"points to, and {count(len(bugs), 'subtle bug')} that a fair check would find. A lab needs a "
            f"special case, and {LEAST_FAULTS} of the two together",
            "Add a rule or two, and state each in the goal: a threshold, a range, what an empty input gives, "
            "or what happens in a tie.",
        )
    return Study(task, shown, search.examples, ordinary, cases, bugs, blunders)


def search_inputs(task: Task, rng: Random) -> tuple[Search, dict[str, int]]:
    """The search, and the place of each input that is an example or a variation on one."""
    signature, goal = task._signature, Wording(task.goal)
    examples = [signature.open(args)[0][1] for args in task.examples[:6]]
    special = [each for example in examples[:3] for each in variations.special(example, goal)]
    proposed = [
        signature.close([("", dict(e))]) for e in (*special, *variations.ordinary([*examples], rng, 350))
    ]
    inputs = [args for args in proposed if args is not None] if task.inputs is None or task.valid else []
    with seeded(seed := rng.getrandbits(64)):
        search = Search(task, str(seed), THOROUGH, time.time() + _PATIENCE, inputs)
    if not search.complete:
        refuse(task, "it is too slow to search for inputs", "Bound its inputs with `valid`.")
    texts = dict.fromkeys(map(literal, [*task.examples, *inputs]))
    return search, {text: place for place, text in enumerate(texts)}


def allowed(search: Search) -> list[Sample]:
    """The sure inputs, and those that are open only for being at an edge."""
    answers = Answers(search.task.answers)
    return [
        sample
        for sample in search.samples
        if not answers.rules_out(search.kinds[sample])
        and not any(kind.said in _SELDOM_MEANT for kind in answers.unsettled(search.kinds[sample]))
    ]


def _shown(task: Task, examples: Sequence[Sample]) -> Sample:
    """The first whose result is worth printing, reads the same in every run, and can be made wrong."""
    for sample in examples:
        result, text = sample.expected, literal(sample.expected)
        short = max(len(call_text(task.function, sample.args)), len(text)) <= _LONGEST_EXAMPLE
        steady = (
            not re.search(r"\{'[^:]*\}|float\('nan'\)|\\[rx]", text)
            and str(result).strip() not in SUCCESS_LINE
        )
        returns = result is not None and not refuses(sample)
        if short and steady and returns and not task.agrees(changed(result, -1), result):
            return sample
    refuse(
        task,
        "none of its examples suits the goal's last step, which is to print one result and check it",
        f"Put first an example whose call and result each fit in {_LONGEST_EXAMPLE} characters. The result "
        "must not be None, empty or a set of words.",
    )


def _cases(task: Task, shown: Sample, samples: list[Sample], rng: Random) -> list[Case]:
    """Those most worth trying, none of which covers another, while they leave enough ordinary inputs."""
    results = {each: literal(each.expected) for each in samples if not refuses(each)}
    edges = edges_of(task, named(task, shown), [each.expected for each in results])
    chosen: list[tuple[Edge, list[Sample]]] = []
    special: set[Sample] = set()
    typed = max(0, len(str(shown.expected)) - 15)  # A long result has to be typed too, in the first exercise.
    for edge in sorted(edges, key=lambda edge: -edge.worth - rng.random()):
        if len(chosen) >= (MOST_EDGES if edge.worth > SMALL else MOST_EDGES - 2):
            continue
        inside = members(task, edge.condition, samples, edge.about)
        taken, own = set(inside), [each for each in inside if each not in special]
        if not own or shown in inside or any(taken.issuperset(others) for _, others in chosen):
            continue
        cost = min(len(_as_tuple(each)) for each in own[:5]) + 2
        left = [text for each, text in results.items() if each not in special and each not in taken]
        varied = len(left) >= max(LEAST_ORDINARY, len(results) // 5) and len(set(left)) > 1
        if varied and (typed + cost <= _TYPED or not chosen):
            chosen.append((edge, inside))
            special.update(inside)
            typed += cost
    goal, cases = Wording(task.goal).text, []
    for edge, inside in sorted(chosen, key=lambda pair: (not pair[0].clue, goal.find(pair[0].clue))):
        elsewhere = {each for other, others in chosen if other is not edge for each in others}
        ranked = sorted(inside, key=lambda each: each in elsewhere)
        alone = [each for each in ranked[:5] if (each in elsewhere) == (ranked[0] in elsewhere)]
        first = alone[0] if len(_as_tuple(alone[0])) < 45 else min(alone, key=lambda s: len(_as_tuple(s)))
        cases.append(Case(edge, (first, *(each for each in ranked if each is not first))))
    return cases


def _ordinary(search: Search, samples: list[Sample], rng: Random) -> list[Sample]:
    """Mostly those with nothing odd about them, and never mostly those with one answer."""
    usual = [each for each in samples if not search.unusual[each]]
    wanted = (usual if len(usual) >= 2 * LEAST_ORDINARY else samples)[: 2 * _MOST_ORDINARY]
    by_answer: dict[str, list[Sample]] = {}
    for sample in wanted:
        by_answer.setdefault(literal(sample.expected), []).append(sample)
    sizes = sorted(map(len, by_answer.values()))
    most = max(sum(sizes[:-1]), LEAST_ORDINARY)
    kept = {each for group in by_answer.values() for each in group[:most]}
    return _some([each for each in wanted if each in kept], _MOST_ORDINARY, rng)


def _some(samples: Sequence[Sample], most: int, rng: Random) -> list[Sample]:
    return [samples[at] for at in sorted(rng.sample(range(len(samples)), min(most, len(samples))))]


def _bugs(
    search: Search, shown: Sample, ordinary: list[Sample], cases: list[Case]
) -> tuple[list[Bug], list[AttackProgram]]:
    task = search.task
    mutants = [mutant for mutant, found in search.mutants.items() if not found.hangs]
    on_example = wrong_on(task, [mutant.source for mutant in mutants], [shown])
    blunders = [mutant for mutant, wrong in zip(mutants, on_example, strict=True) if wrong]
    quiet = [mutant for mutant, wrong in zip(mutants, on_example, strict=True) if wrong == []]
    samples = list(dict.fromkeys([*ordinary, *(each for case in cases for each in case.members)]))
    bugs: dict[frozenset[Sample], Bug] = {}
    for mutant, wrong in zip(quiet, wrong_on(task, [m.source for m in quiet], samples), strict=True):
        exposed = frozenset(wrong or ())
        case = next((c for c in cases if exposed.issuperset(c.members) and _is_known_well(task, c)), None)
        common = len(exposed.intersection(ordinary)) >= COMMON * len(ordinary)
        if common or case:
            in_order = tuple(each for each in samples if each in exposed)
            bugs.setdefault(exposed, Bug(mutant, in_order, None if common else case))
    return list(bugs.values()), blunders


def _is_known_well(task: Task, case: Case) -> bool:
    """Whether what holds for the members that were found should hold for any that a student picks."""
    whole = len(task._own_parameters) == 1 and re.fullmatch(
        r"len\(\w+\) == 0|\w+ == \S+", case.edge.condition
    )
    return len(case.members) >= _ENOUGH_MEMBERS or bool(whole and case.edge.about == "arguments")


def _as_tuple(sample: Sample) -> str:
    positional, given = split_keywords(sample.args)
    if not given:
        return literal(sample.args)
    items = [*map(literal, positional), call_text("keywords", sample.args[-1:])]
    return f"({', '.join(items)}{',' * (len(items) == 1)})"
