"""A check for a goal that only a person can judge."""

import sys
from collections.abc import Callable
from contextlib import suppress

from labkit.checks import Check, Output, Pending
from labkit.loop.history import quote

_SHOWN_CHARACTERS = 4000


class PersonCheck:
    """Shows the work and waits for a yes or a no. It asks once about the same work."""

    def __init__(self, question: str, show: Callable[[Output], object]) -> None:
        self._question = question
        self._show = show
        self._answers: dict[str, bool] = {}

    def __call__(self, output: Output) -> bool:
        work = str(self._show(output))
        if work not in self._answers:
            self._answers[work] = self._ask(work)
        return self._answers[work]

    def _ask(self, work: str) -> bool:
        if _has_keyboard():
            lines = quote(work, _SHOWN_CHARACTERS).rstrip("\n").split("\n")
            # A kernel run by papermill or nbgrader refuses input with a NotImplementedError.
            with suppress(EOFError, NotImplementedError):
                prompt = f"{self._question} [y/n, or Enter to leave it pending] "
                print("The program's work:", *(f"  | {line}" for line in lines), sep="\n")
                while reply := input(prompt).strip().lower():
                    if reply in ("y", "yes", "n", "no"):
                        return reply.startswith("y")
        raise Pending(self._question)


def _has_keyboard() -> bool:
    """A pipe is not a person: `yes | python verify.py` must not pass."""
    ipython = sys.modules.get("IPython")
    in_kernel = ipython is not None and hasattr(ipython.get_ipython(), "kernel")
    return in_kernel or bool(sys.stdin and sys.stdin.isatty())


def ask_person(question: str, show: Callable[[Output], object] = str) -> Check:
    """Build a check that passes only when a person answers yes. With nobody there, it is pending.

    Args:
        question: A yes-or-no question.
        show: A function from the program's output to what the person sees. By default, what it printed.

    Example:
        ```python
        GOAL_CHECKS = [("is short", lambda out: len(out) < 80), ask_person("Is this message polite?")]
        ```
    """
    if not isinstance(question, str) or not question.strip():
        raise ValueError('ask_person needs a yes-or-no question, such as "Is this message polite?"')
    return f"a person answers yes to: {question}", PersonCheck(question, show)
