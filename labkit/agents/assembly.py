"""Make one program of a reply's blocks of code, by the names that each sets and needs. Prose plays no part.

Blocks are read in order, like a notebook's cells, but a block that defines a name again takes the place of
the old definition, and a block that is a whole program takes the place of the old one's prints and tests.
"""

import ast
import re
import sys
from collections.abc import Sequence
from itertools import groupby

from labkit.agents.statements import Kind, Statement, needed_by, parse, set_by, statements_in

DEFINITION = re.compile(r"^(?:(?:async )?def|class) (\w+)", re.M)


def assemble(blocks: Sequence[str]) -> str:
    """The program that these blocks, at least one, add up to."""
    program, broken = _Program(), None
    for number, code in enumerate(block.strip("\n") for block in blocks):
        if _is_excerpt(code, program.text()):
            continue
        if (tree := parse(code)) is None:
            broken = code if DEFINITION.search(code) else broken  # Anything less is a fragment.
            continue
        statements = statements_in(code, tree, number)
        broken = None if set_by(statements, Kind.DEFINITION) else broken
        program.add(statements)
    return broken or program.text() or blocks[-1]


class _Program:
    def __init__(self) -> None:
        self._statements: list[Statement] = []
        self._left_over: set[Statement] = set()  # of an older version: kept only if the newer one needs them

    def add(self, block: list[Statement]) -> None:
        old = self._statements
        defined = set_by(old, Kind.DEFINITION)
        block = [each for each in _without_own_import(block, defined) if not _is_placeholder(each, defined)]
        defines, needs = set_by(block, Kind.DEFINITION), needed_by(block)
        if not defines and needs - (known := set_by(old)) and "*" not in known | set_by(block):
            return  # It could not run here: a line that is quoted, or a call with a made-up argument.
        acts = any(each.kind is Kind.ACTION for each in block)
        replaced = [each for each in old if each.kind is Kind.DEFINITION and each.sets & defines]
        stands_alone = acts and needs <= set_by(old, Kind.IMPORT) and (defines or not defined)
        if replaced or stands_alone:
            self._retire(acts)
        if not replaced:
            self._statements = old + block
            return
        place = old.index(replaced[0])
        last = max(
            at for at, each in enumerate(block) if each.kind is Kind.DEFINITION and each.sets & defined
        )
        after = [each for each in old[place:] if each not in replaced]
        self._statements = [*old[:place], *block[: last + 1], *after, *block[last + 1 :]]

    def text(self) -> str:
        pieces = groupby(self._kept(), lambda each: each.block)
        return "\n\n".join("\n".join(each.text for each in piece).strip("\n") for _, piece in pieces)

    def _retire(self, actions_too: bool) -> None:
        """A fix that only defines is run by the old prints and tests. A block of imports alone stays too."""
        versions = {each.block for each in self._statements if each.kind is not Kind.IMPORT}
        for each in self._statements:
            stays = each.kind is Kind.DEFINITION or (each.kind is Kind.ACTION and not actions_too)
            if each.block in versions and not stays:
                self._left_over.add(each)

    def _kept(self) -> list[Statement]:
        kept = set(self._statements) - self._left_over
        modules = set_by(self._statements, Kind.IMPORT)
        needs = needed_by([each for each in self._statements if each in kept])
        size = -1
        while size < len(kept):
            size = len(kept)
            for each in reversed(self._statements):
                is_needed = (each.sets | (each.changes - modules)) & needs or (needs and "*" in each.sets)
                if is_needed and each not in kept:
                    kept.add(each)
                    needs |= each.needs
        return [each for each in self._statements if each in kept]


def _is_excerpt(code: str, program: str) -> bool:
    """Whether it only quotes the program, to explain it. A fix may do no more than move or indent a line."""
    if DEFINITION.search(code):
        return f"\n{_squeezed(code)}\n" in f"\n{_squeezed(program)}\n"
    return set(map(str.strip, code.split("\n"))) <= {"", *map(str.strip, program.split("\n"))}


def _squeezed(code: str) -> str:
    return "\n".join(line.rstrip() for line in code.split("\n") if line.strip())


def _is_placeholder(statement: Statement, defined: set[str]) -> bool:
    """Whether it is a `def` with no body, which stands for one that was given above."""
    if not (isinstance(node := statement.node, ast.FunctionDef) and node.name in defined):
        return False
    return all(
        isinstance(line, ast.Pass) or (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))
        for line in node.body
    )


def _without_own_import(block: list[Statement], defined: set[str]) -> list[Statement]:
    """A block that imports the reply's own code is another file. It counts only if it adds to the program."""
    own = [
        each
        for at, each in enumerate(block)
        if each.kind is Kind.IMPORT
        and _imports_from(each, block, defined | set_by(block[:at], Kind.DEFINITION))
    ]
    if not own:
        return block
    adds = any(each.kind is Kind.DEFINITION and not _is_a_test(each) for each in block)
    rest = [each for each in block if each not in own]
    return rest if adds and set_by(own) & needed_by(rest) <= defined else []


def _imports_from(statement: Statement, block: list[Statement], defined: set[str]) -> bool:
    match statement.node:
        case ast.ImportFrom(module=module, names=names) if not _is_standard(module or ""):
            taken = {alias.name for alias in names}
            return bool(defined & (needed_by(block) if "*" in taken else taken))
        case ast.Import(names=[alias]) if not _is_standard(alias.name):
            used = re.findall(rf"\b{re.escape(alias.asname or alias.name)}\.(\w+)", _text(block))
            return bool(used) and set(used) <= defined - set_by(block)
    return False


def _text(block: list[Statement]) -> str:
    return "\n".join(each.text for each in block)


def _is_standard(module: str) -> bool:
    return module.partition(".")[0] in sys.stdlib_module_names


def _is_a_test(statement: Statement) -> bool:
    return all(name.lower().startswith("test") or name.endswith(("Test", "Tests")) for name in statement.sets)
