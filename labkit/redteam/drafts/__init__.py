"""Checks that a machine proposes and a person approves."""
