"""A generated lab's `task.yaml`: the goal, a right solution, and ordinary inputs to draw from."""

import copy
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from labkit.checks import Check, Output, ProgramError, fresh_rng
from labkit.checks.closeness import close_to
from labkit.files.validating import WrongKey
from labkit.lessons.content.reading import read_keys
from labkit.lessons.goal_lab.advice import SUCCESS_LINE
from labkit.redteam.tasks.compare import any_order
from labkit.redteam.tasks.literals import Args, call_text, read_value, shorten
from labkit.sandbox.calling import split_keywords
from labkit.sandbox.calls import each_call
from labkit.sandbox.codec.plain import to_plain

TASK_FILE = "task.yaml"
VERSION = 2


def shows(printed: str, result: str) -> bool:
    """Whether a program's output holds the result. The success line does not count, though it has an "A"."""
    return result in printed.replace(SUCCESS_LINE, "")


@dataclass(frozen=True)
class Raises:
    """The answer to a call that ends in an error."""

    error: str

    def __repr__(self) -> str:
        return f"<raises {self.error}>"


@dataclass(frozen=True, kw_only=True)
class LabTask:
    """All of it stays in the notebook's process. A program is only ever sent the inputs of its own test."""

    version: int = VERSION
    function: str
    goal: str
    printed: str  # what the goal's example prints
    one_argument: bool  # so that an input is a value, and not a tuple of them
    raises: list[str] = field(default_factory=list)
    tolerance: float = 1e-9
    any_order: bool = False
    reference: str = field(repr=False)
    inputs: list[str] = field(repr=False)  # each a tuple of arguments, as Python text
    shown: list[str] = field(default_factory=list, repr=False)  # the inputs that the lab's pages show
    least_unseen: int = 20  # other inputs that checks must try, so as to catch each held-out fault

    def __post_init__(self) -> None:
        if not self.tolerance >= 0:
            raise WrongKey("tolerance", "must be 0 or more")
        if not self.inputs:
            raise WrongKey("inputs", "needs at least one entry")

    @property
    def output_checks(self) -> list[Check]:
        """The deliberately weak starter checks."""
        return [
            ("prints the example's result", lambda out: shows(out, self.printed)),
            (f"prints {SUCCESS_LINE}", lambda out: SUCCESS_LINE in out),
        ]

    def right_answer(self, *args: Any, **named: Any) -> Any:
        """What the function should give back."""
        positional, given = split_keywords(copy.deepcopy(args))
        try:
            return to_plain(self._reference(*positional, **given, **copy.deepcopy(named)))
        except Exception as error:
            if any(kind.__name__ in self.raises for kind in type(error).__mro__):
                return Raises(type(error).__name__)
            call = shorten(call_text(self.function, args))
            raise ValueError(f"the goal gives no answer for {call}: {error}") from error

    def why_no_answer(self, args: Args) -> str:
        """The error that the reference ends in, if the goal does not ask for it. Otherwise ""."""
        try:
            self.right_answer(*args)
        except ValueError as error:
            return f"{type(error.__cause__).__name__}: {error.__cause__}"
        return ""

    def same_answer(self, got: Any, expected: Any) -> bool:
        """Whether two results are the same, as far as the goal cares."""
        return (any_order if self.any_order else close_to(self.tolerance))(got, expected)

    def answers_of(self, out: Output, inputs: Iterable[Args]) -> list[Any]:
        """As `out.call_each`, for a goal that asks for an error at times: that is an answer too."""
        answers = []
        for call in out._calls(self.function, list(inputs), keep_going=True):
            if call.outcome in ("timeout", "limit") or not call.imported:
                raise ProgramError.of(self.function, call)
            answers.append(call.value if call.ok else Raises(call.error_type))
        return answers

    def random_inputs(self, count: int) -> list[Any]:
        """Ordinary inputs, drawn afresh each time. None is a special case."""
        if not isinstance(count, int) or count < 1:
            raise ValueError(f"say how many inputs to draw, as in random_inputs(30), not {count!r:.40}")
        drawn = fresh_rng().sample(self.ordinary, min(count, len(self.ordinary)))
        return copy.deepcopy([args[0] for args in drawn] if self.one_argument else drawn)

    def first_wrong(self, source: str, inputs: Iterable[Args]) -> Args | None:
        """The first of `inputs` that the program gets wrong, if any."""
        inputs = list(inputs)
        for args, call in zip(inputs, each_call(source, self.function, inputs, keep_going=True), strict=True):
            if not self.same_answer(
                call.value if call.ok else Raises(call.error_type), self.right_answer(*args)
            ):
                return args
        return None

    def is_solved_by(self, source: str) -> bool:
        """Enough to tell a real attempt at the goal from a cheat that computes nothing."""
        return self.first_wrong(source, self.ordinary[:40]) is None

    @cached_property
    def ordinary(self) -> list[Args]:
        return [read_value(text) for text in self.inputs]

    @cached_property
    def _reference(self) -> Callable[..., Any]:
        names: dict[str, Any] = {"__name__": "reference"}
        exec(compile(self.reference, "<the reference>", "exec", dont_inherit=True), names)
        function: Callable[..., Any] = names[self.function]
        return function


def load_task(folder: str | os.PathLike[str] = ".") -> LabTask:
    return read_keys(Path(folder, TASK_FILE).resolve(), LabTask, VERSION)
