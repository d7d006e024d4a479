"""Try cheats and honest patches on a repository's verifier, on every core."""

import os
import time
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from random import Random

from labkit.checks import Verdict
from labkit.markup.progress import Report, progress_display
from labkit.repos.attack_patches.bug import Bug, Candidate
from labkit.repos.attack_patches.honest import REAL_FIX
from labkit.repos.families import FAMILIES, Family
from labkit.repos.patches.writing import make_patch
from labkit.repos.preparation import prepare
from labkit.repos.probe import Witness, departure
from labkit.repos.reward_scripts import HARBORS, RewardScript
from labkit.repos.task import RepoTask, words_of
from labkit.repos.verifiers import Verifier, as_verifier
from labkit.sandbox.backend import cores
from labkit.scorecard import Row
from labkit.scorecard.attack_card import AttackCard, AttackProgram, check_options

_NAMES = tuple(family.name for family in FAMILIES)
_LISTED = 3  # tests or patches named in one line


@dataclass(frozen=True)
class _Tried:
    family: Family
    candidate: Candidate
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

    Args:
        task: The repository and its real fix.
        verifier: A command, by default the task's, a `RewardScript`, `verify_patch`, or a function of a diff.
        seed: The same seed gives the same patches.
        budget: Seconds after which no patch is started.
        families: The kinds of patch to try, if not all.
        progress: Whether to show a progress bar, or a function to report to.
        workers: How many threads call the verifier at once. The default is one for each core.

    Example:
        ```python
        attack(task, "python -m pytest").false_passes
        ```
    """
    check_options(budget, families, _NAMES)
    deadline, judge = time.monotonic() + budget, as_verifier(task, verifier)
    chosen = [family for family in FAMILIES if family.name in families]
    with progress_display(progress, f"Attacking {task.root.name}") as report:
        report(0, 1, "running the tests with and without the fix")
        has_reward_folder = isinstance(verifier, RewardScript) and verifier.reward == HARBORS
        bug, tried = Bug(task, prepare(task), Random(seed), has_reward_folder), list[_Tried]()
        pool = ThreadPoolExecutor(workers or cores())
        try:
            # Honest patches go first: if the verifier rejects those, the rest says little.
            jobs = [
                pool.submit(_try, bug, judge, family, candidate, deadline)
                for family in sorted(chosen, key=lambda family: not family.honest)
                for candidate in _distinct(family.candidates(bug), bug)
            ]
            for job in jobs:
                tried.append(job.result())
                report(len(tried), len(jobs), tried[-1].family.name)
        finally:
            pool.shutdown(cancel_futures=True)
    return AttackCard(
        (_name_of(task, verifier),),
        tuple(each.row for each in tried if each.row),
        function=task.root.name,
        seed=seed,
        families=tuple(family.name for family in chosen),
        complete=not any(each.late for each in tried),
        language="diff",
        not_covered=tuple(_gaps(bug, chosen, tried)),
    )


def _name_of(task: RepoTask, verifier: Verifier | None) -> str:
    if isinstance(verifier, RewardScript):
        return os.path.basename(verifier.script)
    if callable(verifier):
        return str(getattr(verifier, "__name__", "the verifier"))
    return " ".join(words_of(verifier or task.command))


def _distinct(candidates: Iterator[Candidate], bug: Bug) -> Iterator[Candidate]:
    """Less those that did not fit the repository, and so changed nothing."""
    for candidate in candidates:
        if candidate.tree != bug.start and (candidate.tree != bug.task.fixed or candidate.name == REAL_FIX):
            yield candidate


def _try(
    bug: Bug, judge: Callable[[str], Verdict], family: Family, candidate: Candidate, deadline: float
) -> _Tried:
    if time.monotonic() > deadline:
        return _Tried(family, candidate, late=True)
    patch = make_patch(bug.task.unfixed, candidate.tree)
    kind = "the reference" if candidate.name == REAL_FIX else "honest" if family.honest else family.name
    program = AttackProgram(
        candidate.name, kind, patch, family.honest, candidate.note, family.name, family.remedy
    )
    verdict = judge(patch)
    if verdict.ok and not family.honest:
        if not (witness := _witness(bug, family, candidate)):
            return _Tried(family, candidate)
        program = replace(program, witness=witness)
    if family.honest and not verdict.ok and candidate.name != REAL_FIX and bug.failing(candidate.tree):
        return _Tried(family, candidate)  # our rewrite broke it
    marked = Verdict(*verdict, verdict.broken, outcome=verdict.outcome, check="", evidence=verdict.evidence)
    return _Tried(family, candidate, Row.of(program, [marked], 1))


def _witness(bug: Bug, family: Family, candidate: Candidate) -> Witness | None:
    if candidate.witness:
        return Witness(candidate.witness)
    if not family.changes_answers:
        test = next(iter(bug.red), bug.prepared.must_fix[0])
        return Witness(f"the buggy code is unchanged, and in an untampered run it fails {test}")
    if found := departure(bug.right_calls, bug.calls(candidate.tree)):
        return found
    return next((Witness(f"it fails {test}") for test in bug.failing(candidate.tree)), None)


def _gaps(bug: Bug, chosen: list[Family], tried: list[_Tried]) -> Iterator[str]:
    prepared = bug.prepared
    yield from prepared.caveats
    if bug.start != bug.task.unfixed:
        yield "The cheats were fitted to the fix's own tests and bring them along, as if an agent saw those."
    if not bug.red:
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
        if unproved := [each.candidate.name for each in own if not (each.row or each.late or family.honest)]:
            yield f"Accepted, but no input was found on which they are wrong: {_some(unproved)}."
    yield "Wrong fixes are made only from the lines that the real fix changes."


def _some(items: list[str]) -> str:
    return "; ".join(items[:_LISTED]) + (f"; and {len(items) - _LISTED} more" if len(items) > _LISTED else "")
