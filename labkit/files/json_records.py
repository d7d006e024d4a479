"""Read the records of a JSON or JSON Lines file, gzipped or not."""

import gzip
import io
import json
import re
import zlib
from typing import Any, NamedTuple

from labkit.files.reading import FileError, StrPath, decode_unicode, read_bytes


class Record(NamedTuple):
    """`value` is None where the text is not JSON. `item` counts from 1 in an array, and is otherwise 0."""

    value: Any
    line: int
    item: int = 0

    @property
    def place(self) -> str:
        return f"line {self.line}, item {self.item}" if self.item else f"line {self.line}"


def read_records(
    path: StrPath, max_bytes: int, *, advice: str = "", error: type[Exception] = FileError
) -> list[Record]:
    """Each JSON value in the file. Records may span lines, or sit in one array."""
    data = read_bytes(path, max_bytes, advice=advice, error=error)
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(max_bytes + 1)
        except (OSError, EOFError, zlib.error) as failure:
            raise error(f"Cannot unpack {path}: {failure}. Download it again.") from None
    if len(data) > max_bytes:
        raise error(f"{path} unpacks to over {max_bytes / 10**6:g} MB, which is the limit. {advice}".rstrip())
    return _records(decode_unicode(data))


def _records(text: str) -> list[Record]:
    records: list[Record] = []
    decoder, content, position, counted, line = json.JSONDecoder(), re.compile(r"[^\s\ufeff]"), 0, 0, 1
    while found := content.search(text, position):
        line += text.count("\n", counted, found.start())
        counted = found.start()
        try:
            value, position = decoder.raw_decode(text, found.start())
        except (ValueError, RecursionError):
            value, position = None, text.find("\n", found.start()) + 1 or len(text)
        if isinstance(value, list):
            records += [Record(item, line, number) for number, item in enumerate(value, 1)]
        else:
            records.append(Record(value, line))
    return records
