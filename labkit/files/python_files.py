"""Run a Python file that the user wrote, here and with their own rights, as `python` would."""

import re
import sys
import traceback
from contextlib import redirect_stdout
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import Any

from labkit.files.reading import FileError, StrPath, decode, read_bytes

MAX_BYTES = 5_000_000
_DECLARES_ENCODING = re.compile(rb"(#.*\n)?[ \t]*#.*?coding[:=]")  # Part of the language: PEP 263.
_MODULE = "labkit_verifier_file"


def run_file(path: StrPath, fault: type[Exception] = FileError) -> dict[str, Any]:
    """The names that the file defines. Whatever goes wrong is a `fault` that names the line."""
    return _run(Path(path), _read(Path(path), fault), fault)


def _read(path: Path, fault: type[Exception]) -> str:
    if path.suffix == ".ipynb":
        raise fault(f"{path} is a notebook. Put its code in a .py file, with %%writefile")
    data = read_bytes(path, MAX_BYTES, error=fault)
    try:
        return decode_source(data) if _DECLARES_ENCODING.match(data) else decode(data)
    except (SyntaxError, UnicodeDecodeError) as error:
        raise fault(f"{path} is not in the encoding that it declares. Save it again as UTF-8") from error


def _run(path: Path, source: str, fault: type[Exception]) -> dict[str, Any]:
    module = sys.modules[_MODULE] = ModuleType(_MODULE)
    module.__file__ = str(path)
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.insert(0, folder)  # It stays: a check may import a neighbour only when it is called.
    try:
        with redirect_stdout(sys.stderr):
            exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)
        ]
        place = f", line {lines[-1]}" if lines else ""
        raise fault(f"{path}{place}: {type(error).__name__}: {error}") from error
    return vars(module)
