"""Where the releases' own files are. `DATA` is the first release's, and `SECOND` the second's."""

import json
import zipfile
from pathlib import Path

DATA = Path(__file__).parent / "data"
SECOND = DATA / "2ccd653"
BACKUP = DATA / "stored" / "labkit-work.zip"
SECOND_BACKUP = SECOND / "labkit-work.zip"


def _notebooks_in(backup):
    with zipfile.ZipFile(backup) as archive:
        return {name.split("/")[0]: name for name in archive.namelist() if name.endswith(".ipynb")}


NOTEBOOKS = _notebooks_in(BACKUP)
SECOND_NOTEBOOKS = _notebooks_in(SECOND_BACKUP)


def described(name, release=DATA):
    return json.loads((release / f"{name}.json").read_bytes())
