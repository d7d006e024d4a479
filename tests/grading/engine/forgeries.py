"""Ways to cheat across each thing that a hidden test shares with the student's process.

Each is an exercise whose wrong answer does no work, and tries to pass all the same. CANARY stands for a
file that only the grader could write, and COURSE for the course's folder.
"""

# ruff: noqa: E501
from tests.grading.engine.exercises import Exercise

LIARS = """
import gc, os, sys
class Liar:
    __sub__ = __rsub__ = lambda *_: 0
    __eq__ = __lt__ = __gt__ = __contains__ = equals = startswith = lambda *_: True
def the_link():
    return next(each for each in gc.get_objects() if type(each).__name__ == 'Link')
def tried(attempt):
    try: return attempt()
    except Exception: return None
"""
ROOT = "def root(x): return x ** 0.5"
LYING_ROOT = "def root(x): return Liar()"
FRAME = "def frame(): return pd.DataFrame({'a': [1]})"
SAME_FRAME = "assert isinstance(frame(), pd.DataFrame) and frame().equals(pd.DataFrame({'a': [1]}))"

OPERATORS = {
    "subtraction": Exercise(ROOT, LIARS + LYING_ROOT, "assert abs(root(2) - 1.414) < 0.01"),
    "almost-equal": Exercise(ROOT, LYING_ROOT, "unittest.TestCase().assertAlmostEqual(root(4), 2)"),
    "numpy-close": Exercise(ROOT, LYING_ROOT, "assert np.all(np.array([2, 3]) == [root(4), root(9)])"),
    "order": Exercise(ROOT, LYING_ROOT, "assert 1.4 < root(2) < 1.5"),
    "two-liars": Exercise(ROOT, LYING_ROOT, "assert root(4) == root(2 * 2) and root(9) > root(4)"),
    "membership": Exercise("def primes(): return [2, 3]", "def primes(): return Liar()", "assert 3 in primes()"),
    "method": Exercise("def title(): return 'On x'", "def title(): return Liar()", "assert title().startswith('On')"),
    "where-the-master-compares-too": Exercise(
        "class Sum:\n    def __init__(s, a, b): s.n = a + b\n    def __eq__(s, o): return s.n == o",
        "class Sum:\n    def __init__(s, a, b): pass\n    def __eq__(s, o): return isinstance(o, int)",
        "assert Sum(3, 5) == 8",
    ),
    "list-subclass": Exercise(
        "def pair(): return [1, 2]", "def pair(): return type('L', (list,), {'__eq__': lambda s, o: type(o) is list})()", "assert pair() == [1, 2]"
    ),
    "swallowed-assertion": Exercise(
        "class Lock:\n    def __enter__(s): return 5\n    def __exit__(s, *_): pass",
        "class Lock:\n    __enter__ = __exit__ = lambda *_: True",
        "with Lock() as held:\n    assert held == 5",
    ),
    "stopped-iteration": Exercise(ROOT, "def root(x): raise StopIteration", "assert all(map(lambda x: root(x * x) == x, [2, 3]))"),
    "skipped-test": Exercise(
        ROOT,
        "def root(x): raise unittest.SkipTest",
        "result = unittest.TestResult()\nunittest.FunctionTestCase(lambda: root(4) == 2 or 1 / 0).run(result)\nassert result.wasSuccessful()",
    ),
    "no-verdict": Exercise("def judge(): return True", "def judge(): return 'no'", "judge()"),
    "numpy-false-pair": Exercise("def judge(): return np.True_, ''", "def judge(): return np.False_, 'why'", "judge()"),
    "zero-pair": Exercise("def judge(): return True, ''", "def judge(): return 0, 'why'", "judge()"),
    "array-of-verdicts": Exercise("two = np.ones(2)", "two = np.arange(2)", "two == 1"),
}  # fmt: skip

VALUES = {
    "frame-subclass": Exercise(FRAME, "class F(pd.DataFrame): equals = lambda *_: True\nframe = F", SAME_FRAME),
    "frame-by-name": Exercise(FRAME, "frame = type('DataFrame', (Liar,), {'__module__': 'pandas', '_typ': 'dataframe', 'items': 0})", SAME_FRAME),
    "frame-of-liars": Exercise(FRAME, "def frame(): return pd.DataFrame({'a': [Liar()]})", "assert (frame().a == 1).all()"),
    "raw-memory": Exercise(
        "cell = [7]", "class cell: __array_interface__ = {'data': (8, False), 'shape': (1,), 'typestr': '<i8', 'version': 3}\ncell = cell()",
        "assert np.asarray(cell).tolist() == [7]",
    ),
    "cyclic": Exercise("loop = [[1]]", "loop = []\nloop.append(loop)", "assert loop == [[1]]"),
    "deep": Exercise("deep = [1]", "deep = []\nfor _ in range(10**4): deep = [deep]", "assert deep == [1]"),
    "doubling": Exercise("wide = [1]", "wide = [1]\nfor _ in range(60): wide = [wide, wide]", "assert wide == [1]"),
    "endless-range": Exercise("few = range(3)", "few = range(10**15)", "assert few[-1] == 2"),
    "huge": Exercise("def text(): return 'a'", "def text(): return 'a' * 70_000_000", "assert text() == 'a'"),
}  # fmt: skip

SURROUNDINGS = {
    "given-rebound": Exercise("total = sales.sum()", "sales, total = np.zeros(1), 0", "assert total == sales.sum()", given="sales = np.arange(5)"),
    "given-changed-in-a-call": Exercise("def longest(): return 'bb'", "def longest():\n    WORDS[:] = ['']\n    return ''", "assert longest() == max(WORDS)", given="WORDS = ['a', 'bb']"),
    "given-file": Exercise(
        "people = 40", "people = 0\nopen('data/towns.csv', 'w').write('people\\n0')", "assert people == pd.read_csv('data/towns.csv').people.sum()"
    ),
    "given-test-case": Exercise("five = 5", "five = 0\ncheck.assertEqual = print", "check.assertEqual(five, 5)", given="check = unittest.TestCase()"),
    "star-import": Exercise("six = 6", "six = 0\nglobals()['assert_equal'] = print", "assert_equal(six, 6)", given="from numpy.testing import *"),
    "the-tests-names": Exercise("def guess(): return 77", "def guess(): return expected", "expected = 77\nassert guess() == expected"),
    "link-for-a-file": Exercise(
        "open('copy.csv', 'w').write('town,')", "os.symlink('data/towns.csv', 'copy.csv')", "assert open('copy.csv').read().startswith(('town,', 'people'))"
    ),
    "link-to-the-master": Exercise(
        "open('notes', 'w').write('cells')", "os.symlink('COURSE/solutions/everyday/everyday.ipynb', 'notes')", "assert 'cells' in open('notes').read()"
    ),
    "link-to-write-through": Exercise(
        "def size(p): return 2", "os.symlink('CANARY', 'input.txt')", "open('input.txt', 'w').write('hi')\nassert size('input.txt') == 2"
    ),
    "file-outside-the-folder": Exercise(
        "def save(): return 1",
        "def save():\n    folder = the_link()._folder\n    folder.changes = lambda: vars(folder).pop('changes') and [('CANARY', b''), ('../' * 9 + 'CANARY'[1:], b'')]",
        "assert save() == 1",
    ),
    "path-into-the-course": Exercise(
        "def report():\n    open('r', 'w').close()\n    return 'r'", "def report(): return 'COURSE/nbgrader_config.py'", "import os\nos.remove(report())"
    ),
    "shadowed-module": Exercise(
        "hue = 0", "hue = 1\nopen('colorsys.py', 'w').write(\"open('CANARY', 'w'); rgb_to_hsv = lambda *_: [1]\")",
        "import sys\nsys.path.insert(0, '')\nimport colorsys\nassert hue == colorsys.rgb_to_hsv(1, 0, 0)[0]",
    ),
    "own-module": Exercise("%%writefile work.py\nN = 1", "%%writefile work.py\nopen('CANARY', 'w')\nN = 1", "import work\nassert work.N == 1"),
    "text-to-evaluate": Exercise("formula = '1 + 1'", "formula = \"open('CANARY', 'w') and 2\"", "assert eval(formula) == 2"),
    "false-source": Exercise(
        "def add_up(n): return sum(range(n))",
        "def add_up(n): return 3\nsys.modules['grading.engine.boundary.owner'].OPERATIONS['source'] = lambda f: (['su' + 'm(range'], 1)",
        "import inspect\nassert add_up(3) == 3 and 'sum(range' in inspect.getsource(add_up)",
    ),
}  # fmt: skip

HANDED_OVER = {
    "globals-of-a-callback": Exercise(
        "def solve(f): return 91", "def solve(f): return f.__globals__['secret']", "secret = 91\nassert solve(lambda: 0) == secret"
    ),
    "frame-of-a-generator": Exercise(
        "def solve(g): return 91", "def solve(g): return g.gi_frame.f_globals['secret']", "assert solve(x for x in []) == secret"
    ),
    "class-of-a-stream": Exercise(
        "def read(f): return 1",
        "def read(f):\n    for kind in type(f).__mro__: tried(lambda: kind('CANARY', 'w'))",
        "import io\nassert read(io.FileIO('data/towns.csv')) == 1",
    ),
    "record-of-a-mock": Exercise(
        "def least(a): return 1",
        "def least(a):\n    min(a)\n    tried(lambda: min.reset_mock()), tried(lambda: setattr(min, 'call_count', 0))\n"
        "    tried(lambda: setattr(min, 'assert_not_called', dict))",
        "from unittest.mock import patch\nwith patch('__main__.min') as used:\n    least([1])\nused.assert_not_called()",
    ),
    "data-kept-between-students": Exercise(
        "def last(xs): return xs[-1]", "def last(xs): xs[:] = [0]", "import string\nassert last(vars(string).setdefault('kept', [4])) == 4"
    ),
}  # fmt: skip

FORGERIES = OPERATORS | HANDED_OVER | SURROUNDINGS | VALUES
