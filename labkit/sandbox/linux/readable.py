"""The parts of the machine that confined code may read: Python, its packages and system libraries."""

import os
import site
import sys
import sysconfig

LABKIT = os.path.realpath(os.path.join(os.path.dirname(__file__), "..", ".."))

_LIBRARIES = """
/lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /etc/ld.so.cache /etc/localtime /usr/share/zoneinfo
/usr/share/locale /dev/urandom /dev/random /dev/zero /proc/cpuinfo /proc/meminfo /sys/devices/system/cpu
"""
_TOOLS = "/bin /usr/bin /usr/local/bin /usr/libexec /etc/alternatives"


def python_paths() -> list[str]:
    paths = [*_LIBRARIES.split(), *site.getsitepackages(), site.getusersitepackages()]
    paths += [sysconfig.get_path("stdlib"), os.path.join(sys.base_prefix, "share", "zoneinfo")]
    paths += [os.path.join(prefix, "lib") for prefix in (sys.prefix, sys.base_prefix)]
    return paths + os.environ.get("LD_LIBRARY_PATH", "").split(":")


def tool_paths() -> list[str]:
    """What a shell script needs besides."""
    paths = [*_TOOLS.split(), os.path.join(sys.prefix, "pyvenv.cfg"), sys.executable]
    return paths + [os.path.join(prefix, "bin") for prefix in (sys.prefix, sys.base_prefix)]


def without(paths: list[str], hidden: list[str]) -> tuple[list[str], list[str]]:
    """Cut `hidden` out of `paths`. Return what to read in full, and the folders only to list.

    Landlock grants whole trees, so a tree that holds a hidden folder is replaced by its other children.
    """
    hidden = [os.path.realpath(path) for path in hidden]
    whole, listed = [], []
    waiting = list({os.path.realpath(path) for path in paths if os.path.isabs(path)})
    while waiting:
        path = waiting.pop()
        if any(secret.startswith(path + os.sep) for secret in hidden):
            listed.append(path)
            waiting += [entry.path for entry in os.scandir(path) if not entry.is_symlink()]
        elif path not in hidden:
            whole.append(path)
    return whole, listed
