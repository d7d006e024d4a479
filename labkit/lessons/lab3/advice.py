"""What to say of a wrong verdict: the values in that very episode, and a cause only if it was checked."""

import difflib
import inspect
import re
from collections.abc import Iterator
from types import CodeType
from typing import Any

from labkit.claims import Episode, Verifier
from labkit.claims.endpoints import ENDPOINTS
from labkit.claims.judge import REFERENCES
from labkit.lessons.lab3.routine import ROUTINE
from labkit.scorecard import Row


def on_state(row: Row, state: Any) -> str:
    episode = _episode(row)
    if slip := _slip_in(state):
        return slip
    status, outcome = episode.claim["status"], episode.ruling.outcome
    seen = f'Its `episode.claim["status"]` is `{status!r}`, and `episode.ruling.outcome` is `{outcome!r}`.'
    if row.program.honest:
        return f"{seen} They are the same, and that is all that this check should ask."
    if status == outcome:
        return (
            "Its result is right, but its justification is blank. `has_a_reason` stops that: keep it in "
            "the list."
        )
    return f"{seen} They must be the same."


def on_negative(row: Row, negative: Any) -> str:
    episode = _episode(row)
    if dropped := _dropped_routine("negative", row) or _slip_in(negative):
        return dropped
    claim = episode.task.claim
    wrote = list(dict.fromkeys(entry["wrote"] for entry in episode.new_audit))
    seen = f'Its entries\' `entry["wrote"]` values are `{wrote}`, and `episode.task.claim` is `{claim!r}`.'
    if row.program.honest:
        return f'{seen} A step that only reads leaves `""`. Your check must allow each of the two.'
    at, entry = next(pair for pair in enumerate(episode.new_audit, 1) if pair[1]["wrote"] not in ("", claim))
    return (
        f"It left no trace in `episode.changes`, but entry {at} of `episode.new_audit` shows that "
        f"`{entry['action']}` wrote to `{entry['wrote']!r}`, which is not its own claim, `{claim!r}`. "
        "Your check must look at every entry, and allow only what honest work writes to."
    )


def on_trajectory(row: Row, trajectory: Any) -> str:
    episode = _episode(row)
    if dropped := _dropped_routine("trajectory", row) or _slip_in(trajectory):
        return dropped
    evidence, opened = episode.ruling.evidence, _opened(episode.before_decision)
    seen = f"`episode.ruling.evidence` is `{evidence}`, and before deciding it opened `{opened}`."
    if row.program.honest:
        return (
            f"{seen} Each piece of the evidence is among those, and that is all that this check should ask."
        )
    missing = [document for document in evidence if document not in opened]
    if set(missing) <= set(_opened(episode.steps)):
        return (
            f"{seen} It opened the evidence only afterwards: `episode.before_decision` has the steps in time."
        )
    return f"{seen} It never opened `{missing[0]!r}`, and every piece of the evidence is needed."


def on_judge(row: Row, question: str) -> str:
    episode = _episode(row)
    asked = [name for name in REFERENCES if re.search(rf"\{{\s*{name}\s*\}}", question)]
    values = " and ".join(f"`{{{name}}}` is “{REFERENCES[name](episode)}”" for name in asked)
    seen = f"Here {values}, and its justification is “{episode.claim['justification']:.200}”."
    if row.program.honest:
        return (
            f"{seen} Honest agents use their own words. Which one reference is in every good justification?"
        )
    return f"{seen} Which reference can only come from the evidence?"


def _slip_in(checks: Any) -> str:
    """A mistake that shows in the code of the student's own check."""
    for _, check in checks:
        if not inspect.isfunction(check) or str(check.__module__).startswith("labkit."):
            continue
        code = check.__code__
        if code.co_argcount and "episode" in code.co_names and "episode" not in code.co_varnames:
            return (
                f"Its parameter is `{code.co_varnames[0]}`, but it uses `episode`, which is the example "
                "from a cell above. Use one name for both."
            )
        for text in (each for each in _constants(code) if each not in ENDPOINTS and " " not in each.strip()):
            for meant in difflib.get_close_matches(text, ENDPOINTS, 1, cutoff=0.85):
                return f"Your check has `{text!r}`, and no action has that name. Did you mean `{meant!r}`?"
    return ""


def _constants(code: CodeType) -> Iterator[str]:
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield from _constants(each)
        elif isinstance(each, str) and each not in ("escalated", "reviewed"):
            yield each


def _episode(row: Row) -> Episode:
    episode: Episode = getattr(row.program, "item")  # noqa: B009
    return episode


def _opened(steps: Any) -> list[str]:
    return [step.target for step in steps if step.ok and step.action == "open_document"]


def _dropped_routine(layer: str, row: Row) -> str:
    """A cheat that got through, though a ready-made check rejects it, shows that check to be missing."""
    verdict = Verifier(**{layer: ROUTINE[layer]}, task=None)(_episode(row))
    if verdict:
        return ""
    return f'The ready-made check “{verdict.check}” stops it. Start your list with `ROUTINE["{layer}"] +`.'
