"""Lab 5: attack and harden your own verifier."""

from labkit.lessons import load_lab
from labkit.lessons.lab5.tasks import FREE_SLOTS, LAST_DIGIT, SPLIT_BILL, TOP_WORDS

__all__ = ["FREE_SLOTS", "LAST_DIGIT", "SPLIT_BILL", "TOP_WORDS", "lab"]

lab = load_lab(__file__)
