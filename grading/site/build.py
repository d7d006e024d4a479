"""Run each lab and write the site's files."""

import re
import tempfile
from collections.abc import Callable, Collection
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from grading.course import CourseError, CourseFolder
from grading.release import generate
from grading.site.pages import INDEX, SIGNATURE, index_page, lab_page, page_name
from labkit.files import write_whole
from labkit.lessons.content.catalogue import Listing, labs

_CELL_SECONDS = 300


def build_site(
    course: CourseFolder,
    folder: Path,
    *,
    only: Collection[str] = (),
    repo: str = "",
    on_lab: Callable[[str], object] = lambda name: None,
) -> None:
    """Every lab runs before anything is written, so a lab that fails leaves an earlier site as it was."""
    known = [lab for lab in labs(course.notebooks) if lab.name in course.assignments()]
    if unknown := set(only) - {lab.name for lab in known}:
        raise CourseError(
            f"There is no lab {min(unknown)!r}. Choose from: {', '.join(x.name for x in known)}."
        )
    if repo and not re.fullmatch(r"https://\S+", repo):
        raise CourseError(f"Give --repo as a web address, such as https://github.com/you/labs, not {repo!r}.")
    earlier = [page for page in folder.glob("*.html") if SIGNATURE.encode() in page.read_bytes()]
    if not earlier and folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise CourseError(f"{folder} holds other files. Give a new folder, or an earlier site.")
    chosen = [lab for lab in known if lab.name in only or not only]
    notebooks = {}
    for lab in chosen:
        on_lab(lab.label)
        notebooks[lab] = _run(course, lab)
    files = {page_name(lab): lab_page(lab, notebook, chosen, repo) for lab, notebook in notebooks.items()}
    files |= {".nojekyll": "", INDEX: index_page(chosen, notebooks.values(), repo)}
    for name, text in files.items():
        write_whole(folder / name, text)
    for page in earlier:
        if page.name not in files:
            page.unlink()


def _run(course: CourseFolder, lab: Listing) -> nbformat.NotebookNode:
    """The students' copy is built afresh, since someone may have typed answers into `notebooks/`."""
    with tempfile.TemporaryDirectory(prefix="labkit-site-") as scratch:
        folder = Path(scratch, lab.name)
        for name, data in generate(course, lab.name, gradebook=False).items():
            write_whole(folder / name, data)
        notebook: nbformat.NotebookNode = nbformat.read(folder / lab.notebook, as_version=4)
        client = NotebookClient(notebook, timeout=_CELL_SECONDS, resources={"metadata": {"path": folder}})
        client.extra_arguments = ["--log-level=ERROR"]
        try:
            client.execute()
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            cause = f"{error.ename}: {error.evalue}" if isinstance(error, CellExecutionError) else error
            raise CourseError(f"{lab.name} does not run untouched ({cause}). Mend its master.") from None
    return notebook
