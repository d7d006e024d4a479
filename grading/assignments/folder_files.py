"""List the files in a folder that came from a student."""

import os
from itertools import islice
from pathlib import Path

_MAX_FILES = 5000
_LITTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")


def handed_in(folder: Path) -> list[Path]:
    """Every file and link, less hidden files and what systems leave behind. No link is followed."""
    if folder.is_symlink() or folder.parent.is_symlink() or not folder.is_dir():
        return [folder]
    found = []
    for parent, folders, files in islice(os.walk(folder), _MAX_FILES):
        folders[:] = [name for name in folders if not name.startswith(".") and name not in _LITTER]
        found += [Path(parent, name) for name in files if not name.startswith(".") and name not in _LITTER]
        found += [Path(parent, name) for name in folders if Path(parent, name).is_symlink()]
    return sorted(found, key=lambda path: (len(path.parts), path))[:_MAX_FILES]
