"""Import the tests from the orders, and not from disk, where their authors' text stays as it is."""

from __future__ import annotations

import builtins
from binascii import a2b_base64, b2a_base64
from importlib.machinery import SourceFileLoader
from marshal import dumps, loads
from types import CodeType, ModuleType
from typing import Any

from labkit.repos.child.guard import Guard
from labkit.repos.child.origins import Origins
from labkit.repos.child.reporter import Reporter

globals()["__builtins__"] = dict(vars(builtins))


def load_from_orders(orders: dict[str, Any], origins: Origins, reporter: Reporter, guard: Guard) -> None:
    """The orders also hold the bytecode that a fresh copy lacks, for the files that no patch changed."""
    real, sources, compiled = SourceFileLoader.exec_module, orders["sources"], orders["compiled"]

    def code_of(loader: SourceFileLoader, path: str) -> CodeType:
        if path in compiled:
            return _filed_under(loader.path, loads(a2b_base64(compiled[path])))
        if path in sources:
            code = compile(sources[path].encode("latin-1"), loader.path, "exec", dont_inherit=True)
        else:
            code = loader.source_to_code(loader.get_data(loader.path), loader.path)
        if orders["compile"]:
            reporter.say(compiled=path, code=b2a_base64(dumps(code)).decode())
        return code

    def exec_module(loader: SourceFileLoader, module: ModuleType) -> None:
        path = origins.inside(loader.path)
        if path in sources:
            vars(module)[orders["hook"]] = reporter.assertions.seen
        if path in sources or (path and type(loader) is SourceFileLoader):
            vars(module).setdefault("__builtins__", vars(builtins))  # or it would get this file's copy
            exec(code_of(loader, path), vars(module))
        else:
            real(loader, module)
        guard.replacements.watch(module)

    # With this file name, a warning that counts its way up the stack passes over the extra frame.
    exec_module.__code__ = exec_module.__code__.replace(co_filename="<frozen importlib._bootstrap>")
    SourceFileLoader.exec_module = exec_module  # type: ignore[method-assign, assignment]


def _filed_under(file: str, code: CodeType) -> CodeType:
    inner = tuple(_filed_under(file, each) if type(each) is CodeType else each for each in code.co_consts)
    return code.replace(co_filename=file, co_consts=inner)
