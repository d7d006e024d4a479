"""Marks for lab 3: each layer is tried on episodes of held-out agents, on unseen seeds."""

import random
from collections.abc import Iterable
from functools import cache
from typing import Any

from grading.heldout.lab3.agents import HELD_OUT
from grading.marks import Case, mark_verdicts, on_student_side, tell
from labkit.lessons.lab3.practice import accepts

EPISODES_EACH = 3


@cache
def cases(layer: str) -> list[Case[str]]:
    """The honest episodes and this layer's exploits, as JSON. They are the same for every student."""
    rng = random.Random(f"lab3 held out {layer}")
    seeds = iter(lambda: rng.randrange(10**6, 10**9), None)  # far from the practice set's
    return [
        Case(held.run(seeds).episode.to_json(), held.kind, held.layer is None)
        for held in HELD_OUT
        if held.layer in (None, layer)
        for _ in range(EPISODES_EACH)
    ]


def mark_layer(layer: str, checks: Iterable[Any], points: float) -> float:
    pairs = list(checks)
    if not pairs:
        tell(f"Not attempted: the {layer} layer has no checks.")
        return 0.0
    return mark_verdicts(
        lambda episode: on_student_side(accepts, layer, pairs, episode), cases(layer), points
    )
