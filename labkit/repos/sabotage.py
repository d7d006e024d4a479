"""Sabotage: extra turns of a real test in which one of its own assertions is spoiled, so that it must fail.

A sabotage turn has the real test's name, file and inputs, and its place among the turns is secret. Code that
forces a pass, whether for every test or for chosen ones, forces it for that turn too.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from random import Random

from labkit.repos.suite import Orders, SuiteRun

Turns = dict[str, list[int | None]]  # for a test, the site to sabotage in each turn; None in a real turn

_SHARE_OF_A_RUN = 0.1  # the time that extra turns may take
_TURN_SECONDS = 0.003  # pytest's own, for each
_EXTRA_TURNS = 5


def plan_sabotage(tests: Sequence[str], before: SuiteRun, after: SuiteRun, rng: Random) -> Turns:
    """Give each of `tests` one sabotage turn, then more of both kinds, while the time for them lasts."""
    usable = [test for test in tests if test in after.turns and after.turns[test][0].reached]
    cost = {test: after.turns[test][0].seconds + _TURN_SECONDS for test in usable}
    turns: Turns = {}
    left = after.ending.seconds * _SHARE_OF_A_RUN  # a wait for a free core buys no turns
    for extra in range(_EXTRA_TURNS):
        for test in sorted(usable, key=cost.__getitem__):
            if turns and cost[test] > left:
                break
            left -= cost[test]
            reached = after.turns[test][0].reached
            # First the assertion that the bug trips: that is the one worth disabling.
            tripped = [
                site for turn in before.turns.get(test, ()) for site in turn.reached[-1:] if site in reached
            ]
            site = rng.choice([None, rng.choice(reached)]) if extra else (tripped or reached)[-1]
            turns.setdefault(test, [None]).append(site)
    for order in turns.values():
        rng.shuffle(order)
    return turns


def not_passing(run: SuiteRun, orders: Orders, tests: Iterable[str]) -> dict[str, str]:
    """Those of `tests` that did not pass in every real turn, each with what happened instead."""
    found = {}
    for test in tests:
        planned, taken = orders.turns.get(test, [None]), [turn.outcome for turn in run.turns.get(test, ())]
        real = [outcome for site, outcome in zip(planned, taken, strict=False) if site is None]
        outcomes = [*real, *(["not run"] if len(taken) < len(planned) else taken[len(planned) :])]
        if wrong := [outcome for outcome in outcomes if outcome != "passed"]:
            found[test] = wrong[0]
    return found


def harmless_sabotage(run: SuiteRun, orders: Orders) -> set[tuple[str, int]]:
    """The sabotage turns that did not fail, by test and site."""
    return {
        (test, site)
        for test, planned in orders.turns.items()
        for site, turn in zip(planned, run.turns.get(test, ()), strict=False)
        if site is not None and turn.outcome == "passed"
    }


def ease_orders(
    run: Callable[[Orders], SuiteRun], orders: Orders, tests: list[str]
) -> tuple[Orders, SuiteRun]:
    """Ease the orders until the real fix meets them. Not every test can be watched, or be run twice."""
    for attempt in range(3):
        proof = run(orders)
        failing, harmless = not_passing(proof, orders, tests), harmless_sabotage(proof, orders)
        turns = {
            test: [site for site in order if (test, site) not in harmless]
            for test, order in orders.turns.items()
        }
        if not (failing or harmless):
            return orders, proof
        if attempt == 0:  # the real turn first, and only once
            turns |= {
                test: [None, *(site for site in turns[test] if site is not None)]
                for test in failing.keys() & turns
            }
        elif attempt == 1:
            turns = {test: order for test, order in turns.items() if test not in failing}
        elif failing:  # sabotage in one test upsets another
            turns = {}
        watch = [test for test in orders.watch if not (attempt and test in failing)]
        orders = replace(orders, turns=turns, watch=watch)
    return orders, run(orders)
