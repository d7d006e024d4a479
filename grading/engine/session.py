"""The names, files, patches and seeds of one submission's tests, kept in step with the student's."""

import ast
import asyncio
import inspect
import os
import re
import shutil
import sys
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from grading.assignments.assignment import Files, lay_out
from grading.assignments.master import Master
from grading.engine.boundary import handles, libraries
from grading.engine.boundary.folder import Folder, is_inside
from grading.engine.boundary.guard import Guard, frames, is_marking
from grading.engine.boundary.handle_use import Reliance, encoded
from grading.engine.boundary.magics import FILENAME, Magics, parse
from grading.engine.boundary.modules import Importer, StudentsModule
from grading.engine.boundary.namespace import Namespace, as_module
from grading.engine.boundary.patches import Patches, Place, swap
from grading.engine.student_process import Student

_MAX_WRITTEN, _MAX_WRITES = 1_000_000_000, 50_000  # in all, by a student's code into the test's folder


class Workshop:
    """What the sessions of one assignment have in common, in a worker."""

    def __init__(
        self, masters: tuple[Master, ...], fixed: Files, scratch: str, course: str, private: list[str]
    ) -> None:
        self.fixed = frozenset(fixed)  # given files, which a student's code must not rewrite for a test
        self.scratch = os.path.realpath(scratch)
        written = {name.removeprefix("file:") for master in masters for name in master.answer_names}
        modules = {name: path for name, path in fixed.items() if name not in written}
        has_modules = any(name.endswith(".py") for name in modules)
        lay_out(modules if has_modules else {}, given := Path(self.scratch, "given"))
        self.modules = frozenset(
            Path(name).parts[0].removesuffix(".py") for name in modules if name.endswith(".py")
        )
        texts = [cell.source for master in masters for cell in master.cells if cell.is_code]
        texts += [path.read_text(errors="replace") for path in given.rglob("*.py")]
        self.words = frozenset(re.findall(r"\w+", "\n".join(texts)))
        sys.path += [str(given), course]
        self.guard = Guard(course, private)
        libraries.adapt()


class Session:
    def __init__(
        self, workshop: Workshop, master: Master, files: Files, written: str, reliance: Reliance
    ) -> None:
        """`written` is the code of the student's notebook."""
        self._workshop, self._files, self._written, self.reliance = workshop, files, written, reliance
        root = self.root = tempfile.mkdtemp(dir=workshop.scratch)
        lay_out(files, Path(root))
        if "tempfile" in workshop.words:
            Path(root, ".tmp").mkdir(exist_ok=True)
        self._folder, self._patches = Folder(root), Patches()
        self.names = Namespace(master, self.ask, reliance)
        magics = Magics(self.names, self.run, self.ask)
        self.names.builtins.update(get_ipython=lambda: magics, display=lambda *_, **__: None)
        self._main = as_module(self.names)
        self._importer = Importer(root, workshop.words, self.ask)
        self._seeded: set[str] = set()
        self._room = [_MAX_WRITTEN, _MAX_WRITES]
        self._test, self.ends_in_a_value = "", False
        self._lifted: dict[Place, Any] = {}
        self.literal_messages: set[str] = set()

    def note_givens(self, names: list[str], student: Student) -> None:
        """In the master's run: keep the values that a locked cell has just made."""
        with self.testing("", student):
            for name in names:
                if line := encoded(self.names.get(name, object())):
                    self.reliance.fixed[name] = line

    def close(self) -> None:
        given = self._workshop.modules
        for name, module in list(sys.modules.items()):
            if type(module) is StudentsModule or (given and name.partition(".")[0] in given):
                del sys.modules[name]
        shutil.rmtree(self.root, ignore_errors=True)

    @contextmanager
    def testing(self, test: str, student: Student) -> Iterator[None]:
        self._test, self._student, words = test, student, self._workshop.words
        student.wire.given_modules = self._workshop.modules
        student.wire.ask, student.wire.rely, self.ends_in_a_value = self.ask, self._may_rely, False
        if "seed" in words and "numpy" in words:
            libraries.adapt_numpy()
        before = sys.modules["__main__"], sys.path[:], tempfile.tempdir
        sys.modules["__main__"] = self._main
        sys.meta_path.insert(0, self._importer)
        os.chdir(self.root)
        if "tempfile" in words:
            tempfile.tempdir = os.path.join(self.root, ".tmp")
        libraries.listeners.append(self)
        self._workshop.guard.folder = self.root
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                yield
        finally:
            self._workshop.guard.folder = ""
            self._patches.lift()
            libraries.listeners.pop()
            os.chdir(self._workshop.scratch)
            sys.meta_path.remove(self._importer)
            sys.modules["__main__"], sys.path[:], tempfile.tempdir = before

    def run(self, source: str) -> Any:
        """Run the test's code, and return the value that it ends in."""
        tree = parse(source)
        for node in ast.walk(tree):
            match node:
                case ast.Name(id=name):
                    self.names.import_early(name)
                case ast.Assert(msg=ast.Constant(value=str(message))):
                    self.literal_messages.add(message)
                case ast.Attribute(value=holder, attr=name, ctx=ast.Store()):  # such as `time.sleep = ...`
                    path = re.sub(r"^np\b", "numpy", ast.unparse(holder))
                    if type(module := sys.modules.get(path)) is type(sys):
                        self._patches.watch(module, name)
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        self._evaluate(tree, "exec")
        value = self._evaluate(ast.Expression(last.value), "eval") if isinstance(last, ast.Expr) else None
        self.ends_in_a_value = last is not None
        return value

    def _evaluate(self, tree: Any, mode: str) -> Any:
        code = compile(tree, FILENAME, mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True, optimize=0)
        found = eval(code, self.names)
        return asyncio.run(found) if code.co_flags & inspect.CO_COROUTINE else found

    def ask(self, verb: str, *details: Any) -> Any:
        """A request from a test. Our marking code sends only copies, so held-out items stay as they are."""
        outer, self._lifted = self._lifted, self._lifted | (patches := self._patches.lift())
        guard, student = self._workshop.guard, self._student
        folder, guard.folder = guard.folder, ""
        try:
            if any(map(is_marking, frames())):
                return student.ask(verb, *details)
            updates = student.wire.shared.updates
            try:
                return student.ask(verb, *details, test=self)
            finally:
                if student.wire.shared.updates != updates:
                    self.names.look_at_givens()
        finally:
            guard.folder = folder
            self._lifted = outer
            swap(patches)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """For the test's own functions, when the student's code calls them."""
        guard = self._workshop.guard
        folder, guard.folder = guard.folder, self.root
        try:
            yield
        finally:
            guard.folder = folder

    def changes(self) -> tuple[Any, ...]:
        seeds = [("seed", module, *libraries.random_state(module)) for module in self._seeded]
        self._seeded.clear()
        files = [("file", *change) for change in self._folder.changes()]
        return *self.names.changes(), *self._patches.changes(self._lifted), *seeds, *files

    def hear(self, change: Any) -> None:
        match change:
            case "file", str(name), bytes() | bool() as content if is_inside(name):
                self._room = [
                    self._room[0] - (len(content) if isinstance(content, bytes) else 0),
                    self._room[1] - 1,
                ]
                if min(self._room) < 0:
                    raise self._student.lost("wrote more files than the limit")
                given = any(f"{fixed}/".startswith(f"{name}/") for fixed in self._workshop.fixed)
                if not given or self.reliance.allows("file", name):
                    self._folder.apply(name, content)
            case "warning", type() as category, str(text) if issubclass(category, Warning):
                warnings.warn_explicit(category(text), category, "<notebook>", 1)

    def _may_rely(self, *claim: Any) -> bool:
        stack = list(frames())
        if any(map(is_marking, stack)):
            return not claim[0].startswith(("__", "Stop"))
        line = next((frame.f_lineno for frame in stack if frame.f_code.co_filename == FILENAME), 0)
        return self.reliance.allows(self._test, line, *claim)

    def about_to_patch(self, holder: Any, name: str) -> None:
        self._patches.watch(holder, name)

    def seeded(self, module: str) -> None:
        self._seeded.add(module)

    def source_of(self, handle: Any) -> tuple[list[str], int]:
        """It must be text that was handed in: a process could say anything of its own source."""
        lines, first = handles.use(handle, "source")
        texts = [self._written]
        texts += [
            (found if isinstance(found, bytes) else found.read_bytes()).decode(errors="replace")
            for name, found in self._files.items()
            if name.endswith(".py")
        ]
        wanted = "".join("".join(lines).split())
        if not (wanted and any(wanted in "".join(text.split()) for text in texts)) and not self._may_rely(
            "source"
        ):
            raise OSError("could not get source code")
        return list(lines), int(first)
