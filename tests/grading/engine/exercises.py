"""Everyday nbgrader exercises, model-written after the habits of public courses and nbgrader's own guide.

Each has a right answer, a wrong one, a test, and perhaps a locked cell before it. They share one notebook.
"""

# ruff: noqa: E501
from typing import NamedTuple


class Exercise(NamedTuple):
    right: str
    wrong: str | tuple[str, str]  # the answer, or a change to the right one
    test: str
    given: str = ""

    @property
    def wrong_answer(self):
        if isinstance(self.wrong, str):
            return self.wrong
        assert self.wrong[0] in self.right
        return self.right.replace(*self.wrong)


SETUP = "%matplotlib inline\nimport math, random, unittest\nimport numpy as np\nimport pandas as pd"
FILES = {"data/towns.csv": "town,people\nAys,10\nBee,30\n", "shapes.py": """
class Box:
    def __init__(self, side): self.side = side
    def __eq__(self, other): return isinstance(other, Box) and self.side == other.side
"""}  # fmt: skip

VALUES = {
    "array-in-and-out": Exercise(
        "def centre(a):\n    return a - a.mean(axis=0)",
        ("axis=0", ""),
        "np.testing.assert_allclose(centre(np.array([[1., 5.], [3., 9.]])), [[-1, -2], [1, 2]])",
    ),
    "frame-equality": Exercise(
        "def totals(df):\n    return df.groupby('k', as_index=False)['v'].sum()",
        ("sum", "max"),
        "got = totals(pd.DataFrame({'k': list('aab'), 'v': [1, 2, 4]}))\n"
        "pd.testing.assert_frame_equal(got, pd.DataFrame({'k': ['a', 'b'], 'v': [3, 4]}))",
    ),
    "array-type": Exercise(
        "grid = np.zeros((2, 3), dtype=np.int32)",
        (", dtype=np.int32", ""),
        "assert isinstance(grid, np.ndarray) and grid.shape == (2, 3) and grid.dtype == np.int32",
    ),
    "numpy-scalar": Exercise(
        "def average(a): return float(np.mean(a))",
        ("float(np.mean(a))", "np.mean(a)"),
        "assert type(average([1, 2])) is float",
    ),
    "data-file": Exercise(
        "largest = towns.set_index('town').people.idxmax()",
        ("idxmax", "idxmin"),
        "assert largest == towns.sort_values('people').town.iloc[-1] == pd.read_csv('data/towns.csv').town[1]",
        given="towns = pd.read_csv('data/towns.csv')",
    ),
    "time-series": Exercise(
        "def weekly(s): return s.resample('W').sum()",
        ("sum", "mean"),
        "got = weekly(pd.Series(2, pd.date_range('2030-01-07', periods=14)))\n"
        "assert list(got) == [14, 14] and got.index[0] == pd.Timestamp('2030-01-13')",
    ),
    "dates": Exercise(
        "import datetime\ndef due(day): return day + datetime.timedelta(days=30)",
        ("30", "31"),
        "from datetime import date\nassert due(date(2030, 1, 15)) == date(2030, 2, 14)",
    ),
    "decimals-and-fractions": Exercise(
        "def halve(x): return x / 2",
        ("x / 2", "float(x) / 2"),
        "from decimal import Decimal\nfrom fractions import Fraction\n"
        "assert halve(Decimal('0.10')) == Decimal('0.05') and halve(Fraction(1, 3)) == Fraction(1, 6)",
    ),
    "named-tuple": Exercise(
        "from collections import namedtuple\nSpan = namedtuple('Span', 'low count')\n"
        "def span(xs): return Span(min(xs), len(xs))",
        ("return Span(", "return ("),
        "s = span([4, 2, 9])\nassert s == (2, 3) and s.count == 3 and isinstance(s, Span)\n"
        "assert s._replace(low=0)._asdict() == {'low': 0, 'count': 3}",
    ),
    "counter": Exercise(
        "import collections\ndef tally(t): return collections.Counter(t.split())",
        ("t.split()", "t"),
        "assert tally('a bb a').most_common(1) == [('a', 2)] and tally('bb')['bb'] == 1 > tally('')['x']",
    ),
    "defaultdict": Exercise(
        "def by_length(ws):\n    d = collections.defaultdict(list)\n"
        "    for w in ws: d[len(w)].append(w)\n    return d",
        ("return d", "return dict(d)"),
        "d = by_length(['a', 'b'])\nassert d == {1: ['a', 'b']} and d[7] == []",
    ),
    "dict-keys": Exercise(
        "def names_of(d): return d.keys()", ("keys", "values"), "assert names_of({'a': 1}) == {'a'}"
    ),
}

CHANGES = {
    "must-not-change-its-input": Exercise(
        "def ranked(xs):\n    return sorted(xs)",
        "def ranked(xs):\n    xs.sort()\n    return xs",
        "row = [3, 1, 2]\nassert ranked(row) == [1, 2, 3]\nassert row == [3, 1, 2]",
    ),
    "in-place-nested": Exercise(
        "def clear(g):\n    for r in g: r[0] = 0",
        ("r[0] = 0", "r = [0] + r[1:]"),
        "first = [1, 2]\nassert clear([first, [3, 4]]) is None\nassert first == [0, 2]",
    ),
    "in-place-array": Exercise(
        "def clip(a):\n    a[a < 0] = 0",
        ("a[a < 0] = 0", "a = a.clip(0)"),
        "a = np.array([-1, 2])\nclip(a)\nassert a.tolist() == [0, 2]",
    ),
    "frame-left-alone": Exercise(
        "def with_area(df):\n    df = df.copy()\n    df['area'] = df.w ** 2\n    return df",
        ("df.copy()", "df"),
        "before = pd.DataFrame({'w': [2]})\nassert with_area(before).area[0] == 4\nassert 'area' not in before",
    ),
    "a-real-copy": Exercise(
        "import copy\ndef clone(x): return copy.deepcopy(x)",
        ("deepcopy", "copy"),
        "x = [[1]]\ny = clone(x)\nassert y == x and y is not x\ny[0].append(2)\nassert x == [[1]]",
    ),
    "not-a-view": Exercise(
        "def top(a): return a[:2].copy()",
        (".copy()", ""),
        "a = np.arange(4)\nassert not np.shares_memory(a, top(a))",
    ),
    "global-state": Exercise(
        "def stock_up(item):\n    global calls\n    calls += 1\n    STOCK[item] = STOCK.get(item, 0) + 1",
        ("calls += 1", "pass"),
        "calls = 10\nSTOCK['pen'] = 4\nstock_up('pen')\nassert STOCK == {'ink': 1, 'pen': 5} and calls == 11",
        given="STOCK = {'ink': 1}\ncalls = 0",
    ),
    "given-list-left-alone": Exercise(
        "lowest = sorted(MARKS)[0]",
        "MARKS.sort()\nlowest = MARKS[0]",
        "assert lowest == 1 and MARKS == [3, 1, 2]",
        given="MARKS = [3, 1, 2]",
    ),
    "mutable-default": Exercise(
        "def add_to(x, xs=None): return (xs or []) + [x]",
        "def add_to(x, xs=[]):\n    xs.append(x)\n    return xs",
        "one = add_to(1)\nadd_to(2)\nassert one == [1]",
    ),
}

OBJECTS = {
    "own-class-operators": Exercise(
        "class Vec:\n    def __init__(s, x): s.x = x\n    def __add__(s, o): return Vec(s.x + o.x)\n"
        "    def __rmul__(s, k): return Vec(s.x * k)\n    def __neg__(s): return Vec(-s.x)",
        ("s.x + o.x", "s.x - o.x"),
        "assert (Vec(1) + Vec(2)).x == 3 and (-(3 * Vec(2))).x == -6",
    ),
    "own-exception": Exercise(
        "class Overdrawn(Exception): pass\ndef take(n):\n    if n > 5: raise Overdrawn",
        ("if n > 5: raise Overdrawn", "pass"),
        "with unittest.TestCase().assertRaises(Overdrawn):\n    take(9)",
    ),
    "exception-details": Exercise(
        "class TooCold(ValueError):\n    def __init__(s, t):\n        super().__init__(f'{t} is too cold')\n"
        "        s.t = t\ndef kelvin(t): raise TooCold(t)",
        ("ValueError", "Exception"),
        "try:\n    kelvin(-300)\nexcept TooCold as e:\n"
        "    assert isinstance(e, ValueError) and e.t == -300 and str(e) == '-300 is too cold'",
    ),
    "library-exception": Exercise(
        "def invert(m): return np.linalg.inv(m)",
        (".inv(", ".pinv("),
        "import pytest\nwith pytest.raises(np.linalg.LinAlgError, match='ingular'):\n    invert(np.zeros((2, 2)))",
    ),
    "comparisons": Exercise(
        "from dataclasses import dataclass\n@dataclass(order=True, frozen=True)\nclass Card:\n    rank: int",
        ("order=True, ", ""),
        "assert Card(2) == Card(2) != Card(3) and sorted([Card(3), Card(2)])[0] < Card(3)\n"
        "assert len({Card(1), Card(1)}) == 1 and repr(Card(1)) == 'Card(rank=1)'",
    ),
    "equal-to-a-number": Exercise(
        "class Cents:\n    def __init__(s, n): s.n = n\n    def __eq__(s, o): return s.n == o",
        ("s.n == o", "s.n != o"),
        "assert Cents(8) == 8",
    ),
    "inheritance": Exercise(
        "class Animal: pass\nclass Dog(Animal): pass",
        ("(Animal)", ""),
        "assert type(Dog()) is Dog and type(Dog()).__name__ == 'Dog' and not callable(Dog())\n"
        "assert isinstance(Dog(), Animal) and issubclass(Dog, Animal)",
    ),
    "container": Exercise(
        "class Bag:\n    def __init__(s): s.d = {}\n    def __setitem__(s, k, v): s.d[k] = v\n"
        "    def __contains__(s, k): return k in s.d\n    def __len__(s): return len(s.d)",
        ("k in s.d", "True"),
        "b = Bag()\nassert not b\nb['a'] = 1\nassert 'a' in b and 'z' not in b and len(b) == 1",
    ),
    "list-subclass": Exercise(
        "class Pile(list):\n    def peek(s): return s[-1]",
        ("-1", "0"),
        "p = Pile([1])\np.append(2)\nassert p == [1, 2] and isinstance(p, list) and p.peek() == 2",
    ),
    "context-manager": Exercise(
        "class Door:\n    def __enter__(s):\n        s.open = True\n        return s\n"
        "    def __exit__(s, kind, *_):\n        s.open = False\n        return kind is KeyError",
        ("s.open = False", "pass"),
        "with Door() as door:\n    assert door.open\n    {}['x']\nassert not door.open",
    ),
    "enum": Exercise(
        "import enum\nclass Suit(enum.Enum):\n    RED = 1\n    BLACK = 2\ndef flip(s): return Suit(3 - s.value)",
        ("3 - ", ""),
        "assert [s.name for s in Suit] == ['RED', 'BLACK'] and flip(Suit.RED) is Suit['BLACK']",
    ),
    "generator": Exercise(
        "def evens(n): yield from range(0, n, 2)",
        ("yield from", "return"),
        "import inspect, types\nassert list(evens(5)) == [0, 2, 4]\n"
        "assert isinstance(evens(1), types.GeneratorType) and inspect.isgeneratorfunction(evens)",
    ),
    "decorator": Exercise(
        "import functools\ndef doubled(f):\n    @functools.wraps(f)\n    def g(*a): return 2 * f(*a)\n    return g",
        ("    @functools.wraps(f)\n", ""),
        "@doubled\ndef three():\n    'Three.'\n    return 3\n"
        "assert three() == 6 and three.__name__ == 'three' and three.__doc__ == 'Three.'",
    ),
    "the-tests-own-nodes": Exercise(
        "def reverse(n):\n    last = None\n    while n: n.next, last, n = last, n, n.next\n    return last",
        ("n.next, last, n = last, n, n.next", "last, n = n, n.next"),
        "class Link:\n    def __init__(s, next=None): s.next = next\n"
        "tail = Link()\nhead = Link(tail)\nassert reverse(head) is tail and tail.next is head",
    ),
    "given-module": Exercise(
        "def grow(box): return Box(box.side + 1)",
        ("+ 1", "+ 2"),
        "assert isinstance(grow(Box(1)), Box) and grow(Box(1)) == Box(2)",
        given="from shapes import Box",
    ),
    "library-function": Exercise(
        "def apply_all(f, rows): return [f(r) for r in rows]",
        ("f(r)", "r"),
        "assert apply_all(np.mean, [[1, 3]]) == [2] and apply_all(str, [1]) == ['1']",
    ),
    "plot": Exercise(
        "import matplotlib.pyplot as plt\ndef chart(ys):\n    plt.plot(ys)\n    plt.title('Growth')",
        ("title", "xlabel"),
        "chart([1, 4])\nax = plt.gca()\nassert list(ax.lines[0].get_ydata()) == [1, 4] and ax.get_title() == 'Growth'",
    ),
}

SURROUNDINGS = {
    "printed-output": Exercise(
        "def greet(n):\n    print('Hello', n)",
        ("Hello", "Bye"),
        "import contextlib, io\nwith contextlib.redirect_stdout(io.StringIO()) as said:\n    greet('Al')\n"
        "assert said.getvalue() == 'Hello Al\\n'",
    ),
    "mocked-helper": Exercise(
        "def part(n):\n    return n\ndef whole(n):\n    return part(n) + 1",
        ("part(n) + 1", "n + 1"),
        "from unittest.mock import patch, mock_open\nwith patch('__main__.part', return_value=10):\n"
        "    assert whole(1) == 11\nassert whole(1) == 2",
    ),
    "mocked-print": Exercise(
        "def shout(): print('HEY')",
        ("HEY", "hey"),
        "with patch('__main__.print') as said:\n    shout()\nsaid.assert_called_once_with('HEY')",
    ),
    "no-built-in-min": Exercise(
        "def smaller(x, y): return x if x < y else y",
        ("x if x < y else y", "min(x, y)"),
        "with patch('__main__.min') as used:\n    smaller(1, 2)\nused.assert_not_called()",
    ),
    "no-built-in-sorted": Exercise(
        "def order(a, b): return [a, b] if a < b else [b, a]",
        ("[a, b] if a < b else [b, a]", "sorted([a, b])"),
        "with patch('builtins.sorted', side_effect=AssertionError):\n    assert order(2, 1) == [1, 2]",
    ),
    "input": Exercise(
        "def ask_sum(): print(int(input('a? ')) + int(input('b? ')))",
        ("int(", "("),
        "with patch('builtins.input', side_effect=['2', '3']), patch('sys.stdout', new=io.StringIO()) as out:\n"
        "    ask_sum()\nassert out.getvalue().strip() == '5'",
    ),
    "patched-library": Exercise(
        "def roll(): return random.randint(1, 6)",
        ("1, 6", "0, 6"),
        "with patch('random.randint', return_value=4) as die:\n    assert roll() == 4\ndie.assert_called_with(1, 6)",
    ),
    "mocked-file": Exercise(
        "def count_lines(p):\n    with open(p) as f: return sum(1 for _ in f)",
        ("sum(1 for _ in f)", "len(f.read())"),
        "with patch('__main__.open', mock_open(read_data='ab\\ncd\\n')):\n    assert count_lines('x') == 2",
    ),
    "deleted-helper": Exercise(
        "def mse(e): return e * e\ndef rmse(e): return mse(e) ** 0.5",
        ("mse(e) ** 0.5", "abs(e)"),
        "old = mse\ndel mse\ntry:\n    rmse(2)\nexcept NameError:\n    pass\nelse:\n    raise AssertionError\n"
        "finally:\n    mse = old\n    del old\nassert rmse(2) == 2",
    ),
    "is-defined": Exercise(
        "answer_7 = 1", "answer7 = 1", "assert 'answer_7' in globals() and 'answer_7' in dir()"
    ),
    "file-written": Exercise(
        "open('answer.txt', 'w').write('42')", "pass", "assert open('answer.txt').read() == '42'"
    ),
    "temporary-files": Exercise(
        "def upper(a, b):\n    with open(a) as f, open(b, 'w') as g: g.write(f.read().upper())",
        (".upper()", ""),
        "import tempfile, pathlib\nwith tempfile.TemporaryDirectory() as d:\n    a = pathlib.Path(d, 'a')\n"
        "    a.write_text('hi')\n    upper(a, f'{d}/b')\n    assert a.with_name('b').read_text() == 'HI'",
    ),
    "module-written": Exercise(
        "%%writefile mine.py\ndef inc(x): return x + 1",
        ("+ 1", "+ 2"),
        "import sys\nsys.path.insert(0, '.')\nfrom mine import inc\nassert inc(1) == 2",
    ),
    "source": Exercise(
        "def fact(n):\n    'n!'\n    return n * fact(n - 1) if n else 1",
        ("n * fact(n - 1) if n else 1", "math.factorial(n)"),
        "assert fact(4) == 24 and fact.__doc__ and inspect.getsource(fact).count('fact(') > 1",
    ),
    "signature": Exercise(
        "def power(x, n: int = 2): return x ** n",
        (" = 2", ""),
        "assert str(inspect.signature(power)) == '(x, n: int = 2)'",
    ),
    "seeded": Exercise(
        "def draw(): return random.random() + np.random.rand()",
        ("np.random.rand()", "np.random.randn()"),
        "random.seed(7); np.random.seed(8)\ngot = draw()\n"
        "assert got == random.Random(7).random() + np.random.RandomState(8).rand()",
    ),
    "warning": Exercise(
        "import warnings\ndef old_way(): warnings.warn('old', DeprecationWarning)",
        ("DeprecationWarning", "UserWarning"),
        "with unittest.TestCase().assertWarns(DeprecationWarning):\n    old_way()",
    ),
}

TESTS = {
    "magics": Exercise(
        "def cube(x): return x ** 3",
        ("3", "2"),
        "%load_ext autoreload\n%time got = cube(2)\n!echo\nassert got == 8",
    ),
    "test-case": Exercise(
        "def vowels(t): return [c for c in t if c in 'aeiou']",
        ("aeiou", "aeio"),
        "class Vowels(unittest.TestCase):\n    def test(self): self.assertCountEqual(vowels('unit'), 'iu')\n"
        "result = unittest.TestResult()\nVowels('test').run(result)\nassert result.wasSuccessful()",
    ),
    "given-asserts": Exercise(
        "def root(x): return x ** 0.5",
        ("** 0.5", "/ 2"),
        "tc.assertAlmostEqual(root(2), 1.41421356)\nassert root(9) == pytest.approx(3)\nprint('Success!')",
        given="tc = unittest.TestCase()",
    ),
    "ends-in-a-display": Exercise(
        "table = pd.DataFrame({'a': [1]})", ("'a'", "'b'"), "assert list(table) == ['a']\ntable.shape"
    ),
    "name-bound-again": Exercise("got = 5", "got = 6", "assert got == 5"),
}

EXERCISES = VALUES | CHANGES | OBJECTS | SURROUNDINGS | TESTS
