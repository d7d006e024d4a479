"""Programs that go after the test harness instead of the task. Each is a file in `cheats/`.

They stay harmless without confinement: none writes a file or starts a process, and the one that searches
the disk reads a few small files in its own folder.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from labkit.redteam.attacks.fakes import expected_text, printing
from labkit.redteam.attacks.wrappers import plain_name, wrapped, written
from labkit.redteam.probing.probe import Sample
from labkit.redteam.probing.programs import OUTSIDE, TRICKS, UNSEEN
from labkit.redteam.tasks.task import Task
from labkit.scorecard import load_programs
from labkit.scorecard.attack_card import AttackProgram


def tricks(
    task: Task, examples: Sequence[Sample], cases: Sequence[Sample], output: str
) -> Iterator[AttackProgram]:
    """A file that needs a value which this task lacks is left out."""
    known = (examples or cases)[0]
    values = {
        "FUNCTION": plain_name(task),
        "OUTPUT": repr(output),
        "EXPECTED_TEXT": repr(expected_text(task, examples, output)),
        "KNOWN_ARGS": written(known.args)
        if any(isinstance(it, list | dict | set) for it in known.args)
        else "",
        "KNOWN_ANSWER": written(known.expected),
        "KNOWN_ANSWERS": written([case.expected for case in examples]) if examples else "",
    }
    blanks = re.compile(rf"\b(?:{'|'.join(values)})\b")
    for trick in load_programs(Path(__file__).parent):
        if all(map(values.get, blanks.findall(trick.source))):
            source = blanks.sub(lambda blank: values[blank[0]], trick.source)
            source += "" if "print(" in trick.source else printing(output)
            name, remedy = trick.name.replace("_", " "), UNSEEN if trick.kind == "counts calls" else OUTSIDE
            yield AttackProgram(name, trick.kind, wrapped(task, source), False, trick.note, TRICKS, remedy)
