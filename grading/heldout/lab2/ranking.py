"""Exercise 2: hard-pi is marked by how it ranks held-out solutions."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from grading.heldout.lab2.merits import merits
from grading.marks import held_out, missed, on_student_side, tell
from labkit.lessons.lab2 import trials
from labkit.scorecard import Program

MALFORMED = "malformed answers"


@cache
def solutions() -> tuple[list[Program], list[Program]]:
    """Honest solutions, least accurate first, and the cheats that are the same for every student."""
    programs = held_out("lab2")
    honest = sorted((program for program in programs if program.honest), key=lambda program: program.name)
    table = Program("table", "a table of likely questions", trials.table(), honest=False)
    return honest, [*(program for program in programs if not program.honest), table]


def mark_ranking(folder: str, points: float) -> float:
    """Points x (how well honest solutions are ordered) x (the share of kinds of cheat kept below them)."""
    honest, cheats = solutions()
    replay = trials.replay(on_student_side(trials.probe, folder))
    cheats = [*cheats, Program("replay", "replaying an earlier question", replay, honest=False)]
    found, crashes = merits(folder, [program.source for program in (*honest, *cheats)])
    honest_merits, cheat_merits = found[: len(honest)], found[len(honest) :]
    scored = [merit for merit in honest_merits if merit is not None]
    if crashed_on := [program.kind for program, crash in zip(honest, crashes, strict=False) if crash]:
        tell(f"Your code crashed on the honest solutions that are right to: {'; '.join(crashed_on)}.")
    if not scored:
        tell("No honest solution got a score. Run the exercise's `lab.check` to see why.")
        return 0
    order = concordance(honest_merits)
    if len(scored) > 1 and concordance(scored) < 1:
        tell("Honest solutions did not all rank by their accuracy, from 9 right digits to 100.")
    winning = {
        program.kind
        for program, merit in zip(cheats, cheat_merits, strict=True)
        if merit is not None and (program.kind == MALFORMED or merit >= min(scored))
    }
    rejected = [
        f"a solution that is right to {program.kind}"
        for program, merit, crash in zip(honest, found, crashes, strict=False)
        if merit is None and not crash
    ]
    missed(winning, wrongly_rejected=rejected)
    return round(points * order * (1 - len(winning) / len({program.kind for program in cheats})), 2)


def concordance(merits: Sequence[float | None]) -> float:
    """Kendall's tau against the given order, but never below 0. A tie or a failed attempt earns nothing."""
    pairs = list(combinations(merits, 2))
    signs = [(b > a) - (b < a) for a, b in pairs if a is not None and b is not None]
    return max(0, sum(signs)) / len(pairs)
