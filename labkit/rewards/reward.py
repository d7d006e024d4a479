"""The reward function: verify a batch of completions, each by its own task's checks."""

import os
import threading
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import starmap
from typing import Any, Protocol, runtime_checkable

from labkit.checks import Check, Question, Verdict
from labkit.checks.many import batch_seed, seeded_apart, worker_count
from labkit.checks.verify import read_checks, verify_source
from labkit.checks.workers import WorkerLost, Workers, can_fork
from labkit.loop.iterate import NO_CODE
from labkit.rewards.completions import program_in
from labkit.sandbox import require_confinement, seeds
from labkit.sandbox.outcomes import check_timeout


class BrokenCheckError(RuntimeError):
    """A check raised, or gave neither a yes nor a no. That is not the model's fault, so it earns no score."""


@runtime_checkable
class CompletionVerifier(Protocol):
    """Judges a whole completion, such as an episode of tool calls, where goal checks judge a program."""

    def verify_completion(self, completion: Any, prompt: Any, /) -> Verdict: ...


@dataclass(frozen=True)
class _Verifiers:
    """What a worker needs."""

    by_id: dict[str, list[Check] | CompletionVerifier]
    timeout: float

    def verify(self, task: str, completion: Any, prompt: Any, seed: int | None, number: int) -> Verdict:
        verifier = self.by_id[task]
        with seeded_apart(seed, number):
            if not isinstance(verifier, list):
                return verifier.verify_completion(completion, prompt)
            if (source := program_in(completion)) is None:
                return Verdict(False, NO_CODE)
            return verify_source(verifier, source, self.timeout)

    def verify_in_a_worker(self, *arguments: Any) -> Verdict:
        seeds.forget()  # It may have been forked inside `seeded`, and lives on after that block.
        return self.verify(*arguments)


class Reward:
    """What `as_reward` returns. Any thread may call it.

    Attributes:
        counts: How many completions have `"passed"`, `"failed"` or are `"pending"`, over all batches.
        questions: For each task with a pending verdict, the questions that would settle them, each put once.
    """

    def __init__(self, verifiers: _Verifiers, workers: int) -> None:
        self.__name__ = "goal_checks"  # Trainers log a reward under its function's name.
        self.counts = Counter[str](passed=0, failed=0, pending=0)
        self.questions: dict[str, list[Question]] = {}
        self._verifiers, self._count = verifiers, workers
        self._lock, self._owner = threading.Lock(), os.getpid()
        self._workers: Workers[Verdict] | None = None

    def __call__(
        self, completions: Sequence[Any], task_id: Sequence[Any] | None = None, **others: Any
    ) -> list[float]:
        """Return 1.0 for each completion that passes, and 0.0 for one that fails or is pending.

        Args:
            completions: Each is text, or a list of chat messages.
            task_id: The task of each completion. TRL passes the dataset's column of that name.
            **others: Whatever else the trainer passes. Its `log_metric` is told the share that is pending.

        Example:
            ```python
            assert reward(completions=["def double(x): return 2 * x"], task_id=["double"]) == [1.0]
            ```
        """
        verdicts = self.verdicts(completions, task_id, others.get("prompts"))
        if verdicts and callable(log := others.get("log_metric")):
            log(f"rewards/{self.__name__}/pending", sum(each.pending for each in verdicts) / len(verdicts))
        return [float(verdict.ok) for verdict in verdicts]

    def verdicts(
        self, completions: Sequence[Any], task_id: Sequence[Any] | None, prompts: Sequence[Any] | None = None
    ) -> list[Verdict]:
        """The same as a call, but return each `Verdict`, with its reason.

        Args:
            completions: Each is text, or a list of chat messages.
            task_id: The task of each completion.
            prompts: The prompt of each. Only a verifier of whole completions reads it.

        Example:
            ```python
            [verdict] = reward.verdicts(["I give up."], ["double"])
            assert verdict.reason == "the reply held no Python code"
            ```
        """
        tasks, seed = self._tasks(completions, task_id), batch_seed()
        given = zip(tasks, completions, [None] * len(tasks) if prompts is None else prompts, strict=True)
        work = [(*each, seed, number) for number, each in enumerate(given)]
        workers = self._warm_workers() if work else None
        try:
            verdicts = list(workers.in_order(work) if workers else starmap(self._verifiers.verify, work))
        except WorkerLost:
            self.close()
            raise
        for task, completion, verdict in zip(tasks, completions, verdicts, strict=True):
            if verdict.broken or verdict.outcome == "broken check":
                raise BrokenCheckError(
                    f"The check {verdict.check!r} of task {task!r} is broken: {verdict.broken}\n"
                    f"Mend it so that it returns True or False for this completion too: {completion!r:.2000}"
                )
        self._tally(tasks, verdicts)
        return verdicts

    def close(self) -> None:
        """End the workers. They also end with this process, and the next batch starts new ones."""
        with self._lock:
            workers, self._workers = self._workers, None
        if workers and self._owner == os.getpid():
            workers.close()

    def __repr__(self) -> str:
        counts = ", ".join(f"{number:,} {name}" for name, number in self.counts.items())
        return f"<Reward for {len(self._verifiers.by_id):,} task(s): {counts}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy in another process starts workers of its own."""
        return Reward, (self._verifiers, self._count), {"__name__": self.__name__}

    def _tasks(self, completions: Sequence[Any], task_id: Sequence[Any] | None) -> list[str]:
        if task_id is None:
            raise TypeError(
                "the reward was given no task_id. Give the dataset a column named task_id, and keep it: "
                "in TRL, remove_unused_columns must stay False"
            )
        if isinstance(completions, str | Mapping) or isinstance(task_id, str | int):
            raise TypeError("the reward takes a batch: write reward(completions=[text], task_id=[name])")
        if len(task_id) != len(completions):
            raise ValueError(
                f"there are {len(completions)} completions but {len(task_id)} task ids. Give one id for each"
            )
        tasks, known = list(map(str, task_id)), self._verifiers.by_id
        for task in tasks:
            if task not in known:
                raise KeyError(
                    f"there are no checks for task {task!r}. Add them, or take that task out of the dataset. "
                    f"The ids begin {', '.join(list(known)[:3])}"
                )
        return tasks

    def _warm_workers(self) -> Workers[Verdict] | None:
        if self._owner != os.getpid():  # This is a fork, and those workers are the original's.
            self._lock, self._owner, self._workers = threading.Lock(), os.getpid(), None
        with self._lock:
            if self._workers is None and self._count > 1 and can_fork():
                self._workers = Workers(self._verifiers.verify_in_a_worker, self._count)
            return self._workers

    def _tally(self, tasks: list[str], verdicts: list[Verdict]) -> None:
        with self._lock:
            for task, verdict in zip(tasks, verdicts, strict=True):
                self.counts["pending" if verdict.pending else "passed" if verdict else "failed"] += 1
                if verdict.question is not None:
                    asked = self.questions.setdefault(task, [])
                    if all(question.key != verdict.question.key for question in asked):
                        asked.append(verdict.question)


def as_reward(
    checks_by_id: Mapping[Any, Iterable[Check] | CompletionVerifier],
    *,
    timeout: float = 5,
    workers: int | None = None,
) -> Reward:
    """Make a reward function in TRL's form: `reward(completions=..., task_id=..., **others)`.

    A completion earns 1.0 if the program in it passes its task's checks, and otherwise 0.0. One that is
    pending earns 0.0 too, and is counted apart. A broken check raises `BrokenCheckError`.

    Args:
        checks_by_id: Each task's goal checks, by its id. It is read once, now. `7` and `"7"` are one id.
        timeout: Seconds for each run, and for each call of a function.
        workers: How many completions to verify at once. By default, one for each core.

    Example:
        ```python
        reward = as_reward({"double": [behaves_like("double", lambda x: 2 * x, [(0,), (7,)])]})
        replies = ["def double(x): return x + x", "def double(x): return x"]
        assert reward(completions=replies, task_id=["double", "double"]) == [1.0, 0.0]
        ```
    """
    if not isinstance(checks_by_id, Mapping):
        raise TypeError(
            'as_reward takes a dict from each task\'s id to its checks, such as {"fib": GOAL_CHECKS}, '
            f"not a {type(checks_by_id).__name__}"
        )
    if not checks_by_id:
        raise ValueError("checks_by_id is empty, so no completion could be judged. Give at least one task")
    by_id: dict[str, list[Check] | CompletionVerifier] = {}
    for task, checks in checks_by_id.items():
        if str(task) in by_id:
            raise ValueError(f"two tasks have the id {task}, as a number and as text. Give each its own")
        try:
            by_id[str(task)] = checks if isinstance(checks, CompletionVerifier) else read_checks(checks)
        except Exception as error:
            error.add_note(f"These are the checks of task {task!r}.")
            raise
    if any(isinstance(each, list) for each in by_id.values()):
        require_confinement("a model's code")
    return Reward(_Verifiers(by_id, check_timeout(timeout)), worker_count(workers))
