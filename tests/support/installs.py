"""A clean environment that holds what the package declares and nothing else, made without a download."""

import os
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import PathDistribution, distribution
from pathlib import Path
from zipfile import Path as ZipPath

from packaging.requirements import Requirement


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments], check=True)


def install(wheel, folder, extra=""):
    """Make `folder` an environment with the wheel, and with its dependencies as they are installed here."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    (metadata,) = (path for path in ZipPath(wheel).iterdir() if path.name.endswith(".dist-info"))
    scripts = Path(sysconfig.get_path("scripts"))
    for name in _needs(PathDistribution(metadata), extra, {}):
        for file in distribution(name).files:
            source = Path(os.path.normpath(file.locate()))
            if source.is_file() and source.parent != scripts:
                _link(source, folder / source.relative_to(sys.prefix))
    pip("--python", folder / "bin" / "python", "install", "--no-index", wheel)


def _needs(package, extra, found):
    """Fill `found` with the extras that are wanted of each dependency, however deep."""
    for need in map(Requirement, package.requires or ()):
        if need.marker is None or need.marker.evaluate({"extra": extra}):
            needed = distribution(need.name)
            extras = found.setdefault(needed.name, set())
            for wanted in {"", *need.extras} - extras:
                extras.add(wanted)
                _needs(needed, wanted, found)
    return found


def _link(source, target):
    target.parent.mkdir(parents=True, exist_ok=True)
    if not target.exists():
        try:
            os.link(source, target)
        except OSError:  # another file system
            shutil.copy2(source, target)
