"""An interrupt, or the death of the server, does not break the next run."""

import os
import signal
import subprocess
import sys
import threading
import time

import psutil
import pytest
from jupyter_client.manager import run_kernel

from labkit import run_python_code
from labkit.sandbox import backend

pytestmark = pytest.mark.confined


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def sleeper_under(pid):
    """The program that has got as far as opening the file `asleep`."""
    for process in psutil.Process(pid).children(recursive=True):
        try:
            if any(file.path.endswith("asleep") for file in process.open_files()):
                return process
        except psutil.Error:
            continue
    return None


SLEEPER = "import time; held = open('asleep', 'w'); time.sleep(60)"


def test_interrupting_a_cell_in_a_real_kernel(tmp_path):
    with run_kernel(cwd=str(tmp_path)) as kernel:
        kernel.execute(
            f"from labkit import run_python_code; run_python_code({SLEEPER!r}, timeout=60)",
            stop_on_error=False,
        )
        pid = kernel.parent.provisioner.pid
        wait_until(lambda: sleeper_under(pid))
        program = sleeper_under(pid)
        kernel.parent.interrupt_kernel()
        while (reply := kernel.get_shell_msg(timeout=60))["msg_type"] != "execute_reply":
            pass
        assert reply["content"]["ename"] == "KeyboardInterrupt"
        wait_until(lambda: has_ended(program))
        reply = kernel.execute("assert run_python_code('print(1)').stdout == '1\\n'", reply=True, timeout=60)
        assert reply["content"]["status"] == "ok"


def test_a_server_that_died_between_runs_is_replaced():
    assert run_python_code("").ok
    os.kill(backend._confined.server.pid, signal.SIGKILL)
    assert run_python_code("print(1)").stdout == "1\n"


def test_a_server_that_dies_during_a_run_is_not_the_programs_fault():
    assert run_python_code("").ok
    server = backend._confined.server.pid

    def kill():
        wait_until(lambda: sleeper_under(server))
        os.kill(server, signal.SIGKILL)

    killer = threading.Thread(target=kill)
    killer.start()
    result = run_python_code(SLEEPER.replace("60", "1") + "; print('woke')", timeout=30)
    killer.join()
    assert result.stdout == "woke\n"
    assert backend._confined.server.pid != server


def test_nothing_outlives_a_killed_kernel():
    script = f"from labkit import run_python_code; run_python_code({SLEEPER!r}, timeout=60)"
    with subprocess.Popen([sys.executable, "-c", script]) as kernel:
        wait_until(lambda: sleeper_under(kernel.pid))
        folder, family = sleeper_under(kernel.pid).cwd(), psutil.Process(kernel.pid).children(recursive=True)
        kernel.kill()
    wait_until(lambda: all(map(has_ended, family)))
    assert not os.path.exists(folder)
