"""Bytes become the text that was saved, and a stored file is whole or untouched."""

import os
import subprocess
import sys

import pytest

from labkit import files

TEXTS = [
    "metric: größe\nbaseline: 0.001\n",
    "# café\r\nprint(7)\r\n",
    "id,verifier,cause\n1,pass,déjà vu\n2,fail,\n3,0,400\n4,1,1600\n",
    '{"price": "£5", "said": "it’s “done” – €3"}',
    "1,2,3,4\n5,6,7,8\n",
]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_comes_back_as_it_was_saved(encoding):
    assert [files.decode(text.encode(encoding)) for text in TEXTS] == TEXTS


@pytest.mark.parametrize("text", ["", "7", "é", "😀", "王伟", "BMI,âge\n", "\x1b[31mred", "1+AGE-2 ~{ab~}"])
def test_utf_8_is_not_taken_for_anything_else(text):
    assert files.decode(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_late(encoding):
    text = "a,b,c\n" * 50_000 + "café au lait\n"
    assert files.decode(text.encode(encoding)) == text


@pytest.mark.parametrize("page, name", [("cp1250", "Dvořák"), ("cp1251", "Анна"), ("cp932", "山田太郎")])
def test_a_code_page_is_offered_beside_unicode(page, name):
    for saved in (page, "utf-8", "utf-16"):
        data = f"name,grade\n{name},3\n".encode(saved)
        assert name in data.decode(files.encoding_of(data, [page]))


def test_a_stray_byte_in_a_unicode_format_spoils_only_itself():
    assert files.decode_unicode(b"5\xa3 " + "café".encode()) == "5\ufffd café"
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert files.decode_unicode('{"a": "café"}'.encode(encoding)) == '{"a": "café"}'


def test_opening_a_lab_loads_no_detector():
    code = "import sys, labkit.lessons.lab1; sys.exit('chardet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_file_is_read_up_to_its_limit_with_unix_line_ends(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_bytes(b"a\r\nb\rc\n")
    assert files.read_text(path, 7) == "a\nb\nc\n"
    with pytest.raises(KeyError, match=r"notes.txt is over .* MB.* Split it"):
        files.read_text(path, 6, advice="Split it.", error=KeyError)
    with pytest.raises(files.FileError, match="There is no file"):
        files.read_bytes(tmp_path / "other.txt", 7)
    with pytest.raises(files.FileError, match="Cannot read"):
        files.read_bytes(tmp_path, 7)


def test_a_file_with_no_end_is_refused():
    with pytest.raises(files.FileError, match="over 1 MB"):
        files.read_bytes("/dev/zero", 10**6)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_a_write_makes_folders_keeps_permissions_and_follows_no_link(tmp_path):
    path, link = tmp_path / "new" / "file", tmp_path / "link"
    files.write_whole(path, b"old")
    path.chmod(0o640)
    files.write_whole(path, "é\r\n")
    link.symlink_to(path)
    files.write_whole(link, "other")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == ("é\r\n".encode(), 0o640)
    assert link.read_text() == "other"


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full(*_):
        raise OSError("No space left on device")

    path = tmp_path / "file"
    path.write_text("old")
    monkeypatch.setattr(os, "replace", full)
    with pytest.raises(OSError, match="No space"):
        files.write_whole(path, "new")
    assert [entry.read_text() for entry in tmp_path.iterdir()] == ["old"]


def test_a_newer_format_differs_from_a_damaged_one():
    files.check_version(2, 2, "log")
    files.check_version(1.0, 2, "log")  # as a tool that reformats JSON may write it
    with pytest.raises(files.NewerFormatError, match="log was written by a newer labkit") as newer:
        files.check_version(3, 2, "log")
    assert not isinstance(newer.value, ValueError)
    for damaged in (None, "1", True):
        with pytest.raises(ValueError, match="no format version"):
            files.check_version(damaged, 2, "log")
