"""Call a few tests as any script would call the code: with no pytest in the process, and nothing watching.

This file is the process's main script. The code is imported first, and the tests are loaded under other
names, so the code finds no test among the modules, on the import path or on the stack.
"""

from __future__ import annotations

import inspect
import itertools
import json
import os
import random
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from labkit.repos.child import stand_in
from labkit.repos.child.origins import Origin, Origins
from labkit.repos.child.report import Report

_NAME = "app"


def main() -> None:
    own_folder = sys.path.pop(0)
    orders = json.loads(Path(own_folder, "orders.json").read_bytes())
    shutil.rmtree(own_folder)
    origins = Origins(os.getcwd(), orders["trusted"], sys.path)
    report = Report(orders["report"], orders["key"].encode())
    _forget({"labkit"}, origins)
    sys.path[:0] = orders["roots"]
    os.environ["PYTHONPATH"] = os.pathsep.join(orders["roots"])
    for output in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), output)
    root = Path.cwd()
    if orders["elsewhere"]:
        os.chdir(tempfile.mkdtemp())
    for name in orders["code_modules"]:
        with suppress(Exception):  # a patch may have moved it
            import_module(name)
    files = {name.partition("::")[0] for name in orders["only"]}
    set_up = [
        folder / name
        for file in files
        for folder in Path(file).parents
        for name in ("conftest.py", "__init__.py")
    ]
    with _pytest_stood_in(origins, set() if orders["set_up"] else {str(root / path) for path in set_up}):
        loaded = {file: _load(root, Path(file)) for file in files}
    for name in orders["only"]:
        file, *inner = name.partition("[")[0].split("::")
        random.seed(f"{orders['seed']} {name}")
        outcome = "failed"
        with suppress(BaseException):
            _call(loaded[file], inner, *orders["cases"][name])
            outcome = "passed"
        report.say(test=name, outcome=outcome, seconds=0.0, skips=0, reached=[], agreeing=[], comparers=[])
    os._exit(0)


def _forget(packages: set[str], origins: Origins) -> None:
    """Take these packages, and the tests, off the list of modules."""
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if name.partition(".")[0] in packages or (file and origins.of(file) is Origin.TESTS):
            del sys.modules[name]
    sys.path_importer_cache.clear()


@contextmanager
def _pytest_stood_in(origins: Origins, emptied: set[str]) -> Iterator[None]:
    """Of the tests' files, those in `emptied` are imported as if they held nothing."""

    def exec_module(loader: SourceFileLoader, module: ModuleType) -> None:
        if origins.of(loader.path) is not Origin.TESTS:
            real(loader, module)
        elif loader.path not in emptied:
            module.__name__ = f"{_NAME}_{next(numbers)}"  # which its classes and functions take too
            sys.modules[module.__name__] = module
            exec(_unnamed(loader.source_to_code(loader.get_data(loader.path), loader.path)), vars(module))

    real, path, numbers = SourceFileLoader.exec_module, list(sys.path), itertools.count()
    runners = {"pytest", "unittest", "doctest"} - set(sys.modules)  # the code may need them itself
    sys.modules["pytest"] = stand_in
    SourceFileLoader.exec_module = exec_module  # type: ignore[method-assign, assignment]
    yield
    del SourceFileLoader.exec_module
    sys.path[:] = path
    _forget(runners, origins)


def _unnamed(code: CodeType) -> CodeType:
    inner = tuple(_unnamed(each) if type(each) is CodeType else each for each in code.co_consts)
    fields = [field for field in ("co_name", "co_qualname") if hasattr(code, field)]
    names: dict[str, Any] = dict.fromkeys(fields, _NAME) if code.co_name.startswith("test") else {}
    return code.replace(co_filename=f"{_NAME}.py", co_consts=inner, **names)


def _load(root: Path, file: Path) -> list[ModuleType]:
    """Each conftest.py above the file, then the file, found as pytest finds them. Empty if one fails."""
    modules = []
    with suppress(Exception):
        for each in [*(root / folder / "conftest.py" for folder in reversed(file.parents)), root / file]:
            if each.is_file():
                base = next(folder for folder in each.parents if not (folder / "__init__.py").exists())
                sys.path.insert(0, str(base))
                modules.append(import_module(".".join(each.relative_to(base).with_suffix("").parts)))
                sys.modules.pop("conftest", None)
        return modules
    return []


def _call(modules: list[ModuleType], names: list[str], case: int, cases: int) -> None:
    module: Any = modules[-1]
    owner = module
    if len(names) > 1:
        kind = getattr(module, names[0])
        owner = kind(names[1]) if hasattr(kind, "setUp") and hasattr(kind, "debug") else kind()
    function = getattr(owner, names[-1])
    holders = [function, *([type(owner)] if len(names) > 1 else []), module]
    marks = [mark for holder in holders for mark in stand_in.marks_of(holder)]
    every = list(itertools.product(*(_rows(mark) for mark in marks if mark.name == "parametrize")))
    if len(every) != cases:  # they are made in some other way, so which one is meant is unknown
        raise LookupError
    with ExitStack() as stack:
        fixtures = _Fixtures([*modules, *reversed(type(owner).__mro__)], owner, stack)
        for row in every[case]:
            fixtures.values.update(row)
        for name in (name for mark in marks if mark.name == "usefixtures" for name in mark.args):
            fixtures.value(name)
        for name in [name for name, each in fixtures.defined.items() if each.autouse]:
            fixtures.value(name)
        for holder, start, end, given in [
            (module, "setUpModule", "tearDownModule", module),
            (module, "setup_module", "teardown_module", module),
            (owner, "setUpClass", "tearDownClass", type(owner)),
            (type(owner), "setup_class", "teardown_class", type(owner)),
            (owner, "setup_function", "teardown_function", function),
            (owner, "setup_method", "teardown_method", function),
            (owner, "doCleanups", "doCleanups", None),
            (owner, "setUp", "tearDown", None),
        ]:
            _call_if_there(holder, start, given)
            stack.callback(_call_if_there, holder, end, given)
        function(**fixtures.arguments_of(function))


def _call_if_there(holder: Any, name: str, given: Any) -> None:
    if function := getattr(holder, name, None):
        function(*([given] if _parameters(function) else []))


def _parameters(function: Any) -> list[str]:
    every = inspect.signature(function, follow_wrapped=not hasattr(function, "patchings")).parameters.values()
    named = (inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY)
    return [each.name for each in every if each.kind in named and each.default is each.empty]


def _rows(mark: stand_in.Mark) -> Iterator[dict[str, Any]]:
    names, rows = mark.args[:2]
    names = names.replace(",", " ").split() if isinstance(names, str) else names
    for row in rows:
        is_param = isinstance(row, stand_in.Mark) and row.name == "param"
        yield dict(zip(names, row.args if is_param else [row] if len(names) == 1 else row))  # noqa: B905


class _Fixtures:
    def __init__(self, holders: list[Any], owner: Any, stack: ExitStack) -> None:
        found = (each for holder in holders for each in vars(holder).values())
        self.defined = {each.name: each for each in found if type(each) is stand_in.Fixture}
        self.values: dict[str, Any] = {"self": owner, "tmp_path": Path(tempfile.mkdtemp())}
        self._stack = stack

    def arguments_of(self, function: Any) -> dict[str, Any]:
        return {name: self.value(name) for name in _parameters(function)}

    def value(self, name: str) -> Any:
        if name not in self.values:
            function = self.defined[name].function
            value = function(**self.arguments_of(function))
            if inspect.isgeneratorfunction(function):
                self._stack.callback(next, value, None)
                value = next(value)
            self.values[name] = value
        return self.values[name]


if __name__ == "__main__":
    main()
