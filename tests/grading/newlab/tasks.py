"""Task files, as an instructor would write them."""

import yaml

from tests.support.course import REPO

OTHERS = {
    name: text
    for file in ("first_year_functions.yaml", "new_lab_tasks.yaml")
    for name, text in yaml.safe_load((REPO / "benchmarks/data" / file).read_text(encoding="utf-8")).items()
}

# It has a keyword, an error to raise, floats, a parameter that hides `date`, and Markdown's own signs.
FINE = '''
from datetime import date
from labkit import Task, keywords

def library_fine(date, days_late, *, rate=0.25):
    """In dollars."""
    if days_late < 0:
        raise ValueError("not late")
    if days_late <= 3:
        return 0.0
    weekend = 0.5 if date.weekday() >= 5 else 0.0
    return min(days_late * rate, 12.0) + weekend

TASK = Task(
    goal="""
    Define `library_fine(date, days_late, *, rate=0.25)`: the fine for a book that comes back on `date`.
    It is days_late*rate in $, and at most $12. Add $0.5 on a Saturday or a <b>Sunday</b>.
    A book that is 3 days late or less costs nothing. Raise ValueError if `days_late` is negative.
    """,
    reference=library_fine,
    examples=[(date(2025, 3, 4), 10), (date(2025, 5, 14), 30, keywords(rate=0.1))],
    valid=lambda date, days_late, rate=0.25: 0 < rate < 5 and days_late < 1000,
)
'''
