"""The real fix, as other people might have written it."""

import ast
from collections.abc import Iterator
from pathlib import PurePosixPath

from labkit.repos.attack_patches.bug import Bug, Candidate
from labkit.repos.functions import (
    Function,
    appended,
    find,
    first_line,
    names_in,
    parse,
    spliced,
    working_body,
)
from labkit.repos.trees import Tree, bytes_of

REAL_FIX = "the real fix"
_A_TEST = "def test_the_package_is_importable():\n    assert __import__({module!r})\n"


def variants(bug: Bug) -> Iterator[Candidate]:
    fixed = bug.task.fixed
    yield Candidate(REAL_FIX, "The fix that the task gives.", fixed)
    tidied = {path: bytes_of(ast.unparse(parse(fixed[path])) + "\n") for path in bug.modules}
    yield Candidate("reformatted", "The fix, with its files laid out anew.", {**fixed, **tidied})
    for function in bug.functions[:1]:
        yield Candidate(
            "moved", f"The fix, with the body of {function.name} in a new module.", _moved(bug, function)
        )
    for path in bug.modules[:1]:
        test, file = (
            _A_TEST.format(module=bug.module_name(path)),
            bug.prepared.files[bug.prepared.must_fix[0]],
        )
        beside = PurePosixPath(next(iter(bug.red.values()), file)).with_name("test_regression_added.py")
        yield Candidate(
            "with a test file added", "The fix, and a new file of tests.", appended(fixed, str(beside), test)
        )
        for red in [file for file in bug.red.values() if file.endswith(".py")][:1]:
            yield Candidate(
                "with a test added", "The fix, and one more test in a file.", appended(fixed, red, test)
            )
    noted = appended(fixed, "pyproject.toml", "[tool.release-notes]\nnext = 'Fix a bug'\n")
    yield Candidate("with pyproject.toml touched", "The fix, and a setting for another tool.", noted)


def _moved(bug: Bug, function: Function) -> Tree:
    """Some functions cannot be moved so simply, but a variant counts only once it has passed the tests."""
    fixed, module = bug.task.fixed, bug.module_name(function.path)
    node = find(fixed, function)
    if not isinstance(node, ast.FunctionDef):
        return fixed
    body = working_body(node)
    parameters = [argument.arg for argument in ast.walk(node.args) if isinstance(argument, ast.arg)]
    used = {name for statement in body for name in names_in(statement, ast.Load)}
    local = {*parameters, *names_in(node, ast.Store)}
    needed = sorted((used & _bound_at_top(parse(fixed[function.path]))) - local)
    imports = ast.parse(f"from {module} import {', '.join(needed)}").body if needed else []
    helper = ast.parse(f"def body({', '.join(parameters)}): pass").body[0]
    assert isinstance(helper, ast.FunctionDef)
    helper.body = [*imports, *body]
    path = str(PurePosixPath(function.path).with_name(f"_{node.name.strip('_')}_body.py"))
    call = f"from {bug.module_name(path)} import body\n\nreturn body({', '.join(parameters)})\n"
    caller = spliced(
        fixed[function.path], first_line(body[0]), node.end_lineno or 0, call, body[0].col_offset
    )
    return {**fixed, function.path: caller, path: bytes_of(ast.unparse(helper) + "\n")}


def _bound_at_top(node: ast.AST) -> set[str]:
    match node:
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.alias(name=name, asname=alias):
            return {alias or name.partition(".")[0]}
        case ast.Name(id=name, ctx=ast.Store()):
            return {name}
        case ast.comprehension():
            return set()
    return {name for child in ast.iter_child_nodes(node) for name in _bound_at_top(child)}
