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
    defined_in = [set(DEFINITION.findall(code)) for code in blocks]
    for number, code in enumerate(block.strip("\n") for block in blocks):
        if _is_excerpt(code, program.text()):
            continue
        if (tree := parse(code)) is None:
            broken = code if defined_in[number] and "\n" in code else broken  # Anything less is a fragment.
            continue
        statements = statements_in(code, tree, number)
        broken = None if set_by(statements, Kind.DEFINITION) else broken
        program.add(statements, set().union(*defined_in[number + 1 :]))
    return broken or program.text() or blocks[-1]


class _Program:
    def __init__(self) -> None:
        self._statements: list[Statement] = []
        self._left_over: set[Statement] = set()  # of an older version: kept only if the newer one needs them

    def add(self, block: list[Statement], defined_later: set[str]) -> None:
        old = self._statements
        defined = set_by(old, Kind.DEFINITION)
        block = [each for each in _without_own_name(block) if not _is_placeholder(each, defined)]
        defines = set_by(block, Kind.DEFINITION)
        own = [each for each in block if _imports_from(each, block, (defined | defined_later) - defines)]
        if own and not (defines & defined) - {"main"}:
            # It is no new version, but another file that uses the program. It can add definitions.
            block = [each for each in block if each not in own and _may_add(each)]
            self._left_over.update(each for each in block if each.kind is not Kind.DEFINITION)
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
    """Whether it is a `def` that leaves out some of its body, and so stands for one that was given above."""
    if not (isinstance(node := statement.node, ast.FunctionDef) and node.name in defined):
        return False
    idle = [line for line in node.body if isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant)]
    if any(ast.unparse(line) == "..." for line in idle):
        return True
    return all(line in idle or isinstance(line, ast.Pass) for line in node.body)


def _without_own_name(block: list[Statement]) -> list[Statement]:
    """Two files in one block: the second need not import what the first has just defined."""
    kept, defined = [], set[str]()
    for each in block:
        if not (each.kind is Kind.IMPORT and defined and _imports_from(each, block, defined)):
            kept.append(each)
        defined |= each.sets if each.kind is Kind.DEFINITION else set()
    return kept


def _imports_from(statement: Statement, block: list[Statement], defined: set[str]) -> bool:
    """Whether it imports, at any depth, names that the reply itself defines."""
    return any(_takes(node, block) & defined for node in ast.walk(statement.node))


def _takes(node: ast.AST, block: list[Statement]) -> set[str]:
    """The names that an import takes from outside the standard library."""
    match node:
        case ast.ImportFrom(module=module, names=names) if not _is_standard(module or ""):
            return needed_by(block) if names[0].name == "*" else {alias.name for alias in names}
        case ast.Import(names=[alias]) if not _is_standard(alias.name):
            used = re.findall(rf"\b{re.escape(alias.asname or alias.name)}\.(\w+)", _text(block))
            return set(used)
    return set()


def _text(block: list[Statement]) -> str:
    return "\n".join(each.text for each in block)


def _is_standard(module: str) -> bool:
    return module.partition(".")[0] in sys.stdlib_module_names


def _may_add(statement: Statement) -> bool:
    """Whether a statement of another file is more than a use or a test of the program."""
    is_test = any(name.lower().startswith("test") for name in statement.sets) or "unittest" in statement.needs
    return statement.kind is not Kind.ACTION and not is_test
