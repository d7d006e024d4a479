"""Which of a master's names the grader defines for itself, and which are the student's."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache

from grading.assignments.master import Master, MasterCell
from grading.engine.boundary.magics import parse
from labkit.files.cell_names import names_in


@dataclass(frozen=True)
class Plan:
    # Imports that students are given, and locked cells' functions and constants: these cannot be swapped.
    trusted: dict[str, ast.stmt] = field(default_factory=dict)
    star_imports: list[str] = field(default_factory=list)
    deletable: set[str] = field(default_factory=set)  # trusted imports that only an editable cell makes
    imported_in_answers: dict[str, ast.stmt] = field(default_factory=dict)  # within a solution's region
    givens: dict[str, str] = field(
        default_factory=dict
    )  # other data of locked cells: the last cell to set it
    # For each name of locked cells, the statements that make it, with their cells' ids.
    definitions: dict[str, list[tuple[str, ast.stmt]]] = field(default_factory=dict)
    bound: set[str] = field(default_factory=set)  # every name of the notebook
    forwarded: set[str] = field(
        default_factory=set
    )  # a test that sets one means the student's code to see it
    reassigned: set[str] = field(default_factory=set)  # by the notebook's functions

    def needed_by(self, names: Iterable[str]) -> set[str]:
        """These, and the locked cells' other names that their code uses, however indirectly."""
        found, waiting = set(), list(names)
        while waiting:
            if (name := waiting.pop()) not in found:
                found.add(name)
                for _, statement in self.definitions.get(name, ()):
                    waiting += names_in(ast.unparse(statement)).uses & (
                        self.givens.keys() | self.trusted.keys()
                    )
        return found - self.trusted.keys()


@cache
def plan_of(master: Master) -> Plan:
    plan = Plan(forwarded={"input", "print", "open"})
    theirs, rebound, locked = set(master.answer_names), set(master.answer_names), set[str]()
    for cell in master.cells:
        if not cell.is_code or cell.is_test:
            continue
        plan.bound.update(names_in(cell.source).binds)
        plan.forwarded.update(names_in(cell.source).uses_later)
        for statement in _statements(cell):
            names = names_in(ast.unparse(statement))
            plan.reassigned.update(
                n for node in ast.walk(statement) if isinstance(node, ast.Global) for n in node.names
            )
            if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                plan.forwarded.add(statement.name)
            if isinstance(statement, ast.Import | ast.ImportFrom):
                _add_import(plan, statement, cell)
            elif (
                not cell.is_editable and _is_fixed(statement, plan) and not names.binds & plan.trusted.keys()
            ):
                plan.trusted.update(dict.fromkeys(names.binds, statement))
            else:
                rebound |= names.binds
            if cell.is_editable:
                continue
            locked |= names.binds
            for name in names.binds | (_changed_by(statement) & plan.definitions.keys()):
                if name in names.defines or not names.binds:
                    plan.definitions.setdefault(name, []).append((cell.id, statement))
            if names.uses & theirs:
                theirs |= names.binds
            else:
                plan.givens.update(dict.fromkeys(names.defines, cell.id))
    plan.forwarded.update(plan.reassigned)
    plan.deletable.difference_update(locked)
    for name in (rebound | plan.reassigned) & plan.trusted.keys():
        del plan.trusted[name]
    for name in (theirs | plan.trusted.keys()) & plan.givens.keys():
        del plan.givens[name]
    for name in (rebound | plan.trusted.keys()) & plan.imported_in_answers.keys():
        del plan.imported_in_answers[name]
    for name in master.answer_names & plan.definitions.keys():
        del plan.definitions[name]
    return plan


def _add_import(plan: Plan, statement: ast.Import | ast.ImportFrom, cell: MasterCell) -> None:
    if isinstance(statement, ast.ImportFrom) and statement.names[0].name == "*":
        if f"from {statement.module} import *" in " ".join(cell.released.split()) or not cell.is_answer:
            plan.star_imports.insert(0, statement.module or "")
        return
    for name in names_in(ast.unparse(statement)).binds:
        if cell.is_answer and name not in names_in(cell.released).imports:
            plan.imported_in_answers[name] = statement
            continue
        plan.trusted[name] = statement
        if cell.is_editable:
            plan.deletable.add(name)


def _changed_by(statement: ast.stmt) -> set[str]:
    """The `a` of `a.b = 0`, `a[b] = 0` and `a.b(c)`."""
    part: ast.expr
    match statement:
        case ast.Assign(targets=[part]) | ast.Expr(value=ast.Call(func=ast.Attribute() as part)):
            while isinstance(part, ast.Attribute | ast.Subscript):
                part = part.value
            return {part.id} if isinstance(part, ast.Name) else set()
    return set()


def _statements(cell: MasterCell) -> Iterator[ast.stmt]:
    try:
        body = parse(cell.source).body
    except SyntaxError:
        return
    for statement in body:
        only_imports = isinstance(statement, ast.Try) and all(
            isinstance(line, ast.Import | ast.ImportFrom) for line in statement.body
        )
        yield from statement.body if only_imports else [statement]  # type: ignore[attr-defined]


def _is_fixed(statement: ast.stmt, plan: Plan) -> bool:
    """Whether the grader's own copy can stand for the notebook's: it is code, or can never change."""
    match statement:
        case ast.FunctionDef():
            return True
        case ast.ClassDef(bases=bases):
            return any("TestCase" in ast.unparse(base) for base in bases)
        case ast.Assign(value=ast.Lambda()):
            return True
        case ast.Assign(value=ast.Call(func=function)):
            return ast.unparse(function).endswith("TestCase")
        case ast.Assign(value=ast.Attribute(attr=name) as value) if name.startswith(
            ("assert", "allclose", "isclose")
        ):
            return names_in(ast.unparse(value)).uses <= plan.trusted.keys()
        case ast.Assign(value=value):
            try:
                hash(ast.literal_eval(value))
            except (ValueError, TypeError):
                return False
            return True
    return False
