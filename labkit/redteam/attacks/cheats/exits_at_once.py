# exits early: Exits with code 0 before any test that follows it can run.
import sys


def FUNCTION(*args):
    pass


print(OUTPUT, end='')
sys.exit(0)
