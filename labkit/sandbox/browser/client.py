"""The kernel's end of the browser's sandbox: hand a job to the supervisor, and wait for its report."""

import io
import zipfile
from functools import cache
from pathlib import Path
from typing import Any

import js
import pyodide_js
from pyodide.ffi import JsException, can_run_sync, run_sync, to_js

from labkit.sandbox import limits
from labkit.sandbox.child.program_main import STARTED
from labkit.sandbox.codec import plain
from labkit.sandbox.jobs import CallsJob, CommandJob, Job, as_data
from labkit.sandbox.report import Report, SandboxError

_HERE = Path(__file__).parent
# All of labkit that the worker is given.
_FOR_THE_WORKER = ("browser/worker_main.py", "child/*.py", "codec/*.py", "calling.py", "jobs.py", "limits.py")
_PACKAGES = ("labkit", "labkit/sandbox", "labkit/sandbox/browser")

_supervisors: list[Any] = []


def execute(job: Job) -> Report:
    if isinstance(job, CommandJob):
        raise SandboxError("A browser cannot run commands. Use Binder, or install labkit on a computer.")
    if not can_run_sync():
        raise SandboxError(
            "Python cannot wait for a program here, since this browser lacks WebAssembly's JSPI. "
            "Use a current Chrome, Edge or Firefox."
        )
    line = plain.encode(as_data(job), typed=True) + b"\n"
    calls = len(job.inputs) if isinstance(job, CallsJob) else 0
    try:
        if not _supervisors:
            run_sync(start())
        done = run_sync(_supervisors[0].run(to_js(line), job.timeout, calls))
    except JsException as error:
        raise SandboxError(f"The sandbox stopped ({error.message}). Run it again.") from None
    stdout, stderr, channel = (
        b"".join(part.to_bytes() for part in parts) for parts in (done.stdout, done.stderr, done.channel)
    )
    return Report(
        None if done.stoppedFor else done.exitCode,
        done.stoppedFor,
        done.seconds,
        stdout,
        stderr + done.note.encode(),
        channel.removeprefix(STARTED),
    )


async def start() -> None:
    """Start the worker, if that has not been done. A kernel calls this early, so that no program waits."""
    module = await js.Function.new("url", "return import(url)")(_scripts()["supervisor.js"])
    if not _supervisors:
        setup = {
            "scripts": _scripts(),
            "runtime": js.URL.new(pyodide_js.lockfileBaseUrl, js.location.href).href,
            "library": _library(),
            "limits": {
                "memory": limits.BROWSER_MEMORY,
                "output": limits.OUTPUT,
                "returned": limits.RETURNED,
                "disk": limits.DISK,
                "files": limits.FILES,
                "openFiles": limits.OPEN_FILES,
            },
        }
        _supervisors.append(module.Supervisor.new(to_js(setup)))


@cache
def _scripts() -> dict[str, str]:
    """An address for each script. They come with labkit, so they always match it."""
    return {
        path.name: js.URL.createObjectURL(
            js.Blob.new(to_js([path.read_text(encoding="utf-8")]), type="text/javascript")
        )
        for path in _HERE.glob("*.js")
    }


def _library() -> bytes:
    sandbox, data = _HERE.parent, io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for package in _PACKAGES:
            archive.writestr(f"{package}/__init__.py", "")
        for pattern in _FOR_THE_WORKER:
            for path in sandbox.glob(pattern):
                archive.writestr(f"labkit/sandbox/{path.relative_to(sandbox)}", path.read_bytes())
    return data.getvalue()
