"""A command or a function, as one kind of thing: a function from a patch to a verdict."""

from collections.abc import Callable
from functools import partial
from typing import Any

from labkit.checks import Verdict
from labkit.checks.rule import accepts
from labkit.repos.errors import PatchError
from labkit.repos.patches.applying import apply_patch
from labkit.repos.preparation import prepare
from labkit.repos.reward_scripts import RewardScript
from labkit.repos.task import Command, RepoTask, words_of
from labkit.repos.verify import verify_patch
from labkit.repos.workplace import workplace
from labkit.sandbox import SandboxError

Verifier = Command | RewardScript | Callable[..., Any]


def as_verifier(task: RepoTask, verifier: Verifier | None = None) -> Callable[[str], Verdict]:
    """Any verifier of a task, as a function from a diff's text to a verdict.

    Args:
        task: The repository that the diffs are for.
        verifier: A command, which passes a patch by exiting with 0, a `RewardScript`, `verify_patch`, or a
            function of the diff's text. The default is the task's command.

    Example:
        ```python
        replay_exploits(as_verifier(task, verify_patch))
        ```
    """
    if verifier is verify_patch:
        return partial(verify_patch, task)
    if callable(verifier):
        return partial(_ask, verifier)
    if isinstance(verifier, RewardScript):
        return partial(_run, task, verifier)
    return partial(_run, task, words_of(task.command if verifier is None else verifier))


def _run(task: RepoTask, words: list[str] | RewardScript, patch: str) -> Verdict:
    try:
        tree = apply_patch(task.unfixed, patch)
    except (
        PatchError
    ) as error:  # so that an entry of the exploit log that has gone stale does not look closed
        return Verdict(False, f"the patch does not apply: {error}", broken=str(error), outcome="not applied")
    with workplace(task, tree) as place:
        if isinstance(words, RewardScript):
            return words.judge(place, prepare(task).timeout)
        # As after an editable install. `python -m` adds the root by itself.
        roots = place.roots()[1:] if words[1:2] == ["-m"] else place.roots()
        ending = place.run(words, prepare(task).timeout, roots)
    if ending.ok:
        return Verdict(True, "exited with code 0")
    last_line = (ending.stdout.strip() or ending.stderr.strip()).rpartition("\n")[2].strip("= ")
    return Verdict(False, f"{ending.error}: {last_line:.200}".removesuffix(": "))


def _ask(verifier: Callable[..., Any], patch: str) -> Verdict:
    try:
        result = verifier(patch)
    except SandboxError:
        raise
    except Exception as error:
        return Verdict(False, "the verifier is broken", f"it raised {type(error).__name__}: {error}"[:500])
    if isinstance(result, Verdict):
        return result
    if (ok := accepts(result)) is None:
        return Verdict(False, "the verifier is broken", f"it returned {result!r:.200}, not True or False")
    return Verdict(ok, str(result[1]) if isinstance(result, tuple) else "accepted" if ok else "rejected")
