from functools import cache

import pytest

from labkit.lessons.lab3 import practice

_REMEMBERED = {name: cache(getattr(practice, name)) for name in ("run_scripted", "replay_episode")}


@pytest.fixture
def played_once(monkeypatch):
    """Each practice and held-out episode is played once for all the tests, none of which changes one."""
    for name, function in _REMEMBERED.items():
        monkeypatch.setattr(practice, name, function)
