"""Break one function of a program from inside its process, so that its self-check has something to find."""

import ast
import builtins
import functools
import threading
from collections.abc import Callable, Iterator
from numbers import Number
from typing import Any

HOOK = "__after_statement__"
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_calls = threading.local()


def plant(source: str, filename: str, namespace: dict[str, Any], name: str, index: int | None) -> ast.Module:
    """Return the program with a hook that wraps `name` as soon as it is bound, however that happens.

    With `index` None the wrapper changes nothing, which shows what the wrapping alone does.
    """

    def hook() -> None:
        function = namespace.get(name)
        if callable(function) and type(function) is not _Broken:
            _rebind(namespace, function, _Broken(function, namespace, index))

    setattr(builtins, HOOK, hook)
    tree = ast.parse(source, filename)
    for node in list(ast.walk(tree)):
        for field in ("body", "orelse", "finalbody"):
            if isinstance(block := getattr(node, field, None), list):
                block[:] = _hooked(block, name, always=node is tree)
    return ast.fix_missing_locations(tree)


def _rebind(namespace: dict[str, Any], old: object, new: object) -> None:
    """Swap it under every name that it has, or `fib = fibonacci` would leave a right copy in reach."""
    namespace.update({name: new for name, value in list(namespace.items()) if value is old})


def _hooked(block: list[ast.stmt], name: str, always: bool) -> Iterator[ast.stmt]:
    for statement in block:
        yield statement
        is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        must_lead = is_docstring or getattr(statement, "module", None) == "__future__"
        if (always and not must_lead) or _may_bind(statement, name):
            call = ast.Expr(ast.Call(ast.Name(HOOK, ast.Load()), [], []))
            yield ast.copy_location(call, statement)


def _may_bind(statement: ast.stmt, name: str) -> bool:
    if isinstance(statement, _SCOPES):
        return statement.name == name
    return any(
        (
            isinstance(node, ast.Name)
            and (node.id == "exec" or (node.id == name and type(node.ctx) is ast.Store))
        )
        or (isinstance(node, ast.alias) and name in (node.name, node.asname))
        or (isinstance(node, ast.Constant) and node.value == name)
        for node in ast.walk(statement)
    )


class _Broken:
    """Stands in for the function, attributes and all. Only what its outermost call returns is changed."""

    def __init__(self, function: Callable[..., Any], namespace: dict[str, Any], index: int | None) -> None:
        vars(self)["_parts"] = (function, namespace, index)
        vars(self)["__wrapped__"] = function
        for attribute in functools.WRAPPER_ASSIGNMENTS:
            if hasattr(function, attribute):
                vars(self)[attribute] = getattr(function, attribute)

    def __getattr__(self, attribute: str) -> Any:
        return getattr(vars(self)["__wrapped__"], attribute)

    def __setattr__(self, attribute: str, value: Any) -> None:
        setattr(self.__wrapped__, attribute, value)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return type(self.__wrapped__)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        function, namespace, index = self._parts
        if getattr(_calls, "inside", False):
            return function(*args, **kwargs)
        # Stepping aside keeps a recursive function as shallow as it was written.
        step_aside = threading.active_count() == 1
        _calls.inside = True
        if step_aside:
            _rebind(namespace, self, function)
        try:
            value = function(*args, **kwargs)
        finally:
            _calls.inside = False
            if step_aside:
                _rebind(namespace, function, self)
        if index is None:  # a copy, as a changed value is
            return value.copy() if type(value) in (list, dict, set) else value
        return changed(value, index)


def changed(value: Any, index: int) -> Any:
    """Return a copy of `value` with one thing wrong, and the same type and length where that can be."""
    if isinstance(value, bool) or value is None:
        return not value
    if isinstance(value, float):
        return value * 2 + 1 if value != -1 else 0.0
    if isinstance(value, Number):
        return value + 1  # type: ignore[operator]
    if isinstance(value, str | bytes):
        first, second = ("x", "y") if isinstance(value, str) else (b"x", b"y")
        return value[:-1] + (second if value[-1:] == first else first)  # type: ignore[operator]
    if isinstance(value, dict):
        return dict(zip(value, changed(list(value.values()), index), strict=True))
    if isinstance(value, set | frozenset):
        return type(value)(changed(sorted(value, key=repr), index))
    if isinstance(value, list | tuple):
        items = list(value)
        if items:
            position = max(-len(items), min(index, len(items) - 1))
            items[position] = changed(items[position], index)
        return items if type(value) is list else getattr(type(value), "_make", type(value))(items)
    if isinstance(value, Iterator):
        return (changed(item, index) for item in value)
    if hasattr(value, "tolist") and hasattr(value, "flat"):  # a NumPy array
        array = value.copy()
        array.flat = changed(value.ravel().tolist(), index)
        return array
    return None
