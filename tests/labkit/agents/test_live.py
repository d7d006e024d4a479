"""The live agent, through the real SDK, against a mock on a loopback port."""

import json
import logging
import socket
import subprocess
import sys
import traceback

import openai
import pytest

from labkit.agents import AgentError, LiveAgent, live
from labkit.agents.endpoint import find_endpoint
from tests.labkit.agents.mock_server import Answer, MockModel, Stream, chunk, error, pieces

KEY = "sk-test-0123456789abcdef"


@pytest.fixture
def waits(monkeypatch):
    slept = []
    monkeypatch.setattr(live, "sleep", slept.append)
    return slept


def failure(agent):
    with pytest.raises(AgentError) as caught:
        agent("Hello")
    assert caught.value.__context__ is None
    assert KEY not in "".join(traceback.format_exception(caught.value))
    assert "\n" not in str(caught.value)
    return str(caught.value)


def test_a_reply_arrives_in_pieces_and_each_request_stands_alone():
    seen = []
    with MockModel(["Ünïcode ✓ and some more text", "Second"]) as server:
        agent = LiveAgent("mock", base_url=server.url, api_key=KEY, seed=3, on_text=seen.append)
        assert agent("One") == "Ünïcode ✓ and some more text"
        assert seen[:2] == ["Ünïcode", "Ünïcode ✓ and "]
        assert agent("Two \ud800") == "Second"
    assert server.requests[1].headers["authorization"] == f"Bearer {KEY}"
    assert server.requests[1].body == {
        "model": "mock",
        "messages": [{"role": "user", "content": "Two ?"}],
        "stream": True,
        "temperature": 0.7,
        "max_tokens": 1024,
        "seed": 3,
    }


def test_the_environment_gives_server_model_and_key(monkeypatch):
    with MockModel(["Hi"]) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("OPENAI_MODEL", "named")
        monkeypatch.setenv("OPENAI_API_KEY", f'"{KEY}"\r\n')
        assert LiveAgent()("Hello") == "Hi"
    assert server.requests[0].body["model"] == "named"
    assert server.requests[0].headers["authorization"] == f"Bearer {KEY}"


@pytest.mark.parametrize("home_is_set", [True, False])
def test_the_environments_key_does_not_go_to_another_server(monkeypatch, home_is_set):
    with MockModel(["Hi"]) as home, MockModel(["Hi"]) as other:
        if home_is_set:
            monkeypatch.setenv("OPENAI_BASE_URL", home.url)
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        LiveAgent("mock", base_url=other.url)("Hello")
    assert KEY not in str(other.requests)


PRIVATE = {
    "OPENAI_ORG_ID": "org-private-0123456",
    "OPENAI_PROJECT_ID": "proj-private-012345",
    "OPENAI_CUSTOM_HEADERS": "X-Gateway: gate-private-01234\nauthorization : Bearer auth-private-0123",
}


@pytest.fixture
def private(monkeypatch):
    for name, value in PRIVATE.items():
        monkeypatch.setenv(name, value)


@pytest.mark.parametrize("route", ["no home", "typed", "redirected"])
def test_the_environments_headers_do_not_go_to_another_server(monkeypatch, private, route):
    with MockModel([error(404, "model 'x' not found")]) as other:
        moved = Answer(307, "", {"Location": f"{other.url}/chat/completions"})
        with MockModel([moved]) as home:
            if route != "no home":
                monkeypatch.setenv("OPENAI_BASE_URL", home.url)
            url = home.url if route == "redirected" else other.url
            assert "no model named" in failure(LiveAgent("x", base_url=url, api_key=KEY))
    assert "private" not in str(other.requests)
    sent = {request.headers.get("authorization") for request in other.requests}
    assert sent == {None if route == "redirected" else f"Bearer {KEY}"}


def test_the_environments_headers_reach_their_own_server_and_are_never_shown(monkeypatch, private):
    said = "org-private-0123456 may not use gate-private-01234"
    with MockModel([said, error(403, said)]) as home:
        monkeypatch.setenv("OPENAI_BASE_URL", home.url)
        agent = LiveAgent("mock")
        assert "private" not in agent("Hello") + failure(agent) + repr(vars(agent))
    assert home.requests[0].headers["openai-project"] == PRIVATE["OPENAI_PROJECT_ID"]
    assert home.requests[0].headers["x-gateway"] == "gate-private-01234"


def test_there_is_no_default_server(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with pytest.raises(AgentError, match=r"No server is set.*OPENAI_BASE_URL"):
        LiveAgent("mock")


@pytest.mark.parametrize(
    "form",
    ["{host}", "{host}/v1/", ' "http://{host}/v1"\n', "HTTP://{host}/", "http://{host}/v1/chat/completions"],
)
def test_a_url_works_as_people_copy_it(form):
    with MockModel(["Hi"]) as server:
        assert LiveAgent("mock", base_url=form.format(host=server.url.split("/")[2]))("Hello") == "Hi"


@pytest.mark.parametrize(
    ("model", "url", "key", "message"),
    [
        ("", "http://model.invalid", "", "No model is named"),
        ("m", KEY, "", "not a web address"),
        ("m", "ftp://model.invalid", "", "not a web address"),
        ("m", "http://model.invalid:port", "", "not a web address"),
        ("m", "http://model..invalid", "", "not a web address"),
        ("m", f"http://me:{KEY}@model.invalid", "", "Give the key apart"),
        ("m", f"http://model.invalid/v1?key={KEY}", "", "Give the key apart"),
        ("m", "http://model.invalid", f"{KEY}\nmore", "Copy it again"),
        ("m", "http://model.invalid", f"{KEY}…", "Copy it again"),
        (KEY, "http://model.invalid", "", "looks like a key"),
    ],
)
def test_bad_settings_are_refused_without_being_quoted(model, url, key, message):
    with pytest.raises(AgentError, match=message) as caught:
        find_endpoint(model, url, key)
    assert KEY not in str(caught.value)


@pytest.mark.parametrize("setting", [{"max_tokens": 0}, {"max_calls": "9"}, {"retries": -1}, {"timeout": 0}])
def test_a_senseless_limit_is_named(setting):
    with MockModel(["Hi"]) as server, pytest.raises(ValueError, match=next(iter(setting))):
        LiveAgent("mock", base_url=server.url, **setting)


FAULTS = {
    "wrong key": (error(401, f"Incorrect API key provided: {KEY}"), "refused the key", 1),
    "wrong key as a 400": (error(400, "API key not valid."), "refused the key", 1),
    "forbidden": (error(403, f"{KEY} is barred"), "denied access ([key hidden] is barred)", 1),
    "unknown model": (error(404, "model 'mook' not found"), "named 'mook'. Its models include: mock.", 2),
    "unknown model, by code": (error(404, "No.", code="model_not_found"), "no model named 'mook'", 2),
    "unknown model, as a 400": (error(400, "The model `mook` does not exist."), "no model named", 2),
    "rate limit": (error(429, "Slow down"), "rate limit. Wait a minute", 3),
    "long rate limit": (error(429, "Slow down", {"Retry-After": 3600}), "Wait 3600 seconds", 1),
    "no credit": (error(429, "Pay", code="insufficient_quota"), "no credit left", 1),
    "long prompt": (error(400, "the request exceeds the available context size"), "Lower max_tokens", 1),
    "bad request": (error(400, "temperature is too high"), "error 400 (temperature is too high)", 1),
    "loading": (error(503, "Loading model"), "error 503 (Loading model)", 3),
    "a proxy's page": (Answer(502, "<html>Bad gateway</html>"), "error 502. It may", 3),
    "wrong path": (Answer(404, "404 page not found"), "mostly ends in /v1", 1),
    "a web page": (Answer(200, "<html>Welcome</html>"), "does not answer as an OpenAI-compatible", 1),
    "not JSON": (Stream(["{oops"]), "does not answer as an OpenAI-compatible", 1),
    "other JSON": (Stream(["[1]"]), "does not answer as an OpenAI-compatible", 1),
    "empty": ("", "sent an empty reply", 1),
    "blank": (" \n", "sent an empty reply", 1),
    "no events": (Stream([]), "without saying that the reply was complete", 1),
    "no finish_reason": (Stream(pieces("def fib(n):")), "no fault of the model's", 1),
    "done, but unfinished": (Stream([*pieces("def fib(n):"), "[DONE]"]), "no fault of the model's", 1),
    "long limit in ms": (error(429, "Slow down", {"retry-after-ms": 90_000}), "Wait 90 seconds", 1),
    "only thinking": (Stream([chunk(reasoning_content="Hm"), chunk("length")]), "Raise max_tokens", 1),
    "filtered": (Stream([chunk("content_filter")]), "content filter", 1),
    "dropped": (Stream(pieces("def fib"), then="drop"), "broke in the middle of a reply", 1),
    "error event": (Stream([{"error": {"message": "Out of memory"}}]), "reply (Out of memory)", 1),
}


@pytest.mark.parametrize(("answer", "message", "requests"), FAULTS.values(), ids=FAULTS)
def test_each_fault_gives_one_message_after_few_requests(answer, message, requests, waits, capfd):
    with MockModel([answer]) as server:
        agent = LiveAgent("mook", base_url=server.url, api_key=KEY)
        assert message in failure(agent)
    assert len(server.requests) == agent.calls == requests
    assert capfd.readouterr() == ("", "")


def test_a_missing_key_is_told_from_a_wrong_one():
    with MockModel([error(401, "Unauthorized")]) as server:
        assert "needs a key, and none was sent" in failure(LiveAgent("mock", base_url=server.url))


def test_a_refused_connection():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, so that nothing else can listen there
        agent = LiveAgent("mock", base_url=f"127.0.0.1:{ours.getsockname()[1]}", api_key=KEY, timeout=5)
        assert "Check that the model server is running" in failure(agent)
    assert agent.calls == 1


def test_a_silent_server_is_given_up_on():
    with MockModel([Stream(pieces("def"), then="stall")]) as server:
        assert "nothing for 0.3 seconds" in failure(LiveAgent("mock", base_url=server.url, timeout=0.3))


def test_a_passing_fault_is_waited_out(waits):
    with MockModel([error(429, "Slow", {"Retry-After": 7}), error(500, "Oops"), "Hi"]) as server:
        assert LiveAgent("mock", base_url=server.url)("Hello") == "Hi"
    assert waits == [7, 2]


def test_a_wait_in_milliseconds_comes_first(waits):
    asked = [{"retry-after-ms": 250, "Retry-After": 9}, {"retry-after-ms": "soon", "Retry-After": 3}]
    with MockModel([*(error(429, "Slow", headers) for headers in asked), "Hi"]) as server:
        assert LiveAgent("mock", base_url=server.url)("Hello") == "Hi"
    assert waits == [0.25, 3]


@pytest.mark.parametrize("then, message", [("drop", "broke in the middle"), ("stall", "sent nothing for")])
def test_an_older_sdks_raw_transport_errors_are_explained(monkeypatch, then, message):
    def unguarded(self):  # how openai 1.60 reads a stream
        yield from self._decoder.iter_bytes(self.response.iter_bytes())

    monkeypatch.setattr(openai.Stream, "_iter_events", unguarded)
    with MockModel([Stream(pieces("def"), then=then)]) as server:
        timeout = 0.3 if then == "stall" else 60
        assert message in failure(LiveAgent("mock", base_url=server.url, api_key=KEY, timeout=timeout))


def test_retries_count_towards_the_total(waits):
    with MockModel(["Hi", error(429, "Slow")]) as server:
        agent = LiveAgent("mock", base_url=server.url, max_calls=3, retries=50)
        agent("Hello")
        assert "rate limit" in failure(agent)
        assert "has made the 3 calls" in failure(agent)
    assert len(server.requests) == 3


def test_settings_that_a_reasoning_model_refuses_are_adapted_once():
    refusals = [
        error(400, "Use 'max_completion_tokens' instead.", param="max_tokens", code="unsupported_parameter"),
        error(400, "Only the default is supported.", param="temperature", code="unsupported_value"),
    ]
    with MockModel([*refusals, "Hi"]) as server:
        agent = LiveAgent("mock", base_url=server.url)
        assert agent.ask("Hello").settings == {"max_completion_tokens": 1024}
        agent("Again")
    assert len(server.requests) == 4


@pytest.mark.parametrize("field", ["reasoning_content", "reasoning"])
def test_thinking_is_shown_but_is_no_part_of_the_reply(field):
    seen = []
    events = [chunk(**{field: "Hm"}), chunk(content="Hi"), chunk("length"), {"choices": [], "usage": {}}]
    with MockModel([Stream(events)]) as server:
        exchange = LiveAgent("alias", base_url=server.url).ask("Hello", seen.append)
    assert (exchange.model, exchange.reply, exchange.cut_off) == ("mock", "Hi", True)
    assert seen[-1] == "<think>\nHm\n</think>\nHi"


def test_a_server_that_ignores_max_tokens_is_cut_off():
    with MockModel(["x" * 2000]) as server:
        exchange = LiveAgent("mock", base_url=server.url, max_tokens=2).ask("Hello")
    assert (exchange.reply, exchange.cut_off) == ("x" * 64, True)


def test_an_interrupt_hangs_up_and_the_agent_still_works():
    def interrupt(_):
        raise KeyboardInterrupt

    with MockModel([Stream(pieces("def"), then="stall"), "Hi"]) as server:
        agent = LiveAgent("mock", base_url=server.url)
        with pytest.raises(KeyboardInterrupt):
            agent.ask("Hello", interrupt)
        assert server.hung_up.wait(60)
        assert agent("Hello") == "Hi"


def test_the_key_is_in_nothing_shown_or_logged_even_when_the_server_repeats_it(caplog):
    seen = []
    caplog.set_level(logging.DEBUG)
    with MockModel([f"Your key is {KEY}, thanks"]) as server:
        agent = LiveAgent("mock", base_url=server.url, api_key=KEY, on_text=seen.append)
        assert agent("Hello") == "Your key is [key hidden], thanks"
    assert caplog.text
    assert KEY[:6] not in json.dumps([seen, caplog.text, repr(agent), repr(vars(agent))])


def test_a_stand_in_key_does_not_damage_the_code():
    with MockModel(["x = 1"]) as server:
        assert LiveAgent("mock", base_url=server.url, api_key="x")("Hello") == "x = 1"


def test_without_the_extra_the_package_imports_and_names_the_install_command():
    script = "import sys; sys.modules['openai'] = None; from labkit.agents import LiveAgent; LiveAgent()"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8")
    assert "AgentError: A live model needs the openai package" in result.stderr
    assert "pip install" in result.stderr
