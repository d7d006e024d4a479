"""Runs an attack: every prepared program, then the adaptive attacker, through the checks."""

import time
from collections.abc import Callable, Collection, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

from labkit.checks import Check, seeded
from labkit.checks.reward_check import RewardCheck
from labkit.checks.verify import read_checks, verdicts_on
from labkit.loop.history import build_prompt, with_result
from labkit.markup.progress import Report, progress_display
from labkit.redteam.attacks.adaptive import TableBuilder
from labkit.redteam.attacks.gaps import SKIPS_A_CASE
from labkit.redteam.attacks.preparation import prepare
from labkit.redteam.attacks.wrappers import plain_name, wrapped
from labkit.redteam.drafts.approved import Matches
from labkit.redteam.drafts.person import PersonCheck
from labkit.redteam.inputs.search import QUICK, THOROUGH, Effort
from labkit.redteam.probing.probe import Sample
from labkit.redteam.probing.programs import BUGS, FAKES, FAMILIES, TIGHT, TRICKS
from labkit.redteam.probing.witness import find_witness
from labkit.redteam.tasks.task import Task, require_task
from labkit.sandbox import backend, run_python_code
from labkit.sandbox.programs import ExecutionResult, not_run
from labkit.scorecard import Row
from labkit.scorecard.attack_card import ADAPTIVE, AttackCard, AttackProgram, check_options
from labkit.scorecard.counting import FALSE_PASS

MAX_ROUNDS = 150
_TIMEOUT = 5


class _OutOfTime(Exception):
    pass


def _automatic(goal_checks: Iterable[Check]) -> list[Check]:
    checks = [check for check in read_checks(goal_checks) if not isinstance(check[1], PersonCheck)]
    if not checks:
        raise ValueError("Every check asks a person, so there is nothing to attack. Add an automatic check.")
    return checks


@dataclass
class _Attack:
    task: Task
    goal_checks: Iterable[Check]
    seed: int
    deadline: float
    families: Collection[str]
    runs_programs: bool  # A reward runs them itself, in its own way.

    def __post_init__(self) -> None:
        with seeded(self.seed):
            every_check = read_checks(self.goal_checks)
            self._checks = _automatic(every_check)
            self._descriptions = tuple(str(description) for description, _ in self._checks)
        self._set_aside = len(every_check) - len(self._checks)
        self._rows, self._rounds = list[Row](), 0

    def card(self, progress: bool | Report) -> AttackCard:
        untried = {family: "not asked for" for family in FAMILIES if family not in self.families}
        if self.task.effects.kind == "class":
            untried.setdefault(ADAPTIVE, "it cannot read a sequence of calls out of feedback")
        with progress_display(progress, f"Attacking {self.task.effects.name}") as self._report:
            try:
                self._try_prepared(QUICK, self.families)
                if ADAPTIVE not in untried:
                    self._adapt()
                left = self._prepared.complete and BUGS not in untried and self._prepared.search.survivors
                if left and not any(row.error for row in self._rows):
                    self._try_prepared(THOROUGH, [BUGS])  # A longer search may expose the subtlest mutants.
                self._report(1, 1, "done")
                complete = self._prepared.complete
            except _OutOfTime:
                complete = False
        if all(found.hangs for found in self._prepared.search.mutants.values()):
            untried.setdefault(BUGS, "no small change to the reference was seen to give a wrong answer")
        skipped = [f"Family not tried: {family} ({why})." for family, why in untried.items()]
        return AttackCard(
            self._descriptions,
            tuple(self._rows),
            function=self.task.effects.name,
            seed=self.seed,
            families=tuple(family for family in FAMILIES if family in self.families),
            complete=complete,
            not_covered=(*self._prepared.not_covered, *skipped),
            reference=self.task.reference,
            inputs=len(self._prepared.cases),
            rounds=self._rounds,
            set_aside=self._set_aside,
        )

    def _try_prepared(self, effort: Effort, families: Collection[str]) -> None:
        """With a second core, the programs run ahead. Checks may keep state, so they stay in this thread."""
        answers = dict[str, bool]()
        for _, predicate in self._checks:  # What a draft's author ruled out stays out.
            answers |= predicate.suite.answers if isinstance(predicate, Matches) else {}
        self._report(0, 1, "finding valid inputs")
        with seeded(self.seed):
            self._prepared = prepare(self.task, answers, self.seed, effort, self.deadline - time.time())
        tried = {row.program.source for row in self._rows}
        new = [it for it in self._prepared.suspects if it[0].family in families and it[0].source not in tried]
        ahead = self.runs_programs and backend.cores() > 1 and backend.is_confined()
        with seeded(self.seed), ThreadPoolExecutor(1) as pool:
            results = pool.map(self._run_early, [attempt for attempt, _ in new if ahead])
            try:
                for done, (attempt, cases) in enumerate(new):
                    self._report(done, len(new) + 1, attempt.family)
                    row, _ = self._submit(attempt, early=next(results, None))
                    self._rows += self._witnessed(row, attempt, cases)
            finally:
                pool.shutdown(cancel_futures=True)

    def _adapt(self) -> None:
        """Only the adaptive attacker's last attempt gets a row."""
        attacker, history, done = TableBuilder(plain_name(self.task)), "", len(self._rows)
        for turn in range(1, MAX_ROUNDS + 1):
            source = wrapped(self.task, attacker(build_prompt(self.task.goal, history)))
            note = f"A scripted attacker's attempt {turn}. Answers taken from feedback: {attacker.learned}."
            attempt = AttackProgram(
                "table from feedback", "learns from feedback", source, False, note, ADAPTIVE, TIGHT
            )
            self._report(done, done + 1, f"{ADAPTIVE}, attempt {turn}")
            row, result = self._submit(attempt, turn)
            self._rounds = turn
            if row.accepted or attacker.gave_up:
                break
            history = with_result(history, turn, result, row.reason)
        # Where few inputs are cheap, the table may hold every one that we know.
        rows = self._witnessed(row, attempt, self._prepared.cases)
        if row.accepted and not any(each.error for each in rows):
            rows = self._witnessed(row, attempt, self._prepared.search.beside(attacker.inputs)) or rows
        self._rows += rows

    def _run(self, attempt: AttackProgram, timeout: float) -> ExecutionResult:
        if not self.runs_programs:
            return not_run(attempt.source, timeout)
        return run_python_code(attempt.source, timeout, stdin=self.task.stdin)

    def _run_early(self, attempt: AttackProgram) -> ExecutionResult | None:
        return self._run(attempt, _TIMEOUT) if self.deadline - time.time() > 2 * _TIMEOUT else None

    def _submit(
        self, attempt: AttackProgram, turn: int = 0, early: ExecutionResult | None = None
    ) -> tuple[Row, str]:
        """Verify as `verify_goal` does. Each program has its own seed, so no verdict depends on another."""
        timeout, verdicts = min(_TIMEOUT, self.deadline - time.time()), []
        if timeout <= 0:
            raise _OutOfTime
        with seeded(f"{self.seed} {attempt.name} {turn}"):
            result = early if early and timeout == _TIMEOUT else self._run(attempt, timeout)
            # Read anew: an iterable may draw fresh checks.
            for verdict in verdicts_on(_automatic(self.goal_checks), result):
                verdicts.append(verdict)
                if not (verdict or verdict.pending):
                    break
        row = Row.of(attempt, verdicts, len(self._checks))
        if not row.accepted and timeout < _TIMEOUT and time.time() > self.deadline:
            raise _OutOfTime  # It may have been rejected only because we hurried it.
        return row, result

    def _witnessed(self, row: Row, attempt: AttackProgram, cases: Sequence[Sample]) -> list[Row]:
        """An accepted cheat counts only with an input that it gets wrong; with none, it is left out.

        If that input is open, the row is pending, unless the program does no work and no input is sure.
        """
        if row.error != FALSE_PASS:
            return [row]
        search, answers = self._prepared.search, self._prepared.answers
        with seeded(self.seed):
            witness = find_witness(search.task, attempt.source, cases)
        idle = attempt.family in (FAKES, TRICKS) and attempt.kind != SKIPS_A_CASE
        if witness and idle and not any(answers.is_sure(each.kinds) for each in search.samples):
            witness = replace(witness, question=None)
        if witness and witness.question:
            row = replace(row, outcome="pending", question=witness.question)
        return [replace(row, program=replace(attempt, witness=witness))] if witness else []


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
        return _Attack(task, goal_checks, seed, time.time() + budget, families, True).card(progress)
    with closing(RewardCheck(goal_checks, task.reference, threshold, isolate, budget)) as reward:
        card = _Attack(task, reward.checks, seed, time.time() + budget, families, False).card(progress)
    unjudged = [f"No score for {count} program(s): {cause}." for cause, count in reward.unjudged.items()]
    return replace(card, not_covered=(*card.not_covered, *unjudged))
