"""Find the notebook to grade among whatever a student handed in."""

from collections.abc import Sequence
from pathlib import Path

from grading.assignments.folder_files import handed_in
from grading.assignments.master import Master
from grading.assignments.notebook_files import Unreadable, Written, read_cells
from grading.course import SUBMISSION_SECRET, TIMESTAMP
from labkit.files.cell_names import names_in

__all__ = ["Unreadable", "choose_notebooks", "could_be_notebook"]


def could_be_notebook(path: Path) -> bool:
    """Browsers and mail programs add .json or .txt, or drop the ending."""
    named = ".ipynb" in path.name.lower() or path.suffix.lower() in ("", ".json")
    return named and not path.is_symlink() and path.is_file()


def choose_notebooks(folder: Path, masters: Sequence[Master]) -> dict[Master, Path]:
    """The notebook that holds the student's work on each master, or raise Unreadable.

    A master for which nothing at all was handed in is left out, as long as another has its notebook.
    """
    files = [path for path in handed_in(folder) if path.name not in (TIMESTAMP, SUBMISSION_SECRET)]
    if files == [folder]:
        raise Unreadable(f"{folder.name} is a link or a file where the submission's folder should be")
    work: dict[Master, dict[Path, frozenset[str]]] = {master: {} for master in masters}
    links = [path for path in files if path.is_symlink() and ".ipynb" in path.name.lower()]
    causes = [f"{path.name} is a link, and links are never followed" for path in links]
    for path in filter(could_be_notebook, files):
        try:
            if any(path.samefile(master.path) for master in masters):
                raise Unreadable(f"{path.name} is a link to the master")
            cells = read_cells(path)
            master = _owner(path.relative_to(folder), cells, masters)
            work[master][path] = _own_text(cells, master)
        except Unreadable as error:
            causes += [str(error)] * (".ipynb" in path.name.lower())
    return {
        master: _choose(folder, master, found, causes, files)
        for master, found in work.items()
        if found or causes or not any(work.values())
    }


def _owner(name: Path, cells: list[Written], masters: Sequence[Master]) -> Master:
    for master in masters:
        if name == Path(master.path.name):
            return master
    texts = {cell.source.strip() for cell in cells}

    def likeness(master: Master) -> tuple[int, bool]:
        shared = texts & {cell.released.strip() for cell in master.cells}
        return len(shared), master.path.stem.casefold() in name.name.casefold()

    if not (possible := [master for master in masters if _is_this_lab(cells, master)]):
        raise Unreadable(f"{name.name} is a notebook, but not this lab")
    return max(possible, key=likeness)


def _choose(
    folder: Path, master: Master, work: dict[Path, frozenset[str]], causes: list[str], files: list[Path]
) -> Path:
    expected = folder / master.path.name
    if not work:
        others = ", ".join(path.name for path in files[:5])
        raise Unreadable("; ".join(causes[:5]) or f"no notebook was handed in{others and ', only '}{others}")
    if work.get(expected):
        return expected
    worked = {text: path for path, text in reversed(work.items()) if text}
    if len(worked) > 1:
        first, second, *_ = sorted(str(path.relative_to(folder)) for path in worked.values())
        raise Unreadable(f"both {first} and {second} hold work, and they differ; keep only the one to grade")
    if not worked and causes:  # the work may well be in the file that cannot be read
        raise Unreadable("; ".join([*causes[:5], f"{next(iter(work)).name} is untouched"]))
    return next(iter(worked.values() or work))


def _is_this_lab(cells: list[Written], master: Master) -> bool:
    answers = {cell.grade_id for cell in master.cells if cell.is_answer or cell.is_test}
    prose = {cell.released.strip() for cell in master.cells if not cell.is_code}
    tested = frozenset().union(*(names_in(cell.source).uses for cell in master.cells if cell.is_test))
    return (
        2 * len(answers & {cell.grade_id or cell.id for cell in cells}) > len(answers)
        or 2 * len(prose & {cell.source.strip() for cell in cells}) > len(prose)
        or any(names_in(cell.source).defines & tested & master.answer_names for cell in cells)
    )


def _own_text(cells: list[Written], master: Master) -> frozenset[str]:
    return frozenset(cell.source.strip() for cell in cells) - {
        "",
        *(cell.released.strip() for cell in master.cells),
    }
