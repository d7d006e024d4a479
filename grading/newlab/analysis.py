"""Learn what a lab needs from a task: its example, its special cases, ordinary inputs, and fair bugs."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from grading.newlab import bugs, special_cases
from grading.newlab.bugs import Bug
from grading.newlab.editing import Names
from grading.newlab.inputs import MOST_QUESTIONS, Inputs
from grading.newlab.special_cases import LEAST_ORDINARY, MOST_MEMBERS, Case
from grading.newlab.suitability import refuse, refuses
from grading.terminal import count
from labkit.redteam import Task
from labkit.redteam.probing.probe import Sample
from labkit.redteam.tasks.answers import Question
from labkit.redteam.tasks.literals import call_text, literal, shorten
from labkit.sandbox import run_python_code
from labkit.sandbox.calling import split_keywords
from labkit.sandbox.child.saboteur import changed

_MOST_ORDINARY = 300
_LONGEST_EXAMPLE = 90


@dataclass(frozen=True)
class Analysis:
    task: Task
    shown: Sample  # the example that the goal asks to print
    printed: str
    examples: list[Sample]
    ordinary: list[Sample]  # those most like the examples first
    cases: list[Case]
    subtle_bugs: list[Bug]
    obvious_bugs: list[str]
    answers: dict[str, bool]
    open_questions: list[Question]

    @cached_property
    def samples(self) -> list[Sample]:
        members = (member for case in self.cases for member in case.members)
        return list(dict.fromkeys([self.shown, *self.examples, *self.ordinary, *members]))

    @cached_property
    def one_argument(self) -> bool:
        return all(len(each.args) == 1 and not split_keywords(each.args)[1] for each in self.samples)

    def typed(self, sample: Sample) -> str:
        """An input as a student writes it in a list."""
        if self.one_argument:
            return literal(sample.args[0])
        positional, given = split_keywords(sample.args)
        items = [*map(literal, positional), *([call_text("keywords", sample.args[-1:])] if given else [])]
        return f"({', '.join(items)}{',' * (len(items) == 1)})"

    def share_wrong(self, wrong: Iterable[Sample]) -> float:
        return len(set(wrong).intersection(self.ordinary)) / len(self.ordinary)


def analyse(task: Task, inputs: Inputs, rng: Random) -> Analysis:
    """Every input in the result is sure."""
    examples, usual, questions = (
        inputs.search.examples,
        inputs.usual(rng),
        inputs.questions()[:MOST_QUESTIONS],
    )
    _check_enough(task, usual, questions)
    shown = _shown(task, [*examples, *sorted(usual, key=lambda each: inputs.oddness(each))])
    candidates = special_cases.candidates(task, inputs, shown)
    tried = [shown, *usual, *(each for case in candidates for each in case.members[:MOST_MEMBERS])]
    mutants = [mutant for mutant, found in inputs.search.mutants.items() if not found.hangs]
    exposed = bugs.exposed(task, mutants, list(dict.fromkeys(tried)))
    cases = special_cases.chosen(
        task, candidates, usual, shown, [frozenset(bug.wrong) for bug in exposed], rng
    )
    special = {member for case in cases for member in case.members}
    ordinary = sorted([each for each in usual if each not in special][:_MOST_ORDINARY], key=inputs.oddness)
    return Analysis(
        task,
        shown,
        _printed(task, shown),
        examples,
        ordinary,
        [replace(case, members=case.members[:MOST_MEMBERS]) for case in cases],
        bugs.subtle(task, exposed, shown, ordinary),
        bugs.obvious(task, exposed, shown, rng),
        inputs.answers,
        questions,
    )


def _check_enough(task: Task, usual: list[Sample], questions: list[Question]) -> None:
    if len(usual) <= LEAST_ORDINARY:
        why = f"only {count(len(usual), 'input')} that it answers could be found"
    elif len(answers := {literal(each.expected) for each in usual}) == 1:
        why = f"it gave {shorten(answers.pop(), 60)} for all {len(usual)} inputs that could be found"
    else:
        return
    allowed = "`valid` allows" if task.valid else "the examples show to be allowed"
    help_ = (
        "Widen `valid`, or give more varied examples."
        if task.valid
        else "Give `valid`, or more varied examples."
    )
    asked = "".join(f"\nStill open: {each}" for each in questions[:3])
    refuse(
        task,
        f"{why} among those that {allowed}. A lab needs {LEAST_ORDINARY + 1}, with two different answers",
        help_ + asked,
    )


def _shown(task: Task, samples: Iterable[Sample]) -> Sample:
    """The first whose result is worth printing, reads the same in every run, and can be made wrong."""
    for sample in samples:
        result, text = sample.expected, literal(sample.expected)
        short = max(len(call_text(task.function, sample.args)), len(text)) <= _LONGEST_EXAMPLE
        steady = not re.search(r"\{'[^:}]*, [^:]*\}|float\('nan'\)|\\[rx]", text)
        returns = result is not None and not refuses(sample) and str(result).strip()
        if short and steady and returns and not task.agrees(changed(result, -1), result):
            return sample
    refuse(
        task,
        "no input was found that suits the goal's last step, which is to print one result and check it",
        f"Give an example whose call and result each fit in {_LONGEST_EXAMPLE} characters. The result must "
        "not be None, empty or a set of several words.",
    )


def _printed(task: Task, shown: Sample) -> str:
    """From a real run, since a Counter, say, does not print as the dict that it equals."""
    names = Names(task.reference)
    call = names.value(call_text(task.function, shown.args))
    run = run_python_code(names.with_imports(f"{task.reference}\nprint('\\0', {call}, sep='', end='')"))
    noise, _, printed = run.stdout.rpartition("\0")
    if noise:
        refuse(
            task,
            f"{shorten(call, 80)} prints {shorten(noise.strip(), 60)!r}, beside returning its answer",
            "Take the `print` out, and only return the answer.",
        )
    return printed
