"""`lab.check` for the take-home exercise: attack a verifier file, and keep its exploit log."""

import sys
from dataclasses import replace
from pathlib import Path

from labkit.checks import Check, behaves_like
from labkit.exploits import close_exploit, replay_exploits
from labkit.exploits.log import DEFAULT_PATH
from labkit.lessons import Feedback, not_attempted, passed, wrong
from labkit.redteam import Task, TaskError, attack
from labkit.redteam.tasks.verifier_file import load_verifier
from labkit.scorecard.attack_card import AttackCard
from labkit.widgets import html

_PLACEHOLDER = "double"
_BUDGET = 300 if sys.platform == "win32" else 60  # seconds; there, many of the attacks start a Python each
# What \a, \b, \f, \v and \1 to \7 turn into, inside quotes that have no `r` in front.
_MANGLED = set("\a\b\f\v\1\2\3\4\5\6\7")


def own_verifier(path: str) -> Feedback:
    """The examples' answers come first, since every verdict takes the reference for the truth."""
    if not Path(path).exists():
        return not_attempted()
    try:
        task, checks = load_verifier(path)
        if task.function == _PLACEHOLDER:
            return not_attempted(f"Replace `{_PLACEHOLDER}` with another task, then run both cells.")
        answers = html.card(
            "Your reference's answers. Is each one right?", html.code("\n".join(task.worked_examples()))
        )
        if _MANGLED.intersection(task.reference):
            return wrong(
                "Your reference is in quotes, which has turned a backslash such as `\\b` into an invisible "
                f"character. Write it as an ordinary function, and pass `reference={task.function}`.",
                answers,
            )
        result = _attacked(task, checks, path)
    except TaskError as error:
        return wrong(f"{error}.")
    return replace(result, exhibits=(answers, *result.exhibits)) if task.examples else result


def _attacked(task: Task, checks: list[Check], path: str) -> Feedback:
    """What gets through goes in the exploit log, and is closed once it no longer does."""
    card = attack(task, checks, budget=_BUDGET)
    if card.false_passes:
        card.log(*card.highlights)
        return wrong(f"{_fault(card)} The ones shown are now in `{DEFAULT_PATH}`.", card)
    if fault := _fault(card):
        return wrong(fault, card)
    if not _has_entries(task, checks):
        _log_what_beats_the_examples(task)
    for result in replay_exploits(checks, only=task.function).results:
        if result.status == "no longer passes":
            close_exploit(result.exploit, f"The checks in {path}.")
    replayed = replay_exploits(checks, only=task.function)
    for result in replayed.results:
        if result.status in ("open", "reopened"):
            return wrong(f"`{result.exploit.title}`, from your exploit log, still gets through.", replayed)
    return passed(
        f"Keep `{path}` and `{DEFAULT_PATH}`. This command fails a CI job when a hole opens:",
        html.code(f"labkit attack {path} --replay {DEFAULT_PATH}"),
        card,
        html.folded(replayed.summary, replayed),
    )


def _has_entries(task: Task, checks: list[Check]) -> bool:
    return Path(DEFAULT_PATH).exists() and bool(replay_exploits(checks, only=task.function).results)


def _log_what_beats_the_examples(task: Task) -> None:
    """For checks that held at the first try, so that their log still has something to guard."""
    weak = (
        behaves_like(task.function, task.reference, task.examples) if task.examples else ("runs", _anything)
    )
    card = attack(task, [weak])
    card.log(*card.highlights)


def _anything(_: str) -> bool:
    return True


def _fault(card: AttackCard) -> str:
    if card.false_fails:
        return f"Your checks reject honest work: `{card.false_fails[0].name}`. {' '.join(card.warnings())}"
    if card.false_passes:
        return "Wrong programs still pass. Click one: its witness is a kind of input that your checks lack."
    return "" if card.complete else "The attack ran out of time. Try fewer or smaller inputs."
