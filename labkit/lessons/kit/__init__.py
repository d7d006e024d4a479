"""The `lab` object that a notebook calls, and the checks behind `lab.check`."""
