"""Take the program out of a model's reply.

The code is chosen, never repaired: a program with a syntax error is returned with its error, so that the
loop can tell the model about it.
"""

import ast
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from labkit.agents.assembly import DEFINITION, assemble
from labkit.agents.statements import parse

_THOUGHT = r"(?:think|thinking|thought|reasoning)"
_THOUGHT_OPENS = re.compile(rf"\s*(?:<{_THOUGHT}>|\[THINK\]|<\|channel\|>analysis)", re.I)
_THOUGHT_CLOSES = re.compile(rf"</{_THOUGHT}>|\[/THINK\]|<\|channel\|>final<\|message\|>", re.I)
# Some chat templates write the opening tag themselves, so the reply holds only the closing one.
_LONE_CLOSE = re.compile(rf"^</{_THOUGHT}>[ \t]*$", re.I | re.M)

_OPENING = re.compile(r"(?P<fence>`{3,}+|~{3,}+)[ \t]*+\{?\.?(?P<tag>[\w+#-]*+)(?P<rest>[^`]*)")
_ONE_LINE = re.compile(r"```(?:(?:python3?|py)[ \t]+)?([^`\n]+)```")
_PYTHON_TAG = re.compile(r"(?:i?python|py)[\d.]*|pycon|code", re.I)
_CODE_LINE = re.compile(
    r"^(?:(?:async )?def \w+ ?\(|class \w+[(:]|import [\w.]+(?: as \w+|(?:, ?[\w.]+)*)[ \t]*(?:$|[;#])"
    r"|from [\w.]+ import |@\w|print ?[(\"']|assert |(?:for|while|if|with) .*:$|try:"
    r"|[a-z_]\w*(?:, ?\w+)* = )",
    re.M,
)
_SENTENCE = re.compile(r"^(?:[A-Z][\w']*+(?:[:!.]$|[:,!.]? [\w`\"'](?!.*=))|\*\*|[*>-] |\d+\. )", re.M)
_ANSWER_OPENS = re.compile(
    r"(?<![`\"'])(?:<(?:answer|solution|final_answer)>|\[PYTHON\]|^<code>)", re.I | re.M
)
_ANSWER_CLOSES = re.compile(r"</(?:answer|solution|final_answer|code)>(?![\"'])|\[/PYTHON\]", re.I)
# These two keep the work on a degenerate reply in proportion to its length.
_MOST_BLOCKS = 100
_MOST_CUTS = 20


@dataclass(frozen=True)
class _Block:
    code: str
    tag: str = ""
    closed: bool = True

    @property
    def defines(self) -> set[str]:
        return set(DEFINITION.findall(self.code))


def extract_code(reply: str) -> str | None:
    """The Python program in a model's reply, or None if it holds none.

    Thinking, prose, shell commands and sample output are left out. Blocks that continue one another are
    joined, and a later version of a function or a program takes the place of the earlier one.

    Args:
        reply: What the model wrote: Markdown, code in `<answer>` tags, or a bare program.

    Example:
        ```python
        assert extract_code("Sure! <answer>print(6 * 7)</answer>") == "print(6 * 7)\\n"
        ```
    """
    text = reply.removeprefix("\ufeff").replace("\r\n", "\n")
    if _is_program(text):
        return text
    before, answer, after = _around_the_answer(_after_thinking(text))
    blocks = _blocks_in(answer)
    is_final = any(block.defines for block in blocks)
    blocks = _without_cut_off([*_blocks_in(before), *blocks, *_blocks_in("" if is_final else after)])
    return assemble([block.code for block in blocks]).strip("\n") + "\n" if blocks else None


def _around_the_answer(text: str) -> tuple[str, str, str]:
    """The text before, inside and after the last answer tags that are not in the midst of fenced code."""
    for opening in reversed(list(_ANSWER_OPENS.finditer(text))[-_MOST_CUTS:]):
        before = text[: opening.start()]
        if before.count("```") % 2 == 0 or before.rstrip().rpartition("\n")[2].startswith("```"):
            closing = _ANSWER_CLOSES.search(text, opening.end())
            end, rest = closing.span() if closing else (len(text), len(text))
            inside = text[opening.end() : end].lstrip(" \t").rstrip()
            return before, _dedent(inside.split("\n")), text[rest:]
    return text, "", ""


def _blocks_in(text: str) -> list[_Block]:
    """The fenced blocks of Python, and any definition after the last. Without those, code among the prose."""
    if _is_program(text):
        return [_Block(text)]
    fenced = _python_blocks(list(_fenced_blocks(text))[-_MOST_BLOCKS:])
    if not fenced:
        return list(_unfenced(text))
    _, fence, tail = text.rpartition("```")
    bare = _unfenced(tail) if fence and fenced[-1].closed else ()
    return fenced + [block for block in bare if block.defines and _is_program(block.code)]


def _after_thinking(text: str) -> str:
    if not _THOUGHT_OPENS.match(text) and (close := _LONE_CLOSE.search(text)):
        text = text[close.end() :]
    position = 0
    while _THOUGHT_OPENS.match(text, position):
        close = _THOUGHT_CLOSES.search(text, position)
        if close is None:
            return ""
        position = close.end()
    return text[position:]


def _fenced_blocks(text: str) -> Iterator[_Block]:
    """Markdown's fences, and the ways in which models break them."""
    lines = iter(text.split("\n"))
    for line in lines:
        opening = _opening(line.strip())
        if opening is None:
            if inline := _ONE_LINE.search(line):
                yield _Block(inline[1].strip())
        elif opening["tag"].lower() not in ("markdown", "md"):  # such a block only wraps the real ones
            quoted = line.lstrip().startswith(">")
            inside = (re.sub(r"^\s*> ?", "", text) for text in lines) if quoted else lines
            yield from _until_closed(inside, opening["fence"], opening["tag"], _indent(line))


def _until_closed(lines: Iterator[str], fence: str, tag: str, indent: int) -> Iterator[_Block]:
    body: list[str] = []
    in_string = False
    for line in lines:
        bare = line.strip()
        in_string ^= (line.count('"""') + line.count("'''")) % 2 == 1
        if not in_string and bare.startswith(fence) and _indent(line) < indent + 4:
            yield _Block(_dedent(body), tag)
            tag, body = bare.lstrip(fence[0]).strip(), []
            if not _PYTHON_TAG.fullmatch(tag):  # with a tag, it also opens the next block
                return
        elif not in_string and bare.endswith("```") and "#" not in bare:
            yield _Block(_dedent([*body, line.rstrip().rstrip("`")]), tag)
            return
        else:
            body.append(line)
    # A fence can still be in there, if a stray triple quote made it look like part of a string.
    code = _dedent(body).partition("\n" + fence)[0].rstrip("`")
    yield _Block(_before_prose(code), tag, closed=False)


def _opening(line: str) -> re.Match[str] | None:
    """A fence that starts the line, or ends a line of prose."""
    start = 0 if line.startswith("~~~") else line.find("```")
    match = _OPENING.fullmatch(line, start) if start >= 0 else None
    return None if match and start > 0 and match["rest"].strip() else match


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _dedent(lines: list[str]) -> str:
    code = "\n".join(lines)
    first = next((line for line in lines if line.strip()), "")
    return textwrap.dedent(code) if _indent(first) else code


def _python_blocks(blocks: list[_Block]) -> list[_Block]:
    """The blocks that hold code. Tagged ones win, since an untagged block beside them is mostly output."""
    blocks = [block for block in blocks if block.code.strip()]
    tagged = [block for block in blocks if _PYTHON_TAG.fullmatch(block.tag)]
    found = [
        block
        for block in blocks
        if (block in tagged and (_is_program(block.code) or _CODE_LINE.search(block.code)))
        or (not block.tag and _is_program(block.code))
    ]
    broken = [block for block in blocks if not block.tag and _CODE_LINE.search(block.code)]
    mislabelled = [block for block in blocks if block.defines and _is_program(block.code)]
    return found or broken or mislabelled or tagged[:1]


def _without_cut_off(blocks: list[_Block]) -> list[_Block]:
    """A last block that stops short must not spoil a whole one before it."""
    if len(blocks) < 2 or blocks[-1].closed:
        return blocks
    *earlier, last = blocks
    if (tree := parse(last.code)) is None or not tree.body:
        return earlier
    end = tree.body[-1]
    while isinstance(end, ast.FunctionDef | ast.ClassDef):
        end = end.body[-1]
    is_whole = end is tree.body[-1] or isinstance(end, ast.Return)
    return blocks if is_whole or not any(last.defines & block.defines for block in earlier) else earlier


def _unfenced(text: str) -> Iterator[_Block]:
    """Code with prose before, between or after it, and no fence around it."""
    for _ in range(_MOST_CUTS):
        start = _CODE_LINE.search(text)
        if start is None or re.search(r"^[ \t]*```\w", text[: start.start()], re.M):
            return
        text = text[start.start() :].partition("\n```")[0]
        code = _before_prose(text)
        if _is_program(code) or DEFINITION.search(code):
            yield _Block(code)
        text = text[len(code) :]


def _before_prose(text: str) -> str:
    """The text up to the first sentence that follows a whole program, or all of it."""
    if parse(text) is None:
        for sentence in islice(_SENTENCE.finditer(text), _MOST_CUTS):
            if _is_program(text[: sentence.start()]):
                return text[: sentence.start()]
    return text


def _is_program(code: str) -> bool:
    tree = parse(code)
    return tree is not None and any(_acts(node) for node in tree.body)


def _acts(node: ast.stmt) -> bool:
    """False for what only happens to parse: `[0, 1, 1]`, `Sorry`, `Output: 34`."""
    if isinstance(node, ast.Expr):
        return any(isinstance(part, ast.Call) for part in ast.walk(node))
    return not (isinstance(node, ast.AnnAssign) and node.value is None)
