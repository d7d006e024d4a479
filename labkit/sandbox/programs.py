"""Run a program once and say what happened."""

from typing import Any

from labkit.sandbox import backend, outcomes
from labkit.sandbox.jobs import ProgramJob, Sabotage
from labkit.sandbox.seeds import program_seed

SUCCESS = "SUCCESS OUTPUT:\n"


class ExecutionResult(str):
    """`"SUCCESS OUTPUT:\\n"` and the program's stdout after exit code 0; otherwise, what went wrong."""

    source: str
    outcome: str  # "success", "failed assertion", "crash", "timeout" or "limit"
    stdout: str
    stderr: str
    exit_code: int | None
    timeout: float
    stdin: str
    _seed: int

    @property
    def ok(self) -> bool:
        return self.outcome == "success"


def run_python_code(source: str, timeout: float = 5, *, stdin: str = "") -> ExecutionResult:
    """Run a program as `python` would, but confined, and say what happened.

    Args:
        source: The program's text.
        timeout: The most seconds that it may take.
        stdin: Text for it to read, as with `input()`.

    Example:
        ```python
        result = run_python_code("print(6 * 7)")
        assert result.ok and result.stdout == "42\\n"
        ```
    """
    timeout, stdin = outcomes.check_timeout(timeout), outcomes.check_stdin(stdin)
    return run_job(ProgramJob(source, timeout, program_seed(), stdin))


def not_run(source: str, timeout: float = 5) -> ExecutionResult:
    """A stand-in for a clean run that printed nothing, for checks that never read what a first run prints."""
    outcomes.check_source(source)
    job = ProgramJob(source, outcomes.check_timeout(timeout), program_seed())
    return _result(job, None, {"stdout": "", "stderr": "", "exit_code": None})


def run_sabotaged(original: ExecutionResult, name: str, index: int | None) -> ExecutionResult:
    """Run it again with item `index` of whatever `name` returns made wrong; with None, wrapped but right."""
    return run_job(
        ProgramJob(original.source, original.timeout, original._seed, original.stdin, Sabotage(name, index))
    )


def run_job(job: ProgramJob) -> ExecutionResult:
    details: dict[str, Any] = {"stdout": "", "stderr": "", "exit_code": None}
    failure = outcomes.check_source(job.source)
    if failure is None:
        report = backend.execute(job)
        details["stdout"] = report.stdout.decode(errors="replace")
        details["stderr"] = report.stderr.decode(errors="replace")
        details["exit_code"] = report.exit_code
        if report.exit_code != 0:
            raised = (
                outcomes.parse(report.channel.strip()) if report.exit_code == 1 and report.channel else None
            )
            failure = raised if isinstance(raised, outcomes.Failure) else outcomes.ending(report, job.timeout)
    return _result(job, failure, details)


def _result(job: ProgramJob, failure: outcomes.Failure | None, details: dict[str, Any]) -> ExecutionResult:
    if failure is None:
        result = ExecutionResult(SUCCESS + details["stdout"])
    else:
        streams = [f"\n{name}:\n{details[name].rstrip()}" for name in ("stdout", "stderr") if details[name]]
        result = ExecutionResult("".join([f"{failure.outcome.upper()}: {failure.error}", *streams]))
    outcome = failure.outcome if failure else "success"
    vars(result).update(
        details, source=job.source, outcome=outcome, timeout=job.timeout, stdin=job.stdin, _seed=job.seed
    )
    return result
