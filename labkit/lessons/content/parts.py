"""The parts of a lab, as `lesson.yaml` describes them. Longer texts are Markdown."""

from collections.abc import Callable
from dataclasses import dataclass

from labkit.lessons.content.feedback import Feedback

STEPS = 6
QUESTIONS = 5
PASS_MARK = 3


@dataclass(frozen=True)
class Step:
    """One step of "in 60 seconds"."""

    title: str
    text: str
    code: str = ""


@dataclass(frozen=True)
class Exercise:
    """A task with a check. `cell` names the master's answer cell or cells, where `id` does not."""

    id: str
    title: str
    check: Callable[..., Feedback]
    hints: tuple[str, ...] = ()
    cell: str | tuple[str, ...] = ""
    required: bool = True
    formerly: str = ""  # an earlier id, which worked notebooks and saved progress still hold

    @property
    def saved_as(self) -> str:
        """Its name in the progress file, which a new id does not change."""
        return self.formerly or self.id

    @property
    def cells(self) -> tuple[str, ...]:
        return (self.cell or self.id,) if isinstance(self.cell, str) else self.cell


@dataclass(frozen=True)
class Item:
    """One thing to make a prediction about."""

    label: str
    code: str = ""


@dataclass(frozen=True)
class Prediction:
    """A guess to make before running something: one in all, or one for each item."""

    id: str
    question: str
    options: tuple[str, ...]
    items: tuple[Item, ...] = ()

    @property
    def subjects(self) -> tuple[Item, ...]:
        """What is guessed about. A prediction with no items has a single subject, with no label."""
        return self.items or (Item(""),)


@dataclass(frozen=True)
class Reveal:
    """A question to think about, with its answer folded away."""

    id: str
    question: str
    answer: str
    group: str = ""


@dataclass(frozen=True)
class Option:
    """One answer in the test, and what to tell the student who picks it."""

    text: str
    feedback: str
    right: bool = False


@dataclass(frozen=True)
class Question:
    """One question of the test."""

    text: str
    options: tuple[Option, ...]

    def __post_init__(self) -> None:
        if sum(option.right for option in self.options) != 1:
            raise ValueError(f"needs exactly one option that is marked `right`: {self.text}")

    @property
    def answer(self) -> str:
        return next(option.text for option in self.options if option.right)
