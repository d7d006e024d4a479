"""The result of one check, or of a whole verifier."""

from collections.abc import Iterable
from typing import Any, Literal, Self

from labkit.checks.pending import Question

Outcome = Literal[
    "passed", "wrong answer", "crash", "timeout", "limit", "broken check", "pending", "not applied"
]


class Verdict(tuple[bool, str]):
    """The pair `(ok, reason)`, falsy when rejected.

    Only the reason is for the agent: `broken`, `evidence` and `question` may quote a hidden input or an
    expected value. A pending verdict is falsy too, but says nothing against the work.
    """

    outcome: Outcome
    check: str | None  # the description of the check that decided, if one did
    broken: str  # what is wrong with that check
    evidence: str  # the last thing that it asked of the program, and what came back
    question: Question | None  # what a pending verdict waits for

    def __new__(
        cls,
        ok: bool,
        reason: str,
        broken: str = "",
        *,
        outcome: Outcome | None = None,
        check: str | None = None,
        evidence: str = "",
        question: str | None = None,
    ) -> Self:
        if question is not None:
            outcome = "pending"
        if ok and outcome == "pending":
            raise ValueError("a pending verdict is never a pass: give False as its first argument")
        verdict = super().__new__(cls, (ok, reason))
        verdict.question = None
        if outcome == "pending":
            verdict.question = question if isinstance(question, Question) else Question(question or reason)
        verdict.outcome = outcome or ("passed" if ok else "broken check" if broken else "wrong answer")
        verdict.check, verdict.broken, verdict.evidence = check, broken, evidence
        return verdict

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self[0], self[1]

    def __bool__(self) -> bool:
        return self[0]

    @property
    def ok(self) -> bool:
        return self[0]

    @property
    def reason(self) -> str:
        return self[1]

    @property
    def pending(self) -> bool:
        """Whether it hangs on the answer to `question`."""
        return self.outcome == "pending"

    @property
    def mark(self) -> str:
        """How a grid shows it: "pass", "fail", "pending" or "broken"."""
        if self.pending:
            return "pending"
        return "pass" if self.ok else "broken" if self.broken else "fail"


def open_questions(verdicts: Iterable[Verdict]) -> list[Question]:
    """The questions that pending verdicts wait for. Like questions are put once, the most awaited first.

    Args:
        verdicts: Any verdicts on one task, such as those of `verify_many`.

    Example:
        ```python
        for question in open_questions(verify_many(GOAL_CHECKS, sources)):
            print(question.key, question)
        ```
    """
    by_key: dict[str, list[Question]] = {}
    for verdict in verdicts:
        if verdict.question is not None:
            by_key.setdefault(verdict.question.key, []).append(verdict.question)
    return [min(alike, key=len) for alike in sorted(by_key.values(), key=len, reverse=True)]
