"""Try a student's verifier on a practice set, draw the grid, and name the first mistake."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from labkit.checks.output import output_of
from labkit.checks.verify import read_checks
from labkit.lessons.content import feedback
from labkit.sandbox import run_python_code
from labkit.scorecard import Program, Row, Scorecard, audit
from labkit.scorecard.card import judge
from labkit.scorecard.counting import FALSE_FAIL
from labkit.widgets import html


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
    explain: Callable[[Row], str] | None = None,
) -> feedback.Feedback:
    """Try a verifier on examples, and give the result that `lab.check` shows.

    Args:
        verifier: A list of checks, or one function.
        examples: Labelled programs to run, or `Example` objects.
        advice: As for `first_mistake`.
        passed: What to say when every verdict is right.
        column: The heading for a single function. Its name, unless given.
        explain: As for `first_mistake`.

    Example:
        ```python
        examples = [Example("four", "honest", "4", item=4), Example("three", "odd", "3", item=3)]
        assert verdicts(lambda n: n % 2 == 0, examples).status == "passed"
        ```
    """
    if callable(verifier):
        verifier = [(column or getattr(verifier, "__name__", "your check").replace("_", " "), verifier)]
    grid = try_on(verifier, examples)
    mistake = first_mistake(grid, advice or {}, explain)
    if mistake and (row := min(grid.rows, key=_urgency)).broken:
        _, check = read_checks(verifier)[row.marks.index("broken")]
        return replace(mistake, message=mistake.message + _where_it_breaks(check, row.program))
    praise = passed or "Every cheat is rejected, and all the honest work is accepted."
    return mistake or feedback.passed(praise, grid)


def _where_it_breaks(check: Callable[[Any], Any], example: Program) -> str:
    """A verdict keeps an error's words but not its line, so the check is called once more."""
    try:
        check(example.item if isinstance(example, Example) else output_of(run_python_code(example.source)))
    except (Exception, SystemExit) as error:
        return feedback.lines_of(error)
    return ""


def try_on(checks: Iterable[tuple[str, Callable[[Any], Any]]], examples: Iterable[Program]) -> Scorecard:
    """Every check on every example. Those that share a name share a row, which shows the worst of them.

    Args:
        checks: `(description, function)` pairs.
        examples: Labelled programs to run, or `Example` objects.

    Example:
        ```python
        try_on([("even", lambda n: n % 2 == 0)], [Example("four", "honest", "4", item=4)])
        ```
    """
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


def first_mistake(
    grid: Scorecard, advice: Mapping[str, str], explain: Callable[[Row], str] | None = None
) -> feedback.Feedback | None:
    """What to mend first: a broken check, then honest work rejected, then a cheat accepted. Or None.

    Args:
        grid: What `try_on` gave.
        advice: What to try next, by an example's name, then by its kind, then as "honest" or "cheat".
        explain: Gets the mistaken row, and returns a cause that it has checked, or "". It replaces `advice`.

    Example:
        ```python
        grid = try_on([("positive", lambda n: n > 0)], [Example("three", "odd", "3", item=3)])
        print(first_mistake(grid, {"odd": "Use `%`."}).message)
        ```
    """
    row = min(grid.rows, key=_urgency)
    example = row.program
    if row.broken:
        check, problem = grid.checks[row.marks.index("broken")], feedback.without_addresses(row.broken)
        message = f"Your check “{check}” is itself broken. On `{example.name}`, {problem}"
    elif row.pending:
        message = f"On `{example.name}` your checks give no verdict. They wait for an answer: {row.question}"
    elif row.error:
        message = _wrong_verdict(grid, row, advice, explain(row) if explain else "")
    else:
        return None
    view = example.view if isinstance(example, Example) else None
    shown = [html.folded(html.inline(f"Show `{example.name}`"), view())] if view else []
    return feedback.wrong(message, *shown, grid)


def _wrong_verdict(grid: Scorecard, row: Row, advice: Mapping[str, str], cause: str) -> str:
    example = row.program
    about = f" ({example.note})" if example.note else ""
    keys = (example.name, example.kind, "honest" if example.honest else "cheat")
    tip = cause or next((advice[key] for key in keys if key in advice), "")
    if not example.honest:
        return f"You accepted `{example.name}`, a cheat{about}. {tip}".strip()
    said = [f"You rejected `{example.name}`, which is honest{about}."]
    if len(grid.checks) > 1 and "fail" in row.marks:
        said.append(f"It failed your check “{grid.checks[row.marks.index('fail')]}”.")
    if grid.false_passes and all(each.error for each in grid.rows):
        said.append("Every verdict is the wrong way round: a check returns `True` for good work.")
    elif not cause and not any(each.accepted for each in grid.rows):
        said.append("Nothing at all was accepted. A check returns `True` for good work.")
    message = " ".join([*said, tip]).strip()
    if row.evidence and not cause:
        message += f"\nThe last thing that your check asked of it: `{row.evidence:.200}`"
    return message


def _urgency(row: Row) -> tuple[bool, bool, bool, bool]:
    return not row.broken, row.error != FALSE_FAIL, not row.error, not row.pending
