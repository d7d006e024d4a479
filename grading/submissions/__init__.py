"""A student's notebook before it runs: finding it, and rebuilding it on the master's frame."""
