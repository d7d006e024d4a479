"""A learner's work as one zip file, and back again. Restoring never destroys a file."""

import io
import json
import os
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from labkit.files import check_version, write_whole
from labkit.lessons.content.catalogue import lab_folders

VERSION = 1
MANIFEST = "labkit-work.json"
MAX_MEGABYTES = 200  # unpacked
MAX_FILES = 5000

_CLUTTER = {"__pycache__", ".ipynb_checkpoints", ".hypothesis", ".git", ".venv", ".DS_Store"}
_TOO_BIG = f"over the limit of {MAX_MEGABYTES} MB or {MAX_FILES:,} files"
_NOT_OURS = "Choose the zip file that the button 'Download my work' gave you."


class BackupError(Exception):
    """Why work could not be packed or restored, in words for the learner."""


@dataclass(frozen=True)
class Restored:
    """The files that changed, and the folder that holds what they replaced, if they replaced anything."""

    files: tuple[str, ...]
    earlier_versions: Path | None


def pack(folder: Path) -> bytes:
    """Everything in the lab folders beneath `folder`, progress included. Links are not followed."""
    files = [file for name in lab_folders(folder) for file in _files(folder / name)]
    if not files:
        raise BackupError(f"There are no lab folders in {folder}. Run this from the start page.")
    if _too_big([file.stat().st_size for file in files]):
        largest = max(files, key=lambda file: file.stat().st_size).relative_to(folder)
        raise BackupError(f"Your lab folders are {_TOO_BIG}. The largest file is {largest}.")
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(MANIFEST, json.dumps({"version": VERSION}))
        for file in files:
            archive.write(file, file.relative_to(folder).as_posix())
    return data.getvalue()


def unpack(data: bytes, folder: Path) -> Restored:
    """Put packed work back. The whole archive is read and checked before anything is written."""
    work = _read(data, lab_folders(folder))
    for name in work:
        target = folder / name
        if target.resolve() != folder.resolve() / name or target.is_dir():
            raise BackupError(f"{name} is now a link or a folder. Rename it, then restore again.")
    changed = {
        name: content
        for name, content in work.items()
        if not (folder / name).exists() or (folder / name).read_bytes() != content[0]
    }
    earlier = None
    for name, (content, runnable) in changed.items():
        target = folder / name
        if target.exists():
            earlier = earlier or _folder_for_earlier_versions(folder)
            (earlier / name).parent.mkdir(parents=True, exist_ok=True)
            target.replace(earlier / name)
        write_whole(target, content)
        if runnable:
            target.chmod(target.stat().st_mode | 0o100)
    return Restored(tuple(changed), earlier)


def _files(top: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(top):
        folders[:] = sorted(set(folders) - _CLUTTER)
        paths = (Path(parent, name) for name in sorted(set(names) - _CLUTTER))
        yield from (path for path in paths if path.is_file() and not path.is_symlink())


def _too_big(sizes: list[int]) -> bool:
    return len(sizes) > MAX_FILES or sum(sizes) > MAX_MEGABYTES * 2**20


def _folder_for_earlier_versions(folder: Path) -> Path:
    return Path(tempfile.mkdtemp(prefix=time.strftime("before-restore-%Y-%m-%d-"), dir=folder))


def _read(data: bytes, labs: list[str]) -> dict[str, tuple[bytes, bool]]:
    """Each file's content, and whether it may be run, by its path beneath the start page's folder."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = {entry.filename.replace("\\", "/"): entry for entry in archive.infolist()}
            entries = {name: entry for name, entry in entries.items() if not name.endswith("/")}
            # Safari unpacks a download. Zipped again, it lies in a folder, with macOS's files beside it.
            entries = {name: entry for name, entry in entries.items() if not name.startswith("__MACOSX/")}
            manifest = min((n for n in entries if n.split("/")[-1] == MANIFEST), key=len, default=None)
            if manifest is None:
                raise BackupError(f"This zip file has no {MANIFEST}. {_NOT_OURS}")
            about = entries.pop(manifest)
            if about.file_size > 2**20 or _too_big([entry.file_size for entry in entries.values()]):
                raise BackupError(f"This zip file unpacks to {_TOO_BIG}. {_NOT_OURS}")
            _check_version(archive.read(about))
            top = manifest.removesuffix(MANIFEST)
            return {
                _safe(name.removeprefix(top), labs): (
                    archive.read(entry),
                    bool(entry.external_attr >> 16 & 0o100),
                )
                for name, entry in entries.items()
                if not _CLUTTER.intersection(name.split("/"))
            }
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError):
        raise BackupError(f"This is not a zip file, or it is damaged. {_NOT_OURS}") from None


def _check_version(manifest: bytes) -> None:
    match json.loads(manifest):
        case {"version": version}:
            return check_version(version, VERSION, "This zip file", error=BackupError)
    raise ValueError("no version")


def _safe(name: str, labs: list[str]) -> str:
    lab, *rest = name.split("/")
    if lab not in labs or not rest or {"", ".", ".."}.intersection(rest):
        raise BackupError(f"This zip file holds {name!r}, which is outside the lab folders. {_NOT_OURS}")
    return name
