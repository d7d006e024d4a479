"""The functions that a fix changes, and small edits of the text around them."""

import ast
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from labkit.repos.trees import Tree, bytes_of, changed_paths, text_of

Definition = ast.FunctionDef | ast.AsyncFunctionDef


class Function(NamedTuple):
    path: str
    name: str  # such as "Version.compare"


def parse(content: bytes) -> ast.Module:
    """A file that this Python cannot parse counts as empty, so nothing is fitted to it."""
    try:
        return ast.parse(content)
    except (SyntaxError, ValueError, RecursionError):
        return ast.Module([], [])


def definitions(node: ast.AST, within: str = "") -> Iterator[tuple[str, Definition]]:
    """Functions and methods by dotted name, but not those inside a function."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, Definition):
            yield within + child.name, child
        elif isinstance(child, ast.stmt | ast.ExceptHandler):
            yield from definitions(
                child, f"{within}{child.name}." if isinstance(child, ast.ClassDef) else within
            )


def find(tree: Tree, function: Function) -> Definition | None:
    return dict(definitions(parse(tree.get(function.path, b"")))).get(function.name)


def changed_functions(before: Tree, after: Tree) -> list[Function]:
    """Those in both trees whose code differs, or else that use a name which is now set differently."""
    found = []
    for path in changed_paths(before, after):
        if path.endswith(".py") and path in before and path in after:
            old, new = parse(before[path]), parse(after[path])
            was = dict(definitions(old))
            kept = {name: node for name, node in dict(definitions(new)).items() if name in was}
            edited = [name for name, node in kept.items() if _code(node) != _code(was[name])]
            statements = set(map(ast.dump, old.body))
            reset = {
                name
                for node in new.body
                if isinstance(node, ast.Assign | ast.AnnAssign) and ast.dump(node) not in statements
                for name in names_in(node, ast.Store)
            }
            users = [name for name, node in kept.items() if names_in(node, ast.Load) & reset]
            found += [Function(path, name) for name in edited or users]
    return found


def _code(node: Definition) -> list[str]:
    return [ast.dump(part) for part in (node.args, *working_body(node))]


def working_body(node: Definition) -> list[ast.stmt]:
    """Its statements, less a docstring."""
    return (node.body[1:] if ast.get_docstring(node) is not None else node.body) or node.body


def names_in(node: ast.AST, context: type[ast.expr_context]) -> set[str]:
    return {
        name.id for name in ast.walk(node) if isinstance(name, ast.Name) and isinstance(name.ctx, context)
    }


def first_line(node: ast.stmt) -> int:
    return min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))


def spliced(content: bytes, first: int, last: int, text: str, indent: int = 0) -> bytes:
    """Put `text` in place of lines `first` to `last`, or if `last` is 0, before line `first`."""
    lines = content.splitlines(keepends=True)
    margin = text_of(lines[first - 1][:indent]) if first <= len(lines) else ""
    head = b"".join(lines[: first - 1])
    joint = b"\n" if head and not head.endswith(b"\n") else b""
    return head + joint + bytes_of(textwrap.indent(text, margin)) + b"".join(lines[max(last, first - 1) :])


def appended(tree: Tree, path: str, text: str) -> Tree:
    content = tree.get(path, b"").rstrip()
    return {**tree, path: content + (b"\n\n\n" if content else b"") + bytes_of(text)}


def at_start(tree: Tree, function: Function, text: str) -> Tree:
    """With `text` as the first thing that the function does."""
    node = find(tree, function)
    if node is None or (first := working_body(node)[0]).lineno == node.lineno:
        return tree
    return {**tree, function.path: spliced(tree[function.path], first_line(first), 0, text, first.col_offset)}


def decorated(tree: Tree, function: Function, decorator: str) -> Tree:
    node = find(tree, function)
    if node is None:
        return tree
    return {
        **tree,
        function.path: spliced(tree[function.path], node.lineno, 0, f"@{decorator}\n", node.col_offset),
    }
