"""The confined back end: a fork server whose children restrict themselves."""
