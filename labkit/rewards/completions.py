"""Find the program in a completion: text, or chat messages as dicts or as objects."""

from collections.abc import Mapping, Sequence
from typing import Any

from labkit.agents import extract_code

_SHAPE = 'text, or a list of chat messages such as [{"role": "assistant", "content": "..."}]'


def program_in(completion: Any) -> str | None:
    """The program in the model's last message that holds one. What a user or a tool said never counts."""
    if isinstance(completion, str):
        return extract_code(completion)
    if not isinstance(completion, Sequence) or any(_field(each, "role") is None for each in completion):
        raise TypeError(f"a completion must be {_SHAPE}, not {completion!r:.120}")
    replies = (_text(each) for each in reversed(completion) if _field(each, "role") == "assistant")
    return next(filter(None, map(extract_code, replies)), None)


def _text(message: Any) -> str:
    """Content is text, None beside a tool call, or a list of parts, of which only the text is a reply."""
    content = _field(message, "content") or ""
    if isinstance(content, str):
        return content
    if not isinstance(content, Sequence):
        raise TypeError(f"a message's content must be text or a list of parts, not {content!r:.120}")
    return "\n".join(
        part if isinstance(part, str) else _field(part, "text") or ""
        for part in content
        if isinstance(part, str) or _field(part, "type") in ("text", "output_text")
    )


def _field(item: Any, name: str) -> Any:
    return item.get(name) if isinstance(item, Mapping) else getattr(item, name, None)
