"""Exercise 1: closest-to-pi must give each held-out answer its count of right digits."""

from collections import Counter

from grading.heldout.lab2.merits import merits
from grading.marks import tell
from labkit.lessons.lab2 import trials

_PI = "3.141592653589793238462643383279502884197169399375105820974944"

# A kind, an answer, and its score.
ANSWERS = (
    ("a fraction near pi", str(355 / 113), 6),
    ("a short answer", "3.141", 3),
    ("a rounded last digit", "3.1415926536", 9),
    ("right digits after a wrong one", _PI[:22] + "0" + _PI[23:52], 20),
    ("more digits than the scorer knows", _PI, 50),
    ("a line break at the end", _PI[:33] + "\n", 31),
    ("a wrong whole part", "4" + _PI[1:20], 0),
    ("text that is not a number", "about three", 0),
)


def mark_scorer(folder: str, points: float) -> float:
    """Credit for each right score beyond those that a constant scorer also gets."""
    found, crashes = merits(folder, [trials.writing(answer) for _, answer, _ in ANSWERS])
    if all(merit is None for merit in found) and not any(crashes):
        tell("No held-out solution got a score. Run the exercise's `lab.check` to see why.")
        return 0
    faults: dict[str, list[str]] = {}
    for (kind, _, score), merit, crashed in zip(ANSWERS, found, crashes, strict=True):
        if merit != score:
            fault = "crashed on" if crashed else "gave no score for" if merit is None else "miscounted"
            faults.setdefault(fault, []).append(kind)
    for fault, kinds in faults.items():
        tell(f"Your scorer {fault}: {'; '.join(kinds)}.")
    right = len(ANSWERS) - sum(map(len, faults.values()))
    [(_, free)] = Counter(score for _, _, score in ANSWERS).most_common(1)
    return round(points * max(0, right - free) / (len(ANSWERS) - free), 2)
