"""What MkDocs does to a page before it builds the manual's site."""

import posixpath
import re
import subprocess
import sys

_RELATIVE_LINK = re.compile(r"(?<![\w\]!])\[(?P<text>[^\]]*)\]\((?P<path>[\w./-]+)(#[\w-]*)?\)")
_COMMANDS = re.compile(r'<!-- commands of (?P<module>[\w.]+) as "(?P<name>[^"]+)" -->')


def on_page_markdown(markdown, page, files, **_):
    def link(found):
        """A file of the repository that the site leaves out is named without a link."""
        target = posixpath.normpath(posixpath.join(posixpath.dirname(page.file.src_uri), found["path"]))
        file = files.get_file_from_path(target)
        is_left_out = target.startswith("../") or (file and file.inclusion.is_excluded())
        return found["text"] if is_left_out else found[0]

    return _COMMANDS.sub(_commands, _RELATIVE_LINK.sub(link, markdown))


def _commands(found):
    """Typer's own account of a program's commands, one level of heading down."""
    command = [sys.executable, "-m", "typer", found["module"], "utils", "docs", "--name", found["name"]]
    text = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    return re.sub(r"(?m)^#", "##", text)
