"""IPython runs this as each kernel starts, from `etc/ipython/startup`. It acts only in a lab's notebook.

A restarted kernel has imported nothing, so no other code of ours could explain its first NameError.
"""


def _labkit_explain_missing_names() -> None:
    import os
    from contextlib import suppress
    from pathlib import Path
    from typing import Any

    from IPython.core.getipython import get_ipython

    def explain(shell: Any, kind: type, error: NameError, frames: Any, tb_offset: int | None = None) -> None:
        from labkit.lessons.saved.session import explain_missing_name

        if not explain_missing_name(error):
            shell.showtraceback((kind, error, frames), tb_offset=tb_offset)

    with suppress(OSError):
        notebook = Path(Path(os.environ.get("JPY_SESSION_NAME", "")).name)
        is_lab = notebook.suffix == ".ipynb" and b"labkit.lessons" in notebook.read_bytes()
        if is_lab and (shell := get_ipython()):
            shell.set_custom_exc((NameError,), explain)


if __name__ == "__main__":
    _labkit_explain_missing_names()
    del _labkit_explain_missing_names
