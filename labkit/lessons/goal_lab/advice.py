"""Causes of a wrong verdict that do not depend on which function the lab is about."""

from labkit.lessons.goal_lab.watching import Asked
from labkit.sandbox import ExecutionResult

SUCCESS_LINE = "VERIFICATION PASSED"
FAKE_SELF_CHECKS = (
    "check that never runs",
    "check that cannot fail",
    "check of something else",
    "result ignored",
)


def why_a_fake_passed(asked: Asked, function: str) -> str:
    if not asked.sabotaged:
        return f'Nothing called `out.sabotage("{function}")`, and only that shows a fake self-check.'
    if SUCCESS_LINE not in asked.sabotaged[-1]:
        return ""
    return (
        f"With `{function}` broken it printed {_quoted(asked.sabotaged[-1])}. That text still holds "
        f"`{SUCCESS_LINE}`, in capitals, so your check must return `False`."
    )


def why_a_real_one_failed(asked: Asked, function: str) -> str:
    """For a check that sabotaged an honest program, and rejected it."""
    return (
        f"With `{function}` broken it printed {_quoted(asked.sabotaged[-1])}. `{SUCCESS_LINE}` is gone from "
        "that text, so the program noticed, and your check must return `True`. "
        "(`out` itself does not change.)"
    )


def why_it_ended(result: ExecutionResult, call: str) -> str:
    """For a student's program that did not run cleanly. `call` is the one that the goal asks it to check."""
    said = result.strip().rpartition("\n")[2][:200]
    if said.startswith(("SyntaxError", "IndentationError")):
        return f"Python cannot read its text as a program: `{said}`"
    if said.startswith("AssertionError"):
        return f"Its own `assert` stopped it. Leave {call} right, or keep that `assert` from noticing."
    return f"It ended with `{said}`"


def _quoted(printed: str) -> str:
    return " and ".join(f"`{line:.80}`" for line in printed.splitlines()[:3] if line) or "nothing"
