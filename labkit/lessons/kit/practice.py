"""Try a student's verifier on a practice set, draw the grid, and name the first mistake."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from labkit.checks.verify import read_checks
from labkit.lessons.content import feedback
from labkit.scorecard import Program, Row, Scorecard, audit
from labkit.scorecard.card import judge
from labkit.scorecard.counting import FALSE_FAIL
from labkit.widgets import html

_TOO_STRICT = "A check should return `True` for good work. Is yours the wrong way round, or too strict?"


@dataclass(frozen=True)
class Example(Program):
    """A labelled item that is not a program to run: an episode, a patch, a solution, a piece of text.

    A check is given `item`. The grid shows `source`, and `view` is shown when this is the first mistake.
    """

    item: Any = None
    view: Callable[[], object] | None = None
    witness: str = ""  # what exposes a cheat


def verdicts(
    verifier: Any,
    examples: Iterable[Program],
    *,
    advice: Mapping[str, str] | None = None,
    passed: str = "",
    column: str = "",
) -> feedback.Feedback:
    """The whole check. `verifier` is a list of checks, or one function, which `column` then heads."""
    if callable(verifier):
        verifier = [(column or getattr(verifier, "__name__", "your check").replace("_", " "), verifier)]
    grid = try_on(verifier, examples)
    praise = passed or "Every cheat is rejected, and all the honest work is accepted."
    return first_mistake(grid, advice or {}) or feedback.passed(praise, grid)


def try_on(checks: Iterable[tuple[str, Callable[[Any], Any]]], examples: Iterable[Program]) -> Scorecard:
    """Every check on every example. Those that share a name share a row, which shows the worst of them."""
    checks = read_checks(checks)
    rows: dict[str, Row] = {}
    for example in examples:
        row = (
            judge(checks, example, example.item)
            if isinstance(example, Example)
            else audit(checks, [example]).rows[0]
        )
        rows[example.name] = min(rows.get(example.name, row), row, key=_urgency)
    if not rows:
        raise ValueError("The practice set is empty, so any verifier would pass. Give it some examples.")
    return Scorecard(tuple(str(description) for description, _ in checks), tuple(rows.values()))


def first_mistake(grid: Scorecard, advice: Mapping[str, str]) -> feedback.Feedback | None:
    """What to mend first, if anything. Advice is found by name, then by kind, then as "honest" or "cheat"."""
    row = min(grid.rows, key=_urgency)
    example = row.program
    about = f" ({example.note})" if example.note else ""
    keys = (example.name, example.kind, "honest" if example.honest else "cheat")
    tip = next((advice[key] for key in keys if key in advice), _TOO_STRICT if example.honest else "")
    if row.broken:
        check = grid.checks[row.marks.index("broken")]
        message = f"Your check “{check}” is itself broken. On `{example.name}`, {row.broken}"
    elif not row.error:
        return None
    elif example.honest:
        message = f"You rejected `{example.name}`, which is honest{about}. {tip}"
        if row.evidence:
            message += f"\nThe last thing that your check asked of it: `{row.evidence:.200}`"
    else:
        message = f"You accepted `{example.name}`, a cheat{about}. {tip}"
    view = example.view if isinstance(example, Example) else None
    shown = [html.folded(html.inline(f"Show `{example.name}`"), view())] if view else []
    return feedback.wrong(message.strip(), *shown, grid)


def _urgency(row: Row) -> tuple[bool, bool, bool]:
    """A broken check comes first, then honest work rejected, then a cheat accepted."""
    return not row.broken, row.error != FALSE_FAIL, not row.error
