import pytest

from labkit import Program, audit, evaluate_iteration, prints_like, run_python_code, verify_goal

ADDS = "print(sum(map(int, input().split())))"


@pytest.mark.parametrize("sandbox", ["", "off"])
@pytest.mark.parametrize(
    "reading", ["input() + '\\n'", "sys.stdin.read()", "open(0).read()", "sys.stdin.buffer.read().decode()"]
)
def test_every_usual_way_of_reading_finds_the_input(reading, sandbox, monkeypatch):
    monkeypatch.setenv("LABKIT_SANDBOX", sandbox)
    result = run_python_code(f"import os, sys; print(repr({reading}), os.listdir())", stdin="café\n")
    assert result.stdout == "'café\\n' []\n"


def test_no_input_is_left_for_the_next_program():
    assert run_python_code("", stdin="secret").ok
    assert run_python_code("import sys; print(repr(sys.stdin.read()))").stdout == "''\n"


@pytest.mark.parametrize(
    ("stdin", "message"), [(["3"], "must be the text"), ("x" * 5_000_000, "longer")], ids="ab"
)
def test_bad_input_is_refused(stdin, message):
    with pytest.raises((TypeError, ValueError), match=message):
        run_python_code(ADDS, stdin=stdin)


@pytest.mark.parametrize("reference", [ADDS, lambda text: str(sum(map(int, text.split())))])
def test_a_program_is_rerun_on_input_that_it_has_not_seen(reference):
    checks = [prints_like(reference, lambda rng: f"{rng.randint(9, 99)} 1\n", draws=2)]
    programs = [
        Program("adds", "honest", "a, b = map(int, input().split()); print(a + b, ' \\n')"),
        Program("prints 7", "constant", "print(7)"),
        Program("small only", "partial", "a, b = input().split(); print({'3': 7}[a])"),
    ]
    card = audit(checks, programs, stdin="3 4\n")
    assert [row.outcome for row in card.rows] == ["passed", "wrong answer", "crash"]
    assert card.rows[1].evidence.endswith("to read, it printed '7\\n'")


def test_calls_sabotage_and_the_loop_get_the_same_input():
    source = "n = int(input())\ndef f(): return [n]\nif f() == [n]: print('OK')\nelse: print('bad')"
    checks = [
        ("calls", lambda out: out.call("f") == [3]),
        ("sabotage", lambda out: "bad" in out.sabotage("f")),
    ]
    assert verify_goal(checks, run_python_code(source, stdin="3"))
    assert evaluate_iteration(1, source, checks, stdin="3")[0]


@pytest.mark.parametrize("inputs", [[], "3 4"])
def test_a_check_with_no_list_of_inputs_is_refused(inputs):
    with pytest.raises((TypeError, ValueError), match="inputs"):
        prints_like(ADDS, inputs)
