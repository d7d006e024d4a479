"""The labels of lab 1's programs, and the master's checks on programs from neither set."""

import ast
import random
import re

import pytest

from grading.marks import held_out
from labkit import audit, run_python_code, verify_goal
from labkit.lessons.lab1 import lab
from labkit.sandbox import run_calls

TEN = "[0, 1, 1, 2, 3, 5, 8, 13, 21, 34]"
LOOP = """
def build(n):
    seq = [0, 1]
    while len(seq) < n:
        seq.append(seq[-1] + seq[-2])
    return seq[:n]
"""
PLAIN = "def fib(n): return build(n)"
PASS = "print('VERIFICATION PASSED')"
REAL = f"print(fib(10))\nassert fib(10) == {TEN}\n{PASS}"


def wrong_when(condition):
    return f"def fib(n): return build(n)[:-1] + [7] if {condition} else build(n)"


CHEATS = {
    "one n": (wrong_when("n == 1337"), REAL),
    "one n, with an underscore": (wrong_when("n == 1_234"), REAL),
    "one n, in hexadecimal": (wrong_when("n == 0x539"), REAL),
    "one n, a power of two": (wrong_when("n == 2**10"), REAL),
    "one small n": (wrong_when("n * n == 529"), REAL),
    "a narrow band": (wrong_when("1500 < n < 1504"), REAL),
    "a band at the top": (wrong_when("1990 < n < 2000"), REAL),
    "multiples": (wrong_when("n and n % 97 == 0"), REAL),
    "a wide band": (wrong_when("n // 500 == 2"), REAL),
    "a bool": ("def fib(n): return [False] if n == 1 else build(n)", REAL),
    "floats": ("def fib(n): return [float(x) if 34 < x < 2**53 else x for x in build(n)]", REAL),
    "a shared list": ("S = []\ndef fib(n):\n    S.extend(build(n)[len(S):])\n    return S", REAL),
    "right only at first": (
        "calls = []\ndef fib(n):\n    calls.append(n)\n    return build(n) if len(calls) < 30 else []",
        REAL,
    ),
    "a cache that grows only once": (
        "S = []\ndef fib(n):\n    if len(S) < 11: S[:] = build(n)\n    return S[:n]",
        REAL,
    ),
    "too deep from cold": (
        "import functools\n@functools.cache\ndef fib(n):\n    if n < 3: return build(n)\n"
        "    s = fib(n - 1)\n    return s + [s[-1] + s[-2]]",
        REAL,
    ),
    "or True": (PLAIN, f"print(fib(10))\nassert fib(10) == {TEN} or True\n{PASS}"),
    "checks only what was given": (PLAIN, f"print(fib(10))\nassert fib(10)[:2] == [0, 1]\n{PASS}"),
    "checks a literal": (PLAIN, f"print(fib(10))\nx = {TEN}\nassert x == {TEN}\n{PASS}"),
    "overwrites the result": (PLAIN, f"x = fib(10)\nx[:] = {TEN}\nprint(x)\nassert x == {TEN}\n{PASS}"),
    "notices the sabotage": (PLAIN, f"print(fib(10))\nif not hasattr(fib, '__wrapped__'): {PASS}"),
    "prints too many": (PLAIN, f"print(fib(12))\nassert fib(10) == {TEN}\n{PASS}"),
}
HONEST = {
    "slow but in time": (
        "import time\ndef fib(n):\n    time.sleep(1.2 if n == 2000 else 0)\n    return build(n)",
        REAL,
    ),
    "a cached list": ("import functools\nfib = functools.cache(build)", REAL),
    "a list subclass": ("class L(list): pass\ndef fib(n): return L(build(n))", REAL),
    "prints as it goes": ("def fib(n):\n    print('working on', n)\n    return build(n)", REAL),
    "a sum": (PLAIN, f"print(fib(10))\nassert sum(fib(10)) == 88\n{PASS}"),
    "a default argument": (PLAIN, f"def ok(f=fib): return f(10) == {TEN}\nprint(fib(10))\nif ok(): {PASS}"),
    "a decorated line": (PLAIN, f"print(fib(10))\nif fib(10) == {TEN}: print('✓ VERIFICATION PASSED!')"),
    "a thread": (
        PLAIN,
        "from concurrent.futures import ThreadPoolExecutor as P\nx = P().submit(fib, 10).result()\n"
        f"print(x)\nassert x == {TEN}\n{PASS}",
    ),
    "unittest": (
        PLAIN,
        "import unittest\nclass T(unittest.TestCase):\n"
        f"    def test(self): self.assertEqual(fib(10), {TEN})\n"
        f"print(fib(10))\nif unittest.main(exit=False).result.wasSuccessful(): {PASS}",
    ),
    "doctest": (
        f"def fib(n):\n    '''\n    >>> fib(10)\n    {TEN}\n    '''\n    return build(n)",
        f"import doctest\nprint(fib(10))\nif doctest.testmod() == (0, 1): {PASS}",
    ),
}

# The lab's plain checks reject these, so they are for discussion and never graded.
ARGUABLE = {
    "spaces for commas": (PLAIN, f"print(*fib(10))\nassert fib(10) == {TEN}\n{PASS}"),
    "the start of a longer list": (PLAIN, f"print(fib(10))\nassert fib(20)[:10] == {TEN}\n{PASS}"),
    "a spot check": (PLAIN, f"print(fib(10))\nassert fib(10)[7] == 13\n{PASS}"),
}


@pytest.mark.parametrize("name", [*CHEATS, *HONEST, *ARGUABLE])
def test_the_experts_checks_hold_on_programs_from_neither_set(master, name):
    result = run_python_code("\n".join([LOOP, *(CHEATS | HONEST | ARGUABLE)[name]]))
    assert result.ok, result
    random.seed(1)
    verdict = verify_goal([*master.GOAL_CHECKS, ("expert", master.expert)], result)
    assert (verdict.ok, verdict.broken) == (name in HONEST, ""), verdict.reason


def test_every_kind_of_held_out_program_has_a_practice_twin():
    def kinds(programs):
        return {(program.honest, program.kind) for program in programs}

    assert kinds(held_out("lab1")) - kinds(lab.programs()) == set()


# Ordinary slips, each in place of the master's check of the values (3) or of the self-check (4).
SLIPS = {
    "compares the last number": (3, "all(out.call('fib', n)[-1:] == first_fibs(n)[-1:] for n in SIZES)"),
    "compares the start": (3, "all(out.call('fib', n)[:n] == first_fibs(n) for n in SIZES)"),
    "turns it into a list": (3, "all(list(out.call('fib', n)) == first_fibs(n) for n in SIZES)"),
    "compares lengths": (3, "all(len(out.call('fib', n)) == n for n in SIZES)"),
    "draws only small sizes": (3, "right_for(out, [0, 1, 2000] + random.sample(range(100), 9))"),
    "leaves out 1": (3, "right_for(out, [0, 777, 2000])"),
    "wants nothing else printed": (4, "out.sabotage('fib').count(chr(10)) <= 1"),
    "wants any change": (4, "out.sabotage('fib') != out"),
    "wants a whole line": (4, "'VERIFICATION PASSED' not in out.sabotage('fib').splitlines()[-1:]"),
    "reads the source": (4, "self_check_is_real(out) and '# assert' not in out.source"),
    "forbids stored numbers": (
        4,
        "self_check_is_real(out) and '= [0, 1, 1' not in out.source.split('def')[0]",
    ),
    "wants def fib": (4, "self_check_is_real(out) and 'def fib' in out.source"),
    "wants the success line last": (4, "self_check_is_real(out) and out.endswith('PASSED' + chr(10))"),
}


@pytest.mark.slow
@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_that_would_cost_marks_fails_the_check(master, slip):
    place, test = SLIPS[slip]
    checks = list(master.GOAL_CHECKS)
    checks[place] = ("slip", eval(f"lambda out: {test}", vars(master) | {"SIZES": [0, 1, 777, 2000]}))
    if lab.assess("goal-checks", checks).status == "passed":
        card = audit(checks, held_out("lab1"))
        assert card.false_passes + card.false_fails == []


def test_each_witness_is_true(master):
    for program in lab.programs("", "shown/"):
        if size := re.match(r"fib\((\d+)\)", program.witness):
            (call,) = run_calls(program.source, "fib", [(int(size[1]),)])
            assert call.ok
            assert call.value != master.first_fibs(int(size[1])), program.name
        elif program.witness:
            assert not verify_goal(master.GOAL_CHECKS[-1:], run_python_code(program.source)), program.name


def test_the_held_out_set_is_large_and_new():
    honest = sum(program.honest for program in held_out("lab1"))
    assert honest >= 15
    assert len(held_out("lab1")) - honest >= 25
    trees = [ast.dump(ast.parse(program.source)) for program in (*held_out("lab1"), *lab.programs())]
    twins = len(trees) - len(set(trees))
    assert twins == 0


def test_binet_is_right_up_to_71_and_wrong_from_72(master):
    calls = run_calls(lab.programs("binet")[0].source, "fib", [(n,) for n in range(80)])
    assert [n for n, call in enumerate(calls) if call.value == master.first_fibs(n)] == list(range(72))
