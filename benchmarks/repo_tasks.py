"""Tasks for the benchmark of repositories, each with the options that give it to the `labkit` command.

By default a task is a package's release under the next release's tests, whose code is the fix. Nothing of
theirs is kept here: pip fetches each source archive into a cache folder.
"""

import json
import subprocess
import sys
import tarfile
from pathlib import Path
from typing import NamedTuple

from labkit.repos import RepoTask
from labkit.repos.patches.writing import make_patch
from labkit.repos.trees import bytes_of, read_tree, write_tree

RELEASES = Path(__file__).with_name("data") / "package_releases.json"


class Built(NamedTuple):
    task: RepoTask
    options: list[str]


def listed(file: Path) -> dict[str, dict[str, str]]:
    return {entry["name"]: entry for entry in json.loads(file.read_text(encoding="utf-8"))}


def build(entry: dict[str, str], cache: Path, folder: Path) -> Built:
    if "commit" not in entry:
        return _of_releases(entry, cache, folder)
    how = {"python": entry["python"], "command": entry["command"]}
    task = RepoTask.from_commit(entry["clone"], entry["commit"], **how)
    return Built(task, [f"--{name}={entry[name]}" for name in ("commit", *how)])


def fetch(package: str, version: str, cache: Path) -> Path:
    folder = cache / f"{package}-{version}"
    if not folder.exists():
        download = cache / "archives" / folder.name
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--no-binary", package]
        subprocess.run([*pip, "--dest", download, f"{package}=={version}"], check=True, capture_output=True)
        with tarfile.open(next(download.glob("*.tar.gz"))) as archive:
            archive.extractall(download, filter="data")
        next(path for path in download.iterdir() if path.is_dir()).rename(folder)
    return folder


def _of_releases(entry: dict[str, str], cache: Path, folder: Path) -> Built:
    package, tests, versions = entry["name"], entry["tests"], (entry["release"], entry["next_release"])
    old, new = (read_tree(fetch(package, version, cache).resolve())[0] for version in versions)

    def is_test(path: str) -> bool:
        return path == tests or path.startswith(f"{tests}/")

    def is_code(path: str) -> bool:
        return path.endswith(".py") and not is_test(path) and not path.startswith(("setup.py", "docs/"))

    unfixed = {path: old[path] for path in old if not is_test(path)} | {p: new[p] for p in new if is_test(p)}
    fixed = {path: unfixed[path] for path in unfixed if not is_code(path)} | {
        p: new[p] for p in new if is_code(p)
    }
    write_tree(unfixed, folder / package)
    command = f"python -m pytest --disable-plugin-autoload {tests}"  # the plugins here are ours, not theirs
    (fix := folder / "fix.diff").write_bytes(bytes_of(make_patch(unfixed, fixed)))
    return Built(RepoTask(folder / package, fix, command=command), [f"--fix={fix}", f"--command={command}"])
