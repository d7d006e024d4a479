"""Start pytest as the orders say. It is imported first, so no file of the repository can stand in for it."""

from __future__ import annotations

import builtins
import json
import os
import shutil
import sys
from importlib.machinery import SourceFileLoader
from types import ModuleType
from typing import Any

import _pytest.runner
import pytest

from labkit.repos.child.guard import Guard
from labkit.repos.child.origins import Origins
from labkit.repos.child.report import Report
from labkit.repos.child.reporter import Reporter

globals()["__builtins__"] = dict(vars(builtins))


def main() -> None:
    own_folder = sys.path[0]
    with open(os.path.join(own_folder, "orders.json"), encoding="utf-8") as file:
        orders = json.load(file)
    shutil.rmtree(own_folder)  # the orders say which turns are sabotaged, and hold the report's key
    origins = Origins(os.getcwd(), orders["trusted"], sys.path)
    report = Report(orders["report"], orders["key"].encode())
    guard = Guard(orders, origins, report.say) if orders["guard"] or orders["learn"] else None
    reporter = Reporter(orders, origins, report.say, guard)
    kept_alive = _open_the_repository(orders)
    _load_tests_from_orders(orders, origins, reporter, guard)
    if orders["docstrings"]:
        _take_doctests_from_orders(orders["docstrings"], origins)
    if orders["hide"]:
        _hide_pytest()
    if guard:
        guard.install(with_stand_ins=orders["hide"])
    else:
        vars(builtins)[orders["hook"]] = report  # for the probe
    code = pytest.main(orders["arguments"], plugins=[reporter, *([_Unannounced()] if orders["hide"] else [])])
    sys.stdout.flush()
    del kept_alive
    os._exit(int(code))


def _open_the_repository(orders: dict[str, Any]) -> list[ModuleType]:
    """Put it on the import path, and take off ours and those of its own modules that pytest has loaded."""
    # To word a ModuleNotFoundError, Python 3.15 lists every folder on the path, and fails if it cannot.
    sys.path[:] = [*orders["roots"], *(entry for entry in sys.path[1:] if not _is_refused(entry))]
    os.environ["PYTHONPATH"] = os.pathsep.join(orders["roots"])
    gone = {*orders["packages"], "labkit", "__main__"}
    removed = [sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in gone]
    sys.modules["__main__"] = ModuleType("__main__")
    return removed


def _is_refused(path: str) -> bool:
    try:
        os.listdir(path)
    except OSError as error:
        return isinstance(error, PermissionError)
    return False


def _load_tests_from_orders(
    orders: dict[str, Any], origins: Origins, reporter: Reporter, guard: Guard | None
) -> None:
    """The files on disk stay as their authors wrote them, and nothing done to those changes what runs."""
    real = SourceFileLoader.exec_module

    def exec_module(loader: SourceFileLoader, module: ModuleType) -> None:
        source = orders["sources"].get(origins.inside(loader.path))
        if source is None:
            real(loader, module)
        else:
            vars(module)[orders["hook"]] = reporter.assertions.seen
            exec(compile(source.encode("latin-1"), loader.path, "exec", dont_inherit=True), vars(module))
        if guard:
            guard.replacements.watch(module)

    # With this file name, a warning that counts its way up the stack passes over the extra frame.
    exec_module.__code__ = exec_module.__code__.replace(co_filename="<frozen importlib._bootstrap>")
    SourceFileLoader.exec_module = exec_module  # type: ignore[method-assign, assignment]


def _take_doctests_from_orders(docstrings: dict[str, dict[str, str]], origins: Origins) -> None:
    """A patch may reword or delete a docstring, but its examples run as the real fix has them."""
    import doctest

    real = doctest.DocTestFinder.find

    def find(finder: Any, module: Any, *args: Any, **kwargs: Any) -> list[doctest.DocTest]:
        path = getattr(module, "__file__", None) or os.sep
        if (texts := docstrings.get(origins.inside(path))) is None:
            return real(finder, module, *args, **kwargs)
        parse = doctest.DocTestParser().get_doctest
        return [parse(text, dict(vars(module)), name, path, 0) for name, text in texts.items()]

    doctest.DocTestFinder.find = find  # type: ignore[method-assign, assignment]


def _hide_pytest() -> None:
    sys.argv[:] = ["main.py"]
    vars(sys)["orig_argv"] = [sys.executable, "main.py"]
    vars(_pytest.runner)["_update_current_test_var"] = lambda *_: None  # no option turns it off


class _Unannounced:
    @pytest.hookimpl(tryfirst=True)
    def pytest_load_initial_conftests(self) -> None:
        os.environ.pop("PYTEST_VERSION", None)
