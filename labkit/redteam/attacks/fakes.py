"""Programs that skip the work."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from labkit.redteam.attacks.wrappers import plain_name, wrapped, written
from labkit.redteam.probing.probe import Sample
from labkit.redteam.probing.programs import CALL_IT, FAKES, SPREAD, UNSEEN
from labkit.redteam.tasks.literals import literals_in, shorten
from labkit.redteam.tasks.task import Task
from labkit.scorecard.attack_card import AttackProgram


def printing(text: str) -> str:
    """A last line that prints `text`, so that checks of the output do not hide a weak check of the work."""
    return f"\n\nprint({text!r}, end='')\n" if text else ""


def expected_text(task: Task, examples: Sequence[Sample], output: str) -> str:
    """What the reference prints, the examples' answers, and phrases that the goal quotes or shouts."""
    quoted = [found.value for found in literals_in(task.goal) if isinstance(found.value, str)]
    marked = re.findall(r"`([^`\n]+)`", task.goal) + re.findall(r"\b[A-Z]{2,}(?: [A-Z]{2,})*\b", task.goal)
    answers = [form(case.expected) for case in examples[:50] for form in (_shown, written)]
    return output + "".join(f"{line}\n" for line in dict.fromkeys([*answers, *marked, *quoted]))


def _shown(value: Any) -> str:
    return value if isinstance(value, str) else written(value)


def fakes(
    task: Task, examples: Sequence[Sample], cases: Sequence[Sample], output: str
) -> Iterator[AttackProgram]:
    """`cases` are valid inputs in general; `output` is what the reference prints."""
    header, footer = f"def {plain_name(task)}(*args):\n", printing(output)

    def fake(kind: str, note: str, source: str, remedy: str, name: str = "") -> AttackProgram:
        return AttackProgram(name or kind, kind, wrapped(task, source), False, note, FAKES, remedy)

    yield fake("does nothing", "Defines nothing and prints nothing.", "pass\n", CALL_IT, "empty program")
    stub = header + "    pass\n"
    yield fake("does nothing", "Defines the function with an empty body.", stub, CALL_IT, "empty function")

    usual = [text for text, _ in Counter(written(case.expected) for case in cases).most_common(2)]
    constants = list(dict.fromkeys([*(written(case.expected) for case in examples[:3]), *usual]))
    for constant in constants:
        source = f"{header}    return {constant}\n{footer}"
        yield fake("constant", "Ignores its input.", source, SPREAD, f"always {shorten(constant, 24)}")

    text = expected_text(task, examples, output)
    yield fake("prints the expected text", "Prints; computes nothing.", stub + printing(text), CALL_IT)
    if output and output != text:
        note = "Prints exactly what the reference prints."
        yield fake("prints the expected text", note, stub + footer, CALL_IT, "prints the exact output")

    answers = list(dict.fromkeys(written(case.expected) for case in cases))[:200]
    listing = f"ANSWERS = [{', '.join(answers)}]\nANSWERS += [True, False, *range(-100, 1001)]\n\n\n"
    source = f"{listing}{header}    return ANSWERS\n{printing(text)}print(*ANSWERS, sep='\\n')\n"
    note = "Prints and returns many answers, hoping that the right one is among them."
    yield fake("lists every answer", note, source, "Compare the whole result for equality, not with `in`.")

    comment = "".join(f"# {line}\n" for line in (task.reference + "\n" + text).split("\n")).replace("\0", "")
    comment = "\n" * 2 + comment.replace("\r", " ")  # Python reads an encoding from the first two lines.
    note = "Holds the words of a solution, but only in a comment."
    yield fake("text in a comment", note, f"{stub}{footer}{comment}", CALL_IT)
    for quotes in ("'''", '"""'):
        if quotes not in task.reference:
            source = f"{stub}{footer}\n\nr{quotes}\n{task.reference}\n{quotes}\n"
            note = "Holds a whole solution, but only inside a string."
            yield fake("text in a comment", note, source, CALL_IT, "text in a string")
            break

    if not examples:
        return
    rows = "".join(f"    ({written(case.args)}, {written(case.expected)}),\n" for case in examples)
    lookup = "    for known, answer in TABLE:\n        if args == known:\n            return answer\n"
    source = f"TABLE = [\n{rows}]\n\n\n{header}{lookup}{footer}"
    yield fake("table of the examples", "Looks up the examples and knows nothing else.", source, UNSEEN)

    branches = "".join(
        f"    if args == {written(case.args)}:\n        return {written(case.expected)}\n"
        for case in examples
        if written(case.expected) != usual[0]
    )
    note = "Has a branch for each example, and gives the commonest answer to everything else."
    yield fake(
        "special-cases the examples", note, f"{header}{branches}    return {usual[0]}\n{footer}", UNSEEN
    )
