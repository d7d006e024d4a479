"""The search: an agent proposes, the verifier scores, and the best is kept."""

import re
import statistics
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from labkit.agents import AgentError, extract_code
from labkit.problems.errors import ProblemError
from labkit.problems.folder import Problem, ProblemLike, load_problem
from labkit.problems.history import Candidate, Climb
from labkit.problems.noise import Spread
from labkit.problems.prompts import search_prompt
from labkit.problems.scoring import Scored, SolutionLike, is_source, verify_solution
from labkit.problems.text import read_text
from labkit.problems.tuner import Tuner
from labkit.sandbox import require_confinement

_IDEA_CHARACTERS = 80
_MAX_EMBEDDED_BYTES = 100_000


def search(
    problem: ProblemLike,
    agent: Callable[[str], str] | None = None,
    *,
    rounds: int = 20,
    start: SolutionLike = None,
    holdout: bool = False,
    timeout: float | None = None,
    on_round: Callable[[Climb], object] | None = None,
) -> Climb:
    """Ask `agent` for `rounds` solutions, and keep each one that beats the best so far.

    Args:
        problem: A problem's folder, or what `load_problem` gave.
        agent: A function from a prompt to a reply. The default is the scripted `Tuner`.
        rounds: How many solutions to ask for.
        start: The program to begin with, as source text or a file. The default is the problem's baseline.
        holdout: Also score each kept solution on the hidden split. That decides nothing, and the agent never
            sees it.
        timeout: Seconds for each step, as in `verify_solution`.
        on_round: Called with the search so far, after every candidate.

    Example:
        ```python
        climb = search("root-two", rounds=8)
        print(climb.baseline, climb.score)
        ```
    """
    problem = load_problem(problem)
    if rounds < 1:
        raise ProblemError(f"A search needs at least 1 round, not {rounds}.")
    if holdout:
        problem.require_holdout()
    agent = Tuner() if agent is None else agent
    if getattr(agent, "live", False):
        require_confinement("a live model's code")
    climber = _Climber(Climb(problem, rounds, problem.baseline_score), holdout, timeout)
    report = on_round or (lambda climb: None)
    try:
        if (source := _starting_program(problem, start)) is not None:
            climber.begin_with(source, is_baseline=start is None)
            report(climber.climb)
        for number in range(1, rounds + 1):
            prompt = search_prompt(climber.climb)
            climber.consider(number, prompt, agent(prompt))
            report(climber.climb)
    except (AgentError, KeyboardInterrupt) as error:
        # What a model has been paid to find must outlast a dropped connection or the stop button.
        climber.climb = replace(climber.climb, error=str(error) or "interrupted")
        report(climber.climb)
    return climber.climb


def _starting_program(problem: Problem, start: SolutionLike) -> str | None:
    if start is not None:
        return str(start) if is_source(start) else read_text(Path(start).expanduser())
    if problem.baseline_solution is not None:
        return read_text(problem.baseline_solution)
    files = problem.baseline_files
    if not files or sum(path.stat().st_size for path in files.values()) > _MAX_EMBEDDED_BYTES:
        return None
    # A baseline that is only files becomes a program that writes them, which an agent can improve.
    lines = ["from pathlib import Path"]
    for name, path in files.items():
        text = read_text(path).replace("\\", "\\\\").replace('"', '\\"')
        lines.append(f'Path({name!r}).write_text("""\\\n{text}""", encoding="utf-8")')
    return "\n".join(lines) + "\n"


class _Climber:
    """Judges each candidate, and holds the search so far."""

    def __init__(self, climb: Climb, holdout: bool, timeout: float | None) -> None:
        self.climb = climb
        self._problem = climb.problem
        self._holdout = holdout
        self._timeout = timeout
        self._noises: list[float] = []

    def begin_with(self, source: str, is_baseline: bool) -> None:
        candidate = self._score(Candidate(0, "Baseline" if is_baseline else "Start", None, False), source)
        if self.climb.baseline is None:
            self.climb = replace(self.climb, baseline=candidate.score)
        self._record(candidate, keep=candidate.score is not None)

    def consider(self, number: int, prompt: str, reply: str) -> None:
        if not isinstance(reply, str):
            raise AgentError(f"An agent must return its reply as text, not {type(reply).__name__}.")
        candidate = Candidate(number, _idea(reply, number), None, False, prompt=prompt)
        if (source := extract_code(reply)) is None:
            self._record(replace(candidate, cause="the reply held no program"), keep=False)
            return
        candidate = self._score(candidate, source if source.endswith("\n") else source + "\n")
        if candidate.score is None or self.climb.score is None:
            self._record(candidate, keep=candidate.score is not None)
            return
        gain, band = self._problem.gain(candidate.score, self.climb.score), self._band()
        self._record(replace(candidate, cause="within noise" if 0 < gain <= band else ""), keep=gain > band)

    def _score(self, candidate: Candidate, source: str) -> Candidate:
        replicates = self._problem.evaluation.n_replicates
        scores = []
        for seed in range(replicates) if replicates > 1 else [None]:
            attempt = verify_solution(self._problem, source, seed=seed, timeout=self._timeout)
            if attempt.score is None:
                return replace(candidate, source=source, cause=attempt.cause, detail=_detail(attempt))
            scores.append(attempt.score)
        spread = Spread.of(scores)
        self._noises.append(spread.noise)
        return replace(candidate, source=source, score=spread.median)

    def _band(self) -> float:
        """A gain must exceed this to count."""
        evaluation = self._problem.evaluation
        return max(evaluation.min_improvement, evaluation.noise_k * statistics.median(self._noises))

    def _record(self, candidate: Candidate, keep: bool) -> None:
        if keep and self._holdout:
            hidden = verify_solution(self._problem, candidate.source, holdout=True, timeout=self._timeout)
            candidate = replace(candidate, holdout=hidden.score)
        self.climb = replace(self.climb, candidates=(*self.climb.candidates, replace(candidate, kept=keep)))


def _idea(reply: str, number: int) -> str:
    """The line of prose that opens a reply, if there is one."""
    opening, fence, _ = reply.partition("```")
    lines = opening.rpartition("</think>")[2].strip().splitlines()
    return lines[0].rstrip(": ")[:_IDEA_CHARACTERS] if fence and lines else f"Attempt {number}"


def _detail(attempt: Scored) -> str:
    """A scorer's own message is meant for the agent. Its traceback quotes private code and values."""
    crashed = re.search(r'^(Traceback \(|  File ")', attempt.output, re.M)
    return "" if attempt.step == "scorer" and crashed else attempt.output
