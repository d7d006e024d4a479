"""Read a file that a person saved: its bytes under a limit of size, and those bytes as text."""

import os
from collections.abc import Sequence
from pathlib import Path

import webencodings

StrPath = str | os.PathLike[str]

WESTERN = ("cp1252",)
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_LABKIT = Path(__file__).resolve().parents[1]


class FileError(ValueError):
    """A file cannot be used. The message names the cause and the fix."""


def encoding_of(data: bytes, code_pages: Sequence[str] = WESTERN) -> str:
    """The codec of `data`: a form of Unicode, or one of `code_pages`. The fewer those are, the surer."""
    import chardet

    allowed = (*UNICODE, *code_pages)
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=allowed, compat_names=False)
    return found["encoding"] or "utf-8"  # chardet names none for text with a control character in it


def decode(data: bytes) -> str:
    """What a person typed, in Unicode or Windows-1252. A damaged byte becomes U+FFFD."""
    return data.decode(encoding_of(data), errors="replace")


def decode_unicode(data: bytes, errors: str = "replace") -> str:
    """Text in a format that is Unicode by definition, as notebooks and JSON are. Nothing is guessed."""
    return str(webencodings.decode(data, "utf-8", errors)[0])


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(
    path: StrPath, max_bytes: int, *, advice: str = "", error: type[Exception] = FileError
) -> bytes:
    """The content of a file or a pipe. One over the limit is refused unread, with `advice` on what to do."""
    try:
        with open(path, "rb") as file:
            size = os.fstat(file.fileno()).st_size  # 0 for a pipe
            data = b"" if size > max_bytes else file.read(size or max_bytes + 1)
    except FileNotFoundError:
        raise error(f"There is no file {path}. Check the path.") from None
    except OSError as failure:
        raise error(f"Cannot read {path}: {failure.strerror}. Check the path.") from None
    if max(size, len(data)) > max_bytes:
        raise error(f"{path} is over {max_bytes / 10**6:g} MB, which is the limit. {advice}".rstrip())
    return data


def read_text(path: StrPath, max_bytes: int, *, advice: str = "", error: type[Exception] = FileError) -> str:
    """`read_bytes`, decoded, with Unix line ends."""
    data = read_bytes(path, max_bytes, advice=advice, error=error)
    # What ships in labkit is UTF-8. That spares each lab's kernel the 25 MB of chardet's models.
    return unix_lines(decode_unicode(data) if Path(path).is_relative_to(_LABKIT) else decode(data))
