"""The report of a run: lines of JSON, each signed together with all before it.

The code under test can write to the same file, but a line that it adds, drops or changes breaks the chain.
"""

from __future__ import annotations

import builtins
from hashlib import blake2b
from json.encoder import encode_basestring_ascii
from os import O_APPEND, O_WRONLY, getpid, write
from os import open as open_descriptor
from threading import RLock
from typing import Any

globals()["__builtins__"] = dict(vars(builtins))


def signature(key: bytes, previous: bytes, text: bytes) -> bytes:
    return blake2b(previous + text, key=key, digest_size=12).hexdigest().encode()


class Report:
    def __init__(self, path: str, key: bytes) -> None:
        self._file, self._key, self._last = open_descriptor(path, O_WRONLY | O_APPEND), key, b""
        self._owner, self._lock = getpid(), RLock()

    def say(self, **message: Any) -> None:
        if getpid() == self._owner:  # a forked copy has no part in the chain
            text = _json(message).encode()
            with self._lock:
                self._last = signature(self._key, self._last, text)
                write(self._file, b"%s %s\n" % (self._last, text))


def _json(value: Any) -> str:
    """`json.dumps` would pass the message through methods that anyone can replace."""
    if isinstance(value, str):
        return encode_basestring_ascii(value)
    if isinstance(value, dict):
        return "{" + ",".join(f"{_json(key)}:{_json(item)}" for key, item in value.items()) + "}"
    if isinstance(value, (list, tuple)):
        return "[" + ",".join(map(_json, value)) + "]"
    return repr(value)
