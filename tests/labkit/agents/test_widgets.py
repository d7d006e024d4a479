"""The form and the dropdown, without a browser."""

import getpass

import pytest

from labkit.agents import AgentError
from labkit.checks import FIB_CHECKS, FIB_GOAL
from labkit.lessons.lab1.models import choose_agent
from labkit.widgets.model_form import ModelForm
from tests.labkit.agents.mock_server import MockModel, Stream, chunk, error

KEY = "sk-test-0123456789abcdef"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def typed(monkeypatch):
    """What the user will type at the password prompt."""
    answers = []
    monkeypatch.setattr(getpass, "getpass", lambda prompt: answers.pop(0))
    return answers


def filled(form, server):
    form.base_url.value, form.model.value = server.url, "mock"
    return form


def test_an_empty_form_uses_the_environment_and_does_not_show_it(monkeypatch):
    with MockModel(["Hi"]) as server:
        for name, value in {"BASE_URL": server.url, "MODEL": "private", "API_KEY": KEY}.items():
            monkeypatch.setenv(f"OPENAI_{name}", value)
        form = ModelForm()
        assert form.agent(temperature=0)("Hello") == "Hi"
    assert server.requests[0].headers["authorization"] == f"Bearer {KEY}"
    assert server.requests[0].body["temperature"] == 0
    state = str([part.get_state() for part in form.widget.children])
    assert not any(secret in state for secret in (KEY, server.url, "private"))


def test_a_key_is_asked_for_once_for_each_server_and_again_if_it_was_pasted_badly(typed):
    typed += ["not a key", KEY, "second-key"]
    with MockModel(["Hi"]) as first, MockModel(["Hi"]) as second:
        form = filled(ModelForm(), first)
        form.needs_key.value = True
        with pytest.raises(AgentError, match="Copy it again"):
            form.agent()
        form.agent()("One")
        form.agent()("Two")
        filled(form, second).agent()("Three")
    sent = [request.headers["authorization"] for request in first.requests + second.requests]
    assert sent == [f"Bearer {KEY}", f"Bearer {KEY}", "Bearer second-key"]


@pytest.mark.confined
def test_a_thinking_model_is_given_more_tokens_in_the_form(capsys):
    picker = choose_agent()
    picker.dropdown.value = picker.dropdown.options[-1]
    with MockModel([Stream([chunk(reasoning_content="Hm"), chunk("length")])]) as server:
        form = filled(picker.form, server)
        picker.run(FIB_GOAL, FIB_CHECKS)
        assert f"Raise {form.max_tokens.description}" in capsys.readouterr().out
        form.max_tokens.value = " 8,000"
        picker.run(FIB_GOAL, FIB_CHECKS)
        with pytest.raises(AgentError, match="all 8000 tokens"):
            form.agent(max_tokens=200)("Hello")
    assert [request.body["max_tokens"] for request in server.requests] == [1024, 8000, 8000]
    for typed in ("0", "1.5", "lots"):
        form.timeout.value = typed
        with pytest.raises(AgentError, match="give timeout as a whole number"):
            form.agent()


def test_the_default_agent_is_scripted_even_where_a_server_is_set(monkeypatch, capsys):
    with MockModel(["Hi"]) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("OPENAI_MODEL", "mock")
        choose_agent().run(FIB_GOAL, FIB_CHECKS)
    assert not server.requests
    output = capsys.readouterr().out
    assert "Scripted:" in output
    assert "Accepted on attempt" in output


def test_a_replay_starts_afresh_on_each_run_and_needs_no_confinement(monkeypatch, capsys):
    monkeypatch.setenv("LABKIT_SANDBOX", "off")
    monkeypatch.delenv("LABKIT_ALLOW_UNCONFINED", raising=False)
    picker = choose_agent()
    picker.dropdown.value = next(option for option in picker.dropdown.options if "Recorded" in option)
    for _ in range(2):
        picker.run(FIB_GOAL, [("never", lambda out: False)], max_iterations=9)
        output = capsys.readouterr().out
        assert "Replay" in output
        assert "Reply 1 of" in output
        assert "not a reaction to yours" in output
        assert output.count("The recording ends here") == 1


@pytest.mark.parametrize(
    ("is_filled", "setting", "message"),
    [
        (False, ("LABKIT_ALLOW_UNCONFINED", "1"), "No server is set"),
        (True, ("LABKIT_ALLOW_UNCONFINED", "1"), "needs a key"),
        (True, ("LABKIT_SANDBOX", "off"), "Refusing to run a live model"),
    ],
)
def test_whatever_stops_a_live_loop_is_said_once(is_filled, setting, message, monkeypatch, capsys):
    monkeypatch.delenv("LABKIT_ALLOW_UNCONFINED", raising=False)
    monkeypatch.setenv(*setting)
    picker = choose_agent()
    picker.dropdown.value = picker.dropdown.options[-1]
    with MockModel([error(401, "No")]) as server:
        if is_filled:
            filled(picker.form, server)
        picker.run(FIB_GOAL, FIB_CHECKS)
    assert capsys.readouterr().out.count(message) == 1
