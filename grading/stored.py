"""The small JSON files in which a course remembers things."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from grading.course import CourseError
from labkit.files import check_version, write_whole
from labkit.files.validating import Validator

_VALIDATOR = Validator(other_keys=True)


@dataclass(kw_only=True)
class Stored:
    """A subclass is a dataclass too. One whose format changes raises the default of `version`."""

    version: int = 1

    @classmethod
    def read(cls, path: Path, if_damaged: str) -> Self:
        """A missing file reads as the defaults. `if_damaged` tells the instructor what to do then."""
        try:
            fields = json.loads(path.read_bytes()) if path.exists() else {"version": 1}
            check_version(fields["version"], cls.version, path, error=CourseError)
            return _VALIDATOR.read(fields, cls)
        except (ValueError, KeyError, TypeError):
            raise CourseError(f"{path} is damaged. {if_damaged}") from None

    def write(self, path: Path) -> None:
        write_whole(path, json.dumps(_VALIDATOR.plain(self), indent=1, ensure_ascii=False))
