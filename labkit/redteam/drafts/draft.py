"""Checks proposed by a machine, which count for nothing until a person approves them."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random

from labkit.checks import Check, seeded
from labkit.checks.closeness import equal_but_for_rounding
from labkit.redteam.drafts.approved import DRAWN, ApprovedChecks, Suite
from labkit.redteam.drafts.coverage import fixed_cases, not_covered, pooled_cases
from labkit.redteam.drafts.questions import attributed, questions_of
from labkit.redteam.inputs.assumptions import key_of
from labkit.redteam.inputs.forms import text_key
from labkit.redteam.inputs.search import THOROUGH, Search
from labkit.redteam.probing.probe import Witness, find_witness
from labkit.redteam.tasks.literals import Args
from labkit.redteam.tasks.proposals import proposed_by
from labkit.redteam.tasks.task import Task, TaskError, require_task

_SECONDS_TO_DRAFT = 300  # The search counts its own work, so this is only for a reference that sleeps.
_SHOWN = 8


class UnapprovedError(ValueError):
    """A draft was used as goal checks before anybody approved it."""


class Draft:
    """Show it to read it. Once approved, it can stand wherever goal checks do."""

    def __init__(self, task: Task, seed: int, proposed: Sequence[Args]) -> None:
        self.task, self._seed, self._proposed = task, seed, proposed
        self._approved = False
        self._search = search = _searched(task, seed, proposed) if proposed else _remembered(task, seed)
        fixed = fixed_cases(search)
        self._cases = {"examples": search.examples, "edge cases": fixed, "pool": pooled_cases(search, fixed)}
        self.questions = questions_of(search)
        self.not_covered = tuple(not_covered(search, [*search.examples, *fixed]))

    @property
    def approved(self) -> bool:
        return self._approved

    def answer(self, answers: Mapping[str | int, bool]) -> "Draft":
        """A new draft, given which kinds of input are allowed. Name a question by its key or number."""
        keys: dict[str | int, str] = {
            key: key for key in (*self.task.answers, *(q.key for q in self.questions))
        }
        keys |= {number: question.key for number, question in enumerate(self.questions, 1)}
        if not isinstance(answers, Mapping):
            raise TaskError("answer with a dict, such as {1: False, 2: True}")
        subjects = tuple(text_key(subject, "")[:-2] for subject in self._search.forms)
        keys |= {key: key for key in answers if isinstance(key, str) and key.startswith(subjects)}
        if unknown := [key for key in answers if key not in keys]:
            asked = ", ".join(repr(question.key) for question in self.questions) or "nothing"
            raise TaskError(f"there is no question {unknown[0]!r}. This draft asks about: {asked}")
        new = attributed(self.questions, {keys[key]: answer for key, answer in answers.items()})
        return Draft(replace(self.task, answers={**self.task.answers, **new}), self._seed, self._proposed)

    def approve(self) -> ApprovedChecks:
        """Say that you have read the draft and stand by it. Returns its goal checks."""
        self._approved = True
        cases = {part: [(each.args, each.expected) for each in found] for part, found in self._cases.items()}
        ruled_out = dict.fromkeys(map(key_of, sorted(self._search.assumptions.ruled_out)), False)
        assumed = ruled_out | {question.key: question.assumed for question in self.questions}
        answers = {**assumed, **self.task.answers}
        return ApprovedChecks(Suite(self.task.effects, self.task.same, cases, answers, self.not_covered))

    def __iter__(self) -> Iterator[Check]:
        if not self._approved:
            raise UnapprovedError(
                f"The drafted checks for {self.task.effects.name} are not approved. "
                "Read them with print(draft), then use draft.approve() as your goal checks."
            )
        return iter(self.approve())

    def witness(self, source: str) -> Witness | None:
        """An input on which this program and the reference differ, if one is found.

        The checks' reasons never say, so that an agent learns nothing. This is for you.
        """
        cases = [case for found in self._cases.values() for case in found]
        return find_witness(self.task, source, sorted(cases, key=self._search.lengths.__getitem__))

    def assumptions(self) -> list[str]:
        """What the draft takes the task to mean, besides its questions."""
        task = self.task
        lines = {
            "only inputs that the task's `valid` accepts are used": task.valid,
            "inputs are drawn from the task's strategy": task.inputs is not None,
            "with no examples, the types come from hints and from trying the reference": not task.examples,
            "results must be equal, floats to nine digits": task.same is equal_but_for_rounding,
            "the task's `same` compares": task.same is not equal_but_for_rounding,
        }
        idle = [
            f"no input matches the answer about {key!r}" for key in self._search.assumptions.idle_answers()
        ]
        return [*idle, *task.effects.describe(), *(line for line, applies in lines.items() if applies)]

    def _sections(self) -> list[tuple[str, list[str]]]:
        examples, fixed, pool = self._cases.values()
        sections = [
            (f"The examples ({len(examples)})", examples),
            (f"Edge cases ({len(fixed)}), the same each time", fixed),
            (
                f"{min(DRAWN, len(pool))} of {len(pool):,} more, drawn for each verification, such as these",
                Random(0).sample(pool, min(_SHOWN, len(pool))),
            ),
        ]
        answered = self.task.effects.answered
        return [
            (title, [answered(each.args, each.expected) for each in cases])
            for title, cases in sections
            if cases
        ]

    def _title(self) -> str:
        return (
            f"Drafted checks for {self.task.effects.name}: {'approved' if self._approved else 'not approved'}"
        )

    def __str__(self) -> str:
        return self._text(None)

    def __repr__(self) -> str:
        return self._text(_SHOWN)

    def _text(self, most: int | None) -> str:
        lines = [self._title(), "", "Not covered:", *(f"  {line}" for line in self.not_covered)]
        if self.questions:
            lines += ["", "Questions. Correct a guess with, say, draft = draft.answer({1: True}):"]
            lines += [f"  {number}. {question}" for number, question in enumerate(self.questions, 1)]
        lines += ["", "Assumed:", *(f"  {line}" for line in self.assumptions())]
        for title, rows in self._sections():
            lines += ["", f"{title}:", *(f"  {row}" for row in rows[:most])]
            if most and len(rows) > most:
                lines.append(f"  and {len(rows) - most} more; print() shows all")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        from labkit.markup import render

        return render("draft", title=self._title(), draft=self, sections=self._sections())


def _searched(task: Task, seed: int, proposed: Sequence[Args] = ()) -> Search:
    with seeded(seed):
        return Search(task, f"draft {seed}", THOROUGH, time.time() + _SECONDS_TO_DRAFT, proposed)


_remembered = lru_cache(maxsize=4)(_searched)


def draft_checks(task: Task, *, seed: int = 0, agent: Callable[[str], str] | None = None) -> Draft:
    """Propose checks against the reference: on the examples, on edge cases and on inputs drawn from a pool.

    An `agent`, such as a live model, may propose inputs. The reference still supplies every answer.
    """
    return Draft(require_task(task), seed, proposed_by(agent, task) if agent else ())
