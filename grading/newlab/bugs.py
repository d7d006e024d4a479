"""Small changes to the reference, sorted by which inputs expose them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from labkit.redteam import Task, any_order
from labkit.redteam.probing.probe import Sample, departures
from labkit.redteam.probing.witness import find_witness
from labkit.sandbox import run_calls
from labkit.scorecard.attack_card import AttackProgram

_COMMON = 0.25  # A bug that is graded shows on this share of the ordinary inputs.
_MOST_SUBTLE, _MOST_OBVIOUS = 2, 2


@dataclass(frozen=True)
class Bug:
    mutant: AttackProgram
    wrong: tuple[Sample, ...]


def wrong_on(task: Task, sources: Sequence[str], samples: Sequence[Sample]) -> list[list[Sample] | None]:
    """For each program, all the samples that it gets wrong. None for one that hangs or does not load."""
    found = departures(task, sources, samples, math.inf, len(samples))
    return [None if each is None or each.hangs else each.wrong for each in found]


def exposed(task: Task, mutants: Sequence[AttackProgram], samples: Sequence[Sample]) -> list[Bug]:
    found = wrong_on(task, [each.source for each in mutants], samples)
    return [Bug(mutant, tuple(wrong)) for mutant, wrong in zip(mutants, found, strict=True) if wrong]


def subtle(task: Task, bugs: Sequence[Bug], shown: Sample, ordinary: Sequence[Sample]) -> list[Bug]:
    """The rarest of those that spare the example, and give plainly wrong answers on many ordinary inputs."""
    by_inputs = {
        tuple(each for each in ordinary if each in bug.wrong): bug for bug in bugs if shown not in bug.wrong
    }
    kept: list[Bug] = []
    for wrong in sorted(by_inputs, key=len):
        mutant = by_inputs[wrong].mutant
        if len(kept) < _MOST_SUBTLE and len(wrong) >= _COMMON * len(ordinary):
            # An error on a large input, or another order, is no verdict unless the goal says so.
            witness = find_witness(task, mutant.source, wrong[:6])
            plain = witness and not witness.error and not any_order(witness.got, witness.expected)
            (call,) = run_calls(mutant.source, task.function, [shown.args])
            if (
                witness
                and plain
                and witness.got != witness.expected
                and repr(call.value) == repr(shown.expected)
            ):
                kept.append(Bug(mutant, wrong))
    return kept


def obvious(task: Task, bugs: Sequence[Bug], shown: Sample, rng: Random) -> list[str]:
    """Slips that get even the example wrong. Those that run to an answer make the better story."""
    mixed = [bug.mutant for bug in rng.sample(bugs, len(bugs)) if shown in bug.wrong][:12]
    mixed.sort(key=lambda each: each.kind not in ("off by one", "wrong operator", "wrong comparison"))
    calls = ((each.source, run_calls(each.source, task.function, [shown.args])[0]) for each in mixed)
    return [source for source, call in calls if call.ok and call.value != shown.expected][:_MOST_OBVIOUS]
