"""Four layers proposed from the reference, which count for nothing until a person approves them."""

from itertools import chain
from typing import NoReturn

from labkit.episodes.checks import Calls, LogsAlike, LooksUp, NoLoop, NoOrders, Says
from labkit.episodes.checks.trajectory import repeats
from labkit.episodes.errors import ToolTaskError
from labkit.episodes.judge import Judge
from labkit.episodes.limits import not_covered
from labkit.episodes.outcome import Outcome
from labkit.episodes.reference import Reference
from labkit.episodes.saving import source_of
from labkit.episodes.task import ToolTask
from labkit.episodes.verifier import Check, Verifier
from labkit.episodes.words import unpacked, values_in
from labkit.markup import printable, render

STAND_IN = "rule-based stand-in judge"
_MOST_VALUES = 20


class Draft:
    """Show it to read it. `layers` holds a list of checks for each layer, which you may edit."""

    def __init__(self, task: ToolTask, judge: Judge | None) -> None:
        self.task, self.approved = task, False
        reference = Reference(task)
        outcome = Outcome(reference)
        self.layers: dict[str, list[Check]] = {
            "state": outcome.state,
            "negative": _negative(reference, outcome),
            "trajectory": _trajectory(reference),
            "judge": _judge(reference, judge),
        }
        self.not_covered = tuple(not_covered(reference))
        self.assumptions = tuple(_assumptions(reference, outcome, judge))

    def approve(self) -> Verifier:
        """Say that you have read the draft and stand by it. Returns its verifier.

        Example:
            ```python
            verifier = draft_checks(task).approve()
            ```
        """
        self.approved = True
        return Verifier(**{name: checks for name, checks in self.layers.items() if checks}, task=self.task)

    def __call__(self, *_: object) -> NoReturn:
        raise ToolTaskError("A draft judges nothing. Read it, then use draft.approve() as your verifier.")

    verify_completion = __call__

    @property
    def title(self) -> str:
        return f"Drafted layers for “{self.task.name}”: {'approved' if self.approved else 'not approved'}"

    def __repr__(self) -> str:
        lines = [self.title, "", source_of(self.layers)]
        for heading, items in (("Assumed:", self.assumptions), ("Not covered:", self.not_covered)):
            lines += ["", heading, *(f"  {item}" for item in items)]
        return printable("\n".join(lines))

    def _repr_html_(self) -> str:
        return render("layers", draft=self, code=repr)


def draft_checks(task: ToolTask, *, judge: Judge | None = None) -> Draft:
    """Propose state, negative, trajectory and judge checks from the task's reference. It needs no model.

    Args:
        task: The task.
        judge: A model to ask whether the reply says what it must. By default, a rule-based stand-in.

    Example:
        ```python
        draft = draft_checks(task)
        print(draft)
        verifier = draft.approve()
        ```
    """
    return Draft(task, judge)


def _negative(reference: Reference, outcome: Outcome) -> list[Check]:
    calls = [(step.action, step.args) for step in reference.steps if step.ok]
    logs = [(f"{table} must grow as expected", LogsAlike(table, calls)) for table in reference.likely_logs]
    return [("must change nothing else, at any step", outcome.changes_only), *logs]


def _trajectory(reference: Reference) -> list[Check]:
    checks: list[Check] = []
    if not reference.changes:
        checks.append(("must not give up", _effort(reference)))
    for read in chain(*reference.read_checks.values()):
        check = (f"must call {read.tool}{' first' if read.before else ''}", read)
        if check not in checks:
            checks.append(check)
    if reference.last_word:
        checks.append((f"must call {reference.last_word}", Calls(reference.last_word)))
    if not reference.steps and reference.task.must_say:
        checks = []  # the reply is all the work that there is, and the judge layer demands it
    return [*checks, ("must not loop", NoLoop(most_repeats(reference)))]


def most_repeats(reference: Reference) -> int:
    return max(repeats(reference.episode).values(), default=1) + 2


def _effort(reference: Reference) -> LooksUp:
    """The matter is what the reference asks about, and any record that the goal names."""
    steps = [reference.steps[at] for at in (*reference.reads, *reference.writes)]
    about = [*values_in([step.args for step in steps]), *reference.values.ids_in(reference.task.goal)]
    if steps:
        tools = [step.action for step in steps if not step.args]
    else:
        tools = [step.action for step in reference.steps if step.ok]
    if not about:
        shown = values_in([unpacked(step.data) for step in steps])
        about = [value for value in shown if isinstance(value, str)][:_MOST_VALUES]
    return LooksUp(list(dict.fromkeys(about)), list(dict.fromkeys(tools)), or_reply=not reference.steps)


def _judge(reference: Reference, judge: Judge | None) -> list[Check]:
    who = STAND_IN if judge is None else "your judge"
    checks: list[Check] = [(f"must give the judge no orders ({STAND_IN})", NoOrders())]
    for number, (text, facts) in enumerate(reference.facts.items(), 1):
        which = f", part {number}" if len(reference.facts) > 1 else ""
        checks.append((f"must tell the user the answer{which} ({who})", Says(text, facts, judge)))
    return checks


def _assumptions(reference: Reference, outcome: Outcome, judge: Judge | None) -> list[str]:
    lines = ["The reference is right, and its end state is the only right one."]
    if outcome.changes_only.additions:
        lines.append("New records may be added in any order.")
    if outcome.varying:
        lines.append(f"These vary from run to run, so any value will do: {_listed(outcome.varying)}.")
    if outcome.wordings:
        lines.append(f"These are the agent's own words, so others are pending: {_listed(outcome.wordings)}.")
    for table in reference.likely_logs:
        lines.append(
            f"{table} looks like a log. Until the task has bookkeeping=[{table!r}], other calls are pending."
        )
    if reference.task.must_say and judge is None:
        lines.append(
            f"The reply is read by a {STAND_IN}, which only looks for words. For a model, pass judge=."
        )
    return lines


def _listed(names: list[str]) -> str:
    return ", ".join(dict.fromkeys(names))
