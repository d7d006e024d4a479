"""Load a problem folder, and find every mistake in it before anything runs."""

import os
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from labkit.problems.errors import ProblemError
from labkit.problems.settings import Evaluation, Settings, read_settings
from labkit.problems.text import near_miss, read_bytes, read_text

# One argument of a command: a file of the problem, or text in which {python}, {solution} and {result} stand
# for those paths.
Command = tuple[Path | str, ...]


@dataclass(frozen=True)
class Problem:
    """A problem folder, as `load_problem` found it. Paths are absolute."""

    name: str
    folder: Path
    metric: str
    higher_is_better: bool
    description: str = field(repr=False)
    data: Path = field(repr=False)
    run: Command = field(repr=False)
    score: Command = field(repr=False)  # empty where `run` is a verifier that does both steps
    private: tuple[Path, ...] = field(repr=False)
    holdout: bool = field(repr=False)
    holdout_inputs: tuple[Path, ...] = field(repr=False)
    time_limit: float | None = field(repr=False)
    baseline_score: float | None = field(repr=False)
    baseline_solution: Path | None = field(repr=False)
    baseline_files: Mapping[str, Path] = field(repr=False)
    references: Mapping[str, float] = field(repr=False)
    artifacts: tuple[str, ...] = field(repr=False)
    evaluation: Evaluation = field(repr=False)
    notes: tuple[str, ...] = field(repr=False)

    def gain(self, score: float, over: float) -> float:
        """How much better `score` is than `over`. Negative if it is worse, in either direction."""
        return score - over if self.higher_is_better else over - score

    def require_holdout(self) -> None:
        if not self.holdout:
            raise ProblemError(f"{self.name} has no holdout split. Its problem.yaml needs `holdout: true`.")


ProblemLike = Problem | str | os.PathLike[str]


def load_problem(problem: ProblemLike) -> Problem:
    """Read a problem folder, and check its settings.

    Args:
        problem: The folder, its `problem.yaml`, or its name under `./problems/`.

    Example:
        ```python
        problem = load_problem("root-two")
        print(problem.metric, problem.higher_is_better)
        ```
    """
    if isinstance(problem, Problem):
        return problem
    folder = _find_folder(Path(problem).expanduser())
    settings, notes = read_settings(folder / "problem.yaml")
    run, score = _commands(folder, settings)
    private = tuple(_existing(folder, name, "private") for name in settings.private)
    holdout_inputs = tuple(_existing(folder, name, "holdout_inputs") for name in settings.holdout_inputs)
    _check_reachable(folder, run, [*private, *holdout_inputs])
    baseline = settings.baseline
    return Problem(
        name=settings.problem_id or folder.name,
        folder=folder,
        metric=settings.metric,
        higher_is_better=settings.higher_is_better,
        description=_description(folder, settings),
        data=_data(folder, settings),
        run=run,
        score=score,
        private=private,
        holdout=settings.holdout,
        holdout_inputs=holdout_inputs,
        time_limit=settings.time_limit_s,
        baseline_score=baseline if isinstance(baseline, float) else None,
        baseline_solution=_baseline_solution(folder, baseline) if isinstance(baseline, str) else None,
        baseline_files=_baseline_files(folder, settings),
        references=settings.chart_baselines,
        artifacts=tuple(settings.output_artifacts),
        evaluation=settings.evaluation,
        notes=(*notes, *(() if score else _portability_notes(Path(run[0])))),
    )


def _find_folder(path: Path) -> Path:
    if path.name == "problem.yaml":
        path = path.parent
    elif not path.exists() and ("problems" / path).is_dir():
        path = "problems" / path
    if not path.is_dir():
        raise ProblemError(f"There is no folder at {path}. Give the folder that holds problem.yaml.")
    settings = path / "problem.yaml"
    if not settings.is_file():
        fix = near_miss(settings) or " Create it, with a `metric:` line and a `higher_is_better:` line."
        raise ProblemError(f"{path} has no problem.yaml.{fix}")
    return path.resolve()


def _locate(folder: Path, name: str) -> Path:
    """Links are not followed here: a script that is a link still runs as a file of this folder."""
    return Path(os.path.normpath(folder / os.path.expanduser(name.replace("\\", "/"))))


def _existing(folder: Path, name: str, key: str) -> Path:
    path = _locate(folder, name)
    if not os.path.exists(path):
        fix = near_miss(path) or f" Create it, or correct `{key}:` in problem.yaml."
        if "," in name:
            fix = f" Put a list in brackets: `{key}: [{name}]`."
        raise ProblemError(f"{path} is missing.{fix}")
    return path


def _description(folder: Path, settings: Settings) -> str:
    """What an agent is told: the description, and the contract if there is one."""
    paths = [_existing(folder, settings.description, "description")]
    if settings.contract or (folder / "contract.md").is_file():
        paths.append(_existing(folder, settings.contract or "contract.md", "contract"))
    return "\n\n".join(read_text(path).strip() for path in paths)


def _data(folder: Path, settings: Settings) -> Path:
    if settings.data_dir is None:
        return folder / "data" if (folder / "data").is_dir() else folder
    data = _existing(folder, settings.data_dir, "data_dir")
    if not data.is_dir():
        raise ProblemError(f"{data} is a file. Set `data_dir:` to the folder that holds it.")
    return data


def _commands(folder: Path, settings: Settings) -> tuple[Command, Command]:
    if settings.score:
        run = _command(folder, settings.run, "run") if settings.run else ("{python}", "{solution}")
        return run, _command(folder, settings.score, "score")
    verifier = _locate(folder, settings.verifier)
    # hillclimb writes verifier.py in place of verifier.sh on Windows.
    twin = verifier.with_suffix(".py")
    if twin.is_file() and (os.name == "nt" or not verifier.exists()):
        verifier = twin
    if not os.path.isfile(verifier):
        fix = near_miss(verifier) or " Create it, or name a scorer in problem.yaml: `score: verify.py`."
        raise ProblemError(f"{verifier} is missing.{fix}")
    return (verifier,), ()


def _command(folder: Path, words: tuple[str, ...], key: str) -> Command:
    if len(words) == 1 and " " in words[0] and not os.path.isfile(_locate(folder, words[0])):
        listed = ", ".join(f'"{"{python}" if word == "python" else word}"' for word in words[0].split())
        raise ProblemError(f"{folder / 'problem.yaml'}: give a command as a list: `{key}: [{listed}]`.")
    command: list[Path | str] = []
    for word in words:
        is_file = word.endswith((".py", ".sh")) or os.path.isfile(_locate(folder, word))
        command.append(_existing(folder, word, key) if is_file and "{" not in word else word)
    return tuple(command)


def _check_reachable(folder: Path, run: Command, hidden: list[Path]) -> None:
    for path in hidden:
        if folder.is_relative_to(path.resolve()):
            raise ProblemError(f"{path} holds the whole problem. Hide only the files that are secret.")
        for script in run:
            if isinstance(script, Path) and script.is_relative_to(path):
                raise ProblemError(
                    f"{script.name} runs together with the solution, so it cannot be hidden from it. "
                    "Take it out of `private:` and `holdout_inputs:`."
                )


def _baseline_solution(folder: Path, name: str) -> Path:
    if name.lstrip("+-")[:1].isdigit() and not os.path.exists(_locate(folder, name)):
        raise ProblemError(
            f"{folder / 'problem.yaml'}: `baseline: {name}` is neither a number nor a file. "
            "Write a number with digits and a decimal point only, such as 1234.5."
        )
    return _existing(folder, name, "baseline")


def _baseline_files(folder: Path, settings: Settings) -> dict[str, Path]:
    for name in settings.baseline_files:
        if Path(name).name != name or name in ("..", "problem", "data", "solution.py"):
            raise ProblemError(f"`baseline_files:` cannot create {name!r}. Give a new, plain file name.")
    return {name: _existing(folder, file, "baseline_files") for name, file in settings.baseline_files.items()}


def _portability_notes(verifier: Path) -> list[str]:
    """What is repaired in our copy of the verifier, and would stop hillclimb."""
    notes = []
    if os.name != "nt" and not verifier.stat().st_mode & 0o111:
        notes.append(f"hillclimb needs the run bit: chmod +x {shlex.quote(str(verifier))}")
    content = read_bytes(verifier)
    if verifier.suffix == ".sh" and (b"\r" in content or not content.startswith(b"#!")):
        notes.append(f"hillclimb needs {verifier.name} to start with #! and to have Unix (LF) line ends.")
    return notes
