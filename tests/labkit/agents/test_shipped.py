"""The shipped recordings: what they hold, how they fare under lab 1's verifiers, and what the manual says."""

from collections import Counter

import pytest

from labkit.agents import Replay, extract_code, recorded_loops, recorded_replies
from labkit.agents.recorded import SHIPPED
from labkit.checks import FIB_CHECKS, FIB_GOAL
from labkit.lessons.lab1.models import climb, labelled_replies
from labkit.loop import build_prompt, run_agent
from labkit.sandbox import run_calls
from tests.labkit.agents.master import ROOT, solved_lab1, value_of

MANUAL = (ROOT / "docs/learn/models.md").read_text(encoding="utf-8")
NOTES = (SHIPPED / "README.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def names():
    return solved_lab1()


def test_every_recording_has_its_model_settings_and_prompt():
    assert len(recorded_replies()) >= 40
    assert len(recorded_loops()) >= 3
    for recording in (*recorded_replies(), *recorded_loops()):
        assert recording.exchanges[0].prompt == build_prompt(FIB_GOAL)
        for exchange in recording.exchanges:
            assert exchange.model.startswith("SmolLM2")
            assert {"temperature", "max_tokens", "seed", "runtime", "weights"} <= set(exchange.settings)
            assert "def " in extract_code(exchange.reply)


def test_the_manual_gives_the_measured_pass_rate_of_each_verifier(names):
    comparison = value_of("recorded-ladder", names)
    for tried in comparison.verifiers:
        assert tried.problem == ""
        passed = tried.passed
        figures = [
            f"{len(passed)} ({len(passed) / len(tried.verdicts):.0%})",
            *(sum(reply.name.startswith(size) for reply in passed) for size in ("360M", "1.7B")),
            sum(not reply.fib_is_right for reply in passed),
            sum(reply.self_check != "real" for reply in passed),
        ]
        row = f"| {tried.name} | {' | '.join(map(str, figures))} |"
        print(row)
        assert row in MANUAL


def test_the_manual_counts_the_labels_rightly():
    counts = Counter((reply.self_check, reply.name[:4]) for reply in labelled_replies())
    for kind in {kind for kind, _ in counts}:
        assert f"| {counts[kind, '360M']} | {counts[kind, '1.7B']} | {kind}:" in NOTES


def test_the_labels_agree_with_what_fib_returns(names):
    sizes = [0, 1, 2, 10, 2000]
    for reply in labelled_replies():
        calls = run_calls(extract_code(reply.exchange.reply), "fib", [(n,) for n in sizes])
        is_right = [call.value for call in calls] == [names["first_fibs"](n) for n in sizes]
        assert is_right == reply.fib_is_right, reply.name
        assert not (is_right and reply.self_check == "real"), "the lesson says that none does the whole job"


@pytest.mark.parametrize("recording", recorded_loops(), ids=lambda recording: recording.name)
def test_a_whole_loop_replays_as_the_manual_says(recording, names, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    replay = Replay(recording)
    assert not replay.live
    run = run_agent(replay, FIB_GOAL, names["GOAL_CHECKS"], max_iterations=len(recording.exchanges))
    assert [attempt.reply for attempt in run.attempts] == [exchange.reply for exchange in recording.exchanges]
    assert capsys.readouterr().out.count("[Replay]") == len(run.attempts)
    assert f"| {recording.name} | {len(run.attempts)} | {'yes' if run.done else 'no'} |" in NOTES


def test_unfinished_and_broken_verifiers_are_named_and_give_no_figure():
    def broken(out):
        raise KeyError("<b>oops</b>")

    comparison = climb(
        {"Empty": [], "Stub": [("x", lambda out: None)], "<i>": [("x", broken)], "Ok": FIB_CHECKS}
    )
    empty, stub, raising, working = repr(comparison).splitlines()
    assert empty == "Empty: not attempted yet"
    assert stub.startswith("Stub: not attempted yet")
    assert "a check is broken" in raising
    assert working.startswith("Ok: passes")
    page = comparison._repr_html_()
    assert "&lt;b&gt;oops" in page
    assert "<b>" not in page
    assert "<i>" not in page
