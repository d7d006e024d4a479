"""Decide whether a run met its goal. Anything unclear is a rejection."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from labkit.checks.output import Output, ProgramError, Questioned, WithoutOutput, output_of
from labkit.checks.pending import Pending
from labkit.checks.rule import NotAnAnswer, passes
from labkit.checks.verdict import Outcome, Verdict
from labkit.sandbox import ExecutionResult, SandboxError, run_python_code
from labkit.sandbox.programs import not_run

Check = tuple[str, Callable[[Output], Any]]
Subject = TypeVar("Subject")
Predicate = TypeVar("Predicate", bound=Callable[..., Any])

NOT_CLEAN = "the code did not run cleanly"
FAILED = "ran, but failed the goal check: "
PASSED = "all goal checks passed"
BROKEN = "not verified, because this goal check is itself broken: "
PENDING = "not verified, because this goal check is pending: "

_SHAPE = 'such as [("prints 34", lambda out: "34" in out)]'
_REMEMBERED = 256
_drained: dict[int, tuple[object, list[Any]]] = {}  # generators that were read once, and what they held


def verify_goal(goal_checks: Iterable[Check], execution_result: str) -> Verdict:
    """Run the checks in order on a program's result, stopping at the first that fails.

    Args:
        goal_checks: A list of `(description, predicate)` pairs.
        execution_result: What `run_python_code` returned.

    Example:
        ```python
        ok, reason = verify_goal([("prints 42", lambda out: "42" in out)], run_python_code("print(6 * 7)"))
        ```
    """
    return deciding(verdicts_on(read_checks(goal_checks), execution_result))


def verify_source(checks: list[Check], source: str, timeout: float = 5, stdin: str = "") -> Verdict:
    """Run a program and verify it. If no check reads what that run prints, its process is saved."""
    if not stdin and all(map(_ignores_output, checks)):
        return deciding(verdicts_on(checks, not_run(source, timeout)))
    return deciding(verdicts_on(checks, run_python_code(source, timeout, stdin=stdin)))


def ignores_output(predicate: Predicate) -> Predicate:
    """Mark a predicate that runs or calls the program itself, and never reads what a first run printed."""
    vars(predicate)["ignores_output"] = True
    return predicate


def _ignores_output(check: Check) -> bool:
    return getattr(check[1], "ignores_output", False) is True


def verdicts_on(checks: Iterable[Check], execution_result: str) -> Iterator[Verdict]:
    """Each check's verdict on a run, as it is asked for. A run that was not clean gets just one."""
    if (output := output_of(execution_result)) is not None:
        return (_with_evidence(check, output) for check in checks)
    run = execution_result if isinstance(execution_result, ExecutionResult) else None
    if run and not run.stdin and "__name__" in run.source and (verdicts := _by_calls_alone(checks, run)):
        return iter(verdicts)
    outcome = _outcome(run.outcome if run else "crash")
    evidence = execution_result.partition("\n")[0][:300]
    return iter([Verdict(False, NOT_CLEAN, outcome=outcome, evidence=evidence)])


def _by_calls_alone(checks: Iterable[Check], run: ExecutionResult) -> list[Verdict]:
    """The verdicts on a program that failed only under its main guard, if these are a function's checks.

    They are if they call the program, and none of them reads its output. Otherwise the list is empty.
    """
    program, verdicts, questioned = WithoutOutput(run), [], False
    for check in checks:
        verdict = _with_evidence(check, program)
        if verdict.reason == NOT_CLEAN or (verdict.broken and not _ignores_output(check)):
            return []
        verdicts.append(verdict)
        questioned = questioned or program._called or _ignores_output(check)
    return verdicts if questioned else []


def _with_evidence(check: tuple[str, Callable[[Any], Any]], program: Questioned) -> Verdict:
    program._asked = None
    if not (verdict := verdict_of(check, program)):
        verdict.evidence = verdict.evidence or program._evidence()
    return verdict


def deciding(verdicts: Iterable[Verdict]) -> Verdict:
    """The first rejection, or else the first that is pending, or else a pass.

    A pending check does not stop the others: if one of them fails, nobody need be asked.
    """
    waiting = None
    for verdict in verdicts:
        if not (verdict or verdict.pending):
            return verdict
        if verdict.pending and waiting is None:
            waiting = verdict
    return Verdict(True, PASSED) if waiting is None else waiting


def verdict_of(check: tuple[str, Callable[[Subject], Any]], subject: Subject) -> Verdict:
    """One check's verdict on a program's output, an episode, or anything else."""
    description, predicate = check
    outcome: Outcome
    problem, evidence, question = "", "", None
    try:
        answer = predicate(subject)
        evidence = answer.evidence if isinstance(answer, Verdict) else ""
        if isinstance(answer, Verdict) and answer.question is not None:
            raise Pending(answer.question)
        outcome = "passed" if passes(answer, predicate) else "wrong answer"
    except ProgramError as error:
        outcome = _outcome(error.outcome)
        if not error.imported:
            return Verdict(False, NOT_CLEAN, outcome=outcome, evidence=str(error)[:300])
    except Pending as waiting:
        outcome, question = "pending", waiting.question or str(description)
    except (KeyboardInterrupt, SandboxError):
        raise
    except BaseException as error:
        outcome = "broken check"
        problem = (
            str(error) if isinstance(error, NotAnAnswer) else f"it raised {type(error).__name__}: {error}"
        )
    text = str(description)  # only now: it may be an object that the predicate has just updated
    opening = {"pending": PENDING, "broken check": BROKEN}.get(outcome, FAILED)
    reason = PASSED if outcome == "passed" else opening + text
    return Verdict(
        outcome == "passed",
        reason,
        problem[:500],
        outcome=outcome,
        check=text,
        evidence=evidence,
        question=question,
    )


def _outcome(of_a_run: str) -> Outcome:
    return "timeout" if of_a_run == "timeout" else "limit" if of_a_run == "limit" else "crash"


def read_checks(goal_checks: Iterable[Check]) -> list[Check]:
    """Return the checks as a list, or raise an error that says how to write them."""
    if isinstance(goal_checks, str | Mapping) or not isinstance(goal_checks, Iterable):
        raise TypeError(
            f"goal_checks must be a list of (description, predicate) pairs, {_SHAPE}, "
            f"not a {type(goal_checks).__name__}"
        )
    checks = _read_again(goal_checks) if isinstance(goal_checks, Iterator) else list(goal_checks)
    if not checks:
        raise ValueError(f"goal_checks is empty, so it would pass any program. Give at least one, {_SHAPE}")
    if len(checks) == 2 and isinstance(checks[0], str) and callable(checks[1]):
        raise TypeError(f"goal_checks is a single check. Put it in a list, {_SHAPE}")
    for number, check in enumerate(checks, 1):
        if isinstance(check, list) and check and all(isinstance(item, tuple) for item in check):
            raise TypeError(f"goal check {number} is itself a list of checks. Join lists with +: a + [b]")
        is_pair = isinstance(check, tuple | list) and len(check) == 2
        if not is_pair or callable(check[0]) or isinstance(check[0], tuple) or not callable(check[1]):
            raise TypeError(
                f"goal check {number} must be a pair of a description and then a function, {_SHAPE}, "
                f"not {check!r:.120}"
            )
    return [(description, predicate) for description, predicate in checks]


def _read_again(generator: Iterator[Any]) -> list[Any]:
    """A generator can be read only once, so keep what it gave. A forgotten one is empty: an error."""
    if id(generator) not in _drained:
        try:
            found = list(generator)
        except BaseException:
            _drained[id(generator)] = (generator, [])  # what is left of it is not the whole list
            raise
        _drained[id(generator)] = (generator, found)
        if len(_drained) > _REMEMBERED:
            del _drained[next(iter(_drained))]
    return _drained[id(generator)][1]
