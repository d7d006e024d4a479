"""The names that a hidden test sees: its own, then ours where the master fixes them, then the student's."""

import ast
import builtins
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any

from grading.assignments.master import Master, MasterCell
from grading.engine.boundary import handles
from grading.engine.boundary.handle_use import HandleUse
from grading.engine.boundary.owner import library_name
from grading.engine.boundary.patches import MISSING
from grading.engine.boundary.trusted import plan_of
from labkit.files.cell_names import names_in
from labkit.sandbox.codec import plain

_DRAWING = ("matplotlib", "pylab", "seaborn")  # their state, the figures, is in the student's process


class Namespace(dict[str, Any]):
    """Globals for all of one submission's tests. They share it, as the cells of a notebook do."""

    def __init__(
        self, master: Master, ask: Callable[..., Any], usage: HandleUse, mentioned: Collection[str]
    ) -> None:
        """`mentioned` holds the words of the student's code."""
        self._mentioned, self._rebuilt = mentioned, usage.limit.rebuilt if usage.limit else frozenset()
        self._cells_run: set[str] = set()
        self._plan, self._ask, self._usage = plan_of(master), ask, usage
        self._forwarded = set(self._plan.forwarded)
        self._ours: dict[str, Any] = {}  # trusted names, once worked out
        self._known: dict[str, Any] = {}  # what the student's side has for a name that we hold too
        self._givens: dict[str, Any] = {}
        self._deleted: set[str] = set()
        replaced = master.answer_names | self._plan.trusted.keys() | self._plan.givens.keys()
        replaced |= self._plan.imported_in_answers.keys()
        self.builtins = _Builtins({n: value for n, value in vars(builtins).items() if n not in replaced})
        self.builtins.look_up = self._look_up
        self.builtins.update(
            __import__=self._import,
            isinstance=handles.is_an_instance,
            issubclass=handles.is_a_subclass,
            # Text that a test runs may be the student's, so it runs on the student's side.
            **{name: partial(self._run_there, name) for name in ("eval", "exec", "compile")},
        )
        self.clear()

    def clear(self) -> None:
        super().clear()
        self.update(__name__="__main__", __builtins__=self.builtins)

    def __missing__(self, name: str) -> Any:
        if name in self.builtins:
            raise KeyError(name)
        return self._look_up(name)

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or name in self._ask("names")

    def keys(self) -> Any:
        return dict.fromkeys([*self, *self._ask("names")]).keys()

    def get(self, name: str, default: Any = None) -> Any:
        try:
            return self[name]
        except KeyError:
            return default

    def __delitem__(self, name: str) -> None:
        was_ours = self.pop(name, MISSING) is not MISSING
        if not was_ours or name in self._plan.bound or name in self._known:
            self._known.pop(name, None)
            self._deleted.add(name)
            self._forwarded.add(name)
            if self._ask("delete", name) is not True and not was_ours:
                raise KeyError(name)

    def import_early(self, name: str) -> None:
        """A student's object is known as an instance of a library's class only if that is loaded first."""
        statement = self._plan.trusted.get(name) or self._plan.imported_in_answers.get(name)
        if isinstance(statement, ast.Import | ast.ImportFrom):
            with suppress(Exception):  # the test will meet the error itself, if it gets that far
                self.get(name)

    def share(self, name: str, value: Any) -> None:
        self._forwarded.add(name)
        self[name] = value

    def after(self, cell: MasterCell) -> None:
        """Note that a cell has run, and so has bound its names since any test did."""
        self._cells_run.add(cell.id)
        self._forget(names_in(cell.source).binds)

    def _forget(self, names: Iterable[str]) -> None:
        for name in names:
            self.pop(name, None)
            self._known.pop(name, None)
            self._deleted.discard(name)

    def changes(self) -> list[tuple[Any, ...]]:
        """The notebook's names that the test has set. Its other names may hold answers, and stay here."""
        found: list[tuple[Any, ...]] = []
        self._forwarded.update(filter(self._is_meant_for_student, dict.keys(self) & self._mentioned))
        for name in (self._forwarded & dict.keys(self)) - self._rebuilt:
            if self._known.get(name, MISSING) is not (value := self[name]):
                is_original = self._ours.get(name, MISSING) is value
                found.append(("restore", name) if is_original else ("name", name, value))
                self._known[name] = value
                if handles.is_handle(value) or name in self._plan.reassigned:
                    self._forget([name])
        return found

    def _is_meant_for_student(self, name: str) -> bool:
        """As in `max = None`, which bans a function. No such name or value gives an answer away."""
        value = self[name]
        if name.startswith("__") or self._ours.get(name, MISSING) is value:
            return False
        is_import = isinstance(self._plan.trusted.get(name), ast.Import | ast.ImportFrom)
        return value is None or is_import or name in vars(builtins)

    def look_at_givens(self) -> None:
        for name, value in self._givens.items():
            self._usage.saw(name, value)

    def _look_up(self, name: str) -> Any:
        if name.startswith("__"):
            raise KeyError(name)
        if name not in self._deleted and (value := self._our_own(name)) is not MISSING:
            self[name] = self._known[name] = self._ours[name] = value
            return value
        try:
            value = self._ask("name", name)
        except NameError:
            raise KeyError(name) from None
        if name in self._plan.givens and self._givens.get(name, MISSING) is not value:
            self._givens[name] = value
            self._usage.saw(name, value)
        elif name in self._plan.definitions or name in self._plan.imported_in_answers:
            self._usage.helpers.setdefault(
                name, name in self._plan.definitions and not handles.is_handle(value)
            )
        return value

    def _our_own(self, name: str) -> Any:
        limit = self._usage.limit
        if limit and name in limit.fixed:
            return plain.decode(limit.fixed[name])
        if statement := self._plan.imported_in_answers.get(name):
            ours = self._make(name, [statement])
            is_same = name in self._rebuilt or self._ask("origin", name) == (library_name(ours) or "")
            return ours if is_same else MISSING
        if name in self._plan.deletable and name not in self._ask("names"):
            return MISSING
        if name in self._plan.trusted or name in self._rebuilt:
            steps = [step for cell, step in self._plan.definitions.get(name, ()) if cell in self._cells_run]
            if name in self._plan.trusted:  # `case.assertTrue(answer)` is no part of making `case`
                steps = [step for step in steps if not isinstance(step, ast.Expr)]
            if steps or name in self._plan.trusted:
                return self._make(name, steps or [self._plan.trusted[name]])
        for module in self._plan.star_imports if name not in self._plan.bound else ():
            if not module.startswith(_DRAWING) and hasattr(found := import_module(module), name):
                return getattr(found, name)
        return MISSING

    def _make(self, name: str, statements: list[ast.stmt]) -> Any:
        made = _Locals(self)
        exec(compile(ast.Module(statements, []), "<locked cell>", "exec"), self, made)
        self.update({other: made[other] for other in (made.keys() & self._rebuilt) - dict.keys(self)})
        return made[name]

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        if name.partition(".")[0] in _DRAWING:
            return self._ask("function", "builtins", "__import__", (name, None, None, fromlist))
        return __import__(name, None, None, fromlist, level)

    def _run_there(self, function: str, *args: Any) -> Any:
        return self._ask("run", function, tuple(None if item is self else item for item in args))


class _Locals(dict[str, Any]):
    """They take a statement's names, so that `from a import b, c` for `b` leaves a test's own `c` alone."""

    def __init__(self, outer: Namespace) -> None:
        self._outer = outer

    def __missing__(self, name: str) -> Any:
        return self._outer[name]


class _Builtins(dict[str, Any]):
    """A class's body reads its globals as a plain dict, and comes here next."""

    look_up: Callable[[str], Any]

    def __missing__(self, name: str) -> Any:
        return self.look_up(name)


def as_module(names: Namespace) -> ModuleType:
    """`__main__`, for `patch("__main__.name")`."""

    class Main(ModuleType):
        __dict__ = names

        def __getattr__(self, name: str) -> Any:
            try:
                return names[name]
            except KeyError:
                raise AttributeError(name) from None

        def __setattr__(self, name: str, value: Any) -> None:
            names.share(name, value)

        def __delattr__(self, name: str) -> None:
            try:
                del names[name]
            except KeyError:
                raise AttributeError(name) from None

    return Main("__main__")
