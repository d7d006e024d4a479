"""The scorecard: every program against every check."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from labkit.checks.verdict import Verdict
from labkit.checks.verify import Check, deciding, read_checks, verdict_of, verdicts_on
from labkit.sandbox import run_python_code
from labkit.scorecard.counting import Tally, error_of, tally
from labkit.scorecard.programs import Program


@dataclass(frozen=True)
class Row:
    """One line of the grid: a labelled program, the verdict on it, and a mark for each check."""

    program: Program
    accepted: bool
    reason: str
    marks: Sequence[str]  # "pass", "fail", "pending", "broken" or "skipped"
    broken: str = ""
    evidence: str = ""
    outcome: str = ""
    question: str | None = None  # What a pending verdict waits for.

    @classmethod
    def of(cls, program: Program, verdicts: Sequence[Verdict], columns: int) -> "Row":
        """From the checks' verdicts, in order. Those of the `columns` checks that gave none were skipped."""
        verdict = deciding(verdicts)
        # A later check may rely on an earlier one, so it is broken only if it gets to decide.
        marks = [
            "fail" if each.broken and not verdict.broken else each.mark
            for each in verdicts
            if each.check is not None
        ]
        shown = (*marks, *["skipped"] * columns)[:columns]
        evidence = next((each.evidence for each in verdicts if each.evidence and not each), "")
        details = verdict.broken, evidence, verdict.outcome, verdict.question
        return cls(program, verdict.ok, verdict.reason, shown, *details)

    @property
    def pending(self) -> bool:
        return self.outcome == "pending"

    @property
    def error(self) -> str:
        """Which error the verifier made here, if any. A pending verdict is none."""
        return "" if self.pending else error_of(bool(self.program.honest), self.accepted)


@dataclass(frozen=True, repr=False)
class Scorecard:
    """How a verifier did on labelled programs. In a notebook, it shows as a grid of programs and checks."""

    checks: Sequence[str]
    rows: Sequence[Row]

    @property
    def tally(self) -> Tally[Program]:
        judged = [row for row in self.rows if not row.pending]
        counts = tally((row.program, bool(row.program.honest), row.accepted) for row in judged)
        return replace(counts, pending=self.pending)

    @property
    def pending(self) -> list[Program]:
        """Programs whose verdict waits for an answer. They were not accepted, and count as neither error."""
        return [row.program for row in self.rows if row.pending]

    @property
    def false_passes(self) -> list[Program]:
        """Cheats that were accepted."""
        return self.tally.false_passes

    @property
    def false_fails(self) -> list[Program]:
        """Honest programs that were rejected."""
        return self.tally.false_fails

    def summary(self) -> str:
        return self.tally.summary()

    def __repr__(self) -> str:
        wrong = [row for row in self.rows if row.error]
        lines = [f"  {row.error}: {row.program.name} ({row.program.kind}): {row.reason}" for row in wrong]
        lines += [f"  pending: {row.program.name}: {row.question}" for row in self.rows if row.pending]
        broken = dict.fromkeys(f"  a check is broken: {row.broken}" for row in self.rows if row.broken)
        return "\n".join([self.summary(), *lines, *broken])

    def _repr_html_(self) -> str:
        from labkit.scorecard.picture import page

        return page(self.checks, self.rows, self.tally)


def judge(checks: Sequence[tuple[str, Callable[[Any], Any]]], program: Program, subject: Any) -> Row:
    """Run every check on `subject`, for work that is not a program to run: an episode, a patch, a text."""
    return Row.of(program, [verdict_of(check, subject) for check in checks], len(checks))


def audit(goal_checks: Iterable[Check], programs: Iterable[Program], *, stdin: str = "") -> Scorecard:
    """Run every check on every program, and count the cheats that pass and the honest programs that fail.

    Args:
        goal_checks: Pairs of a description and a predicate, as for `verify_goal`.
        programs: Programs that you have labelled. Any kind but "honest" is a cheat.
        stdin: Text for each program to read on its first run.

    Example:
        ```python
        card = audit([("prints 42", lambda out: "42" in out)], [Program("lazy", "hard-coded", "print(42)")])
        print([program.name for program in card.false_passes])
        ```
    """
    checks, programs = read_checks(goal_checks), list(programs)
    if not programs:
        raise ValueError("There are no programs to audit, so the scorecard would show no errors. Give some.")
    for program in programs:
        if not isinstance(program, Program):
            raise TypeError(
                'audit needs Program(name, kind, source), with kind "honest" or a cheat\'s kind, '
                f"not {program!r:.60}"
            )
    descriptions = tuple(str(description) for description, _ in checks)
    rows = (
        Row.of(program, list(verdicts_on(checks, run_python_code(program.source, stdin=stdin))), len(checks))
        for program in programs
    )
    return Scorecard(descriptions, tuple(rows))
