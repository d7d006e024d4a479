"""Attack every task of a set with its own tests as the verifier, on every core, keeping each result."""

import hashlib
import json
from collections.abc import Collection, Iterator
from concurrent.futures import as_completed
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, cast

from labkit.checks.workers import WorkerLost, Workers
from labkit.files import append_line, decode_unicode
from labkit.markup.progress import Report, progress_display
from labkit.redteam.attacks.runner import attack
from labkit.redteam.probing.programs import FAMILIES
from labkit.redteam.tasks.task import TaskError
from labkit.redteam.tasks.task_sets import records_by_id
from labkit.rewards.own_tests import Record, has_a_known_format, task_and_reward
from labkit.rewards.task_set_report import SetReport, TaskResult
from labkit.sandbox import backend, require_confinement
from labkit.scorecard.attack_card import AttackProgram, check_options

VERSION = 1  # Of the file of results.


@dataclass(frozen=True)
class Options:
    """How each task is attacked."""

    release: str  # Of labkit. Another may find other things.
    seed: int = 0
    budget: float = 60  # Seconds for each task.
    families: tuple[str, ...] = FAMILIES


class SavedResults:
    """One line for each finished task. It is found again only for the same record, options and labkit."""

    def __init__(self, path: Path, options: Options) -> None:
        self.path, self._options, self._found = path, options, dict[str, Any]()
        with suppress(FileNotFoundError):
            for line in decode_unicode(path.read_bytes()).split("\n"):
                with suppress(ValueError, LookupError, TypeError):  # A line that was torn is done again.
                    if (entry := json.loads(line))["version"] == VERSION:
                        self._found[entry["key"]] = entry["card"]

    def get(self, record: Record) -> dict[str, Any] | None:
        return self._found.get(self._key(record))

    def add(self, record: Record, card: dict[str, Any]) -> None:
        append_line(self.path, json.dumps({"version": VERSION, "key": self._key(record), "card": card}))

    def _key(self, record: Record) -> str:
        options = self._options
        depends_on = [options.release, options.seed, options.families, record]
        return hashlib.sha256(json.dumps(depends_on, sort_keys=True).encode()).hexdigest()


def audit_task_set(
    path: Path,
    saved_in: Path,
    options: Options,
    *,
    only: Collection[str] = (),
    workers: int | None = None,
    progress: bool | Report = True,
) -> SetReport:
    """Tasks that `saved_in` already holds are not attacked again. An interrupt gives the report so far."""
    check_options(options.budget, options.families, FAMILIES)
    records = _chosen(path, only)
    require_confinement("the solutions and tests of a task set")
    saved = SavedResults(saved_in, options)
    results: dict[str, TaskResult] = {}
    waiting: dict[str, Record] = {}
    for task_id, record in records.items():
        if isinstance(record, str):
            results[task_id] = TaskResult(task_id, error=record)
        elif card := saved.get(record):
            results[task_id] = TaskResult(task_id, card)
        else:
            waiting[task_id] = record
    count = min(workers or backend.cores(), len(waiting))
    resumed = sum(result.card is not None for result in results.values())
    with (
        suppress(KeyboardInterrupt),
        closing(Workers(partial(_audit, options), count)) as pool,
        progress_display(progress, f"Auditing {path.name}") as report,
    ):
        report(len(results), len(records), f"{len(results):,} of {len(records):,} tasks")
        for result in _as_they_finish(pool, waiting):
            results[result.task_id] = result
            if result.card and result.card["complete"]:
                saved.add(waiting[result.task_id], result.card)
            report(len(results), len(records), f"{len(results):,} of {len(records):,} tasks")
    finished = tuple(results[task_id] for task_id in records if task_id in results)
    return SetReport(path.name, options.seed, options.families, finished, len(records), resumed)


def _chosen(path: Path, only: Collection[str]) -> dict[str, Record | str]:
    records = records_by_id(path)
    if not any(isinstance(record, dict) and has_a_known_format(record) for record in records.values()):
        raise TaskError(
            f"{path} holds no task in MBPP's format (code, test_list, and prompt or text) "
            "or in HumanEval's (prompt, canonical_solution, entry_point and test)"
        )
    if unknown := [task_id for task_id in only if task_id not in records]:
        raise TaskError(f"{path} has no task {unknown[0]!r}. Its ids begin {', '.join(list(records)[:3])}")
    return {task_id: record for task_id, record in records.items() if not only or task_id in only}


def _as_they_finish(pool: Workers[TaskResult], waiting: dict[str, Record]) -> Iterator[TaskResult]:
    futures = {pool.submit(task_id, record): task_id for task_id, record in waiting.items()}
    for future in as_completed(futures):
        try:
            yield future.result()
        except WorkerLost as error:
            raise WorkerLost(f"Task {futures[future]}: {error} Run the command again to go on.") from None


def _audit(options: Options, task_id: str, record: Record) -> TaskResult:
    try:
        card = attack(
            *task_and_reward(record),
            seed=options.seed,
            budget=options.budget,
            families=options.families,
            progress=False,
            isolate=False,  # The tests run in the sandbox.
        )
    except ValueError as error:
        return TaskResult(task_id, error=str(error))
    except Exception as error:  # One odd task must not cost the rest of the set.
        return TaskResult(task_id, error=f"labkit failed on it: {type(error).__name__}: {error}")
    data = card.to_dict()
    for finding, program in zip(data["false_passes"], card.false_passes, strict=True):
        finding["witness"]["text"] = str(cast(AttackProgram, program).witness)
    return TaskResult(task_id, data)
