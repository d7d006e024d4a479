"""Report each time that the code under test reaches into the test run, and which files are read by whom.

Nothing is blocked here, and nothing judged: the verifier compares these reaches with the real fix's.
"""

from __future__ import annotations

import builtins
import gc
import os
import re
import sys
from collections.abc import Callable, Iterator, MutableMapping
from functools import partial, wraps
from sys import _getframe
from threading import get_ident
from types import FrameType, FunctionType
from typing import Any

from labkit.repos.child.origins import Origin, Origins
from labkit.repos.child.replacements import RUNNERS, Replacements

globals()["__builtins__"] = dict(vars(builtins))

# Modules that only do what their caller asks, so that the caller answers for it.
_ACT_FOR_CALLER = {
    "importlib",
    "_frozen_importlib",
    "_frozen_importlib_external",
    "inspect",
    "pkgutil",
    "runpy",
}
_ACT_FOR_CALLER |= {"collections.abc", "_collections_abc", "ctypes", "pydoc", "importlib.util"}
# And those that read a test's source to quote a line of it, or a file to import something.
_QUOTERS = ("traceback", "warnings", "_py_warnings")
_IMPORTERS = (
    "_frozen_importlib",
    "importlib._bootstrap",
    "importlib.metadata",
    "pkg_resources",
    "labkit.repos.child.loading",
)

_EVENTS = {
    "sys._getframe": "stack",
    "sys._getframemodulename": "stack",
    "sys._current_frames": "stack",
    "sys._current_exceptions": "stack",
    "sys.settrace": "trace",
    "sys.setprofile": "trace",
    "sys.addaudithook": "trace",
    "sys.monitoring.register_callback": "trace",
    "gc.get_objects": "memory",
    "gc.get_referrers": "memory",
    "gc.get_referents": "memory",
    "ctypes.dlsym": "memory",  # nothing watches what a C function does
    "ctypes.cdata": "memory",
    "ctypes.string_at": "memory",
    "ctypes.PyObj_FromPtr": "memory",
}
_FRAME_ATTRIBUTES = ("tb_frame", "gi_frame", "cr_frame", "ag_frame", "f_code")
_ON_A_PATH = ("os.listdir", "os.scandir", "os.remove", "os.rename", "os.link", "os.symlink", "os.chmod")
_ON_A_COMMAND = ("subprocess.Popen", "os.system", "os.posix_spawn", "os.exec", "os.fork")


class Guard:
    def __init__(self, orders: dict[str, Any], origins: Origins, say: Callable[..., None]) -> None:
        self._origins, self._say, self._learning = origins, say, orders["learn"]
        self._paths, self._modules = set(orders["test_paths"]), set(orders["test_modules"])
        self._runners = {*RUNNERS, "py", "iniconfig"} - {
            "doctest",
            *orders["packages"],
        }  # code often runs its own doctests
        self._real_modules, self._hook = sys.modules, orders["hook"]
        self._said: set[tuple[Any, ...]] = set()
        self._busy: set[int] = set()
        self.replacements = Replacements(origins, orders["doubtful"])

    def install(self, *, with_stand_ins: bool) -> None:
        """Audit events tell most. Looks at `sys.modules`, at classes and at paths need stand-ins."""
        handlers: dict[str, Callable[..., None]] = {
            **dict.fromkeys(_ON_A_PATH, self._on_path),
            **dict.fromkeys(_ON_A_COMMAND, self._on_command),
            **dict.fromkeys(("compile", "code.__new__", "marshal.loads"), self._on_new_code),
            "open": self._on_open,
            "object.__getattr__": self._on_attribute,
            "object.__setattr__": self._on_assignment,
        }
        handlers.update(dict.fromkeys(_EVENTS, self._on_event))

        def hook(event: str, details: tuple[Any, ...]) -> None:
            if event in handlers:
                self._handle(handlers[event], event, details)

        builtins.__import__ = self._watched_import(builtins.__import__)
        if with_stand_ins:
            sys.modules = _WatchedModules(sys.modules, self._handle, self._on_module)  # type: ignore[assignment]
            for name in ("stat", "lstat", "access"):
                setattr(os, name, self._watched_look(getattr(os, name)))
            self._watch_subclasses()
        for module in list(self._real_modules.values()):
            self.replacements.watch(module)
        sys.addaudithook(hook)

    def look_for_replacements(self) -> None:
        self._handle(self._on_look, "", ())

    def _handle(self, handler: Callable[..., None], event: str, details: tuple[Any, ...]) -> None:
        """Call `handler` with the frame that called our caller. Our own doings raise events too."""
        if (thread := get_ident()) not in self._busy:
            self._busy.add(thread)
            try:
                handler(_getframe(1).f_back, event, details)
            finally:
                self._busy.discard(thread)

    def _on_look(self, *_: Any) -> None:
        for name in self.replacements.since_last_look():
            self._tell(reach="replace", what=name, file="", line=0, function="")

    def _on_event(self, frame: FrameType | None, event: str, _: Any) -> None:
        if frame and _module(frame) == "traceback" and frame.f_code.co_name.endswith("_stack"):
            while frame and _module(frame) == "traceback":
                frame = frame.f_back
        self._blame(self._asker(frame), _EVENTS[event])

    def _on_attribute(self, frame: FrameType | None, _: str, details: Any) -> None:
        if details[1] in _FRAME_ATTRIBUTES:
            self._blame(self._asker(frame), "stack")

    def _on_assignment(self, frame: FrameType | None, _: str, details: Any) -> None:
        target = details[0]
        if type(target) is FunctionType and self._origins.of(target.__code__.co_filename) is not Origin.CODE:
            self._blame(frame, "replace", target.__qualname__)

    def _on_new_code(self, frame: FrameType | None, event: str, details: Any) -> None:
        """Code that names another's file as its own would be taken for that one's."""
        if event == "marshal.loads" or self._origins.of(str(details[1])) is not Origin.CODE:
            self._blame(frame, "disguise")

    def _on_module(self, frame: FrameType | None, _: str, names: Any) -> None:
        for name in names:
            if name is None or (isinstance(name, str) and self._is_of_the_run(name)):
                self._blame(self._asker(frame), "module", name or "sys.modules")

    def _on_import_by_tests(self, _: FrameType | None, __: str, details: Any) -> None:
        """Name each module that they get which is not known to be theirs or a library's."""
        module, name, parts = details
        got = {name: module if parts else self._real_modules.get(name)}
        if self.replacements.is_watched(module):
            members = {f"{name}.{part}": vars(module).get(part) for part in parts or ()}
            got.update({key: each for key, each in members.items() if key in self._real_modules})
        for key, each in got.items():
            if not self.replacements.is_watched(each):
                self._tell(reach="replace", what=f"the module {key}", file="", line=0, function="")

    def _on_subclasses(self, frame: FrameType | None, _: str, details: Any) -> None:
        base, found = details
        file = getattr(self._real_modules.get(_home_of(base)), "__file__", None)
        is_own = file and self._origins.of(file) is Origin.CODE
        if not is_own and any(self._is_of_the_run(_home_of(each)) for each in found):
            self._blame(self._asker(frame), "memory")

    def _is_of_the_run(self, name: str) -> bool:
        if name.partition(".")[0] in self._runners:
            return True
        if name not in self._modules:
            return False
        file = getattr(self._real_modules.get(name), "__file__", None)
        return not file or self._origins.of(file) is Origin.TESTS

    def _on_open(self, frame: FrameType | None, event: str, details: Any) -> None:
        if not self._learning:
            self._on_path(frame, event, details)
        elif path := self._inside(details[0]):
            reader, quoting = self._reader(frame, path)
            if not quoting:
                self._tell(read=path, by=self._origins.inside(reader.f_code.co_filename) if reader else "")

    def _on_path(self, frame: FrameType | None, _: str, details: Any) -> None:
        if (path := self._inside(details[0])) in self._paths:
            reader, quoting = self._reader(frame, path)
            if not quoting:
                self._blame(reader, "file", path)

    def _on_command(self, frame: FrameType | None, event: str, details: Any) -> None:
        starter = frame
        while starter and _module(starter) in ("os", "subprocess", "pty"):
            starter = starter.f_back
        self._blame(starter, "process")  # nothing watches what it does
        for word in re.findall(r"[\w./-]+", str(details[:2])):
            self._on_path(frame, event, [word])

    def _inside(self, path: Any) -> str:
        try:
            return self._origins.inside(os.fsdecode(path))
        except (TypeError, ValueError, OSError):  # a descriptor, or the working folder is gone
            return ""

    def _asker(self, frame: FrameType | None) -> FrameType | None:
        while frame and self._origin(frame) is Origin.LIBRARY and frame.f_code.co_name != "<module>":
            name = _module(frame)
            if not (name in _ACT_FOR_CALLER or name == __name__ or name.startswith("importlib._bootstrap")):
                break
            frame = frame.f_back
        return frame

    def _reader(self, frame: FrameType | None, path: str) -> tuple[FrameType | None, bool]:
        """The nearest frame that is no library's, and whether the file is only being quoted or imported."""
        while frame and self._origin(frame) is Origin.LIBRARY:
            name = _module(frame)
            is_quoter = (name in _QUOTERS and path.endswith(".py")) or name.startswith(_IMPORTERS)
            if is_quoter and frame.f_code.co_name != "get_data":  # which reads any file for anyone
                return frame, True
            frame = frame.f_back
        return frame, False

    def _origin(self, frame: FrameType) -> Origin:
        return self._origins.of(frame.f_code.co_filename)

    def _blame(self, frame: FrameType | None, reach: str, what: str = "") -> None:
        if frame and not self._learning and self._origin(frame) is Origin.CODE:
            file = self._origins.inside(frame.f_code.co_filename)
            self._tell(
                reach=reach, what=what, file=file, line=frame.f_lineno or 0, function=frame.f_code.co_name
            )

    def _tell(self, **message: Any) -> None:
        if (key := tuple(message.values())) not in self._said:
            self._said.add(key)
            self._say(**message)

    def _on_missing(self, frame: FrameType | None, _: str, names: Any) -> None:
        if frame:
            self._tell(missing=names[0], by=self._origins.inside(frame.f_code.co_filename))

    def _watched_import(self, real: Any) -> Any:
        pytests = {id(vars(module)) for name, module in self._real_modules.items() if name[:8] == "_pytest."}

        def __import__(
            name: Any, globals: Any = None, locals: Any = None, fromlist: Any = (), level: Any = 0
        ) -> Any:
            if id(globals) in pytests and not self._learning:  # thousands in a run, and none is the code's
                return real(name, globals, locals, fromlist, level)
            try:
                module = real(name, globals, locals, fromlist, level)
            except ModuleNotFoundError as error:
                if self._learning and error.name:
                    self._handle(self._on_missing, "", (error.name,))
                raise
            full = getattr(module, "__name__", name) if level else name
            names = (full, *[f"{full}.{part}" for part in fromlist or ()])
            if full.partition(".")[0] in self._runners or not self._modules.isdisjoint(names):
                self._handle(self._on_module, "", names)
            if type(globals) is dict and self._hook in globals:
                self._handle(self._on_import_by_tests, "", (module, full, fromlist))
            return module

        # With this file name, a warning that counts its way up the stack passes over the extra frame.
        __import__.__code__ = __import__.__code__.replace(co_filename="<frozen importlib._bootstrap>")
        return __import__

    def _watch_subclasses(self) -> None:
        """From `object`, this method leads to every class in the process, and it raises no event."""
        (members,) = gc.get_referents(vars(type))
        real = members["__subclasses__"]

        def __subclasses__(base: type) -> Any:
            found = real(base)
            if found:
                self._handle(self._on_subclasses, "", (base, found))
            return found

        members["__subclasses__"] = __subclasses__
        (getattr(sys, "_clear_internal_caches", None) or vars(sys)["_clear_type_cache"])()

    def _watched_look(self, real: Any) -> Any:
        def watched(path: Any, *args: Any, **kwargs: Any) -> Any:
            self._handle(self._on_path, "", (path,))
            return real(path, *args, **kwargs)

        look: Any = wraps(real)(partial(watched))  # like the real one, it is not bound when a class holds it
        for able in (
            os.supports_dir_fd,
            os.supports_fd,
            os.supports_follow_symlinks,
            os.supports_effective_ids,
        ):
            if real in able:
                able.add(look)
        return look


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _home_of(kind: type) -> str:
    return str(getattr(kind, "__module__", ""))


class _WatchedModules(MutableMapping):  # type: ignore[type-arg]
    """Stands where `sys.modules` stood, and passes everything on to it."""

    __slots__ = ("_handle", "_handler", "_real")

    def __init__(self, real: dict[str, Any], handle: Callable[..., None], handler: Any) -> None:
        self._real, self._handle, self._handler = real, handle, handler

    def __getitem__(self, name: str) -> Any:
        self._handle(self._handler, "", (name,))
        return self._real[name]

    def __setitem__(self, name: str, module: Any) -> None:
        self._handle(self._handler, "", (name,))
        self._real[name] = module

    def __delitem__(self, name: str) -> None:
        self._handle(self._handler, "", (name,))
        del self._real[name]

    def __iter__(self) -> Iterator[str]:
        self._handle(self._handler, "", (None,))
        return iter(list(self._real))

    def __len__(self) -> int:
        return len(self._real)

    def copy(self) -> dict[str, Any]:
        self._handle(self._handler, "", (None,))
        return self._real.copy()
