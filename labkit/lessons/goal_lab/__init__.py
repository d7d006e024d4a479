"""What lab 1 and generated labs share: their checks, and the toy training run."""
