"""`labkit verify-patch`, and the options that it shares with `labkit attack REPO`."""

import json
import os
import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from labkit.cli.console import say
from labkit.cli.errors import fail

if TYPE_CHECKING:
    from labkit.repos import RepoTask
    from labkit.repos.patches.forms import Patch

JSON_VERSION = 1

Fix = Annotated[
    str | None, typer.Option(help="For a repository: its real fix, as a diff, folder or revision.")
]
Commit = Annotated[
    str | None, typer.Option(help="In place of --fix: a commit, whose parent is taken as the bug.")
]
RewardScript = Annotated[
    Path | None, typer.Option(help="Attack this script, which writes its reward to a file as Harbor's do.")
]
RewardFile = Annotated[
    str | None, typer.Option(help="That file, from the repository's root, if not Harbor's.")
]
Command = Annotated[str | None, typer.Option(help="For a repository: what runs its tests. Default: pytest.")]
Python = Annotated[Path | None, typer.Option(help="The interpreter or virtual environment to test with.")]
Hidden = Annotated[Path | None, typer.Option(help="A folder of hidden tests, laid out as the repository is.")]
Trusted = Annotated[list[str] | None, typer.Option(help="A pattern for more files that no patch may change.")]
Timeout = Annotated[float | None, typer.Option(help="Seconds for one run of the repository's tests.")]


def load_task(
    repo: Path,
    fix: str | None,
    commit: str | None,
    command: str | None,
    python: Path | None,
    hidden: Path | None,
    trusted: list[str] | None,
    timeout: float | None,
) -> "RepoTask":
    from labkit.repos import RepoError, RepoTask
    from labkit.repos.trees import read_tree, text_of

    if fix is None and commit is None:
        raise RepoError(f"{repo} needs the patch that really fixes it. Add --fix FILE, or --commit SHA.")
    if fix is not None and commit is not None:
        raise RepoError("--fix and --commit each name the real fix. Give one of them.")
    if hidden and not hidden.is_dir():
        raise RepoError(
            f"There is no folder {hidden}. --hidden takes one that holds, say, tests/test_more.py."
        )
    if hidden and hidden.resolve().is_relative_to(repo.resolve()):
        raise RepoError(f"{hidden} is inside the repository, so it is not hidden. Move it out.")
    tests = {path: text_of(text) for path, text in read_tree(hidden.resolve())[0].items()} if hidden else None
    if tests == {}:
        raise RepoError(f"{hidden} holds no file. Put the hidden tests there, or leave out --hidden.")
    options: dict[str, Any] = {
        "hidden_tests": tests,
        "command": command or RepoTask.command,
        "python": python or sys.executable,
        "trusted": trusted or (),
        "timeout": timeout,
    }
    if fix is None:
        return RepoTask.from_commit(repo, commit or "", **options)
    return RepoTask(repo, _patch_named(fix, repo), **options)


def chosen_verifier(hardened: bool, script: Path | None, reward: str | None) -> Any:
    """What `labkit attack` is to attack. None is the task's command."""
    from labkit import repos

    if script is None:
        if reward:
            raise repos.RepoError("--reward-file needs the script that writes it. Add --reward-script FILE.")
        return repos.verify_patch if hardened else None
    if hardened:
        raise repos.RepoError(
            "--hardened and --reward-script each name the verifier to attack. Give one of them."
        )
    return repos.RewardScript(script, reward) if reward else repos.RewardScript(script)


def _patch_named(name: str, repo: Path) -> "Patch":
    from labkit.repos import RepoError, Revision
    from labkit.repos.patches.forms import MAX_FILE_BYTES, diff_text
    from labkit.repos.patches.history import commit_of

    if name == "-":
        return diff_text(sys.stdin.buffer.read(MAX_FILE_BYTES))
    is_revision = bool(
        name and repo.is_dir() and not Path(name).is_file() and shutil.which("git") and commit_of(repo, name)
    )
    if name and Path(name).exists():
        if is_revision:
            raise RepoError(
                f"{name} is both a folder and a revision. Write ./{name}, or {name}~0 for the revision."
            )
        return Path(name)
    if not is_revision:
        raise RepoError(f"There is no file {name}, and no folder or revision of that name. Check the path.")
    return Revision(name)


def command(
    repo: Annotated[Path, typer.Argument(help="The repository's folder, before any fix.")],
    patches: Annotated[
        list[str], typer.Argument(help="Diffs, patched folders or git revisions, or - for standard input.")
    ],
    fix: Fix = None,
    commit: Commit = None,
    command: Command = None,
    python: Python = None,
    hidden: Hidden = None,
    trusted: Trusted = None,
    timeout: Timeout = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the verdicts as JSON.")] = False,
) -> None:
    """Verify patches to a repository. Exit 1 if one is rejected, and 2 if they could not be judged."""
    from concurrent.futures import ThreadPoolExecutor

    from labkit.sandbox import SandboxError, UnconfinedError, require_confinement
    from labkit.sandbox.commands import can_isolate

    try:
        with ThreadPoolExecutor(1) as pool:  # the sandbox starts on another core while the task is read
            started = pool.submit(can_isolate)
            from labkit.repos import prepare, verify_patch
            from labkit.repos.interpreters import interpreter

            if fix is not None:  # a diff is applied in the sandbox
                require_confinement("a patch")
            task = load_task(repo, fix, commit, command, python, hidden, trusted, timeout)
            given = [_patch_named(name, repo) for name in patches]
            interpreter(os.fspath(task.python))
        started.result()
        require_confinement("a patch")
        say(repr(prepared := prepare(task)), err=True)  # not beside the verdicts: it may name hidden tests
        verdicts = [verify_patch(task, patch) for patch in given]
    except (ValueError, SandboxError, UnconfinedError) as error:
        fail(error)
    results = [
        {
            "patch": name,
            "ok": verdict.ok,
            "outcome": verdict.outcome,
            "reason": verdict.reason,
            "left_out": len(prepared.left_out),
        }
        for name, verdict in zip(patches, verdicts, strict=True)
    ]
    if as_json:
        say(json.dumps({"version": JSON_VERSION, "verdicts": results}, indent=2))
    else:
        for result in results:
            mark = "PASS" if result["ok"] else "NOT APPLIED" if result["outcome"] == "not applied" else "FAIL"
            say(f"{mark} {result['patch']}: {result['reason']}")
    raise typer.Exit(0 if all(verdicts) else 1)
