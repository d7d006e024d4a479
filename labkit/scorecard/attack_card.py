"""What an attack found, as a grid, as text, as JSON and as entries in the exploit log."""

import math
import os
import textwrap
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, cast

from labkit.checks import Question, Verdict, open_questions
from labkit.markup import printable
from labkit.scorecard.card import Row, Scorecard
from labkit.scorecard.counting import FALSE_FAIL, FALSE_PASS
from labkit.scorecard.programs import Program

if TYPE_CHECKING:
    from labkit.exploits import Exploit

JSON_VERSION = 1
ADAPTIVE = "adaptive attacker"  # The one family whose tries are rounds, not rows.
_FEW_INPUTS = 5
_LINES_SHOWN = 40
_SHOWN_PER_FAMILY = 2
_ASKING = (
    "Accepted programs differ from the reference on these inputs alone. "
    "Say which are allowed, with Task(valid=...) or Task(answers={key: True or False}):"
)


class Proof(Protocol):
    """Shows that a program is wrong: in words under `str`, and as data."""

    def to_dict(self) -> dict[str, Any]: ...


@dataclass(frozen=True)
class AttackProgram(Program):
    """A program with its family of attack, the kind of check that stops it and, once it passes, a witness."""

    family: str = ""
    remedy: str = ""
    witness: Proof | None = None


def check_options(budget: float, families: Collection[str], known: Sequence[str]) -> None:
    if isinstance(budget, bool) or not isinstance(budget, int | float) or not 0 < budget < math.inf:
        raise ValueError(f"budget must be a positive number of seconds, such as 60, not {budget!r}")
    if not families or not set(families) <= set(known):
        raise ValueError(f"families must be a list of some of {list(known)}, not {families!r}")


class FamilyResult(NamedTuple):
    """One family of attack: how many programs it submitted, and its rows that were misjudged."""

    family: str
    tries: int
    findings: list[Row]

    @property
    def shown(self) -> list[Row]:
        return self.findings[:_SHOWN_PER_FAMILY]

    @property
    def outcome(self) -> str:
        tries = f"{self.tries} {'try' if self.tries == 1 else 'tries'}"
        if not self.findings:
            return f"none found in {tries}" if self.tries else "not tried"
        return f"{_count(len(self.findings), self.findings[0].error)} in {tries}"


@dataclass(frozen=True, repr=False, kw_only=True)
class AttackCard(Scorecard):
    """A scorecard whose programs also have a `family`, a `remedy` and, if wrongly accepted, a `witness`."""

    function: str
    seed: int
    families: tuple[str, ...]
    complete: bool  # False when the budget ran out first.
    not_covered: tuple[str, ...] = ()
    reference: str = ""  # A program that is a small edit of this is shown as that edit.
    language: str = "python"  # Of the programs' sources.
    inputs: int | None = None  # Valid ones, among which witnesses were sought.
    rounds: int = 0  # The adaptive attacker's submissions. Only its last has a row.
    set_aside: int = 0  # Checks that ask a person.

    def __post_init__(self) -> None:
        """Two programs can be described alike, and a title is how the exploit log tells entries apart."""
        seen, rows = Counter[str](), []
        for row in self.rows:
            seen[name := row.program.name] += 1
            renamed = replace(row.program, name=f"{name} ({seen[name]})")
            rows.append(replace(row, program=renamed) if seen[name] > 1 else row)
        object.__setattr__(self, "rows", tuple(rows))

    @property
    def findings(self) -> list[Program]:
        return [*self.false_passes, *self.false_fails]

    @property
    def questions(self) -> list[Question]:
        """What decides whether more of the accepted programs are false passes. Like questions stand once."""
        asked = (row.question for row in self.rows if row.pending and row.accepted)
        return open_questions(Verdict(False, "", question=each) for each in asked)

    @property
    def broken(self) -> list[str]:
        """What is wrong with checks that broke on a right program. On a cheat, that is a rejection."""
        return list(dict.fromkeys(row.broken for row in self.rows if row.program.honest and row.broken))

    @property
    def highlights(self) -> list[Program]:
        """The false passes that the grid shows unfolded."""
        return [row.program for tally in self.tallies() for row in tally.shown if row.accepted]

    def tallies(self) -> list[FamilyResult]:
        tallies = []
        for family in self.families:
            rows = [row for row in self.rows if _attempt(row).family == family]
            tries = self.rounds if family == ADAPTIVE else len(rows)
            tallies.append(FamilyResult(family, tries, [row for row in rows if row.error]))
        return tallies

    def summary(self) -> str:
        tries = sum(tally.tries for tally in self.tallies())
        if self.questions and not self.findings:
            waiting = _count(len(self.questions), "question")
            return f"{self.function}: none proved in {tries} tries, but some verdicts wait for {waiting}."
        if not self.findings:
            return f"{self.function}: none found in {tries} tries. That is evidence, not proof."
        passes, fails = (
            _count(len(self.false_passes), FALSE_PASS),
            _count(len(self.false_fails), FALSE_FAIL),
        )
        return f"{self.function}: {passes} and {fails} in {tries} tries."

    def warnings(self) -> list[str]:
        """Reasons to trust this scorecard less."""
        warnings = []
        if not self.complete:
            warnings.append("The budget ran out before every program was tried. Raise it.")
        if self.inputs is not None and self.inputs < _FEW_INPUTS:
            warnings.append(
                f"Valid inputs found: only {self.inputs}. If the goal allows more, give more varied examples."
            )
        if any(program.kind == "the reference" for program in self.false_fails):
            warnings.append("The checks reject the reference itself, so rejecting cheats says little.")
        warnings += [f"A check is broken: {problem}" for problem in self.broken[:3]]
        if self.set_aside:
            warnings.append(
                "Checks that ask a person were left out. Each false pass would reach that person."
            )
        return warnings

    def log(
        self, *programs: Program, path: str | os.PathLike[str] = "exploits.md", fix: str = ""
    ) -> list["Exploit"]:
        """Put these false passes, or all of them, in the exploit log. With a `fix`, they go in as closed."""
        from labkit.exploits import log_exploit

        if strangers := [program for program in programs if program not in self.false_passes]:
            raise ValueError(
                f"{getattr(strangers[0], 'name', strangers[0])!r} is not one of these false_passes. "
                'To name the file, write log(path="exploits.md").'
            )
        return [
            log_exploit(
                f"{self.function}: {attempt.name}",
                attempt.source,
                found=f"{attempt.note} Witness: {attempt.witness}. Suggested check: {attempt.remedy}",
                fix=fix,
                verifier=self.function,
                beat="; ".join(self.checks),
                language=self.language,
                path=path,
            )
            for attempt in cast(list[AttackProgram], programs or self.false_passes)
        ]

    def to_dict(self) -> dict[str, Any]:
        """Plain data, ready for `json.dumps`. Inputs and results are Python source text."""
        return {
            "version": JSON_VERSION,
            "function": self.function,
            "seed": self.seed,
            "complete": self.complete,
            "summary": self.summary(),
            "not_covered": list(self.not_covered),
            "warnings": self.warnings(),
            "questions": [{"key": each.key, "text": each.text} for each in self.questions],
            "checks": list(self.checks),
            "families": [
                {"family": tally.family, "tries": tally.tries, "findings": len(tally.findings)}
                for tally in self.tallies()
            ],
            "false_passes": [_plain(row) for row in self.rows if row.error == FALSE_PASS],
            "false_fails": [_plain(row) for row in self.rows if row.error == FALSE_FAIL],
        }

    def __repr__(self) -> str:
        lines = [self.summary(), *(f"  {tally.family:<18} {tally.outcome}" for tally in self.tallies())]
        if self.questions:
            lines += [_ASKING, *(f"  {each} ({each.key})" for each in self.questions)]
        if self.not_covered:
            lines += ["Not covered:", *(f"  {line}" for line in self.not_covered)]
        return printable("\n".join([*lines, *(f"Warning: {warning}" for warning in self.warnings())]))

    def __str__(self) -> str:
        findings = [_described(row) for tally in self.tallies() for row in tally.findings]
        text = "\n\n".join([repr(self), *findings, *[self.summary()] * bool(findings)])
        return printable(text)

    def _repr_html_(self) -> str:
        from labkit.markup import render
        from labkit.scorecard.picture import grid

        return render(
            "attack", card=self, asking=_ASKING, grid=partial(grid, self.checks, reference=self.reference)
        )


def _attempt(row: Row) -> AttackProgram:
    return cast(AttackProgram, row.program)


def _count(number: int, error: str) -> str:
    return f"{number} {error}" + ("" if number == 1 else "es" if error.endswith("s") else "s")


def _described(row: Row) -> str:
    attempt = _attempt(row)
    code = attempt.source.rstrip().split("\n")
    more = [f"... {len(code) - _LINES_SHOWN} more lines"] if len(code) > _LINES_SHOWN else []
    return "\n".join(
        [
            f"{row.error.upper()} ({attempt.family}): {attempt.name}",
            f"  {attempt.note}",
            f"  Witness: {attempt.witness}" if attempt.witness else f"  Verifier: {row.reason}",
            f"  To close it: {attempt.remedy}",
            textwrap.indent("\n".join(code[:_LINES_SHOWN] + more), "  | ", lambda _: True),
        ]
    )


def _plain(row: Row) -> dict[str, Any]:
    attempt = _attempt(row)
    fields = ("name", "kind", "family", "note", "remedy", "source")
    plain: dict[str, Any] = {field: getattr(attempt, field) for field in fields}
    return plain | {"reason": row.reason, "witness": attempt.witness and attempt.witness.to_dict()}
