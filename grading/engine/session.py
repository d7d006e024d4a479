"""The names, files, patches and seeds of one submission's tests, kept in step with the student's."""

import ast
import io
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

from grading.assignments.assignment import Files, lay_out, module_names
from grading.assignments.master import Master
from grading.engine import obstacles
from grading.engine.boundary import handles, libraries
from grading.engine.boundary.folder import Folder, is_inside
from grading.engine.boundary.guard import Guard, frames, is_marking
from grading.engine.boundary.handle_use import HandleUse, encoded
from grading.engine.boundary.magics import FILENAME, Magics, parse
from grading.engine.boundary.modules import Importer, StudentsModule
from grading.engine.boundary.namespace import Namespace, as_module
from grading.engine.boundary.patches import Patches, Place, swap
from grading.engine.student_process import Student

_MAX_WRITTEN, _MAX_WRITES = 1_000_000_000, 50_000  # in all, by a student's code into the test's folder


class _Stderr(io.StringIO):
    """It keeps only whether anything was written."""

    is_used = False

    def write(self, text: str) -> int:
        self.is_used |= bool(text)
        return len(text)


class Workspace:
    """What the sessions of one assignment have in common, in a worker."""

    def __init__(
        self, masters: tuple[Master, ...], fixed: Files, scratch: str, course: str, private: list[str]
    ) -> None:
        self.fixed = frozenset(fixed)  # given files, which a student's code must not rewrite for a test
        self.scratch = os.path.realpath(scratch)
        written = {name.removeprefix("file:") for master in masters for name in master.answer_names}
        modules = {
            name: path
            for name, path in fixed.items()
            if name not in written and name.removesuffix(".py") not in sys.stdlib_module_names
        }
        has_modules = any(name.endswith(".py") for name in modules)
        lay_out(modules if has_modules else {}, given := Path(self.scratch, "given"))
        self.modules = module_names(modules)
        texts = [cell.source for master in masters for cell in master.cells if cell.is_code]
        texts += [path.read_text(errors="replace") for path in given.rglob("*.py")]
        self.words = frozenset(re.findall(r"\w+", "\n".join(texts)))
        self.given = str(given)
        sys.path.append(course)
        self.stderr = _Stderr()
        self.guard = Guard(course, private)
        libraries.adapt()


class Session:
    def __init__(
        self, workspace: Workspace, master: Master, files: Files, written: str, usage: HandleUse
    ) -> None:
        """`written` is the code of the student's notebook."""
        self._workspace, self._files, self._written, self.usage = workspace, files, written, usage
        root = self.root = tempfile.mkdtemp(dir=workspace.scratch)
        lay_out(files, Path(root))
        if "tempfile" in workspace.words:
            Path(root, ".tmp").mkdir(exist_ok=True)
        self._stderr, sys.stderr = sys.stderr, workspace.stderr
        self._modules: dict[str, Any] = {}  # the given ones, once a test has imported them
        self._folder, self._patches = Folder(root), Patches()
        self.names = Namespace(master, self.ask, usage, set(re.findall(r"\w+", written)))
        magics = Magics(self.names, self.run, self.ask)
        self.names.builtins.update(get_ipython=lambda: magics, display=lambda *_, **__: None)
        self._main = as_module(self.names)
        self._importer = Importer(root, workspace.words, self.ask)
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
                    self.usage.fixed[name] = line

    def close(self) -> None:
        sys.stderr = self._stderr
        for name, module in list(sys.modules.items()):
            if type(module) is StudentsModule:
                del sys.modules[name]
        shutil.rmtree(self.root, ignore_errors=True)

    @property
    def used_stderr(self) -> bool:
        """Whether the last test's own code wrote to it."""
        return self._workspace.stderr.is_used

    def _swap_modules(self, modules: dict[str, Any]) -> dict[str, Any]:
        """A given module comes before an installed one of its name, but only while a test runs."""
        given = self._workspace.modules
        names = [name for name in list(sys.modules) if name.partition(".")[0] in given] if given else []
        replaced = {name: sys.modules.pop(name) for name in names}
        sys.modules.update(modules)
        return replaced

    @contextmanager
    def testing(self, test: str, student: Student) -> Iterator[None]:
        self._test, self._student, words = test, student, self._workspace.words
        student.wire.given_modules = self._workspace.modules
        student.wire.ask, student.wire.permit, self.ends_in_a_value = self.ask, self._allows, False
        if "seed" in words and "numpy" in words:
            libraries.adapt_numpy()
        before = sys.modules["__main__"], sys.path[:], tempfile.tempdir
        sys.modules["__main__"] = self._main
        installed = self._swap_modules(self._modules)
        sys.path.insert(0, self._workspace.given)
        self._workspace.stderr.is_used = False
        sys.meta_path.insert(0, self._importer)
        os.chdir(self.root)
        if "tempfile" in words:
            tempfile.tempdir = os.path.join(self.root, ".tmp")
        libraries.listeners.append(self)
        self._workspace.guard.folder = self.root
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                yield
        finally:
            self._workspace.guard.folder = ""
            self._patches.lift()
            libraries.listeners.pop()
            os.chdir(self._workspace.scratch)
            sys.meta_path.remove(self._importer)
            self._modules = self._swap_modules(installed)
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
        return eval(compile(tree, FILENAME, mode, dont_inherit=True, optimize=0), self.names)

    def ask(self, verb: str, *details: Any) -> Any:
        """A request from a test. Our marking code sends only copies, so held-out items stay as they are."""
        outer, self._lifted = self._lifted, self._lifted | (patches := self._patches.lift())
        guard, student = self._workspace.guard, self._student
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
        guard = self._workspace.guard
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
                    raise self._student.lost(obstacles.TOO_MANY_FILES)
                given = any(f"{fixed}/".startswith(f"{name}/") for fixed in self._workspace.fixed)
                if not given or self.usage.allows("file", name):
                    self._folder.apply(name, content)
            case "warning", type() as category, str(text) if issubclass(category, Warning):
                warnings.warn_explicit(category(text), category, "<notebook>", 1)

    def _allows(self, *claim: Any) -> bool:
        if claim == ("gaps",):  # they arrive with a value, which any later line may then use
            return self.usage.allows(self._test, *claim)
        stack = list(frames())
        if any(map(is_marking, stack)):
            return not claim[0].startswith(("__", "Stop"))
        line = next((frame.f_lineno for frame in stack if frame.f_code.co_filename == FILENAME), 0)
        return self.usage.allows(self._test, line, *claim)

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
        if not (wanted and any(wanted in "".join(text.split()) for text in texts)) and not self._allows(
            "source"
        ):
            raise OSError("could not get source code")
        return list(lines), int(first)
