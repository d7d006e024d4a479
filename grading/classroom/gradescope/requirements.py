"""Every package that the grader needs on Linux, at the version that is installed here."""

import sys
from contextlib import suppress
from importlib import metadata

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from grading.course import CourseError

_LINUX = {"sys_platform": "linux", "platform_system": "Linux", "os_name": "posix"}


def pinned(wanted: list[str]) -> list[str]:
    """Lines for requirements.txt, with all that these packages need in turn. A mark must not differ there.

    One that only Linux needs is not installed on another system, and keeps the range that is asked for.
    """
    lines: dict[str, str] = {}
    seen: set[tuple[str, str]] = set()
    waiting = [_installed(text) for text in wanted]
    while waiting:
        requirement = waiting.pop()
        name = canonicalize_name(requirement.name)
        try:
            found = metadata.distribution(name)
        except metadata.PackageNotFoundError:
            lines.setdefault(name, f"{name}{requirement.specifier}")
            continue
        lines[name] = f"{name}=={found.version.partition('+')[0]}"
        for extra in {"", *requirement.extras} - {extra for known, extra in seen if known == name}:
            seen.add((name, extra))
            needs = map(Requirement, found.requires or ())
            waiting += [
                need for need in needs if not need.marker or need.marker.evaluate(_LINUX | {"extra": extra})
            ]
    return sorted(lines.values())


def python_range(lines: list[str]) -> str:
    """This minor version of Python, from the first release of it that all of these packages run on."""
    needed, (major, minor, micro) = SpecifierSet(), sys.version_info[:3]
    for line in lines:
        with suppress(metadata.PackageNotFoundError):
            needed &= ",".join(metadata.metadata(Requirement(line).name).get_all("Requires-Python", []))
    first = next((n for n in range(micro) if f"{major}.{minor}.{n}" in needed), micro)
    return f">={major}.{minor}.{first},<{major}.{minor + 1}"


def _installed(text: str) -> Requirement:
    try:
        requirement = Requirement(text)
        if requirement.specifier.contains(metadata.version(requirement.name), prereleases=True):
            return requirement
    except InvalidRequirement:
        raise CourseError(f"--require takes a package's name, such as pandas, and not {text!r}.") from None
    except metadata.PackageNotFoundError:
        pass
    raise CourseError(f"Install {text} here first. Gradescope gets the versions that you have tried.")
