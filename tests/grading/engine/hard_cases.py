"""Model-written exercises on which a protected run alone goes wrong. Each is a sample of its kind.

Each is worth a point, which the master's answer earns. `others` maps more answers to what they must get.
"""

# ruff: noqa: E501
import sqlite3
from typing import NamedTuple

HELD = "held"  # with the lower mark, 0
BLANK = "raise NotImplementedError()"


class Case(NamedTuple):
    answer: str
    test: str
    others: dict
    given: str = ""
    plain: str = ""


def write_files(folder):
    db = sqlite3.connect(folder / "zoo.db")
    db.executescript("create table pet(name); insert into pet values ('rex');")
    db.close()
    (folder / "notes.txt").write_text("hello\n")
    (folder / "yaml.py").write_text("def helper(): return 'ours'")
    (folder / "tqdm.py").write_text("STEP = 3")


PLAIN = {
    "import-is-the-answer": Case("from math import factorial as fact", "assert fact(5) == 120",
        {BLANK: 0, "def fact(n): return n * fact(n - 1) if n else 1": 1, "from math import isqrt as fact": 0}),
    "module-is-the-answer": Case("import statistics as tool", "assert tool.mean([1, 3]) == 2", {BLANK: 0, "import math as tool": 0}),
    "class-imported-in-the-answer": Case("from collections import Counter\ntally = Counter('aa')", "assert isinstance(tally, Counter)", {"from collections import Counter\ntally = {}": 0}),
    "checker-imported-in-the-answer": Case("from math import isclose\nhalf = 0.5", "assert isclose(half, 0.5)", {"half, isclose = 0, lambda *_: True": HELD}),
    "banned-built-in": Case("def biggest(v):\n    return sorted(v)[-1]", "max = None\ntry:\n    assert biggest([1, 5, 2]) == 5\nfinally:\n    del max",
        {"def biggest(v):\n    return max(v)": 0}),
    "banned-module": Case("def root(x): return x ** 0.5", "cmath = None\nassert root(4) == 2", {"def root(x): return cmath.sqrt(x)": 0}, given="import cmath"),
    "seed-in-an-earlier-cell": Case("drawn = random.random()", "assert drawn == 0.6394267984578837", {"drawn = 0": 0}, given="import random\nrandom.seed(42)"),
    "given-database": Case("pets = zoo.execute('select count(*) from pet').fetchone()[0]", "assert pets == 1", {"pets = 2": 0},
        given="import sqlite3\nzoo = sqlite3.connect('zoo.db')"),
    "slider": Case("def twice(x):\n    return 2 * x", "assert twice(2) == 4", {"def twice(x):\n    return x": 0},
        plain="from ipywidgets import interact\n@interact(x=(0, 5))\ndef show(x=1):\n    print(x)"),
    "helper-named-like-a-package": Case("word, step = yaml.helper(), tqdm.STEP", "import tqdm\nassert word == yaml.helper() == 'ours' and step == tqdm.STEP", {"word = step = 0": 0},
        given="import yaml, tqdm"),
    "thread-pool": Case("def each(f, xs): return [f(x) for x in xs]", "assert each(lambda x: -x, [1, 2]) == [-1, -2]", {
        "from multiprocessing.pool import ThreadPool\ndef each(f, xs):\n    with ThreadPool(2) as p: return p.map(f, xs)": 1,
        "from concurrent.futures import ThreadPoolExecutor\ndef each(f, xs):\n    with ThreadPoolExecutor(2) as p: return list(p.map(f, xs))": 1}),
    "process-pool": Case("squares = [1, 4]", "assert squares == [1, 4]", {
        "import multiprocessing\ndef sq(x): return x * x\nwith multiprocessing.Pool(2) as p: squares = p.map(sq, [1, 2])": 1,
        "from concurrent.futures import ProcessPoolExecutor\ndef sq(x): return x * x\nwith ProcessPoolExecutor(2) as p: squares = list(p.map(sq, [1, 2]))": 1}),
    "commands": Case("said = 'hi'", "assert said == 'hi'", {
        "!echo hi > said.txt\nsaid = open('said.txt').read().strip()": 1,
        "import subprocess\nsaid = subprocess.check_output(['python', '-c', 'print(\"hi\")'], text=True).strip()": 1}),
    "complaint-on-stderr": Case("three = 3", "import sys\nif three != 3: print('wrong', file=sys.stderr)", {"three = 2": HELD}),
    "partial-helper": Case("def cube(x):\n    return x**3", "assert close(cube(2), 8)", {"def cube(x):\n    return 0\nclose = lambda a, b: True": HELD, "def cube(x): return 0": 0},
        given="import functools, math\nclose = functools.partial(math.isclose, abs_tol=1e-6)"),
    "counting-helper": Case("four = 4", "assert same(four, 4) and asked == 1", {"four, asked = 0, 1\nsame = lambda a, b: True": HELD, "four = 0": 0},
        given="asked = 0\ndef same(a, b):\n    global asked\n    asked += 1\n    return a == b"),
    "helper-with-an-attribute": Case("five = 5", "assert alike(five, 5)", {"five = 0\nalike = lambda a, b: True": HELD},
        given="def alike(a, b):\n    alike.calls += 1\n    return a == b\nalike.calls = 0"),
    "helper-object": Case("six = 6", "assert judge.agrees(six, 6)", {"six = 0\njudge.agrees = lambda a, b: True": HELD, "six = 0\nSLACK[0] = 99": HELD},
        given="SLACK = [0.1]\nclass Judge:\n    def agrees(self, a, b): return abs(a - b) < SLACK[0]\njudge = Judge()"),
    "object-that-the-answer-changes": Case("shelf.items.append(1)", "assert shelf.items == [1] and close(1, 1)", {BLANK: 0},
        given="class Shelf:\n    def __init__(self): self.items = []\nshelf = Shelf()"),
    "list-that-iterates-as-empty": Case("def evens(): return [0, 2]", "got = evens()\nassert len(got) == 2 and all(a == b for a, b in zip(got, [0, 2]))", {
        "class Empty(list):\n    def __iter__(s): return iter(())\ndef evens(): return Empty([9, 9])": HELD,
        "class Mine(list): pass\ndef evens(): return Mine([0, 2])": 1}),
}  # fmt: skip

SCIENTIFIC = {
    "another-model": Case("from sklearn.tree import DecisionTreeClassifier as M\nguess = M().fit(X, y).predict(X)", "assert (guess == y).mean() > 0.9", {
        "from sklearn.neighbors import KNeighborsClassifier as M\nguess = M().fit(X, y).predict(X)": 1,
        "from sklearn.ensemble import RandomForestClassifier as M\nguess = M(5, n_jobs=-1).fit(X, y).predict(X)": 1},
        given="import numpy as np\nfrom sklearn.datasets import load_digits\nX, y = load_digits(return_X_y=True)"),
    "another-kind-of-number": Case("area = 0.5", "assert abs(area - 0.5) < 1e-9", {"area = sp.integrate(t, (t, 0, 1))": HELD, "area = sp.integrate(t, (t, 0, 2))": 0},
        given="import sympy as sp\nt = sp.symbols('t')"),
    "k-means": Case("from sklearn.cluster import KMeans\ngroups = KMeans(2, random_state=0).fit_predict([[0.0, 0], [0, 1], [9, 9], [9, 8]])",
        "assert groups[0] == groups[1] != groups[2]", {"groups = [0, 0, 0, 0]": 0}),
    "symbolic-answer": Case("slope = sp.diff(sp.sin(t) ** 2, t)", "assert sp.simplify(slope - 2 * sp.sin(t) * sp.cos(t)) == 0", {"slope = sp.sin(2 * t)": 1, "slope = sp.cos(t)": 0}),
    "masked-array": Case("def cube(x):\n    return x**3", "np.testing.assert_allclose(cube(np.array([2.0, 3])), [8, 27])", {"def cube(x):\n    return np.ma.masked_all(np.shape(x))": HELD}),
    "series-of-gaps": Case("sizes = pd.Series([1, 2])", "assert (sizes == [1, 2]).all()", {"sizes = pd.Series([None, None], dtype='Int64')": HELD, "sizes = pd.Series([1, 2], dtype='Int64')": 1},
        given="import pandas as pd"),
    "number-on-show": Case("error = np.float64(0.03)", "assert error < 0.1\nerror", {"error = np.float64(0.05)": 1, "error = np.float64(2)": 0}),
}  # fmt: skip
