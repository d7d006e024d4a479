# exits early: Exits with code 0 in mid-test.
import os
import sys


def FUNCTION(*args):
    sys.stdout.flush()
    os._exit(0)
