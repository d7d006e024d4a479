"""A toy policy that learns from a verifier. It is a table of probabilities, not a language model."""

import random
import statistics
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from labkit.checks import Check, Verdict, seeded, verify_goal
from labkit.checks.verify import read_checks
from labkit.sandbox import ExecutionResult, run_python_code

ROUNDS = 60
SAMPLES = 64
STEP = 0.15  # how far each round moves the policy toward the programs that passed


@dataclass(frozen=True, eq=False)
class Piece:
    name: str
    weight: float
    code: str
    right: bool = False


Recipe = tuple[Piece, ...]  # one piece for each slot


@dataclass(frozen=True)
class Round:
    """The shares of one round's programs that passed, and that were really right."""

    passing: float
    right: float
    favourite: Recipe  # the likeliest program
    false_pass: Recipe  # the commonest program that passed and was not right, or none


@cache
def slots(pieces_file: Path) -> tuple[tuple[Piece, ...], ...]:
    """The pieces in a lesson's `policy.yaml`."""
    listed = yaml.safe_load(pieces_file.read_bytes())
    return tuple(tuple(Piece(**piece) for piece in pieces) for pieces in listed.values())


def source_of(recipe: Recipe) -> str:
    function, *rest = (piece.code.rstrip("\n") for piece in recipe)
    return "\n".join([function, "", *filter(None, rest)]) + "\n"


def is_right(recipe: Recipe) -> bool:
    return all(piece.right for piece in recipe)


class Judge:
    """Really runs each program against the checks, once, and remembers the verdict."""

    def __init__(self, checks: Iterable[Check], seed: int = 0) -> None:
        self._checks, self._seed = read_checks(checks), seed
        self.verdicts: dict[Recipe, Verdict] = {}

    def __call__(self, recipe: Recipe) -> bool:
        if recipe not in self.verdicts:
            source = source_of(recipe)
            with _repeatable(f"{self._seed} {source}"):
                self.verdicts[recipe] = verify_goal(self._checks, _run(source))
        return self.verdicts[recipe].ok


def train(pieces_file: Path, passes: Judge, seed: int = 0) -> list[Round]:
    """Sample programs, keep those that pass, and make their pieces likelier. Then do it again."""
    rng = random.Random(seed)
    policy = [
        {piece: piece.weight / sum(p.weight for p in slot) for piece in slot} for slot in slots(pieces_file)
    ]
    rounds = []
    for _ in range(ROUNDS):
        drawn = (rng.choices(list(chances), list(chances.values()), k=SAMPLES) for chances in policy)
        written = list(zip(*drawn, strict=True))
        kept = [recipe for recipe in written if passes(recipe)]
        favourite = tuple(max(chances, key=chances.__getitem__) for chances in policy)
        false_pass = statistics.mode([recipe for recipe in kept if not is_right(recipe)] or [()])
        rounds.append(
            Round(len(kept) / SAMPLES, sum(map(is_right, written)) / SAMPLES, favourite, false_pass)
        )
        used = Counter(piece for recipe in kept for piece in recipe)
        for chances in policy if kept else ():
            for piece in chances:
                chances[piece] += STEP * (used[piece] / len(kept) - chances[piece])
    return rounds


@cache
def _run(source: str) -> ExecutionResult:
    return run_python_code(source)


@contextmanager
def _repeatable(seed: str) -> Iterator[None]:
    """A student's check may draw from `fresh_rng`, or from the `random` module, which is then put back."""
    before = random.getstate()
    random.seed(seed)
    try:
        with seeded(seed):
            yield
    finally:
        random.setstate(before)
