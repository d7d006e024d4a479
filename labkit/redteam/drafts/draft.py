"""Checks proposed by a machine, which count for nothing until a person approves them."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import chain
from random import Random
from typing import Any

from labkit.checks import Check, seeded
from labkit.checks.closeness import equal_but_for_rounding
from labkit.redteam.drafts.approved import ApprovedChecks, by_key, refuse_unknown
from labkit.redteam.drafts.coverage import not_covered
from labkit.redteam.drafts.suite import DRAWN, EDGES, EXAMPLES, OPEN, POOL, Case, Suite
from labkit.redteam.inputs.corpus import shortest_first
from labkit.redteam.inputs.search import THOROUGH, Search
from labkit.redteam.inputs.selection import fixed_cases, open_kinds, pooled_cases
from labkit.redteam.inputs.text_kinds import MAY_BE
from labkit.redteam.probing.probe import Sample
from labkit.redteam.probing.witness import Witness, find_witness
from labkit.redteam.tasks.answers import Kind, Question, unknown_keys
from labkit.redteam.tasks.compare import ORDER_COUNTS
from labkit.redteam.tasks.literals import Args
from labkit.redteam.tasks.proposals import proposed_by
from labkit.redteam.tasks.task import Task, require_task

_SECONDS_TO_DRAFT = 300  # The search counts its own work, so this is only for a reference that sleeps.
_SHOWN = 8


class UnapprovedError(ValueError):
    """A draft was used as goal checks before anybody approved it."""


class Draft:
    """Show it to read it. Once approved, it can stand wherever goal checks do."""

    def __init__(
        self, task: Task, seed: int, proposed: Sequence[Args], found: tuple[Search, list[Sample]]
    ) -> None:
        self.task, self._seed, self._proposed, self._found = task, seed, proposed, found
        search, fixed = found
        self._search, self._approved = search, False
        pool = pooled_cases(search, fixed, task.answers)
        self._samples = {EXAMPLES: search.examples, EDGES: fixed, POOL: pool}
        self.not_covered = tuple(not_covered(search, [*search.examples, *fixed], task.answers))
        cases = {
            part: [Case(each.args, each.expected, each.kinds) for each in samples]
            for part, samples in self._samples.items()
        }
        self._suite = Suite(task.effects, task.same, cases, dict(task.answers), self.not_covered)

    @property
    def approved(self) -> bool:
        return self._approved

    @property
    def questions(self) -> list[Question]:
        """What `verify_goal` and `audit` have had to ask so far. At first, nothing."""
        return list(self._suite.asked.values())

    @cached_property
    def open_kinds(self) -> list[Question]:
        """A question for each kind of input that is still open. Nobody need answer these beforehand."""
        return open_kinds(self.task.effects, self._samples[EDGES], self.task.answers)

    def answer(self, answers: Mapping[Any, bool]) -> "Draft":
        """A new draft, given which kinds of input are allowed. An answer settles its whole kind.

        Args:
            answers: True or False for each question, named by itself, its key, or its number in `questions`.

        Example:
            ```python
            draft = draft.answer({verdict.question: False})
            draft = draft.answer({"xs is empty": True})
            ```
        """
        new = by_key(answers, self.questions)
        task, found = replace(self.task, answers={**self.task.answers, **new}), self._found
        keys = [key for key in new if key not in self.task.answers]
        refuse_unknown([key for key in keys if MAY_BE not in key], self._kinds())
        exact = {kind.key for kind in self._kinds()}
        if not all(exact.issuperset(key.split(" and ")) for key in keys):  # A limit or a text of their own.
            found = _searched(task, self._seed, self._proposed)
        return Draft(task, self._seed, self._proposed, found)

    def approve(self) -> ApprovedChecks:
        """Say that you have read the draft and stand by it. Returns its goal checks.

        Example:
            ```python
            GOAL_CHECKS = draft.approve()
            ```
        """
        self._approved = True
        return ApprovedChecks(self._suite)

    def __iter__(self) -> Iterator[Check]:
        if not self._approved:
            raise UnapprovedError(
                f"The drafted checks for {self.task.effects.name} are not approved. "
                "Read them with print(draft), then use draft.approve() as your goal checks."
            )
        return iter(self.approve())

    def witness(self, source: str) -> Witness | None:
        """An input on which a program and the reference differ, if one is found. No reason ever names one.

        Args:
            source: The program. If it differs only on open inputs, the witness has a `question`.

        Example:
            ```python
            print(draft.witness("def last_digit(n): return n % 20"))
            ```
        """
        return find_witness(self.task, source, shortest_first(chain(*self._samples.values())))

    def assumptions(self) -> list[str]:
        """What the draft takes the task to mean."""
        task = self.task
        lines = {
            "only inputs that the task's `valid` accepts are used": task.valid,
            "inputs are drawn from the task's strategy": task.inputs is not None,
            "with no examples, the types come from hints and from trying the reference": not task.examples,
            "results must be equal, floats to nine digits": task.same is equal_but_for_rounding,
            "a result's items may come in any order, as you said": task.answers.get(ORDER_COUNTS) is False,
            "the task's `same` compares": task.same is not equal_but_for_rounding,
        }
        idle = unknown_keys([key for key in task.answers if MAY_BE not in key], self._kinds())
        return [
            *(f"no input matches the answer about {key!r}" for key in idle),
            *(f"allowed, as you said: {key}" for key, yes in task.answers.items() if yes and key not in idle),
            *task.effects.describe(),
            *(line for line, applies in lines.items() if applies),
        ]

    def _kinds(self) -> set[Kind]:
        return set().union(*{each.kinds for each in self._search.samples})

    def _sections(self) -> list[tuple[str, list[str]]]:
        examples, fixed, pool, unsure = (self._suite.parts[part] for part in (EXAMPLES, EDGES, POOL, OPEN))
        drawn = f"{min(DRAWN, len(pool))} of {len(pool):,} more, drawn for each verification, such as these"
        sections = {
            f"The examples ({len(examples)})": examples,
            f"Sure edge cases ({len(fixed)}), the same each time": fixed,
            drawn: Random(0).sample(pool, min(_SHOWN, len(pool))),
            f"Open inputs ({len(unsure)}): a program that differs only on these is pending": unsure,
        }
        row = self.task.effects.answered
        return [(title, [row(*it[:2]) for it in cases]) for title, cases in sections.items() if cases]

    def _title(self) -> str:
        return f"Drafted checks for {self.task.effects.name}: {'' if self._approved else 'not '}approved"

    def __str__(self) -> str:
        return self._text(None)

    def __repr__(self) -> str:
        return self._text(_SHOWN)

    def _text(self, most: int | None) -> str:
        lines = [self._title(), "", "Not covered:", *(f"  {line}" for line in self.not_covered)]
        if self.questions:
            lines += ["", "Questions that a verdict waits for. Answer with draft = draft.answer({1: False}):"]
            lines += [f"  {number}. {each} ({each.key})" for number, each in enumerate(self.questions, 1)]
        lines += ["", "Assumed:", *(f"  {line}" for line in self.assumptions())]
        for title, rows in self._sections():
            lines += ["", f"{title}:", *(f"  {row}" for row in rows[:most])]
            if most and len(rows) > most:
                lines.append(f"  and {len(rows) - most} more; print() shows all")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        from labkit.markup import render

        return render("draft", title=self._title(), draft=self, sections=self._sections())


def _searched(task: Task, seed: int, proposed: Sequence[Args] = ()) -> tuple[Search, list[Sample]]:
    with seeded(seed):
        search = Search(task, f"draft {seed}", THOROUGH, time.time() + _SECONDS_TO_DRAFT, proposed)
    return search, fixed_cases(search)


_remembered = lru_cache(maxsize=4)(_searched)


def draft_checks(task: Task, *, seed: int = 0, agent: Callable[[str], str] | None = None) -> Draft:
    """Propose checks that compare a program with the reference, for you to read and approve.

    A difference on a kind of input that the task shows to be allowed is a wrong answer. A program that
    differs only on other inputs is pending, and its verdict has a `question` for you.

    Args:
        task: The goal, a right solution and some examples.
        seed: The same seed gives the same draft.
        agent: A live model, say, that proposes more inputs. The reference still supplies every answer.

    Example:
        ```python
        draft = draft_checks(TASK)
        print(draft)
        GOAL_CHECKS = draft.approve()
        ```
    """
    task = require_task(task)
    proposed = proposed_by(agent, task) if agent else []
    found = _searched(task, seed, proposed) if proposed else _remembered(task, seed)
    return Draft(task, seed, proposed, found)
