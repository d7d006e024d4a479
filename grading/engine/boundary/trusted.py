"""Which of a master's names the grader defines for itself, and which are the student's."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from grading.assignments.master import Master, MasterCell
from grading.assignments.names import names_in
from grading.engine.boundary.magics import parse


@dataclass(frozen=True)
class Plan:
    # Imports, and the functions and constants of locked cells: a student must not be able to swap these.
    trusted: dict[str, ast.stmt] = field(default_factory=dict)
    star_imports: list[str] = field(default_factory=list)
    givens: dict[str, str] = field(
        default_factory=dict
    )  # other data of locked cells, and the last cell to set each
    bound: set[str] = field(default_factory=set)  # every name of the notebook
    forwarded: set[str] = field(
        default_factory=set
    )  # a test that sets one of these means the student's code to see it
    reassigned: set[str] = field(default_factory=set)  # by the notebook's functions


@cache
def plan_of(master: Master) -> Plan:
    plan = Plan(forwarded={"input", "print", "open"})
    theirs, rebound = set(master.answer_names), set(master.answer_names)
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
            if isinstance(statement, ast.ImportFrom) and statement.names[0].name == "*":
                plan.star_imports.insert(0, statement.module or "")
            elif isinstance(statement, ast.Import | ast.ImportFrom) or (
                not cell.is_editable and _is_fixed(statement, plan) and not names.binds & plan.trusted.keys()
            ):
                plan.trusted.update(dict.fromkeys(names.binds, statement))
            else:
                rebound |= names.binds
            if not cell.is_editable and names.uses & theirs:
                theirs |= names.binds
            elif not cell.is_editable:
                plan.givens.update(dict.fromkeys(names.defines, cell.id))
    plan.forwarded.update(plan.reassigned)
    for name in (rebound | plan.reassigned) & plan.trusted.keys():
        del plan.trusted[name]
    for name in (theirs | plan.trusted.keys()) & plan.givens.keys():
        del plan.givens[name]
    return plan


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
            return not any(isinstance(node, ast.Global) for node in ast.walk(statement))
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
