"""The client's side of a fork server, and of each child that it starts."""

import os
import select
import shutil
import signal
import socket
import subprocess
import tempfile
import weakref
from contextlib import suppress

from labkit.sandbox.processes.launch import clean_environment, python_command
from labkit.sandbox.report import NoConfinement, SandboxError


class ServerGone(SandboxError):
    """The fork server ended while it was needed."""


class ForkServer:
    """Runs `module.main()`, which must end in `Server.serve`. It exits when this object or process does."""

    def __init__(self, module: str, environment: dict[str, str] | None = None) -> None:
        self._requests, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self._root = tempfile.mkdtemp(prefix="labkit-")
        with theirs, tempfile.TemporaryFile() as errors:
            self._errors = os.dup(errors.fileno())
            self._process = subprocess.Popen(
                python_command(module, str(theirs.fileno()), self._root),
                env=clean_environment() | (environment or {}),
                cwd="/",
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # interrupting a cell signals the kernel's whole process group
            )
        self.pid = self._process.pid
        self.close = weakref.finalize(
            self, _shut_down, os.getpid(), self._requests, self._process, self._root, self._errors
        )

    def start(self, kind: str) -> "Child":
        """Ask for a child. This is one message and awaits no reply, so an interrupt cannot garble it."""
        control, their_control = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        channel, their_channel = socket.socketpair()
        (stdout, their_stdout), (stderr, their_stderr) = os.pipe(), os.pipe()
        child = Child(control, channel, stdout, stderr)
        theirs = [their_control.detach(), their_channel.detach(), their_stdout, their_stderr]
        try:
            with suppress(OSError):  # a dead server shows as a closed control socket
                socket.send_fds(self._requests, [kind.encode()], theirs, socket.MSG_NOSIGNAL)
        finally:
            for descriptor in theirs:
                os.close(descriptor)
        return child

    def last_words(self) -> str:
        """The last line that the server wrote to stderr."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(2)
        lines = os.pread(self._errors, 65536, 0).decode(errors="replace").strip().splitlines()
        return lines[-1] if lines else "it was killed"

    def why_gone(self) -> SandboxError:
        cause = self.last_words()
        lacks_confinement = self._process.returncode == NoConfinement.EXIT_CODE
        return NoConfinement(cause) if lacks_confinement else SandboxError(cause)


def _shut_down(
    owner: int, requests: socket.socket, process: subprocess.Popen[bytes], root: str, log: int
) -> None:
    if os.getpid() == owner:
        with suppress(OSError):
            requests.shutdown(socket.SHUT_RDWR)
        try:
            process.wait(5)
        except subprocess.TimeoutExpired:
            process.kill()
        shutil.rmtree(root, ignore_errors=True)
    requests.close()
    os.close(log)


class Child:
    """One forked process. Its three streams fill as `pump` is called."""

    def __init__(self, control: socket.socket, channel: socket.socket, stdout: int, stderr: int) -> None:
        self.pid = 0
        self.folder = ""
        self.exit_code: int | None = None
        self.stdout, self.stderr, self.channel = bytearray(), bytearray(), bytearray()
        self._control, self._socket = control, channel
        self._unsent = memoryview(b"")
        self._open = {stdout: self.stdout, stderr: self.stderr, channel.fileno(): self.channel}
        self._poll = select.poll()
        for descriptor in (*self._open, control.fileno()):
            self._poll.register(descriptor, select.POLLIN)
        self.close = weakref.finalize(self, _close_all, control, channel, stdout, stderr)

    def send(self, data: bytes) -> None:
        """Send what fits now, and the rest from `pump`: a child that does not read cannot block us."""
        self._unsent = memoryview(bytes(self._unsent) + data)
        self._flush()

    def pump(self, seconds: float) -> None:
        """Wait up to `seconds` for something to happen, and take it in."""
        for descriptor, events in self._poll.poll(seconds * 1000):
            if descriptor == self._control.fileno():
                self._hear_server()
            elif events == select.POLLOUT:
                self._flush()
            else:
                self._read(descriptor)
        if self.exit_code is not None:
            self.drain()

    def drain(self) -> None:
        """Take in all that it wrote, once it has stopped writing."""
        while left := self._open.keys() & dict(self._poll.poll(0)):
            self._unsent = memoryview(b"")
            self._flush()
            for descriptor in left:
                self._read(descriptor)

    def _flush(self) -> None:
        try:
            if self._unsent:
                sent = self._socket.send(self._unsent, socket.MSG_DONTWAIT | socket.MSG_NOSIGNAL)
                self._unsent = self._unsent[sent:]
        except BlockingIOError:
            pass
        except OSError:
            self._unsent = memoryview(b"")
        if self._socket.fileno() in self._open:
            self._poll.modify(self._socket, select.POLLIN | (select.POLLOUT if self._unsent else 0))

    def _read(self, descriptor: int) -> None:
        if descriptor not in self._open:
            return
        try:
            data = os.read(descriptor, 262144)
        except BlockingIOError:
            return
        except ConnectionError:
            data = b""
        self._open[descriptor] += data
        if not data:
            self._poll.unregister(descriptor)
            del self._open[descriptor]

    def _hear_server(self) -> None:
        message = ""
        with suppress(ConnectionError):
            message = os.fsdecode(self._control.recv(8192))
        if not message:
            if self.pid:
                with suppress(OSError):
                    os.killpg(self.pid, signal.SIGKILL)
            raise ServerGone
        if self.pid:
            self.exit_code = int(message)
            self._poll.unregister(self._control)
        else:
            pid, self.folder = message.split(" ", 1)
            self.pid = int(pid)

    def kill(self) -> None:
        """Stop it now, and return once it has ended."""
        if self.pid and self.exit_code is None:
            with suppress(OSError):
                os.killpg(self.pid, signal.SIGKILL)
            while self.exit_code is None:
                self._hear_server()


def _close_all(control: socket.socket, channel: socket.socket, *pipes: int) -> None:
    control.close()
    channel.close()
    for pipe in pipes:
        os.close(pipe)
