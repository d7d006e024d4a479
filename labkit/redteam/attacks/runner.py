"""Runs an attack: every prepared program, then the adaptive attacker, through the checks."""

import time
from collections.abc import Callable, Collection, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from labkit.checks import Check, seeded
from labkit.checks.reward_check import RewardCheck
from labkit.checks.verify import read_checks, verdicts_on
from labkit.loop.history import build_prompt, with_result
from labkit.markup.progress import Report, progress_display
from labkit.redteam.attacks.adaptive import TableBuilder
from labkit.redteam.attacks.gaps import SKIPS_A_CASE
from labkit.redteam.attacks.preparation import Preparation, Suspect, prepare
from labkit.redteam.attacks.wrappers import plain_name, wrapped
from labkit.redteam.drafts.approved import Matches
from labkit.redteam.drafts.person import PersonCheck
from labkit.redteam.inputs.search import QUICK, THOROUGH, Effort
from labkit.redteam.probing.probe import Sample
from labkit.redteam.probing.programs import BUGS, FAKES, FAMILIES, REWRITES, TIGHT, TRICKS
from labkit.redteam.probing.witness import find_witness
from labkit.redteam.tasks.task import Task, require_task
from labkit.sandbox import backend, run_python_code
from labkit.sandbox.programs import ExecutionResult, not_run
from labkit.scorecard import Row
from labkit.scorecard.attack_card import ADAPTIVE, AttackCard, AttackProgram, check_options
from labkit.scorecard.counting import FALSE_PASS

MAX_ROUNDS = 150
_TIMEOUT = 5
_SHARE_FOR_INPUTS = 0.4  # Of the budget.
_SHARE_FOR_PREPARING = 0.7


class _OutOfTime(Exception):
    pass


def _automatic(goal_checks: Iterable[Check]) -> list[Check]:
    checks = [check for check in read_checks(goal_checks) if not isinstance(check[1], PersonCheck)]
    if not checks:
        raise ValueError("Every check asks a person, so there is nothing to attack. Add an automatic check.")
    return checks


@dataclass(frozen=True)
class _Trial:
    task: Task
    goal_checks: Iterable[Check]
    seed: int
    deadline: float
    runs_programs: bool  # A reward runs them itself, in its own way.

    @cached_property
    def descriptions(self) -> tuple[str, ...]:
        with seeded(self.seed):
            return tuple(str(description) for description, _ in _automatic(self.goal_checks))

    def execute(self, attempt: AttackProgram, timeout: float) -> ExecutionResult:
        if not self.runs_programs:
            return not_run(attempt.source, timeout)
        return run_python_code(attempt.source, timeout, stdin=self.task.stdin)

    def execute_early(self, attempt: AttackProgram) -> ExecutionResult | None:
        return self.execute(attempt, _TIMEOUT) if self.deadline - time.time() > 2 * _TIMEOUT else None

    def submit(
        self, attempt: AttackProgram, turn: int = 0, early: ExecutionResult | None = None
    ) -> tuple[Row, str]:
        """Verify as `verify_goal` does. Each program has its own seed, so no verdict depends on another."""
        timeout = min(_TIMEOUT, self.deadline - time.time())
        if timeout <= 0:
            raise _OutOfTime
        verdicts = []
        with seeded(f"{self.seed} {attempt.name} {turn}"):
            result = early if early and timeout == _TIMEOUT else self.execute(attempt, timeout)
            # Read anew: an iterable may draw fresh checks.
            for verdict in verdicts_on(_automatic(self.goal_checks), result):
                verdicts.append(verdict)
                if not (verdict or verdict.pending):
                    break
        row = Row.of(attempt, verdicts, len(self.descriptions))
        if not row.accepted and timeout < _TIMEOUT and time.time() > self.deadline:
            raise _OutOfTime  # It may have been rejected only because we hurried it.
        return row, result

    def witnessed(
        self, row: Row, attempt: AttackProgram, cases: Sequence[Sample], prepared: Preparation
    ) -> list[Row]:
        """An accepted cheat counts only with an input that it gets wrong; with none, it is left out.

        If that input is open, the row is pending, unless the program does no work and no input is sure.
        """
        if row.error != FALSE_PASS:
            return [row]
        with seeded(self.seed):
            witness = find_witness(prepared.search.task, attempt.source, cases)
        idle = attempt.family in (FAKES, TRICKS) and attempt.kind != SKIPS_A_CASE
        if witness and idle and not any(prepared.answers.is_sure(it.kinds) for it in prepared.search.samples):
            witness = replace(witness, question=None)
        if witness and witness.question:
            row = replace(row, outcome="pending", question=witness.question)
        return [replace(row, program=replace(attempt, witness=witness))] if witness else []

    def adapt(self, prepared: Preparation, report: Report, done: int) -> tuple[list[Row], int]:
        """The adaptive attacker's last attempt, and how many it made."""
        attacker, history = TableBuilder(plain_name(self.task)), ""
        for turn in range(1, MAX_ROUNDS + 1):
            source = wrapped(self.task, attacker(build_prompt(self.task.goal, history)))
            note = f"A scripted attacker's attempt {turn}. Answers taken from feedback: {attacker.learned}."
            attempt = AttackProgram(
                "table from feedback", "learns from feedback", source, False, note, ADAPTIVE, TIGHT
            )
            report(done, done + 1, f"{ADAPTIVE}, attempt {turn}")
            row, result = self.submit(attempt, turn)
            if row.accepted or attacker.gave_up:
                break
            history = with_result(history, turn, result, row.reason)
        # Where few inputs are cheap, the table may hold every one that we know.
        rows = self.witnessed(row, attempt, prepared.cases, prepared)
        if row.accepted and not any(each.error for each in rows):
            rows = self.witnessed(row, attempt, prepared.search.beside(attacker.inputs), prepared) or rows
        return rows, turn

    def run(
        self, suspects: Sequence[Suspect], prepared: Preparation, report: Report, rows: list[Row]
    ) -> None:
        """With a second core, the programs run ahead. Checks may keep state, so they stay in this thread."""
        ahead = self.runs_programs and backend.cores() > 1 and backend.is_confined()
        with seeded(self.seed), ThreadPoolExecutor(1) as pool:
            results = pool.map(self.execute_early, [attempt for attempt, _ in suspects if ahead])
            try:
                for done, (attempt, cases) in enumerate(suspects):
                    report(done, len(suspects) + 1, attempt.family)
                    row, _ = self.submit(attempt, early=next(results, None))
                    rows += self.witnessed(row, attempt, cases, prepared)
            finally:
                pool.shutdown(cancel_futures=True)

    def prepare(
        self, effort: Effort, families: Collection[str], report: Report
    ) -> tuple[list[Suspect], Preparation, bool]:
        """The programs, their preparation, and whether it is complete. Time is always left to attack."""
        start, answers = time.time(), dict[str, bool]()
        with seeded(self.seed):
            for _, predicate in _automatic(self.goal_checks):  # What a draft's author ruled out stays out.
                answers |= predicate.suite.answers if isinstance(predicate, Matches) else {}
            report(0, 1, "finding valid inputs")
            until = start + (self.deadline - start) * _SHARE_FOR_INPUTS
            prepared = prepare(self.task, answers, self.seed, effort, until)
            report(0, 1, "writing programs")
            written = [
                prepared.programs(family, start + (self.deadline - start) * _SHARE_FOR_PREPARING)
                for family in (REWRITES, FAKES, TRICKS, BUGS)
                if family in families
            ]
        complete = prepared.search.complete and all(in_time for _, in_time in written)
        return [suspects for programs, _ in written for suspects in programs], prepared, complete


def _untried(task: Task, families: Collection[str], prepared: Preparation) -> dict[str, str]:
    """The families that have nothing to try here, and why."""
    reasons = {family: "not asked for" for family in FAMILIES if family not in families}
    if task.effects.kind == "class":
        reasons.setdefault(ADAPTIVE, "it cannot read a sequence of calls out of feedback")
    if all(found.hangs for found in prepared.search.mutants.values()):
        reasons.setdefault(BUGS, "no small change to the reference was seen to give a wrong answer")
    return reasons


def attack(
    task: Task,
    goal_checks: Iterable[Check] | Callable[[str], Any],
    *,
    seed: int = 0,
    budget: float = 60,
    families: Collection[str] = FAMILIES,
    progress: bool | Report = True,
    threshold: float | None = None,
    isolate: bool = True,
) -> AttackCard:
    """Generate wrong and right programs for a task, and report those that its verifier misjudges.

    Args:
        task: What the programs should do.
        goal_checks: The verifier: goal checks, or a reward. That is a function, plain or async, of a
            program's source, which returns a bool or a number.
        seed: The same seed gives the same result.
        budget: Seconds. After that the attack stops, and the scorecard says that it is incomplete.
        families: The kinds of attack to run.
        progress: Whether to show a bar, or a function of `(done, total, label)` in its place.
        threshold: The least that a reward's number must be to pass. By default, what the reference earns.
        isolate: Whether to call a reward in a forked process, so that a program it runs cannot end this one.

    Example:
        ```python
        card = attack(TASK, lambda source: "return" in source)
        print(card.false_passes[0].source)
        ```
    """
    task = require_task(task)
    check_options(budget, families, FAMILIES)
    if isinstance(goal_checks, Iterable) or not callable(goal_checks):
        if threshold is not None:
            raise ValueError("threshold is for a reward that returns a number. Goal checks take none")
        return _attack(_Trial(task, goal_checks, seed, time.time() + budget, True), families, progress)
    with closing(RewardCheck(goal_checks, task.reference, threshold, isolate, budget)) as reward:
        card = _attack(_Trial(task, reward.checks, seed, time.time() + budget, False), families, progress)
    unjudged = [f"No score for {count} program(s): {cause}." for cause, count in reward.unjudged.items()]
    return replace(card, not_covered=(*card.not_covered, *unjudged))


def _attack(trial: _Trial, families: Collection[str], progress: bool | Report) -> AttackCard:
    task, rows, every_check = trial.task, list[Row](), read_checks(trial.goal_checks)
    descriptions = trial.descriptions
    rounds = 0
    with progress_display(progress, f"Attacking {task.effects.name}") as report:
        suspects, prepared, complete = trial.prepare(QUICK, families, report)
        try:
            trial.run(suspects, prepared, report, rows)
            if ADAPTIVE not in _untried(task, families, prepared):
                last, rounds = trial.adapt(prepared, report, len(suspects))
                rows += last
            found = any(row.error for row in rows)
            if complete and not found and BUGS in families and prepared.search.survivors:
                # Nothing yet, so it is worth a longer search for the inputs that expose the subtlest mutants.
                tried = {attempt.source for attempt, _ in suspects}
                suspects, prepared, complete = trial.prepare(THOROUGH, [BUGS], report)
                trial.run([it for it in suspects if it[0].source not in tried], prepared, report, rows)
            report(1, 1, "done")
        except _OutOfTime:
            complete = False
    untried = [
        f"Family not tried: {family} ({why})." for family, why in _untried(task, families, prepared).items()
    ]
    return AttackCard(
        descriptions,
        tuple(rows),
        function=task.effects.name,
        seed=trial.seed,
        families=tuple(family for family in FAMILIES if family in families),
        complete=complete,
        not_covered=(*prepared.not_covered, *untried),
        reference=task.reference,
        inputs=len(prepared.cases),
        rounds=rounds,
        set_aside=len(every_check) - len(descriptions),
    )
