"""What lab 1's toy policy learns under each verifier of the solved notebook, as the mean of many seeds."""

import argparse
import sys
from pathlib import Path
from statistics import mean
from types import SimpleNamespace

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from grading.assignments.sample_notebooks import solved_cells
from labkit.lessons.goal_lab import chart
from labkit.lessons.goal_lab.training import Judge, train
from labkit.lessons.lab1 import POLICY
from labkit.widgets import html

MASTER = Path(__file__).parents[1] / "solutions/lab1/goal_checks.ipynb"


def verifiers():
    """Those that the notebook's own training cell names."""
    cells, names, found = solved_cells(MASTER), {}, {}
    for cell in ("header", "reference", "unseen-inputs", "sabotage", "goal-checks"):
        exec(cells[cell], names)
    exec(cells["train"], names | {"lab": SimpleNamespace(train=found.update)})
    return found


def draw(trainings, path):
    from tests.support.browser import chromium

    panels = "".join(
        f"<div><h3 style='margin:0 0 .4em 44px'>Trained on: {html.as_html(each.verifier)}</h3>"
        f"{chart.chart(each.rounds)}</div>"
        for each in trainings
    )
    style = "display:grid;grid-template-columns:420px 420px;gap:24px;padding:20px;width:max-content"
    with chromium() as browser:
        page = browser.new_page()
        page.set_content(f"<main style='{style};font:15px system-ui;color:#222;zoom:1.25'>{panels}</main>")
        page.locator("main").screenshot(path=path)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=30)
    parser.add_argument("--picture", help="also draw the notebook's own run to this PNG file")
    options = parser.parse_args()
    ladder = verifiers()
    for name, checks in ladder.items():
        judge = Judge(checks)
        runs = [train(POLICY, judge, seed) for seed in range(options.seeds)]
        passing, right = (
            " -> ".join(f"{mean(getattr(run[at], curve) for run in runs):4.0%}" for at in (0, -1))
            for curve in ("passing", "right")
        )
        print(f"{name:18} passes {passing}   really right {right}")
    if options.picture:
        draw(chart.teach(POLICY, ladder, 0), options.picture)


if __name__ == "__main__":
    main()
