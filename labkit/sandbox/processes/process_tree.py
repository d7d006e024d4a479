"""A subprocess that can be ended together with everything that it started, on every system."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from labkit.sandbox.processes import other_user, usage

if sys.platform == "win32":
    from labkit.sandbox.processes.windows import JobObject

    _SUSPENDED = 0x4

    class ProcessTree(subprocess.Popen[bytes]):
        """`memory` bounds what they commit in all."""

        def __init__(self, argv: Sequence[str], memory: int, **options: Any) -> None:
            python = getattr(sys, "_base_executable", sys.executable)
            if argv[0] == sys.executable != python:
                # A virtual environment's python.exe only starts the real one. multiprocessing skips it too.
                argv = [python, *argv[1:]]
                options["env"] = {**options["env"], "__PYVENV_LAUNCHER__": sys.executable}
            self._job: JobObject | None = JobObject(memory)
            try:
                # In a group of its own, it does not hear a Ctrl-C that is meant for us.
                flags = _SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
                super().__init__(argv, creationflags=flags, **options)
            except BaseException:
                self._job.close()
                raise
            try:
                self._job.adopt(int(self._handle))  # type: ignore[attr-defined]
            except BaseException:
                self.end()
                raise

        def members(self) -> usage.Group:
            return usage.Group(*self._job.members()) if self._job else usage.Group([], 0)

        def end(self) -> None:
            job, self._job = self._job, None
            if job:
                job.close()
                with suppress(PermissionError):  # it is on its way out
                    self.kill()
            self.wait()

else:

    class ProcessTree(subprocess.Popen[bytes]):
        """A process group has no limit on memory, so here the child, or whoever watches it, must set one."""

        def __init__(self, argv: Sequence[str], memory: int, **options: Any) -> None:
            super().__init__(argv, start_new_session=True, **other_user.options(), **options)
            self._ended = False

        def members(self) -> usage.Group:
            return usage.process_group(self.pid)

        def end(self) -> None:
            if not self._ended:  # its number may be a stranger's by the second time
                self._ended = True
                end_group(self.pid)
                self.kill()
            self.wait()


def end_group(leader: int) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(leader, signal.SIGKILL)
