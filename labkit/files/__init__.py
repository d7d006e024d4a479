"""Files as people save them: reading text and tables, replacing a file in one step, and format versions.

A function that takes `error` raises that class, so each package keeps an error of its own.
"""

from labkit.files.reading import (
    FileError,
    StrPath,
    decode,
    decode_unicode,
    encoding_of,
    read_bytes,
    read_text,
    unix_lines,
)
from labkit.files.storing import NewerFormatError, append_line, check_version, write_whole

__all__ = [
    "FileError",
    "NewerFormatError",
    "StrPath",
    "append_line",
    "check_version",
    "decode",
    "decode_unicode",
    "encoding_of",
    "read_bytes",
    "read_text",
    "unix_lines",
    "write_whole",
]
