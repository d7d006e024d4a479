"""HTML from templates. Every value is escaped, so a program's text stays text."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jinja2 import Environment

_OURS = Path(__file__).parent


@cache
def templates(folder: Path = _OURS, finalize: Callable[[Any], Any] | None = None) -> "Environment":
    """The templates in `folder`, which may also use ours. `finalize` sees each value before it is escaped.

    Args:
        folder: Where the templates are.
        finalize: Turns a value into what is shown.

    Example:
        ```python
        templates().from_string("<b>{{ name }}</b>").render(name="1 < 2")
        ```
    """
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    return Environment(
        loader=FileSystemLoader([folder, _OURS]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=finalize,
    )


def render(template: str, **values: Any) -> str:
    """One of the library's own pages.

    Args:
        template: Its file's name, without `.html`.
        **values: The names that it uses.

    Example:
        ```python
        render("task", task=task)
        ```
    """
    return templates().get_template(f"{template}.html").render(values)


def printable(text: str) -> str:
    """For a terminal, whose cursor a quoted program or reply must not be able to move."""
    return "".join(each if each.isprintable() or each in "\n\t" else "?" for each in text)
