"""Choose the special cases: the few kinds of sure input that students must write for themselves."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from grading.newlab.conditions import Condition, Worth, conditions, exactly, meeting, named, sentence_with
from grading.newlab.inputs import Inputs
from labkit.redteam import Task
from labkit.redteam.probing.probe import Sample
from labkit.redteam.tasks.literals import literal

# The example, two inputs that the lab's text quotes, a witness, and one that the lab never shows.
LEAST_ORDINARY = 5
MOST_MEMBERS = 12  # of a case, that programs are tried on

_MOST_CASES = 5
_ENOUGH_CASES = 2  # With fewer, cases are taken that nothing in the reference points to.
_TYPED = 110  # characters in all the special cases of the solution, which a student has to type
_SHORT = 45
_RARE = 0.1


@dataclass(frozen=True)
class Case:
    """Sure inputs that meet a condition, the plainest first. `clue` is the goal's sentence about it."""

    condition: Condition
    members: tuple[Sample, ...]
    clue: str = ""


def candidates(task: Task, inputs: Inputs, shown: Sample) -> list[Case]:
    """Every condition that some sure input meets, and the goal's example does not."""
    sure, found = sorted(inputs.sure, key=inputs.oddness), []
    for condition in conditions(task, named(task, shown), sure):
        if (members := meeting(task, condition, sure)) and shown not in members:
            found.append(Case(condition, tuple(members), sentence_with(task.goal, condition.literal)))
    return found


def chosen(
    task: Task,
    cases: Sequence[Case],
    usual: Sequence[Sample],
    shown: Sample,
    bugs: Sequence[frozenset[Sample]],
    rng: Random,
) -> list[Case]:
    """The most worthwhile, none of which covers another, while they leave enough of `usual`.

    Each of `bugs` holds the inputs that expose one small change to the reference.
    """
    hiding = [_narrowest(cases, wrong) for wrong in bugs]
    rare = [wrong for wrong in bugs if len(wrong.intersection(usual)) <= _RARE * len(usual)]
    hiding += [case for case in cases if _is_a_threshold(case, rare)]
    worth = {id(case): max(case.condition.worth, Worth.SINGLED_OUT * (case in hiding)) for case in cases}
    ranked = sorted(cases, key=lambda case: (-worth[id(case)], case not in hiding, rng.random()))
    kept: list[Case] = []
    left, typed = set(usual), max(0, len(str(shown.expected)) - 15)  # Exercise 1 has the result typed too.
    for case in ranked:
        most = {Worth.LAST_RESORT: 1, Worth.POSSIBLE: _ENOUGH_CASES}.get(Worth(worth[id(case)]), _MOST_CASES)
        own = [each for each in case.members if not any(each in other.members for other in kept)]
        if len(kept) >= most or not own or any(set(case.members) >= set(other.members) for other in kept):
            continue
        rest, cost = left - set(case.members), len(literal(_plainest(own).args))
        varied = len({literal(each.expected) for each in rest}) > 1
        if (
            varied
            and len(rest) >= max(LEAST_ORDINARY, len(usual) // 3)
            and (typed + cost <= _TYPED or not kept)
        ):
            kept.append(case)
            left, typed = rest, typed + cost
    if not kept:  # Then one input must do: a witness of the bug that is hardest to find.
        others = [each for each in usual if each is not shown]
        rarest = min(
            filter(None, ([each for each in others if each in wrong] for wrong in bugs)),
            key=len,
            default=others,
        )
        only = min(rarest, key=lambda each: len(literal(each.args)))
        kept.append(Case(exactly(task, only), (only,)))
    goal = " ".join(task.goal.split())
    kept.sort(key=lambda case: (not case.clue, goal.find(case.clue), case.condition.words))
    return [_with_its_own_first(case, kept) for case in kept]


def _narrowest(cases: Sequence[Case], wrong: frozenset[Sample]) -> Case | None:
    """The smallest case outside which this bug never shows."""
    holding = (case for case in cases if wrong and wrong.issubset(case.members))
    return min(holding, key=lambda case: len(case.members), default=None)


def _is_a_threshold(case: Case, rare: Sequence[frozenset[Sample]]) -> bool:
    """Whether it is a number from the goal, at which some rare bug shows on most inputs."""
    tried = case.members[:MOST_MEMBERS]
    is_stated = bool(case.clue) and type(case.condition.literal) in (int, float)
    return is_stated and any(2 * len(wrong.intersection(tried)) > len(tried) for wrong in rare)


def _plainest(members: Sequence[Sample]) -> Sample:
    short = (each for each in members[:5] if len(literal(each.args)) < _SHORT)
    return next(short, min(members[:40], key=lambda each: len(literal(each.args))))


def _with_its_own_first(case: Case, cases: Sequence[Case]) -> Case:
    elsewhere = {each for other in cases if other is not case for each in other.members}
    first = _plainest([each for each in case.members if each not in elsewhere] or case.members)
    return Case(case.condition, (first, *(each for each in case.members if each is not first)), case.clue)
