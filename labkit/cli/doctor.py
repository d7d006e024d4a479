"""`labkit doctor`: try each protection, and say which hold here."""

import typer


def command() -> None:
    """Try each protection of the sandbox and say which hold here. Exit 1 if any does not."""
    from labkit.sandbox import doctor

    if not doctor():
        raise typer.Exit(1)
