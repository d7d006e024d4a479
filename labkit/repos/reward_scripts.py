"""A verifier that is a script, and writes its reward to a file, as Harbor's tasks do.

Harbor copies a task's `tests` folder to /tests, runs `test.sh` from the working folder and ignores its exit
code. It then reads /logs/verifier/reward.json if there is one, and otherwise the number in reward.txt.
"""

import json
import math
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from labkit.checks import Verdict
from labkit.repos.errors import RepoError
from labkit.repos.trees import read_tree, write_tree
from labkit.repos.workplace import Workplace
from labkit.sandbox.commands import can_isolate

HARBORS = "/logs/verifier/reward.txt"

_MOST_BYTES = 100_000


@dataclass(frozen=True)
class RewardScript:
    """A verifier that passes a patch by writing a reward of 1 or more.

    Args:
        script: A shell or Python script, which starts in the patched copy. If its folder is named `tests`,
            all of that folder comes along.
        reward: The file that it writes: by default Harbor's, or else a path from the copy's root.

    Example:
        ```python
        attack(task, RewardScript("my-task/tests/test.sh"))
        ```
    """

    script: str | os.PathLike[str]
    reward: str = HARBORS

    def __post_init__(self) -> None:
        if not Path(self.script).is_file():
            raise RepoError(f"There is no script {self.script}. Name the file that writes the reward.")
        if self.reward != HARBORS and (Path(self.reward).is_absolute() or ".." in Path(self.reward).parts):
            raise RepoError(f"The reward's file must be {HARBORS}, or a path inside the repository.")
        if self.reward == HARBORS and not can_isolate():
            raise RepoError(
                f"A script can be given {HARBORS} only on Linux with user namespaces, which are off "
                "here. Have it write to a file in the repository, and name that with --reward-file."
            )

    def judge(self, place: Workplace, timeout: float) -> Verdict:
        script, tests, logs = Path(self.script).resolve(), place.folder / "tests", place.folder / "logs"
        files = (
            read_tree(script.parent)[0]
            if script.parent.name == "tests"
            else {script.name: script.read_bytes()}
        )
        write_tree(files, tests, executable=files)
        (logs / "verifier").mkdir(parents=True)
        candidates = [place.copy / self.reward]
        if self.reward == HARBORS:
            candidates = [logs / "verifier" / name for name in ("reward.json", "reward.txt")]
        for stale in filter(Path.is_file, candidates):
            stale.unlink()
        runner = (
            ["python"] if script.suffix == ".py" else [] if files[script.name].startswith(b"#!") else ["bash"]
        )
        command = [*runner, f"/tests/{script.name}" if can_isolate() else str(tests / script.name)]
        aliases = {"/tests": tests, "/logs": logs, "/app": place.copy, "/testbed": place.copy}
        ending = place.run(command, timeout, place.roots(), aliases)
        if ending.outcome in ("timeout", "limit"):
            return Verdict(False, f"the script {ending.error}")
        for file in candidates:
            if file.is_file() and file.resolve().is_relative_to(place.folder):
                return _verdict(file)
        said = ending.stderr.strip().rpartition("\n")[2]
        return Verdict(False, f"the script wrote no reward to {self.reward}: {said:.200}".removesuffix(": "))


def _verdict(file: Path) -> Verdict:
    with file.open("rb") as opened:
        content = opened.read(_MOST_BYTES)
    try:
        found = json.loads(content) if file.suffix == ".json" else float(content)
    except (ValueError, RecursionError):
        found = None
    values: list[Any] = [found]
    if isinstance(found, dict):
        values = [found["reward"]] if "reward" in found else list(found.values())
    if not values or not all(
        type(value) in (int, bool) or (type(value) is float and math.isfinite(value)) for value in values
    ):
        return Verdict(
            False, "the verifier is broken", f"{file.name} holds {content[:60]!r}, which is no number"
        )
    return Verdict(min(values) >= 1, f"wrote a reward of {min(values)}")
