import re
import shutil
import subprocess
import sys
from urllib.parse import parse_qs, urlsplit

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tests.grading.support import NOTEBOOK, REPO, RIGHT, Classroom

START = "lab%2Ftree%2Fnotebooks%2Fstart.ipynb"


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.edu", "-c", "commit.gpgsign=false"]
    if not shutil.which("git"):
        pytest.skip("there is no git on PATH")
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)


def texts(folder):
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8", "replace") for path in paths}


@pytest.fixture
def course(classroom):
    """The two-exercise course, with a library, a manual and a start page that its instructor has run."""
    files = {
        "labkit/__init__.py": "",
        "labkit/old.py": "",
        "labkit/.env": "KEY=private",
        "docs/reading.md": "See [the answers](teaching/lab1.md) and [the library](../labkit/old.py).",
        "docs/teach/lab1.md": "private",
        "roster.csv": "private",
    }
    for name, text in files.items():
        (classroom.root / name).parent.mkdir(parents=True, exist_ok=True)
        (classroom.root / name).write_text(text, encoding="utf-8")
    ran = new_code_cell("progress()", outputs=[new_output("stream", text="private")], execution_count=1)
    start = new_notebook(cells=[new_markdown_cell("Read `docs/reading.md`."), ran])
    nbformat.write(start, classroom.root / "notebooks/start.ipynb")
    return classroom


@pytest.fixture
def labs(tmp_path):
    return tmp_path / "labs"


def test_the_real_courses_handout_holds_no_answer_and_stands_alone(labs):
    Classroom(REPO).run("handout", labs)
    handed_out = texts(labs)
    assert not {"solutions", "grading", "tests", ".git", "nbgrader_config.py"} & {
        p.name for p in labs.iterdir()
    }
    assert {"pyproject.toml", "environment.yml", "postBuild"} <= handed_out.keys()  # what Binder builds from
    masters = [path.relative_to(REPO / "solutions") for path in REPO.glob("solutions/*/*.ipynb")]
    assert {f"notebooks/{path.as_posix()}" for path in masters} <= handed_out.keys()

    def sources(path):
        return "\n".join(cell.source for cell in nbformat.read(path, as_version=4).cells)

    everything = "\n".join([*handed_out.values(), *map(sources, labs.rglob("*.ipynb"))])
    hidden = re.compile(r"### BEGIN (?:SOLUTION|HIDDEN TESTS)\n(.*?)### END", re.DOTALL)
    secrets = [text for path in masters for text in hidden.findall(sources(REPO / "solutions" / path))]
    secrets += [path.read_text("utf-8") for path in REPO.glob("grading/heldout/*/*/*.py")]
    secrets = [text.strip() for text in secrets if len(text.strip()) > 60]  # a short line may be anybody's
    assert len(secrets) > 50
    assert [text for text in secrets if text in everything] == []

    # From the handout's folder, Python finds the handout's own labkit first.
    start = "import labkit.cli; print(labkit.cli.__file__); labkit.cli.app(['start', '--no-launch'])"
    done = subprocess.run([sys.executable, "-c", start], cwd=labs, capture_output=True, text=True, check=True)
    assert done.stdout.startswith(str(labs.resolve()))
    assert all((labs / "work" / path).is_file() for path in masters)


def test_only_what_students_need_is_copied_and_the_course_is_untouched(course, labs):
    (course.root / "notebooks/lab1" / NOTEBOOK).write_bytes(course.work(**RIGHT))
    (course.root / "labkit/link.ipynb").symlink_to(course.root / "solutions/lab1" / NOTEBOOK)
    (course.root / "grading/gradebook.db").unlink()
    before = texts(course.root)
    assert "run this again with --repo" in course.run("handout", labs)
    handed_out = texts(labs)
    assert set(handed_out) == {
        *(
            ".gitignore",
            ".handout.json",
            "README.md",
            "docs/reading.md",
            "labkit/__init__.py",
            "labkit/old.py",
        ),
        *("notebooks/start.ipynb", f"notebooks/lab1/{NOTEBOOK}", "notebooks/lab2/scored_problems.ipynb"),
    }
    assert not re.search(r"private|2 \* n|double\(4\)|mybinder", "".join(handed_out.values()))
    assert handed_out["docs/reading.md"] == "See the answers and [the library](../labkit/old.py)."
    assert texts(course.root) == before


def test_an_update_keeps_the_instructors_edits_and_drops_what_is_gone(course, labs):
    course.run("handout", labs)
    (labs / "README.md").write_text("Our class", encoding="utf-8")
    (labs / "syllabus.md").write_text("Week 1", encoding="utf-8")
    (course.root / "labkit/old.py").unlink()
    (course.root / "labkit/__init__.py").write_text("NEW = 1", encoding="utf-8")
    for _ in range(2):
        assert "version (1)\n  README.md" in course.run("handout", labs)
    after = texts(labs)
    assert [
        after.get(name) for name in ("README.md", "syllabus.md", "labkit/__init__.py", "labkit/old.py")
    ] == [*("Our class", "Week 1", "NEW = 1", None)]


@pytest.mark.parametrize(
    ("repo", "url", "spec"),
    [
        ("git@github.com:you/labs.git", "https://github.com/you/labs", "gh/you/labs"),
        ("https://you:token@github.com/you/labs/tree/main", "https://github.com/you/labs", "gh/you/labs"),
        ("gitlab.com/uni/cs/labs/-/tree/main", "https://gitlab.com/uni/cs/labs", "gl/uni%2Fcs%2Flabs"),
        (
            "https://git.example.edu/you/labs.git",
            "https://git.example.edu/you/labs",
            "git/https%3A%2F%2Fgit.example.edu%2Fyou%2Flabs",
        ),
    ],
)
def test_the_links_open_the_start_page_of_the_instructors_repository(course, labs, repo, url, spec):
    hub = "hub.example.edu/jupyter/user/me/lab"
    output = course.run("handout", labs, "--repo", repo, "--branch", "term/1", "--hub", hub)
    binder, puller = re.findall(r"^  (https://\S+)$", output, re.MULTILINE)
    assert binder == f"https://mybinder.org/v2/{spec}/term%2F1?urlpath={START}"
    assert binder in texts(labs)["README.md"]
    assert puller.startswith("https://hub.example.edu/jupyter/hub/user-redirect/git-pull?")
    query = parse_qs(urlsplit(puller).query)
    assert query == {"repo": [url], "branch": ["term/1"], "urlpath": ["lab/tree/labs/notebooks/start.ipynb"]}
    assert "token" not in output


def test_chosen_assignments_are_published_week_by_week_and_the_start_page_lists_them(course, labs):
    table = "| Lab | You learn | Time |\n|:--|:--|:--|\n"
    table += "| [Lab 1: One](lab1/goal_checks.ipynb) | this | 25 min |\n"
    nbformat.write(new_notebook(cells=[new_markdown_cell(table)]), course.root / "notebooks/start.ipynb")

    def published(*chosen):
        course.run("handout", labs, *chosen)
        links = re.findall(r"\]\((.*?)\)", nbformat.read(labs / "notebooks/start.ipynb", 4).cells[0].source)
        assert sorted(links) == sorted(
            p.relative_to(labs / "notebooks").as_posix() for p in labs.glob("*/*/*.ipynb")
        )
        return [link.partition("/")[0] for link in links]

    assert published("lab2") == published() == ["lab2"]
    assert "no assignment 'lab9'" in course.run("handout", labs, "lab9", code=2)
    assert published("lab1") == ["lab1", "lab2"]


def test_a_folder_whose_history_holds_the_answers_is_refused(course, labs):
    shutil.copytree(course.root / "solutions", labs / "solutions")
    for command in (
        ["init"],
        ["add", "."],
        ["commit", "-m", "All"],
        ["rm", "-r", "."],
        ["commit", "-m", "None"],
    ):
        git(labs, *command)
    assert "in its files or history" in course.run("handout", labs, code=2)
    assert [path.name for path in labs.iterdir()] == [".git"]


def test_the_courses_own_repository_is_refused(course, labs):
    git(course.root, "init")
    git(course.root, "remote", "add", "origin", "git@github.com:you/course.git")
    assert "holds the answers" in course.run("handout", labs, "--repo", "github.com/you/course", code=2)
    assert not labs.exists()


def test_a_solution_left_in_a_file_stays_out_of_the_handout(course, labs):
    (course.root / "solutions/lab1/helper.py").write_text("### BEGIN SOLUTION\nx = 1\n", encoding="utf-8")
    assert "hold answers or its master writes them (1)\n  helper.py" in course.run("handout", labs)
    assert [path.name for path in (labs / "notebooks/lab1").iterdir()] == [NOTEBOOK]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["public"], "outside the course"),
        ([".."], "outside the course"),
        (["../labs"], "holds other files"),
        (["../labs/thesis.tex"], "cannot use"),
        (["../new", "--repo", "labs"], "the repository's web address"),
    ],
)
def test_a_mistake_gets_its_cause_and_writes_nothing(course, labs, arguments, message):
    labs.mkdir()
    (labs / "thesis.tex").write_text("years of work", encoding="utf-8")
    before = texts(labs.parent)
    assert message in course.run("handout", *arguments, code=2)
    assert texts(labs.parent) == before
