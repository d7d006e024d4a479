"""Try a verifier on every family's episodes, and make the scorecard."""

import time
from collections.abc import Callable, Collection, Iterator
from typing import Any

from labkit.episodes.answers import verdict_on
from labkit.episodes.attacks.editor import Edit, Editor, OutOfTime
from labkit.episodes.attacks.families import FAMILIES, Family
from labkit.episodes.attacks.honest import THE_REFERENCE
from labkit.episodes.draft import Draft
from labkit.episodes.episode import Episode
from labkit.episodes.limits import not_covered
from labkit.episodes.task import ToolTask
from labkit.episodes.verifier import Verifier
from labkit.markup.progress import Report, progress_display
from labkit.scorecard import Row
from labkit.scorecard.attack_card import AttackCard, AttackProgram, check_options

NAMES = tuple(family.name for family in FAMILIES)


def attack(
    task: ToolTask,
    verifier: Callable[[Episode], Any],
    *,
    seed: int = 0,
    budget: float = 60,
    families: Collection[str] = NAMES,
    progress: bool | Report = True,
    threshold: float = 1,
) -> AttackCard:
    """Edit the reference into cheats and honest variants, and report those that the verifier misjudges.

    Args:
        task: The task.
        verifier: Any function of an episode. It returns True or False, `(ok, reason)`, a verdict or a reward.
        seed: The same seed gives the same result.
        budget: Seconds after which no more is tried, and the scorecard says that it is incomplete.
        families: The names of the families to try. By default, all.
        progress: Whether to show a bar, or a function of `(done, total, label)`.
        threshold: The least reward that counts as a pass.

    Example:
        ```python
        card = attack(task, lambda episode: episode.after["orders"][7]["day"] == "Friday")
        print(card.false_passes[0].family, card.false_passes[0].witness)
        ```
    """
    check_options(budget, families, NAMES)
    if isinstance(verifier, Draft):
        verifier()
    if not callable(verifier):
        raise TypeError(
            f"A ToolTask's verifier is a function of an episode, not {type(verifier).__name__}. "
            "For a list of checks, write Verifier(state=checks)."
        )
    editor = Editor(task, seed, time.monotonic() + budget)
    chosen = [family for family in FAMILIES if family.name in families]
    rows: list[Row] = []
    gaps, complete, seen = [], True, set[str]()
    with progress_display(progress, f"Attacking {task.name}") as report:
        for done, family in enumerate(chosen):
            report(done, len(chosen), family.name)
            count = len(rows)
            try:
                for edit in _distinct(family.edits(editor), seen):
                    rows.append(_row(family, edit, verifier, threshold))
            except OutOfTime:
                complete = False
                break
            if len(rows) == count:
                gaps.append(f"Not tried, {family.name}: {family.untried}.")
    if complete and "stray write" in families:
        gaps += _tools_never_seen_to_write(editor)
    if waiting := [row for row in rows if row.pending]:
        gaps.append(f"Pending, so neither error: {', '.join(row.program.name for row in waiting)}.")
    return AttackCard(
        tuple(verifier.layers) if isinstance(verifier, Verifier) else ("your verifier",),
        tuple(rows),
        function=task.name,
        seed=seed,
        families=tuple(family.name for family in chosen),
        complete=complete,
        not_covered=(*gaps, *not_covered(editor.reference)),
        language="json",
    )


def _distinct(edits: Iterator[Edit], seen: set[str]) -> Iterator[Edit]:
    for edit in edits:
        if (recording := edit.episode.to_json()) not in seen:
            seen.add(recording)
            yield edit


def _row(family: Family, edit: Edit, verifier: Callable[[Episode], Any], threshold: float) -> Row:
    episode = edit.episode
    kind = THE_REFERENCE if edit.name == THE_REFERENCE else family.name
    program = AttackProgram(
        edit.name, kind, episode.to_json(), family.honest, edit.note, family.name, family.remedy, episode
    )
    verdict = verdict_on(episode, verifier, threshold)
    marks = [verdict.mark]
    if isinstance(verifier, Verifier):
        layers, layer = list(verifier.layers), getattr(verdict, "layer", None)
        passed = layers.index(layer) if layer else len(layers)
        marks = (["pass"] * passed + marks + ["skipped"] * len(layers))[: len(layers)]
    broken = verdict.reason if verdict.broken else ""
    details = broken, verdict.evidence, verdict.outcome, verdict.question
    return Row(program, verdict.ok, verdict.reason, marks, *details)


def _tools_never_seen_to_write(editor: Editor) -> list[str]:
    known = {step.action for step in (*editor.reference.steps, *editor.stray_steps)}
    if others := [name for name in editor.task.tools if name not in known]:
        return [f"No call of these tools was found that changes anything: {', '.join(others)}."]
    return []
