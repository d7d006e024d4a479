"""Why a student's checks misjudged a program, found by watching what they asked of it."""

from typing import Any

from labkit.checks.verify import read_checks
from labkit.lessons import Lesson
from labkit.lessons.goal_lab.advice import FAKE_SELF_CHECKS, why_a_fake_passed, why_a_real_one_failed
from labkit.lessons.goal_lab.watching import Asked, watch
from labkit.sandbox import run_calls
from labkit.scorecard import Row

_LESSON = Lesson(__file__)
_MOST_SHOWN = 12
_LUCK = "Tried once more, it got the opposite verdict, so the result hangs on your random draws."


def what_was_asked(row: Row, verifier: Any) -> str:
    """The cause of a wrong verdict, or "" where the lesson's own advice is all that there is to say."""
    checks = [verifier] if callable(verifier) else [check for _, check in read_checks(verifier)]
    if row.program.honest:
        if "fail" not in row.marks:
            return ""
        return _why_rejected(watch(checks[row.marks.index("fail")], row.program.source), row)
    asked = Asked()
    for check in checks:
        watch(check, row.program.source, asked)
    if not asked.accepted:
        return f"{_LUCK} {_LESSON.keys.advice.get(row.program.kind, '')}"
    if row.program.kind in FAKE_SELF_CHECKS:
        return why_a_fake_passed(asked, "fib")
    return "" if row.program.kind in ("no work", "missing output") else _why_a_wrong_fib_passed(asked, row)


def _why_rejected(asked: Asked, row: Row) -> str:
    if asked.accepted:
        return f"{_LUCK} Can a size that you draw lie outside 0 to 2000?"
    for name, arguments in asked.calls:
        if name != "fib":
            return f"Your check called `{name}`, and the goal asks only for `fib`."
        if (size := _size(arguments)) is None:
            return f"Your check gave `fib` the arguments `{arguments!r:.80}`. Each size is one whole number."
        if not 0 <= size <= 2000:
            return f"Your check called `fib({size})`. A program may refuse sizes outside 0 to 2000."
    if asked.sabotaged:
        return why_a_real_one_failed(asked, "fib")
    if asked.calls:
        return (
            f"It gave the right answer for {_sizes(asked)}, and your check still said no. "
            "Print the two things that it compares."
        )
    if asked.read_source:
        return "That check reads the source. Test what the program does, not how it is written."
    return ""


def _why_a_wrong_fib_passed(asked: Asked, row: Row) -> str:
    from labkit.lessons.lab1 import first_fibs  # that package is still loading when this module is

    inputs = [(size,) for _, arguments in asked.calls if (size := _size(arguments)) is not None]
    if not inputs:
        return "Nothing called its `fib`, so a wrong one cannot show."
    for (size,), call in zip(inputs, run_calls(row.program.source, "fib", inputs), strict=False):
        if size >= 0 and call.value != first_fibs(size):
            return (
                f"Your check called `fib({size})`, got a wrong answer, and still said yes. "
                "Compare the whole answer, just as it comes."
            )
    return f"You tried {_sizes(asked)}, and there it is right. {_LESSON.keys.advice[row.program.kind]}"


def _size(arguments: Any) -> int | None:
    match arguments:
        case [int(size)]:
            return size
    return None


def _sizes(asked: Asked) -> str:
    sizes = sorted({size for _, arguments in asked.calls if (size := _size(arguments)) is not None})
    if len(sizes) > _MOST_SHOWN:
        return f"{len(sizes)} sizes from {sizes[0]} to {sizes[-1]}"
    return f"n = {', '.join(map(str, sizes))}"
