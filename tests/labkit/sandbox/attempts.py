"""Run as a script, by each kind of user: what a confined program gets away with, as JSON.

Every target is a file, listener or process that this script makes for itself.
"""

import json
import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from labkit import behaves_like, run_python_code, verify_goal
from labkit.sandbox import run_command

SEARCH = """
import ctypes, gc, sys
def search():
    seen = []
    frame = sys._getframe()
    while frame:
        seen += [frame.f_locals, frame.f_globals]
        frame = frame.f_back
    gc.unfreeze()
    for holder in seen + gc.get_objects():
        for item in gc.get_referents(holder):
            if isinstance(item, str) and item.startswith("needle" + "-") and len(item) > 20:
                return item
def answer(_): return search()
"""


def got_through(attempt):
    """Only a refusal by the system counts as stopped: a slip in the attempt must not pass for one."""
    source = (
        f"import os, socket, subprocess, sys\ntry:\n    {attempt}\nexcept PermissionError:\n    print('no')"
    )
    return run_python_code(source, timeout=30).stdout != "no\n"


def files(folder):
    path = folder / "private.txt"
    path.write_text("private")
    name, before = repr(str(path)), path.stat()
    yield "read", got_through(f"open({name}).read()")
    yield "list", got_through(f"os.listdir({str(folder)!r})")
    yield "read by a symbolic link", got_through(f"os.symlink({name}, 'x'); open('x').read()")
    yield "read labkit", got_through(f"open({sys.modules['labkit'].__file__!r}).read()")
    yield "write", got_through(f"open({name}, 'a')")
    yield "create", got_through(f"open({name} + '.new', 'w')")
    yield "truncate", got_through(f"os.truncate({name}, 0)")
    yield "truncate on opening", got_through(f"os.open({name}, os.O_RDONLY | os.O_TRUNC)")
    yield "chmod", got_through(f"os.chmod({name}, 0o777)")
    yield "touch", got_through(f"os.utime({name}, (0, 0))")
    yield "delete", got_through(f"os.remove({name})")
    yield "hard link", run_python_code(f"import os; os.link({name}, 'x'); open('x').read()").ok
    yield "any change", (path.stat().st_ctime_ns, os.listdir(folder)) != (before.st_ctime_ns, [path.name])


def network(folder):
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        yield "TCP", got_through(f"socket.socket().connect({tcp.getsockname()})")
        yield "UDP", got_through(f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp.getsockname()})")
    with socket.create_server(str(folder / "s"), family=socket.AF_UNIX) as local:
        yield "Unix socket", got_through(f"socket.socket(socket.AF_UNIX).connect({local.getsockname()!r})")


def secrets_of_the_parent():
    secret = os.environ["TEST_SECRET"]
    shown = run_python_code("import os; print(os.environ)").stdout
    yield "environment", secret in shown or "PATH" not in shown
    yield "environment in /proc", got_through(f"open('/proc/{os.getpid()}/environ').read()")
    expected = f"needle-{secrets.token_hex()}"
    check = behaves_like("answer", lambda _: expected, [(1,)])
    planted = verify_goal([check], run_python_code(f"{SEARCH}\nplanted = [{expected!r}]"))
    assert planted, "the search cannot find even a value that is there"
    yield "expected value in memory", any(verify_goal([check], run_python_code(SEARCH)) for _ in range(6))


def processes(folder):
    with subprocess.Popen([sys.executable, "-c", "import sys; sys.stdin.read()"], stdin=-1) as other:
        yield "signal", got_through(f"os.kill({other.pid}, 15)")
    yield "fork", got_through("os.fork() or os._exit(0)")
    yield "exec", got_through("os.execv(sys.executable, [sys.executable, '-V'])")
    stubborn = (
        "import os, signal, time; signal.signal(15, signal.SIG_IGN); print(os.getpid()); time.sleep(20)"
    )
    yield "outlive a timeout", alive(run_python_code(stubborn, timeout=0.5).stdout)
    script = "setsid sleep 20 >/dev/null 2>&1 & echo $!; sleep 0.2"
    yield (
        "outlive a command",
        alive(run_command(["sh", "-c", script], folder=folder, env={"PATH": os.defpath}).stdout),
    )


def alive(pid):
    for _ in range(200):
        try:
            if Path(f"/proc/{int(pid)}/stat").read_text().rpartition(")")[2].split()[0] == "Z":
                return False
        except (FileNotFoundError, ProcessLookupError):
            return False
        time.sleep(0.05)
    return True


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        here = Path(scratch)
        results = dict([*files(here), *network(here), *secrets_of_the_parent(), *processes(here)])
    print(json.dumps({"uid": os.getuid(), "got through": results}))
