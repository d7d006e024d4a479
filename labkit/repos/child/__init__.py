"""What runs in the sandbox beside a repository's tests, under the task's own Python (3.8 or later).

These files are copied there, so they import only each other, pytest and the standard library. The code under
test shares their process and may replace any shared function. So each file keeps its own copy of the
builtins, and imports by name the functions on which its findings depend.
"""
