"""Score one solution: run the problem's verifier, or its two steps, confined in a fresh folder."""

import os
import re
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from labkit.problems.errors import ProblemError
from labkit.problems.folder import Command, Problem, ProblemLike, load_problem
from labkit.problems.launch import environment, interpreter_for
from labkit.problems.result import NoScore, read_score
from labkit.problems.text import as_python, read_bytes
from labkit.problems.view import View
from labkit.problems.workfolder import Tampered, WorkFolder
from labkit.sandbox import CommandResult, is_confined, run_command
from labkit.sandbox.linux.readable import python_paths, tool_paths

DEFAULT_TIMEOUT = 60.0
_OUTPUT_LINES = 15
_OUTPUT_CHARACTERS = 2000
_FILE_NAME = re.compile(r"[^\n#=()]+\.py")

Step = Literal["verifier", "solution", "scorer"]
SolutionLike = str | os.PathLike[str] | None


@dataclass(frozen=True)
class Scored:
    """One run of one solution. It has a `score`, or else a `cause` of failure.

    `step` is the last step that ran, and `output` is the end of what that step printed.
    """

    metric: str
    score: float | None
    cause: str = ""
    step: Step = "verifier"
    output: str = field(default="", repr=False)

    @property
    def ok(self) -> bool:
        return self.score is not None

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return f"FAILED ({self.cause})" if self.score is None else f"{self.metric} = {self.score:.6g}"


def verify_solution(
    problem: ProblemLike,
    solution: SolutionLike = None,
    *,
    holdout: bool = False,
    seed: int | None = None,
    timeout: float | None = None,
) -> Scored:
    """Run one solution, confined, and have the problem's scorer give it a number.

    Args:
        problem: A problem's folder, or what `load_problem` gave.
        solution: Source text or a file. The default is the problem's baseline.
        holdout: Score the hidden split instead.
        seed: The number of a repeated run, which the problem reads as `HILLCLIMB_REPLICATE_SEED`.
        timeout: Seconds for each step. By default the solution gets the problem's `time_limit_s`, and
            anything else gets a minute.

    Example:
        ```python
        scored = verify_solution("root-two", "open('answer.txt', 'w').write('1.5')")
        print(scored.score if scored.ok else scored.cause)
        ```
    """
    problem = load_problem(problem)
    if holdout:
        problem.require_holdout()
    if timeout is not None and not 0 < timeout < 1e6:
        raise ProblemError(f"The timeout must be a number of seconds above 0, not {timeout:g}.")
    _refuse_public_secrets(problem)
    source, files = _solution_files(problem, solution)
    with tempfile.TemporaryDirectory(prefix="labkit-", ignore_cleanup_errors=True) as scratch:
        work = WorkFolder(Path(scratch).resolve() / "run", source)
        for name, content in files.items():
            (work.path / name).write_bytes(content)
        return _Run(problem, work, holdout, seed, timeout).attempt()


def is_source(solution: SolutionLike) -> bool:
    """Whether this is a program's text. A string such as "mine.py" names a file."""
    return isinstance(solution, str) and not _FILE_NAME.fullmatch(solution)


def _solution_files(problem: Problem, solution: SolutionLike) -> tuple[bytes, Mapping[str, bytes]]:
    if is_source(solution):
        return str(solution).encode(errors="replace"), {}
    if solution is not None:
        path = Path(solution).expanduser()
        if path.suffix == ".ipynb":
            raise ProblemError(f"{path} is a notebook. Save the solution's code as a .py file.")
        source = as_python(read_bytes(path))
        parameters = path.with_name("params.json")
        return source, {parameters.name: read_bytes(parameters)} if parameters.is_file() else {}
    if problem.baseline_solution is None and not problem.baseline_files:
        raise ProblemError(f"{problem.name} has no baseline program, so give a solution to score.")
    files = {name: read_bytes(path) for name, path in problem.baseline_files.items()}
    return as_python(read_bytes(problem.baseline_solution)) if problem.baseline_solution else b"", files


def _refuse_public_secrets(problem: Problem) -> None:
    for path in (*problem.private, *problem.holdout_inputs):
        for public in filter(None, (*python_paths(), *tool_paths())):
            if path.resolve().is_relative_to(os.path.realpath(public)):
                raise ProblemError(
                    f"{path} cannot be hidden: every solution may read {public}. Move the problem out of it."
                )


@dataclass(frozen=True)
class _Run:
    problem: Problem
    work: WorkFolder
    holdout: bool
    seed: int | None
    timeout: float | None

    def attempt(self) -> Scored:
        step: Step = "solution" if self.problem.score else "verifier"
        output = ""
        try:
            cause, output = self._execute(step)
            self.work.check_links()
            if step == "solution" and not cause:
                self.work.hand_over(self.problem.artifacts)
                step = "scorer"
                cause, output = self._execute(step)
            score = None if cause else read_score(self.work.result)
        except (NoScore, Tampered) as failure:
            score, cause = None, str(failure)
        return Scored(self.problem.metric, score, cause, step, output)

    def _execute(self, step: Step) -> tuple[str, str]:
        """Run one step. Return why it failed, if it did, and the end of its output."""
        command = self.problem.score if step == "scorer" else self.problem.run
        view = self._view(step, command)
        home = self.work.path.with_name(f"{step}-home")
        home.mkdir()
        arguments = self._arguments(command, view)
        if self.holdout and step != "solution":
            arguments.append("--holdout")
        result = run_command(
            arguments,
            folder=self.work.path,
            env=self._environment(step, command, view, home),
            readable=view.readable,
            writable=[self.work.path, home],
            timeout=self._limit(step),
        )
        return _cause(step, result), self._tail(result, view)

    def _view(self, step: Step, command: Command) -> View:
        problem = self.problem
        hidden = [*(() if step == "scorer" else problem.private)]
        hidden += () if self.holdout else problem.holdout_inputs
        view = View(self.work.path.with_name(step), hidden, link=is_confined())
        self.work.attach(view.add(problem.folder), view.add(problem.data))
        for path in (*problem.private, *problem.holdout_inputs):
            if not path.is_relative_to(problem.folder):
                view.add(path)
            view.allow(path)
        for word in command:
            if isinstance(word, Path) and not view.add(word).exists():
                raise ProblemError(f"{word} is hidden from the {step}, which needs it. Check problem.yaml.")
        return view

    def _arguments(self, command: Command, view: View) -> list[str]:
        places = {"python": sys.executable, "solution": self.work.solution, "result": self.work.result}
        arguments = [
            str(view.path_of(word))
            if isinstance(word, Path)
            else re.sub(r"\{(python|solution|result)\}", lambda found: str(places[found[1]]), word)
            for word in command
        ]
        program = command[0]
        return [*interpreter_for(program), *arguments] if isinstance(program, Path) else arguments

    def _environment(self, step: Step, command: Command, view: View, home: Path) -> dict[str, str]:
        variables = {
            "HILLCLIMB_PYTHON": Path(sys.executable).as_posix(),
            "HILLCLIMB_SOLUTION": self.work.solution.as_posix(),
            "HILLCLIMB_RESULT": self.work.result.as_posix(),
            "HILLCLIMB_SPLIT": "holdout" if self.holdout else "validation",
            "HILLCLIMB_CPUS": "1",
            # A single run is repeatable, and repeated runs still show the noise of set order.
            "PYTHONHASHSEED": str((self.seed or 0) % 2**32),
        }
        if self.seed is not None:
            variables |= dict.fromkeys(("HILLCLIMB_REPLICATE_SEED", "HILLCLIMB_TRIAL_SEED"), str(self.seed))
        if step != "scorer":
            return environment(home, []) | variables
        # `python -m` and `python -c` would import from the work folder first. Scripts keep their neighbours.
        beside = [view.path_of(word).parent for word in command if isinstance(word, Path)]
        import_path = [*beside, view.path_of(self.problem.folder)]
        return environment(home, import_path) | variables | {"PYTHONSAFEPATH": "1"}

    def _limit(self, step: Step) -> float:
        limits = (self.timeout, None if step == "scorer" else self.problem.time_limit)
        return min((limit for limit in limits if limit is not None), default=DEFAULT_TIMEOUT)

    def _tail(self, result: CommandResult, view: View) -> str:
        text = result.stderr.strip() or result.stdout.strip()
        text = text.replace(str(view.path_of(self.problem.folder)), "problem")
        text = text.replace(f"{self.work.path}{os.sep}", "")
        return "\n".join(text.splitlines()[-_OUTPUT_LINES:])[-_OUTPUT_CHARACTERS:]


def _cause(step: Step, result: CommandResult) -> str:
    if result.ok:
        return ""
    if result.outcome == "timeout":
        return f"the {step} timed out: {result.error}"
    return f"the {step} {result.error.replace('killed by', 'was killed by')}"
