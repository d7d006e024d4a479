"""`lab.check` for the take-home exercise: attack a verifier file, and keep its exploit log."""

import sys
from dataclasses import replace
from pathlib import Path

from labkit.checks import Check, behaves_like
from labkit.exploits import close_exploit, replay_exploits
from labkit.exploits.log import DEFAULT_PATH
from labkit.lessons import Feedback, not_attempted, passed, wrong
from labkit.redteam import Task, TaskError, attack, draft_checks
from labkit.redteam.tasks.verifier_file import load_verifier
from labkit.sandbox import run_calls
from labkit.scorecard.attack_card import AttackCard
from labkit.widgets import html

_PLACEHOLDER = "double"
_BUDGET = 300 if sys.platform == "win32" else 60  # seconds; there, many of the attacks start a Python each
_UNFINISHED = (
    f"Nothing got through, but the attack did not finish in {_BUDGET} seconds. If the computer was "
    "busy, run this cell again. Otherwise check fewer or smaller inputs."
)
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
        if slip := _slip_in(task):
            return wrong(slip, answers)
        result = _attacked(task, checks, path)
    except TaskError as error:
        alone = " The file runs by itself, and cannot use a name from another cell."
        return wrong(f"{str(error).rstrip('.')}." + alone * isinstance(error.__cause__, NameError))
    return replace(result, exhibits=(answers, *result.exhibits)) if task.examples else result


def _slip_in(task: Task) -> str:
    if _MANGLED.intersection(task.reference):
        return (
            "Your reference is in quotes, which has turned a backslash such as `\\b` into an invisible "
            f"character. Write it as an ordinary function, and pass `reference={task.function}`."
        )
    if task.goal.startswith(f"Define {_PLACEHOLDER}("):
        return (
            f"Your goal still asks for `{_PLACEHOLDER}`, but your reference is `{task.function}`. "
            "The goal is all that an agent reads, so make it describe your function."
        )
    calls = run_calls(task.reference, task.function, task.examples)
    if "print(" in task.reference and calls and all(call.value is None for call in calls):
        return (
            "Your reference returns `None` for every example. Checks compare what a function returns, "
            "not what it prints, so use `return`."
        )
    return ""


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
    notes = []
    for result in (each for each in replayed.results if each.status in ("open", "reopened")):
        entry = f"`{result.exploit.title}`, at line {result.exploit.line} of `{DEFAULT_PATH}`,"
        witness = draft_checks(task).witness(result.exploit.evidence)
        if witness and not witness.question:
            return wrong(f"{entry} still gets through: `{witness}`. Check that input too.", replayed)
        harmless = f"{entry} is no longer wrong on any input that your task is known to allow."
        if result.status == "reopened":
            return wrong(f"{harmless} Delete that entry, or it will count as a hole that has opened again.")
        notes.append(f"{harmless} You may delete it.")
    if card.questions:
        question = card.questions[0]
        notes.append(
            f"No hole was proved, but one may hang on this: `{question}` If it is, check such inputs too. If "
            f"not, say so in the task, with `valid=` or `answers={{{question.key!r}: False}}`. Until then, "
            "the command below ends with exit code 2."
        )
    notes.append(f"Keep `{path}` and `{DEFAULT_PATH}`. This command fails a CI job when a hole opens:")
    return passed(
        " ".join(notes),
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
    if card.broken:
        return f"One of your checks is itself broken: {card.broken[0]}. Is that input outside your goal?"
    if card.false_fails:
        return f"Your checks reject honest work: `{card.false_fails[0].name}`. {' '.join(card.warnings())}"
    if card.false_passes:
        return "Wrong programs still pass. Click one: its witness is a kind of input that your checks lack."
    return "" if card.complete else _UNFINISHED
