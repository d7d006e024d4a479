"""Binder and nbgitpuller links that open a published handout on its start page."""

import re
from dataclasses import dataclass
from urllib.parse import quote, urlencode, urlsplit

from grading.course import CourseError
from labkit.lessons.content import catalogue

START_PAGE = f"notebooks/{catalogue.START_PAGE}"


@dataclass(frozen=True)
class Repository:
    host: str
    path: str

    @classmethod
    def parse(cls, address: str) -> "Repository":
        """Take an address as git or a browser shows it. A user name or token in it is dropped."""
        address = re.sub(r"^[\w.-]+@([\w.-]+):", r"ssh://\1/", address.strip())
        try:
            url = urlsplit(address if "://" in address else f"https://{address}")
            port = f":{url.port}" if url.port and url.scheme == "https" else ""
        except ValueError:
            url, port = urlsplit(""), ""
        host = (url.hostname or "").removeprefix("www.")
        parts = url.path.partition("/-/")[0].strip("/").split("/")
        path = "/".join(parts[:2] if host == "github.com" else parts).removesuffix(".git")
        if not (re.fullmatch(r"[\w-]+(\.[\w-]+)+", host) and re.fullmatch(r"[\w.~-]+(/[\w.~-]+)+", path)):
            raise CourseError(
                "Give --repo as the repository's web address, such as https://github.com/you/labs."
            )
        return cls(host + port, path)

    @property
    def url(self) -> str:
        return f"https://{self.host}/{self.path}"


def binder_link(repository: Repository, branch: str) -> str:
    spec = {
        "github.com": f"gh/{repository.path}",
        "gitlab.com": f"gl/{quote(repository.path, safe='')}",
    }.get(repository.host, f"git/{quote(repository.url, safe='')}")
    query = urlencode({"urlpath": f"lab/tree/{START_PAGE}"})
    return f"https://mybinder.org/v2/{spec}/{quote(branch, safe='')}?{query}"


def install_advice(repository: Repository, branch: str) -> str:
    """What to tell someone who has only a notebook. Few Windows laptops have git."""
    advice = f"Run: %pip install git+{repository.url}@{quote(branch)}"
    if repository.host == "github.com":
        advice += f"  Or, without git: %pip install {repository.url}/archive/{quote(branch)}.zip"
    return advice


def nbgitpuller_link(repository: Repository, branch: str, hub: str) -> str:
    """`hub` is any page of the JupyterHub. nbgitpuller clones into a folder named after the repository."""
    hub = hub.strip() if "://" in hub else f"https://{hub.strip()}"
    base = re.sub(r"(?<!/)/(hub|user)(/.*)?$", "", hub.partition("?")[0]).rstrip("/")
    folder = repository.path.rpartition("/")[2]
    query = urlencode(
        {"repo": repository.url, "branch": branch, "urlpath": f"lab/tree/{folder}/{START_PAGE}"}
    )
    return f"{base}/hub/user-redirect/git-pull?{query}"
