"""Run the outside programs that build the site."""

import shutil
import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path

from grading.course import CourseError

_PACKAGES = ("jupyterlite-core", "mkdocs-material", "mkdocstrings-python", "pip")
_OR = "The read-only tour can do without: python -m grading.site --tour-only"


def require_tools() -> None:
    """Raise CourseError, with the command that mends it, if a tool is missing."""
    if not all(list(distributions(name=name)) for name in _PACKAGES):
        raise CourseError(f"The site's tools are not installed. Here, run: pip install -e '.[site]'\n{_OR}")
    if not all(map(shutil.which, ("node", "npm"))):
        raise CourseError(
            f"The site needs Node.js 18 or later, with npm. On Debian: apt-get install npm\n{_OR}"
        )


def run(program: str, *arguments: str | Path, folder: Path) -> None:
    """Run a program in `folder`, and raise CourseError with its last words if it fails."""
    path = sys.executable if program == "python" else shutil.which(program) or program
    done = subprocess.run(
        [path, *arguments], cwd=folder, capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    if done.returncode:
        said = "\n".join((done.stderr or done.stdout).strip().splitlines()[-8:])
        command = " ".join(map(str, [program, *arguments[:3]]))
        raise CourseError(f"`{command}` failed, so the site was not built. It said:\n{said[-2000:]}")
