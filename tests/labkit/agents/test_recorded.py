"""Recording to a file, reading it back and replaying it."""

import json
import os

import pytest

from labkit.agents import AgentError, LiveAgent, Recorder, Replay, load_recordings
from tests.labkit.agents.mock_server import MockModel, error

KEY = "sk-test-0123456789abcdef"
REPLIES = ["  First é\r\n\u2028 ", "Second\n"]


@pytest.fixture
def server():
    with MockModel(REPLIES) as running:
        yield running


@pytest.fixture
def agent(server):
    return LiveAgent("mock", base_url=server.url, api_key=KEY, seed=5)


@pytest.fixture
def path(tmp_path, agent):
    file = tmp_path / "new folder" / "mine.jsonl"
    recorder = Recorder(agent, file, "loop")
    assert [recorder("One"), recorder("Two")] == REPLIES
    return file


def test_a_recording_holds_each_reply_unedited_and_neither_key_nor_address(path):
    (recording,) = load_recordings(path)
    assert (recording.name, recording.model) == ("loop", "mock")
    assert [(e.prompt, e.reply) for e in recording.exchanges] == [("One", REPLIES[0]), ("Two", REPLIES[1])]
    assert recording.exchanges[0].settings == {"temperature": 0.7, "max_tokens": 1024, "seed": 5}
    assert KEY.encode() not in path.read_bytes()
    assert b"127.0.0.1" not in path.read_bytes()


def test_a_replay_says_what_it_is_and_does_not_pretend_to_react(path, capsys):
    replay = Replay(*load_recordings(path))
    assert [replay("One"), replay("Something new")] == REPLIES
    same, different = capsys.readouterr().out.splitlines()
    assert same.startswith("[Replay]: Reply 1 of 2, recorded from mock. It was given this very prompt")
    assert different.startswith("[Replay]: Reply 2 of 2")
    assert "not a reaction to yours" in different
    with pytest.raises(AgentError, match="cannot answer a new prompt"):
        replay("Three")


def test_a_file_cannot_declare_itself_safe_to_run_unconfined(path):
    path.write_bytes(path.read_bytes().replace(b'{"version"', b'{"shipped": true, "version"'))
    assert Replay(*load_recordings(path)).live


def test_recording_again_adds_and_never_overwrites(path, agent):
    path.write_bytes(path.read_bytes().rstrip())
    with pytest.raises(ValueError, match="already holds a recording named 'loop'"):
        Recorder(agent, path, "loop")
    Recorder(agent, path, "another")("Three")
    assert [(r.name, len(r.exchanges)) for r in load_recordings(path)] == [("loop", 2), ("another", 1)]


def test_a_file_of_something_else_is_left_alone(tmp_path, agent, server):
    notes = tmp_path / "notes.txt"
    notes.write_bytes(b"My notes\n")
    with pytest.raises(ValueError, match="line 1: this is not a recorded reply"):
        Recorder(agent, notes, "loop")
    assert notes.read_bytes() == b"My notes\n"
    assert not server.requests


def test_a_fault_keeps_the_replies_before_it(tmp_path):
    with MockModel(["Hi", error(401, "No")]) as server:
        recorder = Recorder(LiveAgent("mock", base_url=server.url), tmp_path / "r.jsonl", "loop")
        recorder("One")
        with pytest.raises(AgentError):
            recorder("Two")
    assert [e.reply for e in load_recordings(tmp_path / "r.jsonl")[0].exchanges] == ["Hi"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\n \n"])
def test_a_file_reads_the_same_however_an_editor_saved_it(path, encoding, newline):
    clean = load_recordings(path)
    lines = [json.dumps(json.loads(line), ensure_ascii=False) for line in path.read_bytes().splitlines()]
    path.write_bytes(newline.join(lines).encode(encoding))
    assert load_recordings(path) == clean


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:-20], "line 2: this is not a recorded reply"),
        (lambda data: data.replace(b'"version": 1', b'"version": 2'), "line 1: .*newer labkit.*Upgrade"),
        (lambda data: data.replace(b'"reply"', b'"answer"'), "line 1: 'reply' is missing"),
        (lambda data: b"\n", "is empty"),
    ],
)
def test_damage_is_named(path, damage, message):
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(ValueError, match=message):
        load_recordings(path)


def test_a_windows_file_is_read_and_a_utf_16_one_is_not_added_to(path, agent):
    saved = path.read_bytes()
    path.write_bytes(saved.replace(b"One", b"Caf\xe9"))
    assert load_recordings(path)[0].exchanges[0].prompt == "Café"
    path.write_bytes(saved.decode().encode("utf-16"))
    with pytest.raises(ValueError, match="saved as UTF-16"):
        Recorder(agent, path, "another")


def test_a_huge_file_is_refused_unread(path):
    os.truncate(path, 50_000_001)
    with pytest.raises(ValueError, match="over 50 MB"):
        load_recordings(path)
