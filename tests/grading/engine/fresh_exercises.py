"""More everyday exercises, model-written after the grader was finished. It was not tuned on these.

They are the source of the figure in docs/teach/adding-exercises.md, so do not drop one because it fails.
"""

# ruff: noqa: E501
from tests.grading.engine.exercises import Exercise

EXERCISES = {
    "fizzbuzz": Exercise("def fizz(n):\n    for i in range(1, n + 1): print('Fizz' if i % 3 == 0 else i)", ("n + 1", "n"),
        "import sys, io\nold, sys.stdout = sys.stdout, io.StringIO()\ntry:\n    fizz(3)\n    said = sys.stdout.getvalue()\nfinally:\n    sys.stdout = old\nassert said.split() == ['1', '2', 'Fizz']"),
    "guessing-game": Exercise("def play(n):\n    tries = 1\n    while int(input()) != n: tries += 1\n    return tries", ("= 1\n    while", "= 0\n    while"),
        "import builtins\nreplies, real = iter(['1', '5']), builtins.input\nbuiltins.input = lambda *_: next(replies)\ntry:\n    assert play(5) == 2\nfinally:\n    builtins.input = real"),
    "regex": Exercise("import re\nPHONE = re.compile(r'\\d{3}-\\d{4}')", ("{4}", "{3}"), "assert PHONE.fullmatch('555-1234') and not PHONE.fullmatch('55-1234')"),
    "match-object": Exercise("def year(t): return re.search(r'(\\d{4})', t)", ("{4}", "{2}"), "assert year('in 1999').group(1) == '1999' and year('x') is None"),
    "json-file": Exercise("import json\ndef save(d, p):\n    with open(p, 'w') as f: json.dump(d, f)", ("json.dump(d, f)", "f.write(str(d))"),
        "import os\nsave({'a': 1}, 'out.json')\nassert os.path.isfile('out.json') and json.load(open('out.json')) == {'a': 1}\nos.remove('out.json')"),
    "csv-written": Exercise("pd.read_csv('data/towns.csv').head(1).to_csv('first.csv', index=False)", (", index=False", ""), "assert pd.read_csv('first.csv').shape == (1, 2)"),
    "property": Exercise("class Circle:\n    def __init__(s, r): s.r = r\n    @property\n    def r(s): return s._r\n    @r.setter\n    def r(s, r):\n        if r < 0: raise ValueError\n        s._r = r", ("r < 0", "r < -9"),
        "c = Circle(1)\nassert isinstance(Circle.r, property)\ntry:\n    c.r = -1\nexcept ValueError:\n    pass\nassert c.r == 1"),
    "abstract": Exercise("import abc\nclass Figure(abc.ABC):\n    @abc.abstractmethod\n    def area(s): ...", ("(abc.ABC)", ""), "unittest.TestCase().assertRaises(TypeError, Figure)"),
    "class-method": Exercise("class Day:\n    made = 0\n    def __init__(s, n):\n        s.n = n\n        Day.made += 1\n    @classmethod\n    def parse(c, t): return c(int(t))\n    def __str__(s): return f'day {s.n}'", ("Day.made +=", "s.made +="),
        "Day.made = 0\nassert f\"{Day.parse('3')}\" == 'day 3' and Day.made == 1 and vars(Day(2)) == {'n': 2}"),
    "tree": Exercise("def insert(t, v):\n    if t is None: return Tree(v)\n    if v < t.v: t.left = insert(t.left, v)\n    else: t.right = insert(t.right, v)\n    return t", ("v < t.v", "v > t.v"),
        "t = None\nfor v in [2, 1, 3]: t = insert(t, v)\ndef walk(t): return walk(t.left) + [t.v] + walk(t.right) if t else []\nassert walk(t) == [1, 2, 3]",
        given="class Tree:\n    def __init__(s, v): s.v, s.left, s.right = v, None, None"),
    "heap": Exercise("import heapq\ndef push(h, x): heapq.heappush(h, x)", ("heapq.heappush(h, x)", "h.append(x)"), "h = []\nfor x in (3, 1, 2): push(h, x)\nassert heapq.heappop(h) == 1"),
    "graph": Exercise("def reach(g, s):\n    seen, todo = {s}, [s]\n    while todo:\n        new = g[todo.pop()] - seen\n        seen |= new; todo += new\n    return seen", ("; todo += new", ""), "assert reach({1: {2}, 2: {3}, 3: set()}, 1) == {1, 2, 3}"),
    "recursion-count": Exercise("def fibo(n): return n if n < 2 else fibo(n - 1) + fibo(n - 2)", "def fibo(n): return [0, 1, 1, 2, 3, 5][n]",
        "from unittest import mock\nwith mock.patch('__main__.fibo', wraps=fibo) as spy:\n    assert fibo(5) == 5\nassert spy.call_count > 1"),
    "memoised": Exercise("import functools\n@functools.lru_cache\ndef slow(n): return n", ("@functools.lru_cache\n", ""), "slow(1); slow(1)\nassert slow.cache_info().hits == 1"),
    "closure": Exercise("def counter():\n    n = 0\n    def step():\n        nonlocal n\n        n += 1\n        return n\n    return step", ("n += 1", "n = 1"), "a, b = counter(), counter()\nassert [a(), a(), b()] == [1, 2, 1]"),
    "endless-generator": Exercise("def squares():\n    n = 0\n    while True:\n        yield n * n\n        n += 1", ("n * n", "2 * n"), "from itertools import islice\nassert list(islice(squares(), 4)) == [0, 1, 4, 9]"),
    "no-loops": Exercise("def dot(a, b): return a @ b", ("a @ b", "sum(x * y for x, y in zip(a, b))"),
        "import ast, inspect\nassert dot(np.ones(2), np.ones(2)) == 2\nassert not any(isinstance(n, (ast.For, ast.comprehension)) for n in ast.walk(ast.parse(inspect.getsource(dot))))"),
    "code-names": Exercise("def total(xs): return functools.reduce(lambda a, b: a + b, xs)", "def total(xs): return sum(xs)", "assert total([1, 2]) == 3 and 'sum' not in total.__code__.co_names"),
    "pivot": Exercise("def wide(df): return df.pivot_table(index='a', columns='b', values='v', aggfunc='sum', fill_value=0)", (", fill_value=0", ""),
        "got = wide(pd.DataFrame({'a': list('xxy'), 'b': list('pqp'), 'v': [1, 2, 3]}))\nassert got.loc['y', 'q'] == 0 and got.columns.name == 'b'"),
    "group-by-object": Exercise("groups = pd.DataFrame({'k': list('aab'), 'v': [1, 2, 3]}).groupby('k')", ("groupby('k')", "groupby('v')"), "assert groups.ngroups == 2 and groups['v'].sum().to_dict() == {'a': 3, 'b': 3}"),
    "dtypes": Exercise("tidy = pd.DataFrame({'d': pd.to_datetime(['2030-01-01']), 'c': pd.Categorical(['a'])})", ("pd.to_datetime", "list"), "assert pd.api.types.is_datetime64_any_dtype(tidy.d) and tidy.dtypes['c'] == 'category'"),
    "hashed-answer": Exercise("choice = 'B'", "choice = 'C'", "from hashlib import sha1\nassert sha1(str(choice).encode()).hexdigest() == sha1(b'B').hexdigest()"),
    "fitted-model": Exercise("from sklearn.linear_model import LinearRegression\nmodel = LinearRegression().fit([[0], [1]], [1, 3])", ("Regression()", "Regression(fit_intercept=False)"),
        "assert isinstance(model, LinearRegression) and np.allclose(model.predict(np.array([[2]])), 5) and np.allclose(model.coef_, 2)"),
    "model-as-argument": Exercise("def score(m, x, y): return m.fit(x, y).score(x, y)", (".score(x, y)", ".intercept_"), "assert np.isclose(score(LinearRegression(), [[0], [1]], [0, 2]), 1)"),
    "sparse": Exercise("import scipy.sparse\ndef eye(n): return scipy.sparse.identity(n, format='csr')", "import scipy.sparse\ndef eye(n): return np.eye(n)", "assert scipy.sparse.issparse(eye(2)) and (eye(2).toarray() == np.eye(2)).all()"),
    "integrate": Exercise("def density(x): return 2 * x", ("2 * x", "x"), "from scipy.integrate import quad\nassert math.isclose(quad(density, 0, 1)[0], 1)"),
    "random-generator": Exercise("def sample(rng, n): return rng.normal(size=n)", ("normal", "uniform"), "np.testing.assert_array_equal(sample(np.random.default_rng(0), 3), np.random.default_rng(0).normal(size=3))"),
    "axes-returned": Exercise("import matplotlib.pyplot as plt\ndef bars(h):\n    _, ax = plt.subplots()\n    ax.bar(range(len(h)), h)\n    return ax", ("ax.bar", "ax.plot"),
        "import matplotlib\nax = bars([2, 5])\nassert isinstance(ax, matplotlib.axes.Axes) and [p.get_height() for p in ax.patches] == [2, 5]"),
    "sql": Exercise("def adults(db): return db.execute('select n from p where age >= 18').fetchall()", (">=", ">"), "assert adults(db) == [('Al',)]",
        given="import sqlite3\ndb = sqlite3.connect(':memory:')\ndb.executescript(\"create table p(n, age); insert into p values ('Al', 18), ('Bo', 9)\");"),
    "partial-credit": Exercise("def sign(x): return (x > 0) - (x < 0)", "def sign(x): return 2", "score = 0\nfor x, want in [(2, 1), (0, 0)]:\n    try:\n        assert sign(x) == want\n        score += 0.5\n    except Exception:\n        pass\nscore"),
}  # fmt: skip
