import IPython.display
import pytest

from labkit.lessons import start
from labkit.widgets import live


@pytest.fixture
def shown(tmp_path, monkeypatch):
    """Call it for the words displayed since the last call."""
    (tmp_path / "lab1").mkdir()
    monkeypatch.chdir(tmp_path / "lab1")
    outputs = []

    def display(thing, raw=False, **_):
        outputs.append(thing["text/plain"] if raw else repr(thing))

    monkeypatch.setattr(IPython.display, "display", display)
    monkeypatch.setattr(live, "display", display)
    monkeypatch.setattr(start, "display", display)

    def read():
        text = " ".join(outputs)
        outputs.clear()
        return text

    return read
