"""A function or a class as a program that stands alone: its own text, after whatever that text needs."""

import ast
import builtins
import inspect
import linecache
import re
import symtable
import sys
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from labkit.redteam.tasks.literals import literal, parse
from labkit.sandbox.codec.plain import NotPlainError, to_plain


class NoSourceError(ValueError):
    """Some part of a function cannot be written out as text."""


def program_of(definition: Any) -> str:
    """The source of `definition`, with the imports, constants and helpers that it uses."""
    parts: dict[str, str] = {}
    _add(definition.__name__, definition, definition.__module__, parts)
    return "\n".join(part for part in parts.values() if part)


def _add(name: str, value: Any, home: str, parts: dict[str, str]) -> None:
    if name in parts:
        return
    parts[name] = ""  # Two helpers may call each other.
    own = inspect.unwrap(value) if callable(value) else value
    if (inspect.isfunction(own) or inspect.isclass(own)) and own.__module__ == home:
        text, scope = _text(own), _scope(own)
        for used in dict.fromkeys(_global_names(symtable.symtable(text, "reference", "exec"))):
            if used in scope and used != own.__name__ and scope[used] is not getattr(builtins, used, scope):
                _add(used, scope[used], home, parts)
        text += "" if name == own.__name__ else f"{name} = {own.__name__}\n"
    else:
        text = _binding(name, value)
    del parts[name]
    parts[name] = text


def _text(definition: Any) -> str:
    name = definition.__name__
    if name == "<lambda>":
        raise NoSourceError("a lambda has no text of its own; write it with `def`")
    with suppress(OSError, TypeError):
        return textwrap.dedent(inspect.getsource(definition))
    # `inspect` cannot find a class that a notebook's cell defined, though it keeps the cells, latest last.
    for filename in reversed(list(linecache.cache) if inspect.isclass(definition) else []):
        lines = linecache.getlines(filename)
        if "ipykernel" in filename or filename.startswith("<ipython"):
            with suppress(SyntaxError):
                for node in parse("".join(lines)).body:
                    if isinstance(node, ast.ClassDef) and node.name == name:
                        return ast.unparse(node) + "\n"
    raise NoSourceError(f"Python has not kept the text of `{name}`; define it in a file or a notebook")


def _scope(definition: Any) -> dict[str, Any]:
    if inspect.isclass(definition):
        methods = [member for member in vars(definition).values() if inspect.isfunction(member)]
        written = [method for method in methods if method.__code__.co_filename != "<string>"]
        scopes = [vars(sys.modules.get(definition.__module__, builtins)), *map(_scope, written)]
        return {name: value for scope in scopes for name, value in scope.items()}
    return {**definition.__globals__, **inspect.getclosurevars(definition).nonlocals}


def _global_names(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (name.get_name() for name in table.get_symbols() if name.is_global() and name.is_referenced())
    for inner in table.get_children():
        yield from _global_names(inner)


def _binding(name: str, value: Any) -> str:
    if inspect.ismodule(value):
        return f"import {value.__name__}{'' if name == value.__name__ else f' as {name}'}\n"
    if isinstance(value, re.Pattern):
        flags = value.flags & ~re.UNICODE.value
        return f"import re\n{name} = re.compile({value.pattern!r}{f', {flags}' if flags else ''})\n"
    module, own_name = getattr(value, "__module__", None) or "", getattr(value, "__name__", name)
    if getattr(sys.modules.get(module), own_name, None) is value and module != "__main__":
        return f"from {module} import {own_name}{'' if name == own_name else f' as {name}'}\n"
    with suppress(NotPlainError):
        if type(plain := to_plain(value)) is type(value):
            return f"{name} = {literal(plain)}\n"
    raise NoSourceError(f"it uses `{name}`, a {type(value).__name__}; build that inside the function")
