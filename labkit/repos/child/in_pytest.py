"""Start pytest as the orders say. It is imported first, so no file of the repository can stand in for it."""

from __future__ import annotations

import builtins
import json
import os
import shutil
import sys
from types import ModuleType
from typing import Any

import _pytest.runner
import pytest

from labkit.repos.child.guard import Guard
from labkit.repos.child.loading import load_from_orders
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
    if guard:
        load_from_orders(orders, origins, reporter, guard)
    if orders["docstrings"]:
        _take_doctests_from_orders(orders["docstrings"], origins)
    if orders["hide"]:
        _hide_pytest()
    if guard:
        guard.install(with_stand_ins=orders["hide"])
    elif orders["hook"]:
        vars(builtins)[orders["hook"]] = report  # for the probe
    plugins: list[object] = [reporter]
    if orders["hide"]:
        plugins.append(_Unannounced())
    if orders["unwatched"]:
        plugins.append(_Unwatched(orders["only"], origins))
    code = pytest.main(orders["arguments"], plugins=plugins)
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


class _Unwatched:
    def __init__(self, tests: list[str], origins: Origins) -> None:
        self.files, self.origins = {test.partition("::")[0] for test in tests}, origins

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self, session: Any) -> None:
        plugins = session.config.pluginmanager
        for name in filter(plugins.has_plugin, ("warnings", "logging-plugin")):
            plugins.unregister(name=name)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_collect_file(self) -> Any:
        found = yield
        found.force_result([each for each in found.get_result() if self._is_needed(each.fspath)])

    def _is_needed(self, path: Any) -> bool:
        return self.origins.inside(path) in self.files or path.basename == "__init__.py"
