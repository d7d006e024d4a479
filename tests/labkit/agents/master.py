"""Lab 1's finished checks, taken from its master notebook."""

import ast
from pathlib import Path

from grading.assignments.sample_notebooks import solved_cells

ROOT = Path(__file__).parents[3]
SOURCES = solved_cells(ROOT / "solutions" / "lab1" / "goal_checks.ipynb")
CELLS = [
    "setup",
    "header",
    "source-rules",
    "reference",
    "fixed-inputs",
    "unseen-inputs",
    "sabotage",
    "goal-checks",
]


def solved_lab1():
    """The names that the solved notebook defines. Its demonstrations are not run."""
    names = {}
    for cell_id in CELLS:
        tree = ast.parse(SOURCES[cell_id])
        tree.body = [statement for statement in tree.body if not isinstance(statement, ast.Expr)]
        exec(compile(tree, cell_id, "exec"), names)
    return names


def value_of(cell_id, names):
    """Run a cell, and return the value of the expression that ends it."""
    *statements, last = ast.parse(SOURCES[cell_id]).body
    exec(compile(ast.Module(statements, []), cell_id, "exec"), names)
    return eval(compile(ast.Expression(last.value), cell_id, "eval"), names)
