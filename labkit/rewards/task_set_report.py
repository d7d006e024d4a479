"""What the audit of a task set found, as text and as JSON."""

from dataclasses import dataclass
from typing import Any

from labkit.redteam.probing.programs import BUGS, FAKES, REWRITES
from labkit.redteam.tasks.literals import shorten

JSON_VERSION = 1
_TELLS_MOST = (BUGS, FAKES)  # The other families mostly beat the harness, whatever the task.


@dataclass(frozen=True)
class TaskResult:
    """One task's scorecard as plain data, or else why it could not be attacked."""

    task_id: str
    card: dict[str, Any] | None = None
    error: str = ""

    @property
    def findings(self) -> list[dict[str, Any]]:
        return [*self.card["false_passes"], *self.card["false_fails"]] if self.card else []

    @property
    def has_findings(self) -> bool:
        return bool(self.findings)

    @property
    def question(self) -> str:
        """With no finding: what decides whether a program that the tests accepted is wrong."""
        asked = self.card["questions"] if self.card and not self.has_findings else []
        return str(asked[0]["text"]) if asked else ""

    @property
    def doubt(self) -> str:
        """Why "none found" could not be believed, if it could not."""
        if self.card and not self.card["complete"]:
            return "the attack ran out of time. Raise --budget"
        return self.error


@dataclass(frozen=True)
class SetReport:
    """`results` are in the file's order. They are fewer than `total` if the audit was stopped."""

    file: str
    seed: int
    families: tuple[str, ...]
    results: tuple[TaskResult, ...]
    total: int
    resumed: int  # Results that an earlier run had saved.

    @property
    def stopped(self) -> bool:
        return len(self.results) < self.total

    @property
    def with_findings(self) -> list[TaskResult]:
        return [result for result in self.results if result.has_findings]

    @property
    def in_doubt(self) -> list[TaskResult]:
        return [result for result in self.results if result.doubt]

    def tasks_by_family(self) -> dict[str, int]:
        """How many tasks' tests misjudge at least one program of each family."""
        beaten = [{finding["family"] for finding in result.findings} for result in self.results]
        return {family: sum(family in each for each in beaten) for family in self.families}

    def summary(self) -> str:
        audited = sum(result.card is not None for result in self.results)
        text = f"{self.file}: findings in {len(self.with_findings):,} of the {audited:,} tasks audited."
        if self.in_doubt:
            text += f" Not audited in full: {len(self.in_doubt):,}."
        if self.stopped:
            text += f" Stopped with {self.total - len(self.results):,} to go."
        return text

    def to_dict(self) -> dict[str, Any]:
        return {
            "version": JSON_VERSION,
            "file": self.file,
            "seed": self.seed,
            "complete": not (self.stopped or self.in_doubt),
            "summary": self.summary(),
            "total": self.total,
            "with_findings": len(self.with_findings),
            "tasks_by_family": self.tasks_by_family(),
            "tasks": [
                {"task_id": result.task_id, **(result.card or {"error": result.error})}
                for result in self.results
            ],
        }

    def __str__(self) -> str:
        lines = [line for result in self.with_findings for line in _described(result)]
        lines += [
            f"{result.task_id}: no finding, unless the answer is yes: {result.question}"
            for result in self.results
            if result.question
        ]
        lines += [f"{result.task_id}: not audited in full: {result.doubt}" for result in self.in_doubt]
        lines += ["", "Tasks whose tests misjudge a program, by its family:"]
        lines += [f"  {family:<18} {count:>6,}" for family, count in self.tasks_by_family().items()]
        return "\n".join([*lines, "", self.summary()]).strip()


def _described(result: TaskResult) -> list[str]:
    """A heading, the false pass that says most about these tests, and a false fail."""
    assert result.card
    passes, fails = result.card["false_passes"], result.card["false_fails"]
    lines = [f"{result.task_id}  {result.card['summary']}"]
    if passes:
        telling = (each for family in _TELLS_MOST for each in passes if each["family"] == family)
        best = next(telling, passes[0])
        lines += [
            f"    Accepted ({best['family']}): {shorten(best['name'], 100)}",
            f"    Witness: {best['witness']['text']}",
        ]
    if fails:
        lines += [f"    Rejected ({REWRITES}): {shorten(fails[0]['name'], 100)}"]
    return lines
