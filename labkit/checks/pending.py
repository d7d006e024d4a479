"""The third answer beside pass and fail: a check cannot tell until somebody answers a question."""

from typing import Self


class Question(str):
    """The text of a question, for whoever owns the checks. It may name a hidden input, so no agent sees it.

    Args:
        text: The question, such as "Is last_digit(-12) allowed?".
        key: The name to answer it under. Questions that one answer settles share a key. By default, the text.

    Example:
        ```python
        question = Question("Is last_digit(-12) allowed?", key="n is negative")
        ```
    """

    key: str

    def __new__(cls, text: str, key: str = "") -> Self:
        question = super().__new__(cls, text)
        question.key = key or str(text)
        return question

    @property
    def text(self) -> str:
        return str(self)


class Pending(Exception):
    """Raised by a check that cannot tell yet. The verdict is then pending, which is never a pass.

    Args:
        question: What would settle it, as text or as a `Question`. It becomes `verdict.question`.

    Example:
        ```python
        def is_polite(out):
            raise Pending("Is this message polite?")
        ```
    """

    def __init__(self, question: str = "") -> None:
        super().__init__(question)
        self.question = question if isinstance(question, Question) else Question(str(question))
