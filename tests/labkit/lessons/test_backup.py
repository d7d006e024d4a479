import os

import pytest

from labkit.lessons.saved import backup
from labkit.lessons.saved.backup import MANIFEST, BackupError, pack, unpack
from tests.support.archives import zipped

WORK = {
    "lab1/goal_checks.ipynb": b"mine",
    "lab1/.labkit/lab1-progress.json": b"{}",
    "lab2/π/verifier.sh": b"true",
}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def read(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def ours(files):
    return {MANIFEST: b'{"version": 1}', **files}


def test_work_comes_back_and_what_it_replaces_is_kept(tmp_path):
    old = write(tmp_path / "old", {**WORK, "lab1/.ipynb_checkpoints/x": b"", "diary.txt": b"not a lab's"})
    (old / "lab2/π/verifier.sh").chmod(0o755)
    (old / "lab1/link").symlink_to(old / "diary.txt")
    new = write(tmp_path / "new", {"lab1/goal_checks.ipynb": b"newer work"})

    restored = unpack(pack(old), new)

    kept = f"{restored.earlier_versions.name}/lab1/goal_checks.ipynb"
    assert read(new) == {**WORK, kept: b"newer work"}
    assert os.access(new / "lab2/π/verifier.sh", os.X_OK)
    assert unpack(pack(old), new) == backup.Restored((), None)


@pytest.mark.parametrize("separator", ["/", "\\"])
def test_work_that_was_unpacked_and_zipped_again_comes_back(tmp_path, separator):
    files = {f"labkit-work/{name}": content for name, content in ours({**WORK, ".DS_Store": b""}).items()}
    files |= {"labkit-work/": b"", "__MACOSX/labkit-work/._lab1": b""}
    unpack(zipped({name.replace("/", separator): content for name, content in files.items()}), tmp_path)
    assert read(tmp_path) == WORK


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not a zip file"),
        (zipped(ours(WORK))[:-30], "damaged"),
        (zipped(WORK), "has no labkit-work.json"),
        (zipped({MANIFEST: b'{"version": 2}', **WORK}), "newer labkit"),
        (zipped(ours({**WORK, "lab1/../../escaped": b""})), "outside the lab folders"),
        (zipped(ours({**WORK, "labkit/__init__.py": b""})), "outside the lab folders"),
        (zipped(ours({**WORK, "lab1/big": bytes(2**21)})), "over the limit"),
    ],
    ids=["empty", "cut short", "another zip", "newer", "climbs out", "not a lab", "too big"],
)
def test_a_bad_file_is_refused_and_changes_nothing(tmp_path, monkeypatch, data, message):
    monkeypatch.setattr(backup, "MAX_MEGABYTES", 1)
    folder = write(tmp_path / "course", {"lab1/goal_checks.ipynb": b"now"})
    with pytest.raises(BackupError, match=message):
        unpack(data, folder)
    assert read(tmp_path) == {"course/lab1/goal_checks.ipynb": b"now"}


def test_nothing_is_written_through_a_link(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "course").mkdir()
    (tmp_path / "course/lab2").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(BackupError, match="link"):
        unpack(zipped(ours(WORK)), tmp_path / "course")
    assert read(tmp_path) == {}


def test_packing_names_the_file_that_is_too_large(tmp_path, monkeypatch):
    monkeypatch.setattr(backup, "MAX_MEGABYTES", 1)
    with pytest.raises(BackupError, match=r"largest file is lab3.data\.bin"):
        pack(write(tmp_path, {**WORK, "lab3/data.bin": bytes(2**21)}))
