"""Programs as HTML: with syntax colours, or as the lines in which one differs from another.

The colours are the JupyterLab editor's own, so they follow its theme.
"""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import groupby, takewhile

from markupsafe import Markup, escape

MONO = "font-family:var(--jp-code-font-family,monospace);font-size:.92em;color:inherit;background:#88888818"
_PRE = Markup(
    f'<pre{{}} style="{MONO};margin:.35em 0;padding:.5em .7em;border-radius:4px;line-height:1.35;'
    'white-space:pre-wrap;word-break:normal;overflow-wrap:anywhere;max-height:{};overflow:auto">{}</pre>'
)
_COLOURS = {  # by the start of a Pygments token's name: the theme's variable, and a colour for any ground
    "Keyword": "keyword-color,#1f8f45",
    "Operator.Word": "keyword-color,#1f8f45",
    "Name.Builtin": "builtin-color,#1f8f45",
    "Name.Function": "def-color,#3b7ddd",
    "Name.Class": "def-color,#3b7ddd",
    "Name.Tag": "def-color,#3b7ddd",
    "Literal.String": "string-color,#d1493f",
    "Literal.Number": "number-color,#1f8f45",
    "Comment": "comment-color,#5a8a8a",
}
# The editor's colours are too faint on a tinted ground, so each is drawn toward the text's own.
_INK = "color-mix(in srgb,var(--jp-mirror-editor-{}) 62%,currentColor)"
_PYTHON = re.compile(r"(?m)^ {0,40}(def \w+\(|class \w+[(:]|(from \S+ )?import \w|assert |[\w.]+(\(| \+?= ))")
_MOST_CHARACTERS = 20_000  # longer text is neither coloured nor compared
_MOST_LINES = 24  # shown without scrolling
_CONTEXT = 2  # unchanged lines on each side of a change
_NO_FILE = "/dev/null"
_GIT_LINES = ("diff --git ", "index ", "new file mode 100644", "deleted file mode ")
_SIDES = {"-": ("del", "#e0524d"), "+": ("ins", "#2e9e5b")}

_Line = list[tuple[str, str]]  # each character, with its colour


def code(source: str, language: str | None = None) -> Markup:
    """Text exactly as written. `language` is a Pygments name, or "text"; Python and diffs need none.

    Args:
        source: The text to show. A diff shows each file's name in place of its header.
        language: As above.

    Example:
        ```python
        code("print(1)")
        ```
    """
    if len(source) > _MOST_CHARACTERS:
        return _box(_sendable(source))
    if language == "diff" or (language is None and is_patch(source)):
        return _box(Markup().join(_patch(_sendable(source).split("\n"))))
    return _box(Markup("\n").join(map(_spans, _lines(source, language))))


def _box(text: str) -> Markup:
    """Long text scrolls, and so must take the keyboard's focus. Short text does neither."""
    if text.count("\n") > _MOST_LINES or len(escape(text).striptags()) > 80 * _MOST_LINES:
        return _PRE.format(Markup(' tabindex="0"'), "32em", text)
    return _PRE.format("", "none", text)


def is_patch(source: str) -> bool:
    return source.startswith(("diff --git ", "--- "))


def changes(before: str, after: str, language: str | None = None) -> Markup:
    """The lines of `after` that differ from `before`, with a little context. The changed part is stressed.

    Args:
        before: The earlier text.
        after: The text to show.
        language: As for `code`.

    Example:
        ```python
        changes("x = 1", "x = 2")
        ```
    """
    if before == after or max(len(before), len(after)) > _MOST_CHARACTERS:
        return code(after, language)
    old, new = _lines(before, language), _lines(after, language)
    shown, reached = [], 0
    for group in _matcher(before, after).get_grouped_opcodes(_CONTEXT):
        shown += _gap(group[0][3] - reached)
        for kind, old_start, old_end, start, reached in group:
            shown += _hunk(kind, old[old_start:old_end], new[start:reached])
    return _box(Markup().join([*shown, *_gap(len(new) - reached)]))


def nearest(source: str, others: Iterable[str]) -> str | None:
    """The one of `others` that `source` is a small edit of, if there is one.

    Args:
        source: A program.
        others: The programs that it may come from.

    Example:
        ```python
        nearest(changed, [original, unrelated])
        ```
    """
    alike = (other for other in others if other != source and len(other + source) <= _MOST_CHARACTERS)
    ratio, closest = max(((_matcher(other, source).ratio(), other) for other in alike), default=(0, None))
    return closest if ratio >= 0.7 else None


def _matcher(before: str, after: str) -> SequenceMatcher[str]:
    return SequenceMatcher(None, before.rstrip("\n").split("\n"), after.rstrip("\n").split("\n"))


def _sendable(source: str) -> str:
    """A lone surrogate, which a program can print, cannot be sent to the browser."""
    return source.rstrip("\n").encode("utf-8", "replace").decode("utf-8")


def _lines(source: str, language: str | None) -> list[_Line]:
    lines: list[_Line] = [[]]
    for colour, text in _tokens(_sendable(source), language):
        first, *rest = ([(colour, character) for character in line] for line in text.split("\n"))
        lines[-1] += first
        lines += rest
    return lines[:-1]


def _tokens(source: str, language: str | None) -> Iterator[tuple[str, str]]:
    if not (language or _PYTHON.search(source)):
        yield "", source + "\n"
        return
    from pygments.lexers import get_lexer_by_name

    for _, token, text in get_lexer_by_name(language or "python").get_tokens_unprocessed(source + "\n"):
        name = ".".join(token)
        yield next((colour for start, colour in _COLOURS.items() if name.startswith(start)), ""), text


def _spans(line: _Line) -> Markup:
    spans = []
    for colour, run in groupby(line, key=lambda pair: pair[0]):
        text = escape(_text(list(run)))
        spans.append(f'<span style="color:{_INK.format(colour)}">{text}</span>' if colour else text)
    return Markup("".join(spans))


def _patch(lines: list[str]) -> Iterator[Markup]:
    """A diff for a reader: each file's name in place of its header, and dots between its hunks."""
    heading = Markup('<b style="display:block">{}\n</b>')
    for number, line in enumerate(lines):
        if _names_a_file(lines, number):
            old, new = (re.sub(r"^[ab]/", "", each[4:]) for each in lines[number : number + 2])
            yield heading.format(
                f"{old} (deleted)" if new == _NO_FILE else new + " (new)" * (old == _NO_FILE)
            )
        elif line.startswith("@@"):
            yield Markup() if _names_a_file(lines, number - 2) else heading.format("  ⋯")
        elif not (_names_a_file(lines, number - 1) or _leads_to_a_name(lines, number)):
            yield _row(line[:1], escape(line))


def _names_a_file(lines: list[str], at: int) -> bool:
    """A removed line can start with `--- ` too, but is not followed by `+++ ` and a hunk."""
    return at >= 0 and [line[:3] for line in lines[at : at + 3]] == ["---", "+++", "@@ "]


def _leads_to_a_name(lines: list[str], at: int) -> bool:
    """Git's own lines above a file's name. Where no name follows, as for a rename, they are all there is."""
    if not lines[at].startswith(_GIT_LINES):
        return False
    return any(
        _names_a_file(lines, end) and all(line.startswith(_GIT_LINES[1:]) for line in lines[at + 1 : end])
        for end in range(at + 1, at + 4)
    )


def _row(sign: str, text: Markup) -> Markup:
    tag, colour = _SIDES.get(sign, ("span", ""))
    row = Markup('<{0} style="display:block;text-decoration:none{1}">{2}\n</{0}>')
    return row.format(tag, colour and f";background:{colour}22", text)


def _text(line: _Line) -> str:
    return "".join(character for _, character in line)


def _hunk(kind: str, old: list[_Line], new: list[_Line]) -> list[Markup]:
    if kind == "equal":
        return [_row(" ", "  " + _spans(line)) for line in new]
    paired = len(old) == len(new)
    return [
        _changed(sign, line, others[number] if paired else None)
        for sign, lines, others in (("-", old, new), ("+", new, old))
        for number, line in enumerate(lines)
    ]


def _changed(sign: str, line: _Line, other: _Line | None) -> Markup:
    text = _spans(line)
    if other is not None:
        ours, theirs = _text(line), _text(other)
        start = _in_common(ours, theirs)
        end = len(ours) - _in_common(ours[start:][::-1], theirs[start:][::-1])
        text = Markup('{}<b style="background:{}44;border-radius:2px">{}</b>{}').format(
            _spans(line[:start]), _SIDES[sign][1], _spans(line[start:end]), _spans(line[end:])
        )
    return _row(sign, f"{sign} " + text)


def _in_common(one: str, other: str) -> int:
    """How many characters the two start with alike."""
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def _gap(lines: int) -> list[Markup]:
    note = Markup('<i style="display:block;opacity:.7">  ⋯ {} unchanged line{}\n</i>')
    return [note.format(lines, "s" * (lines > 1))] if lines > 0 else []
