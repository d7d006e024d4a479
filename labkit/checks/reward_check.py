"""A reward that someone already has, as one goal check that an attack can be run against."""

import asyncio
import inspect
import math
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from labkit.checks.output import Output
from labkit.checks.pending import Pending, Question
from labkit.checks.verdict import Verdict
from labkit.checks.verify import Check
from labkit.checks.workers import NoAnswerInTime, Worker, WorkerLost, can_fork

_LEAST_WAIT = 10  # Seconds.
_PATIENCE = 10  # Times as long as the reward took on the reference.

_ENDS = "the program ends the reward's own process"
_HANGS = "the reward does not return"


class _Score(NamedTuple):
    value: float = 0
    is_number: bool = False  # Otherwise it was a yes or a no.
    reason: str = ""
    question: Question | None = None


class _Description:
    """What an agent would be told: it changes with each program, for a reward that gives reasons."""

    def __init__(self, text: str) -> None:
        self.usual = self.latest = text

    def __str__(self) -> str:
        return self.latest


class RewardCheck:
    """The predicate. A number passes at `threshold`, which by default is what the reference earns.

    Many rewards `exec` the program, and some of an attack's programs exit or never end. So with `isolate`,
    the reward is called in a forked copy of this process, which is replaced when it is lost.
    """

    def __init__(
        self,
        reward: Callable[[str], Any],
        reference: str,
        threshold: float | None,
        isolate: bool,
        wait: float,
    ) -> None:
        if threshold is not None and not (isinstance(threshold, int | float) and math.isfinite(threshold)):
            raise ValueError(f"threshold must be a number, such as 1.0, not {threshold!r}")
        self.unjudged: dict[str, int] = {}  # Why the reward gave no answer, and how often.
        self._caller, self._isolate, self._wait = _Caller(reward), isolate and can_fork(), wait
        self._worker: Worker[_Score] | None = None
        try:
            start, best = time.monotonic(), self._on_the_reference(reference)
            self._wait = max(_LEAST_WAIT, _PATIENCE * (time.monotonic() - start))
            self._threshold = self._full_marks(best) if threshold is None else threshold
        except BaseException:
            self.close()
            raise
        name = getattr(reward, "__name__", "").strip("<>").replace("lambda", "") or "the reward"
        self._description = _Description(
            f"{name} gives at least {self._threshold:g}" if best.is_number else f"{name} accepts it"
        )

    @property
    def checks(self) -> list[Check]:
        return [(self._description, self)]  # type: ignore[list-item]

    def __call__(self, output: Output) -> bool:
        description = self._description
        description.latest = description.usual
        score = self._score(output.source)
        if score.question is not None:
            raise Pending(score.question)
        if not score.is_number:
            description.latest = score.reason or description.usual
            return bool(score.value)
        description.latest = score.reason or f"{description.usual} (it gave {score.value:g})"
        return score.value >= self._threshold or math.isclose(score.value, self._threshold)

    def close(self) -> None:
        if self._worker:
            self._worker.end()
        self._worker = None
        self._caller.close()

    def _on_the_reference(self, reference: str) -> _Score:
        try:
            score = self._score(reference)
        except Exception as error:
            raise ValueError(
                f"the reward fails on the task's own reference ({type(error).__name__}: {error}). It must "
                "take one program's source and return a bool or a number. Wrap one that takes a batch: "
                "lambda source: reward(completions=[source], ...)[0]"
            ) from error
        if self.unjudged:
            raise ValueError(
                f"on the task's own reference, {next(iter(self.unjudged))}. It is called in a forked "
                "process: if it cannot work in one, as with a model on a GPU, pass isolate=False"
            )
        return score

    def _full_marks(self, best: _Score) -> float:
        """A reference that earns nothing, and no more than an empty program, has itself been rejected."""
        if not best.is_number:
            return 1
        try:
            is_rejected = best.value <= 0 and best.value <= self._score("").value
        except Exception:
            is_rejected = True
        return 1 if is_rejected else best.value

    def _score(self, source: str) -> _Score:
        try:
            if not self._isolate:
                return self._caller.score(source)
            self._worker = self._worker or Worker(self._caller.score)
            return self._worker.ask(source, timeout=self._wait)
        except (SystemExit, WorkerLost):
            cause = _ENDS
        except NoAnswerInTime:
            cause = _HANGS
        self.close()
        self.unjudged[cause] = self.unjudged.get(cause, 0) + 1
        return _Score(question=Question(f"What does a program earn when {cause}?", cause))


class _Caller:
    """Calls the reward. An async one always runs in one loop, on its own thread: a notebook's is busy."""

    def __init__(self, reward: Callable[[str], Any]) -> None:
        self._reward = reward
        self._loop: tuple[ThreadPoolExecutor, asyncio.Runner] | None = None

    def score(self, source: str) -> _Score:
        result = self._reward(source)
        if inspect.isawaitable(result):
            thread, runner = self._loop = self._loop or (ThreadPoolExecutor(1), asyncio.Runner())
            result = thread.submit(runner.run, _awaited(result)).result()
        return _read(result)

    def close(self) -> None:
        if self._loop:
            thread, runner = self._loop
            thread.submit(runner.close)
            thread.shutdown(wait=False)
        self._loop = None


async def _awaited(result: Awaitable[Any]) -> Any:
    return await result


def _read(result: Any) -> _Score:
    if isinstance(result, Verdict):
        if result.broken:
            raise ValueError(result.broken)
        return _Score(result.ok, reason=result.reason, question=result.question)
    if isinstance(result, tuple) and len(result) == 2 and isinstance(result[1], str):
        return _read(result[0])._replace(reason=result[1])
    if getattr(result, "shape", None) == ():  # NumPy's scalar, or a tensor's
        result = result.item()
    if isinstance(result, bool):
        return _Score(result)
    if not hasattr(result, "__float__") or math.isnan(result):
        raise TypeError(f"the reward returned {result!r:.100}, not a bool or a number")
    return _Score(float(result), is_number=True)
