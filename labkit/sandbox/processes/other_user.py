"""Where there is no confinement but we are root, run other people's code as a user who owns nothing.

LABKIT_RUN_AS holds that user's number. Without it, nothing here has any effect.
"""

import os
import sys
from pathlib import Path
from typing import Any

VARIABLE = "LABKIT_RUN_AS"


def options() -> dict[str, Any]:
    """For `subprocess.Popen`."""
    user = _user()
    return {} if user is None else {"user": user, "group": user, "extra_groups": []}


def let_through(folder: str | Path) -> None:
    """That user may reach what is handed over inside `folder`, but cannot put a link in a file's place."""
    if _user() is not None:
        os.chmod(folder, 0o711)


def hand_over(*paths: str | Path) -> None:
    """Give that user these files or folders, with all that they hold. Only before their code runs there."""
    if (user := _user()) is not None and sys.platform != "win32":
        for path in map(Path, paths):
            for each in [*path.rglob("*"), path]:
                os.chown(each, user, user, follow_symlinks=False)


def _user() -> int | None:
    return int(os.environ[VARIABLE]) if os.environ.get(VARIABLE) else None
