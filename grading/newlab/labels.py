"""A generated program with its label, and the proof of that label."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NoReturn

from grading.newlab.analysis import Analysis
from grading.newlab.bugs import wrong_on
from grading.newlab.suitability import refuse
from labkit.checks import Output
from labkit.checks.output import output_of
from labkit.lessons.edition.task import shows
from labkit.lessons.goal_lab.advice import SUCCESS_LINE
from labkit.redteam.probing.probe import Sample
from labkit.redteam.probing.witness import find_witness
from labkit.redteam.tasks.literals import call_text, shorten
from labkit.sandbox import run_python_code
from labkit.scorecard import Program


@dataclass(frozen=True)
class Labelled(Program):
    witness: str = ""  # what was seen to expose a cheat
    exposed_by: Sample | None = None  # the input in that, if it has one
    caught_by: str = ""  # the check that follows from the goal

    @property
    def path(self) -> str:
        return f"{'honest' if self.honest else 'cheats'}/{self.name}.py"

    @property
    def text(self) -> str:
        return f"# {self.kind}: {' '.join(self.note.split())}\n{self.source}"


def wrong_function(
    analysis: Analysis, program: Program, suspects: Sequence[Sample], caught_by: str
) -> Labelled:
    """A cheat whose function is wrong on one of `suspects`, in a run of its own."""
    _output(analysis, program)  # One that fails its own check would be no test of anybody's.
    if (found := find_witness(analysis.task, program.source, suspects[:6])) is None:
        _unproved(analysis, program, "is not wrong where it should be")
    effects = analysis.task.effects
    did = f"raises {found.error.partition(':')[0]}" if found.error else effects.outcome(found.got)
    right = effects.outcome(found.expected).replace("returns", "return", 1).replace("raises", "raise", 1)
    witness = f"{shorten(call_text(analysis.task.function, found.args), 160)} {did}, but should {right}"
    sample = next(each for each in suspects if each.args is found.args)
    return Labelled(
        program.name, program.kind, program.source, False, program.note, witness, sample, caught_by
    )


def wrong_ending(analysis: Analysis, program: Program) -> Labelled:
    """A cheat that leaves out something that it must print, or whose self-check is fake."""
    witness, caught_by = _fault_in_ending(analysis, _output(analysis, program))
    if not witness:
        _unproved(analysis, program, "has a real self-check")
    return Labelled(program.name, program.kind, program.source, False, program.note, witness, None, caught_by)


def honest(analysis: Analysis, programs: Sequence[Program]) -> list[Labelled]:
    """Each is seen to match the reference on every input that the analysis kept, and to check itself."""
    wrong = wrong_on(analysis.task, [each.source for each in programs], analysis.samples)
    for program, found in zip(programs, wrong, strict=True):
        if found != [] or _fault_in_ending(analysis, _output(analysis, program))[0]:
            _unproved(analysis, program, "does not do all that the goal asks")
    return [Labelled(each.name, each.kind, each.source, True, each.note) for each in programs]


def _fault_in_ending(analysis: Analysis, out: Output) -> tuple[str, str]:
    function = analysis.task.function
    if not shows(out, analysis.printed):
        return "it never prints the result", "the output checks"
    if SUCCESS_LINE not in out:
        return f"it never prints {SUCCESS_LINE}", "the output checks"
    if SUCCESS_LINE in out.sabotage(function):
        return f"with {function} broken, it still prints {SUCCESS_LINE}", "sabotage"
    return "", ""


def _output(analysis: Analysis, program: Program) -> Output:
    if (out := output_of(run := run_python_code(program.source))) is None:
        _unproved(analysis, program, f"does not run ({shorten(run.partition(chr(10))[0], 100)})")
    return out


def _unproved(analysis: Analysis, program: Program, what: str) -> NoReturn:
    refuse(
        analysis.task,
        f"a program that was written from it, labelled {program.kind!r}, {what}",
        "The cause may be labkit's and not yours. Try another first example, or another --seed.",
    )
