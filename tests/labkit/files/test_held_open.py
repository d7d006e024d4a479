"""Windows will not replace a file that another program has open. `make test-wine` runs these."""

import sys
import threading

import pytest

from labkit.files import write_whole


def test_a_file_that_is_open_for_a_moment_is_replaced(tmp_path):
    path = tmp_path / "Zoë's marks.csv"
    path.write_bytes(b"old")
    reader = path.open("rb")
    closing = threading.Timer(0.1, reader.close)
    closing.start()
    write_whole(path, "new")
    closing.join()
    assert path.read_bytes() == b"new"


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks an open file")
def test_a_file_that_stays_open_is_named_and_left_whole(tmp_path):
    path = tmp_path / "marks.csv"
    path.write_bytes(b"old")
    with path.open("rb"), pytest.raises(PermissionError, match="open in another program") as refusal:
        write_whole(path, "new")
    assert refusal.value.filename == str(path)
    assert [(each.name, each.read_bytes()) for each in tmp_path.iterdir()] == [("marks.csv", b"old")]
