"""`labkit attack`: attack the checks that a Python file defines, or a repository's test suite."""

import json
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from labkit.cli import repos, task_set
from labkit.cli.console import say
from labkit.cli.errors import fail

# Gives the task, the verifier to attack, the one to replay a log against, and their name in that log.
_Load = Callable[[], tuple[Any, Any, Any, str]]


class _Result(NamedTuple):
    text: str = ""
    data: dict[str, Any] | None = None
    found: bool = False
    fault: str = ""  # Why the attack cannot be believed at all.
    unfinished: str = ""  # Why "none found" cannot be.

    @property
    def code(self) -> int:
        return 2 if self.fault else 1 if self.found else 2 if self.unfinished else 0


def command(
    file: Annotated[
        list[Path],
        typer.Argument(
            help="Python files that each define a task and its verifier, a task set in MBPP's or "
            "HumanEval's format, or one repository."
        ),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print the scorecard as JSON.")] = False,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 0,
    budget: Annotated[
        float | None, typer.Option(help="Seconds for a task (60) or a repository (600).")
    ] = None,
    log: Annotated[Path | None, typer.Option(help="Add each false pass to this exploit log.")] = None,
    replay: Annotated[
        Path | None, typer.Option(help="Also replay this exploit log. An entry that reopened is a finding.")
    ] = None,
    fix: repos.Fix = None,
    commit: repos.Commit = None,
    command: repos.Command = None,
    python: repos.Python = None,
    hidden: repos.Hidden = None,
    trusted: repos.Trusted = None,
    timeout: repos.Timeout = None,
    reward_script: repos.RewardScript = None,
    reward_file: repos.RewardFile = None,
    hardened: Annotated[
        bool, typer.Option("--hardened", help="Attack verify-patch, not the command.")
    ] = False,
    only: task_set.Only = None,
    family: task_set.Families = None,
    restart: task_set.Restart = False,
    workers: task_set.Workers = None,
) -> None:
    """Attack a verifier. Exit 1 on a finding, and 2 on a broken check or an attack that did not finish."""
    several, results = len(file) > 1, []
    of_a_repository = (fix, commit, command, python, hidden, trusted, timeout)
    verifier = (hardened, reward_script, reward_file)
    if any(of_a_repository + verifier) and not file[0].exists():
        fail(f"There is no folder {file[0]} here. From inside the repository, name it as a dot.")
    if any(of_a_repository + verifier) and (several or not file[0].is_dir()):
        fail(f"--fix and the options beside it take one repository's folder, not {' '.join(map(str, file))}.")
    if any(map(task_set.is_task_set, file)):
        if several or log or replay:
            fail("A task set is audited alone, without other files, --log or --replay.")
        raise typer.Exit(task_set.audit(file[0], as_json, seed, budget, only, family, restart, workers))
    if only or family or restart or workers:
        fail("--only, --family, --restart and --workers are for a task set, such as tasks.json.")
    for path in file:
        load = (
            partial(_load_repo, path, verifier, of_a_repository)
            if path.is_dir()
            else partial(_load_file, path)
        )
        results.append(result := _attack(load, seed, budget, log, replay))
        if result.text and not as_json:
            say(f"== {path}\n{result.text}\n" if several else result.text)
        if result.code == 2:
            problem = result.fault or result.unfinished
            say(f"Error: {f'{path}: ' if several and str(path) not in problem else ''}{problem}", err=True)
    if as_json and several:
        cards = [
            {"file": str(path), "exit_code": each.code, **(each.data or {"error": each.fault})}
            for path, each in zip(file, results, strict=True)
        ]
        typer.echo(json.dumps(cards, indent=2))
    elif as_json and results[0].data:
        typer.echo(json.dumps(results[0].data, indent=2))
    raise typer.Exit(max(result.code for result in results))


def _load_file(path: Path) -> tuple[Any, Any, Any, str]:
    from labkit.episodes import ToolTask
    from labkit.files.python_files import run_file
    from labkit.redteam.tasks.verifier_file import load_verifier

    names = run_file(path)
    if isinstance(task := names.get("TASK"), ToolTask):
        verifier = _episode_verifier(path, names)
        return task, verifier, task.on_recordings(verifier), task.name
    task, checks = load_verifier(path, names)
    return task, checks, checks, task.effects.name


def _episode_verifier(path: Path, names: dict[str, Any]) -> Any:
    from labkit.episodes import Verifier

    verifier = names.get("VERIFIER", names.get("GOAL_CHECKS"))
    if verifier is None:
        raise ValueError(
            f"{path} does not define VERIFIER. A ToolTask needs one: any function of an episode."
        )
    try:
        return verifier if callable(verifier) else Verifier(state=verifier)
    except TypeError as error:
        raise ValueError(f"VERIFIER in {path} is neither a function nor a list of checks. {error}") from None


def _load_repo(path: Path, choice: tuple[Any, ...], options: tuple[Any, ...]) -> tuple[Any, Any, Any, str]:
    from labkit.repos import as_verifier

    task, verifier = repos.load_task(path, *options), repos.chosen_verifier(*choice)
    return task, verifier, as_verifier(task, verifier), task.root.name


def _attack(load: _Load, seed: int, budget: float | None, log: Path | None, replay: Path | None) -> _Result:
    from labkit import attack
    from labkit.checks import seeded
    from labkit.exploits import replay_exploits
    from labkit.sandbox import SandboxError

    try:
        with redirect_stdout(sys.stderr):  # A check's own prints must not end up inside the JSON.
            task, verifier, replayer, name = load()
            with seeded(seed):
                replayed = replay_exploits(replayer, replay, only=name) if replay else None
            card = attack(task, verifier, seed=seed, budget=budget)
    except (ValueError, SandboxError) as error:
        return _Result(fault=str(error))
    fault = f"a check is broken: {card.broken[0]}" if card.broken else ""
    if log and card.false_passes:
        try:
            card.log(path=log)
            say(f"The false passes are in {log}.", err=True)
        except ValueError as error:
            fault = str(error)
    reopened = [exploit.title for exploit in replayed.reopened] if replayed is not None else []
    unfinished = (
        ""
        if card.complete
        else f"the attack did not finish in {f'{budget:g} s' if budget else 'time'}. Raise --budget."
    )
    if card.questions and not unfinished:
        unfinished = "some accepted programs may be wrong. Answer the questions above, in the task."
    for result in replayed.results if replayed is not None else ():
        if result.status == "not replayed":
            unfinished = (
                f"{replay}, line {result.exploit.line}: the entry could not be replayed: {result.reason}"
            )
    text = str(card) if replayed is None else f"{card}\n\n{replayed}"
    return _Result(
        text, card.to_dict() | {"reopened": reopened}, bool(card.findings or reopened), fault, unfinished
    )
