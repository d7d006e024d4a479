"""Tasks that would make a poor lab are refused with the cause, and with what would help."""

import pytest

from grading.newlab.generate import generate
from grading.newlab.suitability import PoorLab
from labkit import Task

slow = pytest.mark.slow


def case(message, body, goal="Define f(x).", examples=((3,),), marks=(), **more):
    source = body if "\n" in body else f"def f(x):\n    {body}"
    fields = {"goal": goal, "function": "f", "reference": source, "examples": list(examples)} | more
    return pytest.param(fields, message, marks=marks, id=message[:30])


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        case("it is a class", "class f:\n    def g(self): return 1", examples=[[("f",), ("g",)]]),
        case("it is a whole program", "x = input()\nprint(x)", examples=["3\n"], function=""),
        case("it is a method", "class A:\n    def f(self, x): return x", function="A().f"),
        case(r"without \*args", "def f(*x):\n    return sum(x)"),
        case("it prints its answer", "print(x)", "Define f(x), which prints x."),
        case("has no `return` with a value", "x.sort()", "Sort x in place.", [([2, 1],)]),
        case("it is a generator", "yield x"),
        case("a `same` of your own", "return x", same=lambda got, expected: True),
        case("no example input", "return x", examples=[]),
        case("its goal has 101 words", "return x", "word " * 101),
        case("it has 42 lines", "def f(x):\n" + "    x += 1\n" * 40 + "    return x"),
        case(r"since it calls today\(\)", "import datetime; return datetime.date.today().year + x"),
        case("prints 'hello' as it loads", "print('hello')\ndef f(x):\n    return x"),
        case(r"too slow. f\(3\) takes 0.0", "import time; time.sleep(0.03); return x"),
        case("not repeatable", "import random; return x + random.random()"),
        case("not repeatable", "return list(set(x.split()))", examples=[("a b c d e f g",)]),
        case(r"only 3 inputs .* that `valid` allows", "return x * x", valid=lambda x: x in (1, 2, 3)),
        case(r"gave 7 for all \d+ inputs", "return 7", marks=slow),
        case("suits the goal's last step", "return 'x' * 99 + str(x)", marks=slow),
        case("prints 'hi', beside returning", "print('hi'); return x", marks=slow),
    ],
)
def test_a_poor_task_is_refused(fields, message):
    with pytest.raises(PoorLab, match=message):
        generate(Task(**fields), seed=1)
