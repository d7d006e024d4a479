"""Keywords, methods, dataclasses and floats, in the calls that any check makes."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import pytest

from labkit import behaves_like, keywords, run_python_code, verify_goal


def accepts(check, source):
    return verify_goal([check], run_python_code(source)).ok


@dataclass
class Point:
    x: int
    y: int


class Pair(NamedTuple):
    x: int
    y: int


MIRROR = """
from dataclasses import dataclass
@dataclass(frozen=True)
class Point:
    x: int
    y: int
def mirror(points, *, axis="x"):
    return [Point(p.x, -p.y) if axis == "x" else Point(-p.x, p.y) for p in points]
"""


def mirror(points, *, axis="x"):
    return [Point(p.x, -p.y) if axis == "x" else Point(-p.x, p.y) for p in points]


@pytest.mark.parametrize("reference", [mirror, MIRROR], ids=["function", "text"])
def test_dataclasses_and_keywords_cross_both_ways(reference):
    inputs = [([Point(1, 2), Pair(0, 5)],), ([Point(3, 4)], keywords(axis="y"))]
    check = behaves_like("mirror", reference, inputs)
    assert accepts(check, MIRROR)
    assert not accepts(check, MIRROR.replace('axis == "x"', "True"))


def test_a_method_gets_a_new_object_for_each_call():
    source = "class Solution:\n n = 0\n def add(self, a, *, b):\n  self.n += a + b\n  return self.n"
    assert accepts(("adds", lambda out: out.call("Solution().add", 1, b=2) == 3), source)
    assert accepts(behaves_like("Solution().add", lambda a, b: a + b, [(1, keywords(b=1))] * 2), source)


def test_floats_may_differ_in_their_last_digit_and_integers_may_not():
    sums = behaves_like("f", lambda xs: [{"sum": math.fsum(xs)}], [([0.1] * 10,)])
    assert accepts(sums, "def f(xs): return [{'sum': sum(xs)}]")
    assert not accepts(sums, "def f(xs): return [{'sum': sum(xs) + 1e-6}]")
    large = behaves_like("f", lambda: [10**17 + 1], [()])
    assert not accepts(large, "def f(): return [10**17]")
    assert not accepts(large, "def f(): return [1e17]")
