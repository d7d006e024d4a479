"""The Python that a task's tests run under: where its files are, and what is installed in it."""

import json
import os
import pkgutil
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from labkit.repos.errors import RepoError
from labkit.sandbox import backend

_DESCRIBE = "import json, sys; print(json.dumps([sys.prefix, sys.base_prefix, sys.path, sys.version]))"


@dataclass(frozen=True)
class Interpreter:
    executable: str
    prefixes: tuple[Path, ...]
    import_path: tuple[Path, ...]
    version: str

    @cached_property
    def modules(self) -> frozenset[str]:
        return frozenset(module.name for module in pkgutil.iter_modules(map(str, self.import_path)))

    @property
    def readable(self) -> list[Path]:
        """The environment, but never the user's folder, where hidden tests and the fix may lie."""
        parts = [prefix / part for prefix in self.prefixes for part in ("bin", "lib", "lib64", "pyvenv.cfg")]
        return [*parts, Path(self.executable).resolve()]

    def installed(self) -> list[str]:
        """The names in its package folders, which include each package's version."""
        folders = [path for path in self.import_path if path.name.endswith("-packages") and path.is_dir()]
        return sorted(name for folder in folders for name in os.listdir(folder) if name != "__pycache__")


@cache
def interpreter(python: str) -> Interpreter:
    """Ask a Python, or an environment's, where its files are. It is the user's own, so it is trusted."""
    if backend.is_delegated():  # a graded notebook can start no process to ask, and has only its own Python
        packages = tuple(Path(entry) for entry in sys.path if entry.endswith("-packages"))
        return Interpreter(sys.executable, (Path(sys.prefix), Path(sys.base_prefix)), packages, sys.version)
    named = Path(python).expanduser()
    places = [named / "bin" / "python", named / "Scripts" / "python.exe", named / "python.exe", named]
    found = next(filter(None, map(shutil.which, places)), None)
    try:
        asked = [os.path.abspath(found or named), "-I", "-c", _DESCRIBE]
        answer = subprocess.run(asked, capture_output=True, timeout=120, check=True)
        prefix, base, path, version = json.loads(answer.stdout.splitlines()[-1])
    except (OSError, subprocess.SubprocessError, ValueError, IndexError):
        raise RepoError(
            f"Cannot run {python} as Python. Name an interpreter or a virtual environment."
        ) from None
    return Interpreter(asked[0], (Path(prefix), Path(base)), tuple(map(Path, path)), version)
