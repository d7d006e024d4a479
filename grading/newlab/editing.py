"""Small edits to a function's text, which leave the rest as its author wrote it."""

import ast
import keyword
import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass

from labkit.redteam.tasks.literals import imports_for, parse


class Names:
    """Names that clash with nothing in the reference."""

    def __init__(self, reference: str) -> None:
        self._taken = {*re.findall(r"\w+", reference), *keyword.kwlist}
        tree = parse(reference)
        self._imported = {
            f"from {node.module} import {alias.name}"
            for node in tree.body
            if isinstance(node, ast.ImportFrom)
            for alias in node.names
            if not alias.asname
        }
        self._bound_anywhere = {_binding(node) for node in ast.walk(tree)}
        outside = (node for node in tree.body if not isinstance(node, ast.FunctionDef))
        self._bound = {*map(_binding, tree.body), *(_binding(n) for node in outside for n in ast.walk(node))}
        self._imports: set[str] = set()

    def fresh(self, stem: str) -> str:
        while stem in self._taken:
            stem += "_"
        self._taken.add(stem)
        return stem

    def value(self, text: str, inside: bool = False) -> str:
        """Text with values in it, made to work even where the reference has a `date` or `time` of its own.

        `inside` the function, its parameters and variables hide such names too.
        """
        tree = parse(text)
        heads = [node.func for node in ast.walk(tree) if isinstance(node, ast.Call)]
        heads += [
            node.value for node in ast.walk(tree) if isinstance(node, ast.Attribute) and node.attr == "utc"
        ]
        used = [node for node in heads if isinstance(node, ast.Name)]
        for line in imports_for(text).splitlines():
            name = line.split()[-1]
            if mine := [node for node in used if node.id == name]:
                if name in (self._bound_anywhere if inside else self._bound):
                    line += f" as _{name}"
                    for node in mine:
                        node.id = f"_{name}"
                    text = ast.unparse(tree)
                self._imports.add(line)
        return text

    def with_imports(self, source: str) -> str:
        """`source`, importing what the values so far need."""
        lines = sorted(self._imports - self._imported)
        future = [node for node in parse(source).body if getattr(node, "module", "") == "__future__"]
        at = (future[-1].end_lineno or 0) if future else 0
        gap = [] if not lines or re.match(r"(from|import) ", source) else [""]
        old = source.split("\n")
        return "\n".join([*old[:at], *lines, *gap, *old[at:]])


def _binding(node: ast.AST) -> str:
    match node:
        case ast.Import(names=[alias, *_]):
            return alias.asname or alias.name
        case ast.arg(arg=name) | ast.Name(id=name, ctx=ast.Store()) | ast.FunctionDef(name=name):
            return name
    return ""


@dataclass(frozen=True)
class Function:
    """One function in a program's text."""

    source: str
    name: str

    @property
    def node(self) -> ast.FunctionDef:
        found = [n for n in parse(self.source).body if isinstance(n, ast.FunctionDef) and n.name == self.name]
        return found[-1]

    @property
    def parameters(self) -> list[str]:
        given = self.node.args
        return [each.arg for each in (*given.posonlyargs, *given.args, *given.kwonlyargs)]

    @property
    def takes_a_guard(self) -> bool:
        """Whether lines can go at its top: it has a block of its own, and does not call itself."""
        node, mentions = self.node, (n for n in ast.walk(parse(self.source)) if isinstance(n, ast.Name))
        own_line = not self.source.split("\n")[node.body[0].lineno - 1][: node.body[0].col_offset].strip()
        return own_line and all(each.id != self.name for each in mentions)

    def header(self) -> str:
        bare = self.node.args
        for each in ast.walk(bare):
            if isinstance(each, ast.arg):
                each.annotation = None
        return f"def {self.name}({ast.unparse(bare)}):"

    def call_of(self, other: str) -> str:
        """A call that passes this function's arguments on."""
        by_name = {each.arg for each in self.node.args.kwonlyargs}
        return (
            f"{other}({', '.join(f'{each}={each}' if each in by_name else each for each in self.parameters)})"
        )

    def guarded(self, lines: str) -> str:
        """With `lines` at its top, after any docstring."""
        node, old = self.node, self.source.split("\n")
        first = node.body[ast.get_docstring(node) is not None]
        at = _first_line(first)
        indent = re.sub(r"\S.*", "", old[at])
        new = [indent + line.replace("    ", indent) for line in lines.split("\n")]
        return "\n".join([*old[:at], *new, *old[at:]])

    def wrapped(self, helper: str, body: str) -> str:
        """Renamed to `helper`, with a new function of the old name after it."""
        lines = [line.encode() for line in self.source.split("\n")]
        mentions = [n for n in ast.walk(parse(self.source)) if isinstance(n, ast.Name) and n.id == self.name]
        for each in sorted(mentions, key=lambda n: (n.lineno, n.col_offset), reverse=True):
            line = lines[each.lineno - 1]
            lines[each.lineno - 1] = line[: each.col_offset] + helper.encode() + line[each.end_col_offset :]
        at = self.node.lineno - 1
        lines[at] = re.sub(rf"def\s+{self.name}".encode(), f"def {helper}".encode(), lines[at], count=1)
        return joined([b"\n".join(lines).decode(), f"{self.header()}\n{textwrap.indent(body, '    ')}"])

    def before(self) -> str:
        """The text above it."""
        return "\n".join(self.source.split("\n")[: _first_line(self.node)]).strip()

    def preceded_by(self, line: str) -> str:
        node, old = self.node, self.source.split("\n")
        at = _first_line(node)
        return "\n".join([*old[:at], line, *old[at:]])


def _first_line(statement: ast.stmt) -> int:
    """Counted from 0, and with any decorator."""
    decorators: list[ast.expr] = getattr(statement, "decorator_list", [])
    return (decorators[0].lineno if decorators else statement.lineno) - 1


def filled(template: str, values: dict[str, str]) -> str:
    """Each word in capitals that `values` has is replaced, in one pass."""
    return re.sub(r"\b[A-Z]{4,}\b", lambda word: values.get(word[0], word[0]), template)


def joined(parts: Iterable[str]) -> str:
    return "\n\n".join(part.strip("\n") for part in parts) + "\n"
