"""Put the site's three parts together: the tour, the manual and the running labs."""

import re
import shutil
import tempfile
from collections.abc import Callable, Collection, Mapping
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from grading.assignments.support_files import cleared_for_students, holds_answer
from grading.classroom.handout.files import start_page
from grading.classroom.handout.links import Repository
from grading.course import CourseError, CourseFolder
from grading.gradebook.generation import generate
from grading.site import running
from grading.site.links import MANUAL, Links
from grading.site.needs import obstacle
from grading.site.pages import SIGNATURE, Tour
from grading.site.runtime import Runtime
from grading.site.tools import require_tools, run
from labkit.files import write_whole
from labkit.lessons.content.catalogue import START_PAGE, Listing, labs

_CELL_SECONDS = 300
_Files = dict[str, bytes]


def build_site(
    course: CourseFolder,
    folder: Path,
    *,
    only: Collection[str] = (),
    repo: str = "",
    branch: str = "main",
    tour_only: bool = False,
    on_step: Callable[[str], object] = lambda step: None,
) -> None:
    """Write the site. All of it is built first, so a failure leaves an earlier site as it was.

    Args:
        course: The course whose masters it is built from.
        folder: A new folder, or an earlier site to replace.
        only: The assignments to include. With none, every lab is.
        repo: The https address of the labs' repository, for the links to it and to Binder.
        branch: The branch that Binder opens.
        tour_only: Leave out the manual and the running labs, which need more tools.
        on_step: Called with a few words as each step begins.

    Example:
        ```python
        build_site(CourseFolder.here(), Path("site"), only=["lab1"])
        ```
    """
    known = [lab for lab in labs(course.notebooks) if lab.name in course.assignments()]
    if unknown := set(only) - set(course.assignments()):
        raise CourseError(
            f"There is no lab {min(unknown)!r}. Choose from: {', '.join(course.assignments())}."
        )
    if repo and not re.fullmatch(r"https://\S+", repo):
        raise CourseError(f"Give --repo as a web address, such as https://github.com/you/labs, not {repo!r}.")
    earlier = earlier_pages(folder)
    names = sorted(only) or [lab.name for lab in known]
    links = Links(repo, _repository(repo), branch)
    if not tour_only:
        require_tools()
    with tempfile.TemporaryDirectory(prefix="labkit-site-") as scratch:
        draft = Path(scratch)
        files = {name: _student_files(course, name) for name in names}
        obstacles = None if tour_only else _write_running_labs(course, draft, files, links, on_step)
        if not tour_only:
            on_step("Writing the manual")
            options = ("--no-strict", "--site-dir", draft / MANUAL)  # a stray link is no reason to stop
            run("python", "-m", "mkdocs", "build", *options, folder=course.root)
        notebooks = {}
        for lab in (lab for lab in known if lab.name in names):
            on_step(f"Running {lab.label}")
            notebooks[lab] = _run(lab, files[lab.name])
        for name, text in ({".nojekyll": ""} | Tour(notebooks, links, obstacles).pages()).items():
            write_whole(draft / name, text)
        _replace(folder, earlier, draft)


def earlier_pages(folder: Path) -> list[Path]:
    """The tour's pages in an earlier site. Raises CourseError for a folder that holds something else."""
    earlier = [page for page in folder.glob("*.html") if SIGNATURE.encode() in page.read_bytes()]
    if not earlier and folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise CourseError(f"{folder} holds other files. Give a new folder, or an earlier site.")
    return earlier


def next_steps(folder: Path) -> str:
    """How to try a site, and publish it. A browser runs no worker from a file, so a trial needs a server."""
    return (
        "Wrote the site. To try it, run this and open its address:\n"
        f'  python3 -m http.server --bind 127.0.0.1 --directory "{folder}"\n'
        "To publish it on GitHub Pages, push that folder as a repository of its own, and there choose\n"
        "Settings > Pages > Deploy from a branch. Keep its address: browsers file students' work under it."
    )


def _repository(repo: str) -> Repository | None:
    try:
        return Repository.parse(repo)
    except CourseError:  # any page will do for "Get the labs", but not for Binder
        return None


def _student_files(course: CourseFolder, name: str) -> _Files:
    """Built afresh, since someone may have typed answers into `notebooks/`."""
    cleared_for_students(course, name)
    return {path.as_posix(): data for path, data in generate(course, name, gradebook=False).items()}


def _write_running_labs(
    course: CourseFolder,
    site: Path,
    files: Mapping[str, _Files],
    links: Links,
    on_step: Callable[[str], object],
) -> dict[str, str]:
    """Return why each assignment that cannot run there cannot."""
    on_step("Getting Python for the browser (the first time, this takes a minute)")
    runtime = Runtime.fetch()
    bundled = runtime.modules()
    obstacles = {name: why for name in files if (why := obstacle(files[name], bundled))}
    start = start_page(course, [cleared_for_students(course, name) for name in files])
    contents = {f"{name}/{path}": data for name in files for path, data in files[name].items()}
    contents[START_PAGE] = running.with_labs_marked(start, obstacles)
    for path, data in contents.items():
        if holds_answer(data, course.settings()):
            raise CourseError(f"{path} holds a solution or a hidden test. Take it out, then try again.")
    on_step("Building JupyterLite")
    running.write_running_labs(site, runtime, contents, obstacles, links)
    return obstacles


def _replace(folder: Path, earlier: list[Path], draft: Path) -> None:
    """The pages go first, so that an interrupted copy leaves a folder that the next build accepts."""
    for page in draft.glob("*.html"):
        write_whole(folder / page.name, page.read_bytes())
    for page in earlier:
        if not (draft / page.name).exists():
            page.unlink()
    for part in (running.FOLDER, MANUAL):
        if (draft / part).is_dir() and (folder / part).is_dir():
            shutil.rmtree(folder / part)
    for path in draft.rglob("*"):
        if path.is_file():  # without its date: JupyterLite's own files all claim the same one
            (target := folder / path.relative_to(draft)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)


def _run(lab: Listing, files: _Files) -> nbformat.NotebookNode:
    with tempfile.TemporaryDirectory(prefix="labkit-site-") as scratch:
        folder = Path(scratch, lab.name)
        for name, data in files.items():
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
