"""The student's end of the wire: do what the grader asks, and ask things of it in turn."""

import builtins
import os
import sys
import threading
import warnings
from contextlib import suppress
from functools import reduce
from importlib import import_module, invalidate_caches
from typing import Any, BinaryIO

from grading import trials
from grading.engine.boundary.folder import Folder
from grading.engine.boundary.owner import OPERATIONS, library_name
from grading.engine.boundary.patches import MISSING, Place, swap
from grading.engine.boundary.wire import Wire
from grading.engine.student_side.shell import Shell
from labkit.sandbox.codec import plain
from labkit.sandbox.report import Report


class Link(Wire):
    trusts_classes = True

    def __init__(self, shell: Shell, folder: str, incoming: BinaryIO, outgoing: BinaryIO) -> None:
        super().__init__(first_number=1)
        self._shell, self._root, self._incoming, self._outgoing = shell, folder, incoming, outgoing
        self._pid = os.getpid()
        self._turn = threading.RLock()  # a student's threads may all want the sandbox
        self._is_sharing = False  # the request being served
        self._folder: Folder | None = None
        self._patches: dict[
            Place, Any
        ] = {}  # the test's, which are in place only while the notebook's code runs
        self._unpatched: dict[Place, Any] = {}
        self._replaced: dict[str, Any] = {}  # the notebook's own values of names that a test has set

    def use(self, number: int, operation: str, args: tuple[Any, ...]) -> Any:
        return self._request(lambda: self.pack(("use", number, operation, args), self._is_sharing))

    def run_job(self, job: dict[str, Any]) -> Report:
        report: Report = self._request(lambda: b"job " + plain.encode(job, typed=True) + b"\n")
        return report

    def send_signals_through_grader(self) -> None:
        """Before Linux 6.12 a confined process can signal only itself, and a pool ends its workers so."""
        kill = os.kill

        def kill_or_ask(pid: int, number: int) -> None:
            if pid == os.getpid() or os.getpid() != self._pid:
                kill(pid, number)
            else:
                self._request(lambda: self.pack(("signal", pid, int(number)), False))

        os.kill = kill_or_ask

    def _request(self, line: Any) -> Any:
        with self._turn:
            swap(self._unpatched)
            try:
                return self.exchange(line())
            finally:
                self._unpatched = swap(self._patches)

    def exchange(self, line: bytes) -> Any:
        """Send a line, then serve requests until its answer comes."""
        while True:
            self._outgoing.write(line)
            self._outgoing.flush()
            line = self._incoming.readline() or os._exit(0)
            if line.startswith(b"report "):
                fields, sizes = plain.decode(line.removeprefix(b"report "))
                return Report(*fields, *map(self._incoming.read, sizes))
            (verb, *details), sharing = self.unpack(line, may_share=True)
            if verb == "value":
                return details[0]
            if verb == "error":
                raise details[0]
            line = self._reply(verb, details, sharing)

    def _reply(self, verb: str, request: list[Any], sharing: bool) -> bytes:
        outer, self._is_sharing, warned = self._is_sharing, sharing, []
        arguments = self.shared.named()  # a call back to the test must not make us forget these
        try:
            for change in request.pop():
                self._apply(*change)
            if sharing:
                with warnings.catch_warnings(record=True, action="always") as warned:
                    outcome = "value", self._patched(verb, request.pop())
            else:
                outcome = "value", self._patched(verb, request.pop())
        except BaseException as error:
            outcome = "error", error.with_traceback(None)
        if os.getpid() != self._pid:  # a fork that a cell made has come to the cell's end
            os._exit(0)
        self._is_sharing = outer
        for number in arguments:
            self.shared.name(number)
        changes: list[tuple[Any, ...]] = [
            ("warning", found.category, str(found.message)) for found in warned[:100]
        ]
        changes += (
            [("file", *change) for change in self._folder.changes()] if sharing and self._folder else []
        )
        try:
            return self.pack((*outcome, tuple(changes)), sharing)
        except Exception as error:
            return self.pack(("error", TypeError(str(error)), ()), False)

    def _patched(self, verb: str, details: tuple[Any, ...]) -> Any:
        self._unpatched = swap(self._patches)
        try:
            return self._do(verb, details)
        finally:
            swap(self._unpatched)
            self._unpatched = {}

    def _do(self, verb: str, details: tuple[Any, ...]) -> Any:
        names = self._shell.user_ns
        match verb, details:
            case "use", (number, operation, args):
                return OPERATIONS[operation](self.own(number), *args)
            case "name", (name,):
                if name not in names:
                    raise NameError(f"name {name!r} is not defined")
                return names[name]
            case "origin", (name,):
                return library_name(names.get(name))
            case "names", ():
                return tuple(names)
            case "delete", (name,):
                self._replaced.setdefault(name, names.get(name, MISSING))
                return names.pop(name, MISSING) is not MISSING
            case "function", (module, name, args):
                return _find(module, name)(*args)
            case "run", ("compile", args):
                return compile(*args)
            case "run", (function, (code, *scopes)):
                return self._run_text(vars(builtins)[function], code, *scopes)
            case "magic", (name, line, cell):
                shell = self._shell
                return (
                    shell.run_line_magic(name, line)
                    if cell is None
                    else shell.run_cell_magic(name, line, cell)
                )
            case "cell", (source, wanted, reseed):
                self._begin(reseed)
                return self._shell.run(source, wanted)
            case "begin", (reseed,):
                self._begin(reseed)
            case "files", ():
                return self._folder.changes() if self._folder else []
        return None  # the grader only wants the changes exchanged

    def _begin(self, reseed: bool) -> None:
        self._folder = self._folder or Folder(self._root)
        if reseed:
            trials.reseed()

    def _run_text(self, function: Any, code: Any, scope: Any = None, inner: Any = None) -> Any:
        try:
            return function(code, self._shell.user_ns if scope is None else scope, inner)
        finally:
            (scope or {}).pop("__builtins__", None)

    def _apply(self, kind: str, *change: Any) -> None:
        names = self._shell.user_ns
        match kind, change:
            case "name", (name, value):
                self._replaced.setdefault(name, names.get(name, MISSING))
                names[name] = value
            case "restore", (name,) if self._replaced.get(name, MISSING) is not MISSING:
                names[name] = self._replaced.pop(name)
            case "patch", (holder, name, value):
                self._patches[holder, name] = value
            case "unpatch", place:
                self._patches.pop(place, None)
            case "seed", (module, setter, state):
                _find(module, setter)(state)
            case "file", (name, content) if self._folder:
                self._folder.apply(name, content)
                invalidate_caches()

    def untag(self, tag: str, body: Any) -> Any:
        if tag != "named":
            return super().untag(tag, body)
        with suppress(Exception):
            return _find(*body)
        return type(body[1] or body[0], (Exception,), {})  # the grader has a library that we cannot load


def _find(module: str, name: str) -> Any:
    found = sys.modules.get(module) or import_module(module)
    return reduce(getattr, name.split("."), found) if name else found
