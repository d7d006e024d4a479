import io
import sys

from labkit.cli.console import say


def test_a_console_that_is_not_utf_8_gets_escapes_and_no_control_codes(monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", newline="")
    monkeypatch.setattr(sys, "stdout", console)
    say("café ✓\x1b[2K\rscore")
    assert console.buffer.getvalue() == b"caf\xe9 \\u2713\\x1b[2K\\rscore\n"
