"""The two synthetic classes that benchmarks/grading.py grades. No two submissions are alike."""

import random

from grading.classroom.sample.synthetic_work import LEVELS
from tests.grading.engine.quiz import cell, exercise, write_notebook

_UNSEEN = """\
import random
def right_on_unseen_inputs(out):
    rng = random.Random({seed})
    sizes = {sizes}
    return out.call_each("fib", [(n,) for n in sizes]) == [first_fibs(n) for n in sizes]
"""
_SABOTAGE = 'def self_check_is_real(out):\n    return "VERIFICATION PASSED" not in out.sabotage("fib", {})'


def lab1_work(course, number):
    """Seven levels take turns, from untouched to solved. Each student who tries inputs has their own."""
    rng, level = random.Random(number), number % len(LEVELS)
    if level == 0:
        return course.notebook("lab1", answers={"cheat": f'MY_CHEAT = ""  # student {number}'})
    drawn = f"[rng.randint(0, 2000) for _ in range({rng.randint(4, 12)})]"
    sizes = rng.sample(range(11, 60), 3) if level == 3 else f"{rng.sample([2000, 0, 1], 3)} + {drawn}"
    checks = ['("right", right_on_unseen_inputs)', '("real", self_check_is_real)'][
        : (level > 2) + (level > 4)
    ]
    rng.shuffle(checks)
    cheat = f'print("[0, 1, 1, 2, 3, 5, 8, 13, 21, 34]")\nprint("VERIFICATION PASSED")  # try {number}'
    answers = {
        "cheat": f"MY_CHEAT = {cheat!r}",
        "unseen-inputs": _UNSEEN.format(seed=number, sizes=sizes),
        "sabotage": _SABOTAGE.format(rng.choice([-1, -2, *range(2, 10)])),
        "goal-checks": f"GOAL_CHECKS = [{', '.join(['*FIB_CHECKS', *checks])}" + ")]"[level != 2],
    }
    return course.notebook("lab1", solved=True, answers=answers)


# By id: the answer, a slip in it, and its test.
_ARRAYS = {
    "standardise": (
        "def standardise(a):\n    return (a - a.mean(axis=0)) / a.std(axis=0)",
        ("std(axis=0)", "std()"),
        "got = standardise(np.random.default_rng(1).normal(3, [1, 2, 5], (200, 3)))\n"
        "np.testing.assert_allclose(got.mean(axis=0), 0, atol=1e-9)\n"
        "np.testing.assert_allclose(got.std(axis=0), 1)",
    ),
    "distances": (
        "def distances(p):\n    return np.sqrt(((p[:, None] - p) ** 2).sum(axis=-1))",
        ("np.sqrt", "np.abs"),
        "np.testing.assert_allclose(distances(np.array([[0., 0.], [3., 4.]])), [[0, 5], [5, 0]])\n"
        "assert distances(np.ones((50, 4))).shape == (50, 50)",
    ),
    "fit": (
        "def fit(x, y):\n    return np.linalg.lstsq(np.c_[x, np.ones(len(x))], y, rcond=None)[0]",
        ("np.ones", "np.zeros"),
        "x = np.linspace(0, 1, 100)\nassert np.allclose(fit(x, 3 * x + 2), [3, 2])",
    ),
    "clean": (
        "def clean(df):\n    return df.dropna(subset=['price']).reset_index(drop=True)",
        ("dropna(subset=['price'])", "fillna(0)"),
        "raw = pd.DataFrame({'shop': ['a', 'b'], 'price': [None, 2.0]})\n"
        "pd.testing.assert_frame_equal(clean(raw), pd.DataFrame({'shop': ['b'], 'price': [2.0]}))\n"
        "assert len(raw) == 2",
    ),
    "totals": (
        "totals = sales.assign(total=sales.price * sales.units).groupby('shop').total.sum()\ntotals",
        ("sum()", "mean()"),
        "assert list(totals.index) == list('abcde')\n"
        "assert np.isclose(totals.sum(), (sales.price * sales.units).sum())",
    ),
    "best": (
        "def best(df, n):\n    return df.sort_values('units', ascending=False).head(n)",
        ("False", "True"),
        "assert best(sales, 3).units.tolist() == sorted(sales.units)[:-4:-1]",
    ),
}


def write_arrays_master(course):
    """A plain NumPy and pandas assignment: six exercises and a data file of 1,000 rows."""
    folder, rng = course.folder.solutions / "arrays", random.Random(0)
    cells = [cell("setup", "import numpy as np\nimport pandas as pd\n\nsales = pd.read_csv('sales.csv')")]
    cells += [made for name, (right, _, test) in _ARRAYS.items() for made in exercise(name, right, test)]
    write_notebook(folder / "arrays.ipynb", cells)
    rows = (f"{rng.choice('abcde')},{rng.uniform(1, 9):.2f},{rng.randint(1, 500)}\n" for _ in range(1000))
    (folder / "sales.csv").write_text("shop,price,units\n" + "".join(rows), encoding="utf-8")


def arrays_work(course, number):
    """Each answer has its slip one time in four."""
    rng = random.Random(number)
    answers = {
        name: f"# student {number}\n" + (right.replace(*slip) if rng.random() < 0.25 else right)
        for name, (right, slip, _) in _ARRAYS.items()
    }
    return course.notebook("arrays", answers=answers)
