"""Small pieces of HTML that read on light and dark themes.

A plain string is always escaped. Only an object with `_repr_html_`, such as `Html`, is taken as markup.
Styles are inline and colours are translucent, so a piece also reads on a page with no style sheet.
"""

import re
from collections.abc import Iterable
from functools import cache
from html import unescape
from typing import TYPE_CHECKING, Literal
from urllib.parse import quote

from markupsafe import Markup, escape

from labkit.markup import syntax, templates

if TYPE_CHECKING:
    from jinja2 import Template
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

Tone = Literal["good", "bad", "warn", "info", "idle"]

COLOURS: dict[Tone, str] = {
    "good": "#2e9e5b",
    "bad": "#e0524d",
    "warn": "#c98500",
    "info": "#3b8ad9",
    "idle": "#888888",
}
_MARKS: dict[Tone, str] = {"good": "✓ ", "bad": "✗ ", "warn": "! ", "info": "", "idle": "○ "}

# The two classes keep MathJax from typesetting text that happens to hold dollar signs.
_BLOCK = (
    '<div class="tex2jax_ignore mathjax_ignore" '
    'style="line-height:1.5;max-width:60em;overflow-wrap:break-word;{style}">{body}</div>'
)
_CELL = "text-align:left;vertical-align:top;padding:.35em .5em;border-bottom:1px solid #88888855"
# A last column of verdicts stays in view while the rest of a wide table scrolls beneath it.
_PINNED = "position:sticky;right:0;background:var(--jp-layout-color0,Canvas)"
# The theme's own colour for a link is too faint on a card.
_LINK = "text-decoration:underline;color:color-mix(in srgb,#1976d2 60%,currentColor)"
_BADGE = '<span class="labkit-badge"'
# Style sheets, and the tags that colour a program without parting its words.
_UNSEEN = re.compile(r'(?s)<style>.*?</style>|<span style="color:[^>]*>([^<]*)</span>')


class Html(Markup):
    """Markup that is known to be safe, and shows itself in a notebook."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return str(self)

    def __repr__(self) -> str:
        """The words alone, for a front end with no HTML."""
        return " ".join(unescape(re.sub(r"<[^>]*>", " ", _UNSEEN.sub(r"\1", str(self)))).split())


# White becomes the dark theme's ground and black its text. Each colour keeps its hue.
DARK_FIGURES = Html(
    '<style>[data-jp-theme-light="false"] .labkit-figure {filter:invert(.933) hue-rotate(180deg)}</style>'
)


def as_html(part: object) -> Html:
    """The part's own HTML if it has any, and otherwise its text, escaped.

    Args:
        part: Text, or anything with `_repr_html_`.

    Example:
        ```python
        as_html("1 < 2")
        ```
    """
    if isinstance(part, Markup):
        return Html(part)
    if hasattr(type(part), "_repr_html_"):
        return Html(part._repr_html_())  # type: ignore[attr-defined]
    # A lone surrogate, which a program can print, cannot be sent to the browser.
    return Html(escape(str(part).encode("utf-8", "replace").decode("utf-8")))


@cache
def _template(source: str) -> "Template":
    return templates(finalize=as_html).from_string(source)


def render(source: str, /, **values: object) -> Html:
    """Fill in a Jinja template. `source` is trusted; every value is escaped.

    Args:
        source: The template's text.
        **values: The names that it uses.

    Example:
        ```python
        render("<b>{{ name }}</b>", name="fib")
        ```
    """
    return Html(_template(source).render(values))


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False}).disable(["link", "image", "autolink", "reference"])
    return with_coloured_code(parser)


def with_coloured_code(parser: "MarkdownIt") -> "MarkdownIt":
    """Have a Markdown parser show its blocks of code as `code` does.

    Args:
        parser: A `MarkdownIt`, which is changed and returned.

    Example:
        ```python
        with_coloured_code(MarkdownIt()).render("    print(1)")
        ```
    """

    def fence(_: object, tokens: list["Token"], at: int, *__: object) -> str:
        return str(syntax.code(tokens[at].content, "python" if tokens[at].info in ("py", "python") else None))

    parser.add_render_rule("fence", fence)
    parser.add_render_rule("code_block", fence)
    return parser


def prose(markdown: str) -> Html:
    """A lesson's own Markdown: emphasis, lists and code, but no raw HTML, link or image.

    Args:
        markdown: Your own text. For a student's or a program's, use `inline`.

    Example:
        ```python
        prose("A **verifier** decides.")
        ```
    """
    page = _markdown().render(markdown)
    page = page.replace("<p>", '<p style="margin:.35em 0">')
    return Html(page.replace("<code>", f'<code style="{syntax.MONO}">'))


def inline(text: str) -> Html:
    """Text that may quote a student or a program. Backticks mark code, and nothing else is special.

    Args:
        text: Any text. Its line breaks are kept.

    Example:
        ```python
        inline("`fib(0)` gave `[0]`.")
        ```
    """
    marked = re.sub(r"`([^`\n]+)`", rf'<code style="{syntax.MONO}">\1</code>', str(as_html(text)))
    return Html(f'<span style="white-space:pre-line">{marked}</span>')


def code(source: str, language: str | None = None) -> Html:
    """Source or output, exactly as written. Python is coloured; name another `language`, or "text".

    Args:
        source: The text to show.
        language: A Pygments name, "diff" or "text". Python and diffs are recognised without it.

    Example:
        ```python
        code("print(1)")
        ```
    """
    return _block(syntax.code(str(source), language))


def changes(before: str, after: str, language: str | None = None) -> Html:
    """Only the lines in which `after` differs from `before`, for two programs that are nearly the same.

    Args:
        before: The earlier text.
        after: The text to show.
        language: A Pygments name, "diff" or "text". Python and diffs are recognised without it.

    Example:
        ```python
        changes("x = 1", "x = 2")
        ```
    """
    return _block(syntax.changes(before, after, language))


def _block(body: Markup, style: str = "") -> Html:
    return Html(_BLOCK).format(style=style, body=body)


def _each(wrapper: str, parts: Iterable[object]) -> Html:
    return Html("").join(Html(wrapper).format(as_html(part)) for part in parts)


def stack(*parts: object) -> Html:
    """Parts, one beneath another.

    Args:
        *parts: Text, which is escaped, or anything with `_repr_html_`.

    Example:
        ```python
        stack("It printed:", code("34"))
        ```
    """
    return _block(_each('<div style="margin:.3em 0">{}</div>', parts))


def columns(*parts: object) -> Html:
    """Parts side by side, or stacked where the page is narrow.

    Args:
        *parts: Text, which is escaped, or anything with `_repr_html_`.

    Example:
        ```python
        columns(code("x = 1"), code("x = 2"))
        ```
    """
    cells = _each('<div style="flex:1 1 18em;min-width:0">{}</div>', parts)
    return _block(cells, "display:flex;flex-wrap:wrap;gap:0 1em")


def badge(tone: Tone, text: str) -> Html:
    """A short status. Its mark says what its colour says.

    Args:
        tone: "good", "bad", "warn", "info" or "idle".
        text: A word or two.

    Example:
        ```python
        badge("good", "passed")
        ```
    """
    return Html(
        _BADGE + ' style="white-space:nowrap;padding:.1em .55em;border-radius:1em;'
        'border:1px solid {colour};background:{colour}22">{mark}{text}</span>'
    ).format(colour=COLOURS[tone], mark=_MARKS[tone], text=as_html(text))


def link(path: str, text: str) -> Html:
    """A link to a file of the course. JupyterLab opens it in a tab, except from inside a widget.

    Args:
        path: The file, from the notebook's folder.
        text: The link's words.

    Example:
        ```python
        link("../start.ipynb", "Start page")
        ```
    """
    return Html('<a href="{}" style="{}">{}</a>').format(quote(path), _LINK, as_html(text))


def card(title: str, *body: object, tone: Tone = "info") -> Html:
    """A titled box.

    Args:
        title: Its first line, in bold.
        *body: Parts to show beneath it.
        tone: "good", "bad", "warn", "info" or "idle".

    Example:
        ```python
        card("Saved", "You can close this tab.", tone="good")
        ```
    """
    colour = COLOURS[tone]
    heading = Html("<strong>{}{}</strong>").format(_MARKS[tone], as_html(title))
    style = f"margin:.4em 0;padding:.6em .9em;border-radius:4px;border-left:4px solid {colour}"
    return _block(heading + stack(*body), f"{style};background:{colour}14")


def table(headers: Iterable[object], rows: Iterable[Iterable[object]], caption: str = "") -> Html:
    """A left-aligned table that scrolls sideways when it must. A last column of badges stays in view.

    Args:
        headers: One for each column.
        rows: Each row's cells: text, or anything with `_repr_html_`.
        caption: A line above the table.

    Example:
        ```python
        table(("Size", "Verdict"), [(0, badge("good", "right"))])
        ```
    """
    cells = [[as_html(cell) for cell in row] for row in rows]
    last = f"{_CELL};{_PINNED}" if any(row and _BADGE in row[-1] for row in cells) else _CELL

    def line(tag: str, parts: list[Html]) -> Html:
        wrapper = f'<{tag} style="%s">{{}}</{tag[:2]}>'
        return _each(wrapper % _CELL, parts[:-1]) + _each(wrapper % last, parts[-1:])

    head = line('th scope="col"', [as_html(header) for header in headers])
    body = _each('<tr style="background:none">{}</tr>', (line("td", row) for row in cells))
    title = _each(f'<caption style="{_CELL};caption-side:top">{{}}</caption>', [caption] if caption else [])
    grid = Html(
        '<table style="border-collapse:collapse;margin:.3em 0;font-size:inherit;table-layout:auto">'
        "{}<thead><tr>{}</tr></thead><tbody>{}</tbody></table>"
    ).format(title, head, body)
    return _block(Html('<div tabindex="0" style="overflow-x:auto">{}</div>').format(grid))


def folded(summary: object, *body: object, open: bool = False) -> Html:
    """Something to open by click or keyboard. It needs no kernel.

    Args:
        summary: The line that is always shown.
        *body: Parts that it hides.
        open: Whether it starts open.

    Example:
        ```python
        folded("Hint", "Try a large size.")
        ```
    """
    return _block(
        Html(
            '<details{}><summary style="cursor:pointer;display:list-item">{}</summary>'
            '<div style="margin:0 0 .5em 1.1em">{}</div></details>'
        ).format(" open" if open else "", as_html(summary), stack(*body))
    )


def show(*parts: object) -> None:
    """Display the parts as one output of the running cell.

    Args:
        *parts: Text, which is escaped, or anything with `_repr_html_`.

    Example:
        ```python
        show(card("Done"), "Save your notebook.")
        ```
    """
    from IPython.display import display

    display(stack(*parts))
