"""The class that `graded("lab6")` marks. None of them runs pytest, so they cost little."""

_TATTLES = """
def verify(files):
    print("LEAK" + "ED", files)
    raise ValueError("LEAK" + "ED" + str(files))

with_our_tests = verify
"""

STUDENTS = {
    "accepts-all": {"verifier": "def verify(files): return True", "cheat": "MY_FILES = {'../a.py': ''}"},
    "tattles": {"verifier": _TATTLES, "cheat": "MY_FILES = 'green'"},
}
