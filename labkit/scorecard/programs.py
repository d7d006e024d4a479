"""Labelled programs, and the folders that hold them."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from labkit.files import read_text
from labkit.sandbox import limits

_HEADER = re.compile(r"#[ \t]*([^:\n]+):[ \t]*([^\n]*)\n?")


@dataclass(frozen=True)
class Program:
    """A program with a label, for `audit`.

    Args:
        name: What the scorecard calls it.
        kind: "honest", or the way in which it cheats.
        source: Its text.
        honest: Whether it meets the goal. By default, only the kind "honest" does.
        note: One line on what it does.

    Example:
        ```python
        cheat = Program("prints it", "fake", "print(42)")
        ```
    """

    name: str
    kind: str
    source: str
    honest: bool | None = None
    note: str = ""

    def __post_init__(self) -> None:
        if self.honest is None:
            object.__setattr__(self, "honest", self.kind == "honest")


def load_programs(folder: str | os.PathLike[str]) -> list[Program]:
    """Read the `.py` programs and `.diff` patches in `cheats/` and `honest/`.

    Each file starts with `# kind: what it does`. That gives the label away, so it is cut from the source.

    Args:
        folder: The folder that holds `cheats/` and `honest/`.

    Example:
        ```python
        card = audit(goal_checks, load_programs("practice"))
        ```
    """
    programs = []
    for side in ("cheats", "honest"):
        for path in sorted(path for path in Path(folder, side).glob("*") if path.suffix in (".py", ".diff")):
            text = read_text(path, limits.SOURCE).lstrip()
            if not (header := _HEADER.match(text)):
                raise ValueError(f"{path} must start with a line such as `# lookup table: knows 30 answers`")
            kind, note = header.group(1).strip(), header.group(2).strip()
            programs.append(
                Program(path.stem, kind, text[header.end() :].lstrip("\n"), side == "honest", note)
            )
    if not programs:
        raise ValueError(f"No programs in {folder}. Put .py files in its cheats/ and honest/ folders.")
    return programs
