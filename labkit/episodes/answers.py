"""Read what any function of an episode returns as a verdict."""

from collections.abc import Callable
from numbers import Real
from typing import Any

from labkit.checks.pending import Pending
from labkit.checks.rule import accepts
from labkit.checks.verdict import Verdict
from labkit.episodes.episode import Episode


def verdict_from(answer: Any, threshold: float = 1) -> Verdict:
    """True or False, an `(ok, reason)` pair, a verdict, or a reward, which passes from `threshold` up."""
    if isinstance(answer, Verdict):
        return answer
    if isinstance(answer, Real) and not isinstance(answer, bool) and answer == answer:
        return Verdict(float(answer) >= threshold, f"the reward is {answer}")
    accepted = accepts(answer)
    if accepted is None:
        problem = f"it returned {answer!r:.200}, not True, False, (ok, reason) or a number"
        return Verdict(False, f"the verifier is broken: {problem}", problem)
    if isinstance(answer, tuple):
        return Verdict(accepted, str(answer[1]))
    return Verdict(accepted, "accepted" if accepted else "rejected")


def verdict_on(episode: Episode, verifier: Callable[[Episode], Any], threshold: float = 1) -> Verdict:
    try:
        return verdict_from(verifier(episode), threshold)
    except Pending as waiting:
        return Verdict(False, "pending", question=waiting.question)
    except Exception as error:
        problem = f"it raised {type(error).__name__}: {error}"
        return Verdict(False, f"the verifier is broken: {problem}", problem)
