"""List and copy the files of a bulk download, zip or folder, trusting neither their names nor their sizes."""

import io
import os
import re
import shutil
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from grading.course import CourseError

MB = 1_000_000
MAX_ENTRIES = 100_000
TOTAL_MB = 5_000
STUDENT_FILES = 1_000
STUDENT_MB = 100

# What archivers, editors and operating systems leave behind. None of it is anybody's work.
_LITTER = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".ipynb_checkpoints", "__pycache__", ".git"}
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # zip flag bits


class DamagedEntry(Exception):
    """One file of a download cannot be read."""


@dataclass(frozen=True)
class Entry:
    """One file of a download. `refusal` says why it must not be opened, if so."""

    parts: tuple[str, ...]
    size: int
    open: Callable[[], IO[bytes]]
    refusal: str | None = None

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def escapes(self) -> bool:
        first = self.parts[0]
        return ".." in self.parts or first == "" or re.fullmatch("[A-Za-z]:", first) is not None

    def copy_to(self, target: Path) -> None:
        """zipfile yields no more than the declared size, so limits checked on `size` hold here."""
        try:
            source = self.open()
        except (OSError, zipfile.BadZipFile, NotImplementedError, UnicodeError) as error:
            raise DamagedEntry(f"cannot be opened ({error})") from error
        with source, target.open("xb") as sink:
            try:
                shutil.copyfileobj(source, sink)
            except (zipfile.BadZipFile, zlib.error, EOFError) as error:
                target.unlink()
                raise DamagedEntry("is damaged inside the zip; download it again") from error


@contextmanager
def open_download(path: Path, name_encoding: str | None = None) -> Iterator[list[Entry]]:
    """The files in a zip or folder. `name_encoding` is for zips whose names are not UTF-8."""
    if path.is_dir():
        yield _listed(_folder_entries(path), path)
        return
    try:
        archive = zipfile.ZipFile(path)
    except FileNotFoundError:
        raise CourseError(f"There is no file or folder {path}.") from None
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError):
        raise CourseError(
            f"{path.name} is not a zip file, or was cut short. Download it again, or give a folder."
        ) from None
    with archive:
        yield _listed(_zip_entries(archive, name_encoding), path)


def _listed(entries: Iterator[Entry], path: Path) -> list[Entry]:
    kept = []
    for count, entry in enumerate(entries, start=1):
        if count > MAX_ENTRIES:
            raise CourseError(f"{path.name} holds more than {MAX_ENTRIES:,} files. Collect it in parts.")
        if entry.parts and not any(part in _LITTER or part.startswith("._") for part in entry.parts):
            kept.append(entry)
    return sorted(kept, key=lambda entry: entry.parts)


def _folder_entries(root: Path) -> Iterator[Entry]:
    for folder, subfolders, files in os.walk(root):
        subfolders[:] = [name for name in subfolders if name not in _LITTER]
        for name in files + subfolders:
            path = Path(folder, name)
            status = path.lstat()
            if stat.S_ISDIR(status.st_mode):
                continue
            parts = tuple(_tidy(part) for part in path.relative_to(root).parts)
            refusal = None if stat.S_ISREG(status.st_mode) else "is a link or a device, not a file"
            yield Entry(parts, status.st_size, partial(io.FileIO, path), refusal)


def _zip_entries(archive: zipfile.ZipFile, name_encoding: str | None) -> Iterator[Entry]:
    for member in archive.infolist():
        name = _tidy(_member_name(member, name_encoding)).replace("\\", "/")
        if name.endswith("/"):
            continue
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if name.startswith("/"):
            parts = ("", *parts)
        yield Entry(parts, member.file_size, partial(archive.open, member), _refusal(member))


def _member_name(member: zipfile.ZipInfo, name_encoding: str | None) -> str:
    """Many archivers write UTF-8 without saying so, which zipfile then reads as code page 437."""
    if member.flag_bits & _UTF8_NAME:
        return member.filename
    try:
        return member.filename.encode("cp437").decode(name_encoding or "utf-8")
    except UnicodeError:
        return member.filename


def _refusal(member: zipfile.ZipInfo) -> str | None:
    if stat.S_ISLNK(member.external_attr >> 16):
        return "is a link, not a file"
    if member.flag_bits & _ENCRYPTED:
        return "needs a password; unpack the zip and collect the folder"
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # zipfile puts no bound on the memory that it uses for the other methods.
        return "is compressed in an unusual way; unpack the zip and collect the folder"
    return None


def _tidy(name: str) -> str:
    """One spelling for accents (macOS splits them off), and no byte that is not text."""
    return unicodedata.normalize("NFC", name.encode("utf-8", "replace").decode("utf-8"))
