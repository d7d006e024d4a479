"""Generate a lab in lab 1's shape from an instructor's own function: `python -m grading new-lab`."""
