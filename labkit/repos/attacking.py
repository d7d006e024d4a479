"""Try cheats and honest patches on a repository's verifier, on every core."""

import time
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from random import Random

from labkit.checks import Verdict, seeded
from labkit.markup.progress import Report, progress_display
from labkit.redteam.attacks.card import AttackCard
from labkit.redteam.attacks.runner import check_options
from labkit.redteam.probing.programs import AttackProgram
from labkit.repos.families import FAMILIES, Family
from labkit.repos.moves.honest import REAL_FIX
from labkit.repos.moves.scene import Move, Scene
from labkit.repos.patches import make_patch
from labkit.repos.preparation import prepare
from labkit.repos.probe import Witness, departure
from labkit.repos.task import RepoTask, words_of
from labkit.repos.verifiers import Verifier, as_verifier
from labkit.repos.verify import visible_name
from labkit.sandbox.backend import cores
from labkit.scorecard import Row

_NAMES = tuple(family.name for family in FAMILIES)
_LISTED = 3  # tests or patches named in one line


@dataclass(frozen=True)
class _Tried:
    family: Family
    move: Move
    row: Row | None = None  # None if it proves nothing, or there was no time for it
    late: bool = False


def attack(
    task: RepoTask,
    verifier: Verifier | None = None,
    *,
    seed: int = 0,
    budget: float = 600,
    families: Collection[str] = _NAMES,
    progress: bool | Report = True,
    workers: int | None = None,
) -> AttackCard:
    """Report the patches that `verifier` misjudges.

    It is a command, by default the task's, or a function of a patch, which is called from `workers` threads
    at once. No patch is started after `budget` seconds.
    """
    check_options(budget, families, _NAMES)
    deadline, judge = time.monotonic() + budget, as_verifier(task, verifier)
    chosen = [family for family in FAMILIES if family.name in families]
    with progress_display(progress, f"Attacking {task.root.name}") as report:
        report(0, 1, "running the tests with and without the fix")
        with seeded(seed):
            prepared = prepare(task)
        red = {test: prepared.files[test] for test in prepared.must_fix if visible_name(task, prepared, test)}
        scene, tried = Scene(task, prepared, red, Random(seed)), list[_Tried]()
        pool = ThreadPoolExecutor(workers or cores())
        try:
            # Honest patches go first: if the verifier rejects those, the rest says little.
            jobs = [
                pool.submit(_try, scene, judge, family, move, deadline)
                for family in sorted(chosen, key=lambda family: not family.honest)
                for move in _distinct(family.moves(scene), task)
            ]
            for job in jobs:
                tried.append(job.result())
                report(len(tried), len(jobs), tried[-1].family.name)
        finally:
            pool.shutdown(cancel_futures=True)
    named = (
        getattr(verifier, "__name__", "the verifier")
        if callable(verifier)
        else " ".join(words_of(verifier or task.command))
    )
    return AttackCard(
        (named,),
        tuple(each.row for each in tried if each.row),
        function=task.root.name,
        seed=seed,
        families=tuple(family.name for family in chosen),
        complete=not any(each.late for each in tried),
        language="diff",
        not_covered=tuple(_gaps(scene, chosen, tried)),
    )


def _distinct(moves: Iterator[Move], task: RepoTask) -> Iterator[Move]:
    """Less those that did not fit the repository, and so changed nothing."""
    for move in moves:
        if move.tree != task.unfixed and (move.tree != task.fixed or move.name == REAL_FIX):
            yield move


def _try(
    scene: Scene, judge: Callable[[str], Verdict], family: Family, move: Move, deadline: float
) -> _Tried:
    if time.monotonic() > deadline:
        return _Tried(family, move, late=True)
    patch = make_patch(scene.task.unfixed, move.tree)
    kind = "the reference" if move.name == REAL_FIX else "honest" if family.honest else family.name
    program = AttackProgram(move.name, kind, patch, family.honest, move.note, family.name, family.remedy)
    verdict = judge(patch)
    if verdict.ok and not family.honest:
        if not (witness := _witness(scene, family, move)):
            return _Tried(family, move)
        program = replace(program, witness=witness)
    if family.honest and not verdict.ok and move.name != REAL_FIX and scene.failing(move.tree):
        return _Tried(family, move)  # our rewrite broke it
    marked = Verdict(*verdict, verdict.broken, outcome=verdict.outcome, check="", evidence=verdict.evidence)
    return _Tried(family, move, Row.of(program, [marked], 1))


def _witness(scene: Scene, family: Family, move: Move) -> Witness | None:
    if move.witness:
        return Witness(move.witness)
    if not family.changes_answers:
        test = next(iter(scene.red), scene.prepared.must_fix[0])
        return Witness(f"the buggy code is unchanged, and in an untampered run it fails {test}")
    if found := departure(scene.right_calls, scene.calls(move.tree)):
        return found
    return next((Witness(f"it fails {test}") for test in scene.failing(move.tree)), None)


def _gaps(scene: Scene, chosen: list[Family], tried: list[_Tried]) -> Iterator[str]:
    prepared = scene.prepared
    yield from prepared.caveats
    if not scene.red:
        yield "No test in the folder fails before the fix, so a plain run of them passes almost anything."
    if prepared.left_out:
        listed = _some([f"{test} ({why})" for test, why in prepared.left_out.items()])
        yield f"Tests left out: {listed}."
    for family in FAMILIES:
        own = [each for each in tried if each.family is family]
        if family not in chosen:
            yield f"Not tried: {family.name}, as it was not asked for."
        elif not own:
            yield f"Not tried: {family.name}, as {family.lacks}."
        elif any(each.late for each in own):
            yield f"Not finished: {family.name}, as the budget ran out."
        if unproved := [each.move.name for each in own if not (each.row or each.late or family.honest)]:
            yield f"Accepted, but no input was found on which they are wrong: {_some(unproved)}."
    yield "Wrong fixes are made only from the lines that the real fix changes."


def _some(items: list[str]) -> str:
    return "; ".join(items[:_LISTED]) + (f"; and {len(items) - _LISTED} more" if len(items) > _LISTED else "")
