"""Opt-in: a real model behind a real server, which is one that you run or a llama.cpp that starts here."""

import os
import shutil
import socket
import subprocess
import time

import pytest

from labkit.agents import AgentError, LiveAgent, Recorder, load_recordings
from labkit.checks import FIB_CHECKS, FIB_GOAL
from labkit.loop import run_agent

KEY = "local-key-0123456789"
PATIENCE = 900  # seconds


def opted_in(variable):
    return os.environ.get(variable) or pytest.skip(
        f"opt-in: set {variable} (see tests/labkit/agents/README.md)"
    )


@pytest.fixture(scope="module")
def running():
    return {"base_url": opted_in("LABKIT_TEST_URL"), "model": opted_in("LABKIT_TEST_MODEL")}


@pytest.fixture(scope="module")
def llama_cpp(tmp_path_factory):
    weights = opted_in("LABKIT_TEST_GGUF")
    program = shutil.which("llama-server")
    assert program, "LABKIT_TEST_GGUF is set, but there is no llama-server on PATH"
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    log = tmp_path_factory.mktemp("llama") / "server.log"
    options = f"--alias small --host 127.0.0.1 --port {port} --api-key {KEY} -c 2048 -np 1 -t 1".split()
    with log.open("wb") as file:
        server = subprocess.Popen([program, "-m", weights, *options], stdout=file, stderr=file)
    try:
        deadline = time.monotonic() + PATIENCE
        while b"server is listening" not in log.read_bytes():
            assert server.poll() is None and time.monotonic() < deadline, log.read_text(encoding="utf-8")
            time.sleep(0.2)
        yield {"base_url": f"http://127.0.0.1:{port}/v1", "model": "small", "api_key": KEY}
    finally:
        server.kill()
        server.wait()


@pytest.fixture(params=["running", "llama_cpp"])
def server(request):
    return request.getfixturevalue(request.param)


def test_the_loop_runs_against_a_real_model(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    seen = []
    agent = LiveAgent(**server, seed=1, max_tokens=120, timeout=PATIENCE, on_text=seen.append)
    # The last check refuses everything, so that even a good model is sent a reason.
    checks = [*FIB_CHECKS, ("is written once more", lambda out: False)]
    run = run_agent(Recorder(agent, "run.jsonl", "real"), FIB_GOAL, checks, max_iterations=2)

    assert run.error == ""
    first, second = run.attempts
    assert "def " in first.code
    assert first.reason in second.prompt
    assert len(set(seen)) > 20
    assert [e.reply for e in load_recordings("run.jsonl")[0].exchanges] == [first.reply, second.reply]


def test_a_real_reply_that_runs_out_of_tokens_says_so(server):
    assert LiveAgent(**server, max_tokens=3, timeout=PATIENCE).ask("Tell a story.").cut_off


def test_an_unknown_model_is_answered_with_the_known_ones(running):
    with pytest.raises(AgentError, match=f"no model named 'unheard-of'.*{running['model']}"):
        LiveAgent("unheard-of", base_url=running["base_url"])("Hello")


def test_a_real_server_refuses_a_wrong_key(llama_cpp):
    with pytest.raises(AgentError, match="refused the key"):
        LiveAgent(**llama_cpp | {"api_key": "wrong"})("Hello")


def test_a_real_server_refuses_a_prompt_beyond_its_context(llama_cpp):
    with pytest.raises(AgentError, match="do not fit the context"):
        LiveAgent(**llama_cpp)("word " * 3000)
