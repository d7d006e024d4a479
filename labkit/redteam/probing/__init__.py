"""Runs the reference, and programs that may depart from it, in the sandbox."""
