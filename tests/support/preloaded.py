"""The third-party libraries that the server in `commands` loads once, for every command that it forks."""

import gc
import sys
from importlib import import_module

sys.modules.setdefault("rfc3987_syntax", None)  # as `grading` does, which must not be loaded here
for name in ("nbgrader.apps", "alembic.script", "cattrs", "typer", "rich.progress", "pytest"):
    import_module(name)
gc.freeze()  # a collection in a command would otherwise copy every page of the server
gc.set_threshold(50_000)
