"""The Python that runs in the browser: Pyodide, the pinned packages and labkit, as files for the site."""

import hashlib
import json
import re
import shutil
import tempfile
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self

import labkit
from grading.site.tools import run

PYODIDE = "314.0.8"
LOCK = "pyodide-lock.json"

_HERE = Path(__file__).parent
_PINS, _PRECOMPILE = _HERE / "bundle.txt", _HERE / "precompile.mjs"
_STDLIB = "python_stdlib.zip"
_SERVED = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_EXTENSIONS = ("jupyterlite-pyodide-kernel", "jupyterlab-widgets")
_KERNEL_WHEEL = re.compile(r"/pypi/(piplite|ipykernel|pyodide_kernel)-[^/]*\.whl$")


class Runtime:
    """A folder with all that is downloaded. It is made once for each set of pins, and kept."""

    def __init__(self, folder: Path) -> None:
        self._pyodide = folder / "node_modules" / "pyodide"
        self._archives = folder / "archives"
        self._wheels = folder / "wheels"

    @classmethod
    def fetch(cls) -> Self:
        from platformdirs import user_cache_path

        recipe = b"".join(path.read_bytes() for path in (_PINS, _PRECOMPILE, Path(__file__)))
        kept = user_cache_path("labkit", ensure_exists=True) / f"site-{_digest(recipe)[:12]}"
        if not kept.is_dir():
            with tempfile.TemporaryDirectory(dir=kept.parent) as scratch:
                draft = Path(scratch, "runtime")
                draft.mkdir()
                cls(draft)._download(draft)
                with suppress(OSError):  # another build has just made the same
                    draft.rename(kept)
        return cls(kept)

    @property
    def extensions(self) -> list[Path]:
        """The wheels that hold JupyterLab extensions."""
        return [wheel for wheel in sorted(self._wheels.iterdir()) if _name(wheel.name) in _EXTENSIONS]

    def modules(self) -> set[str]:
        """Every top-level name that a notebook can import."""
        names = {"labkit"}
        for path in self._archives.iterdir():
            with zipfile.ZipFile(path) as archive:
                names |= {re.split(r"[/.]", name)[0] for name in archive.namelist()}
        return names

    def write(self, folder: Path) -> list[str]:
        """Write Pyodide's folder of the site, and return the names of the packages in it."""
        folder.mkdir(parents=True)
        for name in _SERVED:
            shutil.copyfile(self._pyodide / name, folder / name)
        shutil.copyfile(self._archives / _STDLIB, folder / _STDLIB)
        _write_zip(folder / (own := "own") / "labkit.zip", _labkit_files())
        self._precompile(folder / own)
        packages = {}
        for path in [*sorted(self._archives.iterdir()), folder / own / "labkit.zip"]:
            if path.name == _STDLIB:
                continue
            digest = _digest(path.read_bytes())
            # A new name for new content, so that no browser mixes two builds from its cache.
            shutil.copyfile(path, folder / (name := f"{path.stem}-{digest[:10]}.zip"))
            packages[path.stem] = {
                **{"name": path.stem, "version": "0", "file_name": name, "sha256": digest},
                **{"install_dir": "site", "package_type": "package", "imports": [], "depends": []},
            }
        shutil.rmtree(folder / own)
        info = json.loads((self._pyodide / LOCK).read_bytes())["info"]
        (folder / LOCK).write_text(json.dumps({"info": info, "packages": packages}), encoding="utf-8")
        return list(packages)

    def _download(self, folder: Path) -> None:
        npm = (
            "install",
            f"pyodide@{PYODIDE}",
            "--prefix",
            ".",
            "--ignore-scripts",
            "--no-audit",
            "--no-fund",
        )
        run("npm", *npm, folder=folder)
        info = json.loads((self._pyodide / LOCK).read_bytes())["info"]
        run(
            *("python", "-m", "pip", "download", "--no-deps", "--only-binary=:all:"),
            *("--python-version", info["python"], "--platform", f"pyemscripten_{info['abi_version']}_wasm32"),
            # PyYAML and MarkupSafe publish neither kind of wheel, and work without their compiled parts.
            *("--platform", "manylinux2014_x86_64", "--requirement", _PINS, "--dest", self._wheels),
            folder=folder,
        )
        for wheel in self._wheels.iterdir():
            with zipfile.ZipFile(wheel) as archive:
                if _name(wheel.name) not in _EXTENSIONS:
                    self._repack(wheel.name, archive)
                for inner in filter(_KERNEL_WHEEL.search, archive.namelist()):
                    with zipfile.ZipFile(archive.open(inner)) as part:
                        self._repack(inner.rpartition("/")[2], part)
        shutil.copyfile(self._pyodide / _STDLIB, self._archives / _STDLIB)
        self._precompile(self._archives)

    def _repack(self, wheel: str, archive: zipfile.ZipFile) -> None:
        foreign = () if "wasm32" in wheel else (".so",)
        kept = [name for name in archive.namelist() if not name.endswith(("/", *foreign))]
        _write_zip(self._archives / f"{_name(wheel)}.zip", {name: archive.read(name) for name in kept})

    def _precompile(self, archives: Path) -> None:
        run("node", _PRECOMPILE, self._pyodide, archives.resolve(), folder=archives)


def _labkit_files() -> dict[str, bytes]:
    top = Path(labkit.__file__).parent
    paths = {path.relative_to(top.parent): path for path in top.rglob("*") if path.is_file()}
    return {
        name.as_posix(): path.read_bytes()
        for name, path in paths.items()
        if not path.is_symlink() and not any(part.startswith((".", "__pycache__")) for part in name.parts)
    }


def _write_zip(path: Path, files: Mapping[str, bytes]) -> None:
    """Without dates, so that the same files make the same bytes, and no visitor downloads them again."""
    path.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)


def _name(wheel: str) -> str:
    return wheel.partition("-")[0].replace("_", "-").lower()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
