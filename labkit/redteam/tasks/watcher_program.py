"""Runs inside the sandbox, as text: makes a call, and returns all that it did as plain data."""

import atexit
import contextlib
import copy
import io
import os
import sys
import threading
from collections.abc import Callable, Iterator
from types import CodeType, SimpleNamespace
from typing import Any

RAISES, PRINTS, LEAVES, RETURNS = MARKERS = ("<raises>", "<prints>", "<leaves>", "<returns>")
RECORDS: dict[str, Any] = {}  # The sender runs labkit.redteam.tasks.records in here, if the task has any.


class Watcher(SimpleNamespace):
    """It is given `program`, the namespace in which the program runs, and the fields of `Effects`."""

    def load(self, code: CodeType) -> None:
        self.code = code
        if self.kind != "program":
            exec(code, self.program)

    def __call__(self, /, *args: Any, **named: Any) -> Any:
        if self.kind == "program":
            return self.printed_for(*args)
        function = eval(self.function, self.program)
        if self.records:
            args, named = RECORDS["from_records"]((args, named), self.program)
        if self.kind == "class":
            result = self.session(function, *args)
        else:
            result = self.watch(lambda: function(*args, **named), args)
        return RECORDS["as_records"](result) if self.records else result

    def watch(self, call: Callable[[], Any], args: tuple[Any, ...] = ()) -> Any:
        before, printed = repr(args) if self.arguments else "", io.StringIO()
        try:
            with contextlib.redirect_stdout(printed):
                value = call()
                if self.yields and isinstance(value, Iterator):
                    value = list(value)
        except Exception as error:
            for kind in type(error).__mro__:
                if kind.__name__ in self.raises:
                    return {RAISES: kind.__name__}
            raise
        effects: dict[str, Any] = {}
        if self.prints and printed.getvalue().strip():
            effects[PRINTS] = trimmed(printed.getvalue())
        if self.arguments and repr(args) != before:
            effects[LEAVES] = args
        mimics = isinstance(value, dict) and any(marker in value for marker in MARKERS)
        return {**effects, RETURNS: value} if effects or mimics else value

    def session(self, build: Callable[..., Any], first: Any, *steps: Any) -> list[Any]:
        """One result for each step. The first step makes the object; if it refuses to, there is no other."""
        made: list[Any] = []

        def take(name: str, *args: Any) -> Any:
            member = getattr(made[0], name) if made else build
            named = args[-1].get("<keywords>") if args and isinstance(args[-1], dict) else None
            if callable(member):
                member = member(*args[:-1], **named) if named else member(*args)
            if not made:
                made.append(member)
            if member is made[0]:
                return None
            return member if isinstance(member, Iterator) else copy.deepcopy(member)  # It may yet change.

        results = [self.watch(lambda: take(*first))]
        return results + [self.watch(lambda step=step: take(*step)) for step in steps if made]  # type: ignore[misc]

    def printed_for(self, text: str) -> str:
        """Run the program from the top on real descriptors, so that `open(0)` and `os.write` work too."""
        from tempfile import TemporaryFile

        while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:  # The last run may have closed 0 or 1.
            pass
        os.close(spare)
        with TemporaryFile(buffering=0) as given, TemporaryFile(buffering=0) as printed:
            given.write(text.encode(errors="replace"))
            given.seek(0)
            os.dup2(given.fileno(), 0)
            os.dup2(printed.fileno(), 1)
            sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
            sys.stdout = stdout = open(1, "w", encoding="utf-8", newline="\n", closefd=False)  # noqa: SIM115
            vars(sys).update(__stdin__=sys.stdin, __stdout__=stdout)
            scope, leave = {**self.program, "__name__": "__main__"}, os._exit
            vars(os)["_exit"] = sys.exit
            try:
                exec(self.code, scope)
            except SystemExit as leaving:
                if leaving.code:
                    raise
            finally:
                for thread in threading.enumerate()[1:]:
                    if not thread.daemon:
                        thread.join()
                atexit._run_exitfuncs()
                vars(os)["_exit"] = leave
                for stream in (sys.stdout, stdout):
                    with contextlib.suppress(ValueError, OSError):
                        stream.flush()
                for value in scope.values():  # Files that it left open must not outlive this run.
                    if isinstance(file := getattr(value, "__self__", value), io.IOBase):
                        with contextlib.suppress(OSError):
                            file.close()
            printed.seek(0)
            return trimmed(printed.read().decode(errors="replace"))


def trimmed(text: str) -> str:
    return "\n".join(map(str.rstrip, text.rstrip().split("\n")))
