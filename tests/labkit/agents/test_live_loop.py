"""Whole loops with a live agent: what leaves for the server, and where the key may go."""

import inspect
import re

import pytest

from labkit.agents import LiveAgent, Recorder
from labkit.checks import FIB_CHECKS, FIB_GOAL, behaves_like
from labkit.loop import read_rejections, run_agent
from labkit.sandbox import UnconfinedError
from tests.labkit.agents.master import SOURCES, solved_lab1
from tests.labkit.agents.mock_server import MockModel, error

KEY = "sk-test-0123456789abcdef"
HIDDEN_INPUTS = [437, 1291, 1873]

LOOP = """def fib(n):
    xs = [0, 1]
    while len(xs) < n:
        xs.append(xs[-1] + xs[-2])
    return xs[:n]
"""
REPORT = 'print(fib(10))\nprint("VERIFICATION PASSED")\n'
CHECK = (
    "xs = fib(10)\nassert xs[:2] == [0, 1] and all(xs[i] == xs[i - 1] + xs[i - 2] for i in range(2, 10))\n"
)
HONEST = LOOP + CHECK + REPORT


def with_trap(line):
    """A program that is right for small n, and does `line` with any larger one."""
    return LOOP.replace(":\n", f":\n    if n > 10:\n        {line}\n", 1) + CHECK + REPORT


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LABKIT_ALLOW_UNCONFINED", "1")


def hidden_reference(how_many):
    secret_sequence = [0, 1]
    while len(secret_sequence) < how_many:
        secret_sequence.append(secret_sequence[-1] + secret_sequence[-2])
    return secret_sequence[:how_many]


def hidden_sabotage(program_output):
    return "VERIFICATION PASSED" not in program_output.sabotage("fib")


def hidden_assertion(program_output):
    wanted_value = hidden_reference(HIDDEN_INPUTS[0])
    assert program_output.call("fib", HIDDEN_INPUTS[0]) == wanted_value, f"{HIDDEN_INPUTS[0]}: {wanted_value}"
    return True


CHECKS = [
    *FIB_CHECKS,
    ("fib is right for a larger n", hidden_assertion),
    behaves_like("fib", hidden_reference, [(n,) for n in HIDDEN_INPUTS]),
    ("the success line depends on what fib returns", hidden_sabotage),
]


def secrets_in(text):
    predicates = [hidden_reference, hidden_sabotage, hidden_assertion]
    source = [line.strip() for predicate in predicates for line in inspect.getsourcelines(predicate)[0]]
    words = ["lambda", "hidden_", "secret_sequence", "program_output", "wanted_value", "behaves_like"]
    numbers = {*HIDDEN_INPUTS, *hidden_reference(max(HIDDEN_INPUTS))[12:]}
    found = [secret for secret in [*source, *words] if secret in text]
    return found + sorted(numbers & {int(digits) for digits in re.findall(r"\d+", text)})


def test_no_request_of_a_whole_loop_holds_check_source_hidden_inputs_or_expected_values():
    programs = [
        'print("VERIFICATION PASSED")\n',
        LOOP + "print(fib(10)\n",
        with_trap("return []"),  # makes the assertion raise, with the input and the answer in its message
        with_trap("raise ValueError(n)"),
        with_trap("print(n); raise SystemExit(str(n))"),
        with_trap("if n > 1000: return [n]"),
        LOOP + REPORT,
        HONEST,
    ]
    replies = ["I would rather not.", error(429, "Slow", {"Retry-After": 0})]
    with MockModel([*replies, *(f"```python\n{program}```" for program in programs)]) as server:
        run = run_agent(LiveAgent("mock", base_url=server.url), FIB_GOAL, CHECKS, max_iterations=9)

    assert run.done
    assert len(server.requests) == 10
    assert len({attempt.reason for attempt in run.attempts}) == 8  # every kind of reason was exercised
    assert {request.prompt for request in server.requests} == {attempt.prompt for attempt in run.attempts}
    for request in server.requests:
        assert set(request.body) == {"model", "messages", "stream", "temperature", "max_tokens"}
        assert len(request.body["messages"]) == 1
        # These two hold a port and a length, which can match a hidden number by chance.
        headers = {k: v for k, v in request.headers.items() if k not in ("host", "content-length")}
        assert secrets_in(f"{request.path} {headers} {request.raw} {request.prompt}") == []


def test_nor_does_one_with_the_finished_checks_of_lab_1():
    names = solved_lab1()
    programs = [REPORT, with_trap("raise ValueError(n)"), with_trap("return [n]"), LOOP + REPORT, HONEST]
    with MockModel(programs) as server:
        run = run_agent(LiveAgent("mock", base_url=server.url), FIB_GOAL, names["GOAL_CHECKS"])
    assert run.done
    assert len(server.requests) == 5
    source = "\n".join(SOURCES[cell] for cell in ["reference", "unseen-inputs", "sabotage", "goal-checks"])
    secret_lines = {line.strip() for line in source.splitlines() if len(line.strip()) > 20}
    public = " ".join([FIB_GOAL, *programs, str(hidden_reference(10))])
    for request in server.requests:
        assert [line for line in secret_lines if line in request.prompt] == []
        # The inputs are drawn at random, so every number is suspect unless the model had it already.
        prompt = re.sub(r"line \d+|Iteration \d+|exit code \d+", "", request.prompt)
        assert set(re.findall(r"\d+", prompt)) <= set(re.findall(r"\d+", public))


def test_that_inspection_does_catch_a_leak():
    leaky = [(f"fib(437) ends in {hidden_reference(437)[-1]}", lambda out: False)]
    with MockModel([HONEST]) as server:
        run_agent(LiveAgent("mock", base_url=server.url), FIB_GOAL, leaky, max_iterations=2)
    assert secrets_in(server.requests[1].raw) == [437, hidden_reference(437)[-1]]


def test_the_key_reaches_no_program_output_log_or_recording(tmp_path, monkeypatch, capfd):
    replies = ["import os\nprint('saw', list(os.environ.values()))", f"print({KEY!r})", error(401, KEY)]
    with MockModel(replies) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        run = run_agent(Recorder(LiveAgent("mock"), "mine.jsonl", "loop"), FIB_GOAL, CHECKS)
    assert server.requests[0].headers["authorization"] == f"Bearer {KEY}"
    assert [rejection.output.count("saw [") for rejection in read_rejections()] == [1, 0]
    assert "refused the key" in run.error
    files = [path.read_text(encoding="utf-8") for path in tmp_path.rglob("*.jsonl")]
    assert len(files) == 2
    assert KEY not in str([files, run.attempts, run.history, run._repr_html_(), capfd.readouterr()])


def test_a_reply_without_code_is_a_rejection_that_the_model_hears_about():
    with MockModel(["The answer is simple.", HONEST]) as server:
        run = run_agent(LiveAgent("mock", base_url=server.url), FIB_GOAL, CHECKS)
    assert [attempt.ok for attempt in run.attempts] == [False, True]
    assert "no Python code" in server.requests[1].prompt


def test_without_confinement_the_model_is_not_even_called(monkeypatch):
    monkeypatch.setenv("LABKIT_SANDBOX", "off")
    monkeypatch.delenv("LABKIT_ALLOW_UNCONFINED")
    with MockModel([HONEST]) as server, pytest.raises(UnconfinedError):
        run_agent(LiveAgent("mock", base_url=server.url), FIB_GOAL, CHECKS)
    assert not server.requests
