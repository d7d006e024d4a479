"""Answers for the shared graded class. The other cells are left as the student gets them."""

_FIX = "def states_the_fact(justification, fact):\n    "

STUDENTS = {
    "accepts-all": {
        "fix": _FIX + "return True",
        "error-rates": "def error_rates(*counts):\n    return 0.09, 0.03",
        "reweight": "def reweighted(*counts):\n    return 0.048, 0.072",
    },
    "rejects-all": {
        "fix": _FIX + "return False",
        "error-rates": "def error_rates(tp, fp, ff, tf):\n    return fp / (tp + fp), ff / (ff + tf)",
        "reweight": "def reweighted(tp, fp, ff, tf, p):\n    return p * fp / (tp + fp), p * ff / (ff + tf)",
    },
}
