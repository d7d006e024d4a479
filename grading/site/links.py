"""Where the site's pages send a visitor."""

from dataclasses import dataclass, replace
from typing import Self

from grading.classroom.handout.links import Repository, binder_link

MANUAL = "manual"


@dataclass(frozen=True)
class Links:
    repo: str
    repository: Repository | None  # `repo`, if Binder can open it
    branch: str = "main"
    top: str = ""  # the way from the page to the top of the site

    def seen_from(self, top: str) -> Self:
        return replace(self, top=top)

    @property
    def binder(self) -> str:
        """Without a repository there is nothing to open, so this is the manual's part on Binder."""
        return binder_link(self.repository, self.branch) if self.repository else f"{self.install}#binder"

    @property
    def install(self) -> str:
        return self.manual("learn/installing")

    def manual(self, page: str = "index") -> str:
        return f"{self.top}{MANUAL}/{page}.html"
