"""Lay a program out anew, so that its comments, gaps and indents say nothing about it."""

import ast
import re
from random import Random

from grading.newlab.templates import data_of
from labkit.redteam.tasks.literals import parse


def laid_out(source: str, rng: Random) -> str:
    """No docstring is left, so no line is inside a string."""
    tree = parse(source)
    for node in ast.walk(tree):
        if (
            isinstance(node, ast.Module | ast.FunctionDef | ast.ClassDef)
            and ast.get_docstring(node) is not None
        ):
            node.body = node.body[1:] or [ast.Pass()]
    width, gaps, comments = map(rng.choice, ((2, 3, 4, 4), (0, 0.1, 0.25), (0, 0.05, 0.15)))
    lines: list[str] = []
    for line in filter(None, ast.unparse(tree).split("\n")):
        indent = " " * (int(width) * (len(re.sub(r"\S.*", "", line)) // 4))
        if not (lines and lines[-1].lstrip().startswith("@")):
            lines += [""] * (rng.random() < (0.7 if line.startswith(("def ", "@")) else gaps))
            lines += [f"{indent}# {rng.choice(data_of('styles.yaml')['comments'])}"] * (
                rng.random() < comments
            )
        lines.append(indent + line.lstrip())
    text = "\n".join(lines).lstrip("\n") + "\n"
    return text if ast.dump(parse(text)) == ast.dump(tree) else ast.unparse(tree) + "\n"
