"""Say which of the sandbox's protections hold here, in a terminal or a notebook."""

import sys

from labkit.sandbox.backend import why_unconfined

_IN_A_BROWSER = """\
Programs run in a worker, in a WebAssembly Python that cannot call the browser.
It does not stop your own cells, which can reach your files, the page and the network.
Its time limit is by the clock, so a slow or busy device can time out a program that a fast one would not."""


def doctor() -> bool:
    """Try each protection of the sandbox, and print which hold here. This is `labkit doctor`, for a notebook.

    Returns:
        True if every one holds.

    Example:
        ```python
        from labkit import doctor

        doctor()
        ```
    """
    import platform

    if sys.platform == "emscripten":
        from labkit.sandbox.browser_probes import try_protections

        print(f"Python {platform.python_version()} in a browser\n{_IN_A_BROWSER}")
    else:
        from labkit.sandbox.probes import try_protections

        obstacle = why_unconfined()
        print(f"Python {platform.python_version()} on {platform.system()} {platform.release()}")
        print(
            f"Programs are NOT confined: {obstacle}."
            if obstacle
            else "Programs are confined by Landlock and seccomp."
        )
    missing = 0
    for protection, holds in try_protections():
        missing += not holds
        print(f"  {'holds ' if holds else 'FAILS '} {protection}", flush=True)
    if missing:
        print(f"{missing} do not hold. The labs still work, but run only code that you have read.")
    else:
        print("Every protection holds.")
    return not missing
