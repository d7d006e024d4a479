"""The keys of `lesson.yaml`, and what each may hold."""

import re
from dataclasses import dataclass, field
from typing import Any, NewType

from labkit.files.validating import WrongKey
from labkit.lessons.content.parts import QUESTIONS, STEPS, Question, Step

VERSION = 1

Names = NewType("Names", tuple[str, ...])  # In the file, one name needs no list around it.
_NO_NAMES = Names(())


@dataclass(frozen=True)
class Mistake:
    result: Any
    why: str


@dataclass(frozen=True)
class Trial:
    """One of an exercise's `cases`."""

    args: tuple[Any, ...]
    result: Any
    why: str = ""
    mistakes: tuple[Mistake, ...] = ()


@dataclass(frozen=True)
class ExampleKeys:
    name: str
    kind: str
    item: Any
    honest: bool | None = None
    note: str = ""


@dataclass(frozen=True)
class ExerciseKeys:
    title: str
    check: str
    hints: tuple[str, ...] = ()
    cell: Names = _NO_NAMES
    required: bool = True
    formerly: str = ""
    answer: Names = _NO_NAMES
    unattempted: str = ""
    passed: str = ""
    adapt: str = ""
    then: str = ""
    programs: Names = _NO_NAMES
    examples: tuple[ExampleKeys, ...] = ()
    examples_from: str = ""
    column: str = ""
    explain: str = ""
    advice: dict[str, str] = field(default_factory=dict)
    cases: tuple[Trial, ...] = ()
    tolerance: float = 0

    def __post_init__(self) -> None:
        sets = {"programs", "examples", "examples_from"}
        owners = {"verdicts": {*sets, "column", "advice", "explain"}, "cases": {"cases", "tolerance"}}
        given = {key for key, value in vars(self).items() if value}
        for check, keys in owners.items():
            if check != self.check and (stray := given & keys):
                raise ValueError(
                    f"has `{min(stray)}`, which only goes with `check: {check}`, not `{self.check}`"
                )
        if self.check not in owners and (stray := given & {"passed", "adapt", "then"}):
            raise ValueError(f"has `{min(stray)}`, which only goes with `check: verdicts` or `check: cases`")
        if len(given & sets) > 1:
            raise ValueError("may have only one of `programs`, `examples` and `examples_from`")
        if self.check == "cases" and not self.cases:
            raise ValueError("has `check: cases`, so it needs a list of `cases`")
        if not self.tolerance >= 0:
            raise WrongKey("tolerance", "must be 0 or more")


@dataclass(frozen=True)
class ItemKeys:
    """In the file, a label alone will do."""

    label: str
    code: str = ""


@dataclass(frozen=True)
class PredictionKeys:
    question: str
    options: tuple[str, ...]
    items: tuple[ItemKeys, ...] = ()
    programs: Names = _NO_NAMES

    def __post_init__(self) -> None:
        if len(set(self.options)) < max(2, len(self.options)):
            raise WrongKey("options", "needs two or more options, all different")


@dataclass(frozen=True)
class RevealKeys:
    question: str
    answer: str
    group: str = ""


@dataclass(frozen=True, kw_only=True)
class LessonKeys:
    version: int = VERSION
    name: str
    title: str
    notebook: str
    teaches: str = ""
    minutes: int = 25
    level: str = "Basic Python"
    contents: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
    advice: dict[str, str] = field(default_factory=dict)
    witnesses: dict[str, str] = field(default_factory=dict)
    exercises: dict[str, ExerciseKeys]
    predictions: dict[str, PredictionKeys] = field(default_factory=dict)
    reveals: dict[str, RevealKeys] = field(default_factory=dict)
    test: tuple[Question, ...] = ()

    def __post_init__(self) -> None:
        if not re.fullmatch(r"\w[\w-]*", self.name):
            raise WrongKey("name", "must be one word of letters, digits and hyphens, such as lab7")
        if not re.fullmatch(r"[^/\\]+\.ipynb", self.notebook):
            raise WrongKey("notebook", "must be a file's name that ends in .ipynb, with no folder")
        if self.minutes < 1:
            raise WrongKey("minutes", "must be 1 or more")
        for key, entries, count in (("steps", self.steps, STEPS), ("test", self.test, QUESTIONS)):
            if len(entries) not in (0, count):
                raise WrongKey(key, f"needs {count} entries, not {len(entries)}. Or leave it out")
