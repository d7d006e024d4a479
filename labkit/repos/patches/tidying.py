"""Write a diff out again with headers that `git apply` and `patch` cannot misread. No change is made here.

Left to themselves, both pass over a hunk whose header they cannot read, and the lines beyond a count that is
too small, and still report success.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from labkit.repos.errors import PatchError
from labkit.repos.patches.paths import (
    NOWHERE,
    checked_path,
    existing,
    likely_depth,
    quoted,
    stripped,
    unquoted,
)
from labkit.repos.trees import Tree, is_tool_output, text_of

_RANGES = re.compile(r"@@ *-(\d{1,9})(?:,(\d{1,9}))? +\+(\d{1,9})(?:,(\d{1,9}))? *@@")
_GIT_NAMES = re.compile(r'diff --git ("(?:\\.|[^"\\])*"|\S+) ("(?:\\.|[^"\\])*"|\S+)$')
_EPOCH = re.compile(r"\s(1970-01-01|1969-12-31) \d\d:\d\d:00")  # how `diff -N` dates an absent file
_LINK = re.compile(r"(new file mode|new mode|index \S+) 1[26]0000")


@dataclass
class _Section:
    """The part of a diff that concerns one file."""

    old: str
    new: str
    header: list[str] = field(default_factory=list)  # git's lines, such as "rename from"
    hunks: list[list[str]] = field(default_factory=list)
    has_names: bool = False  # on lines that start with --- and +++
    created: bool = False
    deleted: bool = False

    def says(self, start: str) -> str | None:
        return next((line.removeprefix(start) for line in self.header if line.startswith(start)), None)


def tidy(text: str, tree: Tree, *, trust_counts: bool) -> str | None:
    """The diff with a/ and b/ prefixes, true counts, and no prose or cache files. None if it is no diff.

    With `trust_counts`, a hunk ends at a blank line where its counts say so, as when a list follows it.
    """
    sections = list(_sections(text.split("\n")))
    if not sections:
        return None
    found = [None if each.created else existing(each.old, each.new, tree) for each in sections]
    shared = next((place[1] for place in found if place), None)
    environments = tuple(
        each.new.removesuffix("pyvenv.cfg") for each in sections if each.new.endswith("/pyvenv.cfg")
    )
    lines: list[str] = []
    for section, place in zip(sections, found, strict=True):
        path = place[0] if place else _new_path(section, shared)
        if path in tree or not (is_tool_output(path) or section.new.startswith(environments)):
            lines += _written(section, path, tree, trust_counts)
    return "".join(f"{line}\n" for line in lines)


def _sections(lines: list[str]) -> Iterator[_Section]:
    section, second_name = None, -1
    for number, line in enumerate(lines):
        following = [*lines[number + 1 : number + 3], "", ""]
        if line.startswith("diff --git "):
            yield from filter(None, [section])
            section = _Section(*_git_names(line))
        elif line.startswith("--- ") and following[0].startswith("+++ ") and following[1].startswith("@@"):
            old, new, second_name = unquoted(line[4:]), unquoted(following[0][4:]), number + 1
            if section is None or section.has_names or not _is_about(section, old, new):
                yield from filter(None, [section])
                section = _Section(old, new)
            section.has_names = True
            section.created |= old == NOWHERE or bool(_EPOCH.search(line) and "-0,0" in following[1])
            section.deleted |= new == NOWHERE or bool(_EPOCH.search(following[0]) and "+0,0" in following[1])
            section.old, section.new = (
                section.old if old == NOWHERE else old,
                section.new if new == NOWHERE else new,
            )
        elif line.startswith("@@"):
            if section is None:
                raise PatchError("a hunk comes before any file is named on lines that start with --- and +++")
            section.hunks.append([line])
        elif section and number != second_name:
            (section.hunks[-1] if section.hunks else section.header).append(line)
            section.created |= line.startswith("new file mode")
            section.deleted |= line.startswith("deleted file mode")
    yield from filter(None, [section])


def _is_about(section: _Section, old: str, new: str) -> bool:
    named = {name.rpartition("/")[2] for name in (section.old, section.new)}
    return bool(named & {old.rpartition("/")[2], new.rpartition("/")[2]} or section.says("rename to "))


def _git_names(line: str) -> tuple[str, str]:
    if names := _GIT_NAMES.match(line):
        return unquoted(names[1]), unquoted(names[2])
    both = line.removeprefix("diff --git ")  # names with spaces, which are the same but for a rename
    return both[: len(both) // 2], both[len(both) // 2 + 1 :]


def _new_path(section: _Section, shared: int | None) -> str:
    """A name that the tree lacks has the prefix that the diff's other files have."""
    name = section.old if section.new == NOWHERE else section.new
    depth = likely_depth(section.old, section.new)
    is_half_named = NOWHERE in (section.old, section.new)
    return stripped(name, shared if shared is not None and (is_half_named or not depth) else depth)


def _written(section: _Section, path: str, tree: Tree, trust_counts: bool) -> list[str]:
    old = new = path
    kind = next((kind for kind in ("rename", "copy") if section.says(f"{kind} from ")), "")
    if kind:
        old, new = (unquoted(section.says(f"{kind} {end} ") or "") for end in ("from", "to"))
    if any(map(_LINK.match, section.header)):
        raise PatchError(f"{new!r:.100} is a link or a submodule, and only files are patched")
    hunks = [line for hunk in section.hunks for line in _hunk(hunk, old, tree, trust_counts)]
    created = section.created or (not kind and old not in tree and _only_adds(hunks))
    if section.says("Binary files ") is not None:
        if created:  # swept in, and the diff does not say what it holds
            return []
        if not section.deleted:
            raise PatchError(f"it lacks the content of the binary file {new!r:.100}. Use git diff --binary")
    before, after = quoted(f"a/{checked_path(old)}"), quoted(f"b/{checked_path(new)}")
    lines = [f"diff --git {before} {after}"]
    if kind:
        lines += [f"{kind} from {quoted(old)}", f"{kind} to {quoted(new)}"]
    elif created or section.deleted:
        lines += [f"{'new' if created else 'deleted'} file mode 100644"]
    if section.says("Binary files ") is not None:  # to delete it, git needs to be shown what it holds
        content = text_of(tree.get(old, b"")).removesuffix("\n").split("\n")
        hunks = [f"@@ -1,{len(content)} +0,0 @@", *(f"-{line}" for line in content)]
        hunks += [] if tree.get(old, b"").endswith(b"\n") else ["\\ No newline at end of file"]
    elif "GIT binary patch" in section.header:
        data = section.header[section.header.index("GIT binary patch") :]
        return [*lines, f"index {section.says('index ')}", *data, ""]
    if not hunks:
        return lines if len(lines) > 1 else []
    names = [f"--- {NOWHERE if created else before}\t", f"+++ {NOWHERE if section.deleted else after}\t"]
    return [*lines, *names, *hunks]


def _only_adds(lines: list[str]) -> bool:
    return bool(lines) and not any(line.startswith((" ", "-")) for line in lines)


def _hunk(lines: list[str], path: str, tree: Tree, trust_counts: bool) -> list[str]:
    ranges = _RANGES.match(lines[0])
    stated = (int(ranges[2] or 1), int(ranges[4] or 1)) if ranges else None
    body = _body(lines[1:], stated, trust_counts, path)
    content = tree.get(path, b"")
    if content.count(b"\r\n") == content.count(b"\n") > 0 and not any(line.endswith("\r") for line in body):
        last = [line.startswith("\\") for line in [*body[1:], ""]]  # such a line has no end of its own
        body = [
            line if bare or line[0] == "\\" else f"{line}\r" for line, bare in zip(body, last, strict=True)
        ]
    old, new = (sum(line[0] in marks for line in body) for marks in (" -", " +"))
    starts = (int(ranges[1]), int(ranges[3])) if ranges else (_only_place(body, content, path),) * 2
    return [f"@@ -{max(starts[0], min(old, 1))},{old} +{max(starts[1], min(new, 1))},{new} @@", *body]


def _body(lines: list[str], stated: tuple[int, int] | None, trust_counts: bool, path: str) -> list[str]:
    body: list[str] = []
    old = new = 0
    for number, line in enumerate(lines):
        is_complete = (old, new) == stated
        if is_complete and (line in ("-- ", "--") or (trust_counts and not line)):  # or an e-mail's signature
            break
        if line[:1] not in ("", " ", "+", "-", "\\", "\r"):
            is_end = is_complete or line.startswith(("```", "diff ", "Index: ", "Only in "))
            if not is_end and any(later.startswith(("+", "-")) for later in lines[number:]):
                raise PatchError(f"in a hunk of {path!r:.100}, a line starts with none of space, + and -")
            break
        body.append(line)
        old, new = old + (line[:1] not in ("+", "\\")), new + (line[:1] not in ("-", "\\"))
    while body and not body[-1].strip() and not (stated and (old, new) <= stated and body[-1]):
        body.pop()
        old, new = old - 1, new - 1
    if not any(line.startswith(("+", "-")) for line in body):
        raise PatchError(f"a hunk of {path!r:.100} changes nothing, so the diff may have been cut short")
    return [line if line.strip("\r") else f" {line}" for line in body]


def _only_place(body: list[str], content: bytes, path: str) -> int:
    """The line at which a hunk that names none starts."""
    if not content:
        return 0
    wanted = "".join(f"\n{line[1:].rstrip()}" for line in body if line[0] in " -") + "\n"
    text = "".join(f"\n{line.rstrip()}" for line in text_of(content).split("\n")) + "\n"
    first = text.find(wanted)
    if wanted == "\n" or first < 0 or text.find(wanted, first + 1) >= 0:
        how_many = "no place" if first < 0 else "several places"
        raise PatchError(f"a hunk with no line numbers fits {how_many} in {path!r:.100}")
    return text.count("\n", 0, first) + 1
