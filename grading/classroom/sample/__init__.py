"""A synthetic class to try the commands on. It holds lab 1's answers."""
