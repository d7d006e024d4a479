import os
import socket
import sys

import pytest

from labkit.sandbox.commands import Isolation, can_isolate, run_command
from labkit.sandbox.processes.launch import clean_environment

pytestmark = pytest.mark.skipif(not can_isolate(), reason="needs user namespaces")


def python(source, folder, **isolation):
    how = {"folder": folder, "env": clean_environment(), "writable": [folder]}
    how["readable"] = isolation.get("aliases", {}).values()
    done = run_command([sys.executable, "-c", source], isolation=Isolation(**isolation), **how)
    assert done.ok, done.stderr
    return done.stdout.split()


def refusals(*statements):
    tries = "".join(f"try: {each}; print('done')\nexcept OSError: print('refused')\n" for each in statements)
    return f"import os, socket\n{tries}"


def test_its_own_processes_share_loopback_locks_and_file_modes(tmp_path):
    source = """
import multiprocessing, os, socket
server = socket.create_server(("localhost", 0))
socket.create_connection(server.getsockname()).send(b"hi")
print(server.accept()[0].recv(2).decode())
with multiprocessing.get_context("forkserver").Pool(1) as pool:
    print(pool.apply(abs, [-3]))
    pool.close(), pool.join()
open("made", "w").close()
os.chmod("made", 0o604)
print(oct(os.stat("made").st_mode)[-3:])
"""
    assert python(source, tmp_path) == ["hi", "3", "604"]


def test_it_reaches_no_server_and_no_file_of_ours(tmp_path):
    (inside := tmp_path / "inside").mkdir()
    (shown := tmp_path / "shown").write_text("x")
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(socket.AF_UNIX) as unix:
        unix.bind(str(tmp_path / "s"))
        unix.listen()
        source = refusals(
            f"socket.create_connection({tcp.getsockname()})",
            f"socket.socket(socket.AF_UNIX).connect({unix.getsockname()!r})",
            f"open({__file__!r})",
            "os.chmod('/shown', 0o777)",
            "os.truncate('/shown', 0)",
            "open('/shown')",
        )
        assert python(source, inside, aliases={"/shown": shown}) == [*["refused"] * 5, "done"]


def test_a_read_only_file_cannot_be_changed_replaced_or_moved_with_its_folder(tmp_path):
    os.makedirs(tmp_path / "data")
    (kept := tmp_path / "data" / "kept").write_text("2")
    source = refusals(
        "open('data/kept', 'w')",
        "os.remove('data/kept')",
        "os.rename('data', 'old')",
        "open('data/new', 'w')",
    )
    assert python(source, tmp_path, read_only=[kept]) == [*["refused"] * 3, "done"]
