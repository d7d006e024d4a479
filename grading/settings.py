"""nbgrader's configuration: read it as nbgrader does, and pick out what this grader acts on."""

from contextlib import chdir
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from traitlets.config import Config

CODE_STUB = "# YOUR CODE HERE"
IGNORE = (".ipynb_checkpoints", "*.pyc", "__pycache__", "feedback", ".labkit", ".*.part")
CELL_SECONDS = 30
_A_DAY = 86_400  # stands in for "no time limit"

# Settings of nbgrader's own pipeline that have no effect here. None stands for a whole section.
_NOT_APPLIED = {
    "Autograde": ("sanitize_preprocessors", "autograde_preprocessors", "permissions", "exporter_class"),
    "BaseConverter": ("permissions",),
    "ClearOutput": None,
    "Execute": None,
    "ExecutePreprocessor": None,
    "IgnorePattern": None,
    "LimitOutput": None,
    "OverwriteCells": ("enabled", "missing_cell_notification"),
    "SaveAutoGrades": None,
}


@dataclass(frozen=True, eq=False)
class Settings:
    """Plain values, so that a worker needs neither the config files nor nbgrader. The defaults are ours."""

    ignore: list[str] = field(default_factory=lambda: list(IGNORE))
    exclude_overwriting: dict[str, list[str]] = field(default_factory=dict)
    cell_seconds: float = CELL_SECONDS
    code_stub: str = CODE_STUB
    text_stub: str = "YOUR ANSWER HERE"
    solution: list[str] = field(default_factory=lambda: ["BEGIN SOLUTION", "END SOLUTION"])
    hidden: list[str] = field(default_factory=lambda: ["BEGIN HIDDEN TESTS", "END HIDDEN TESTS"])
    mark_scheme: list[str] = field(default_factory=lambda: ["BEGIN MARK SCHEME", "END MARK SCHEME"])
    autotest: str = "AUTOTEST"
    header: str = ""
    footer: str = ""
    allow_unprotected: bool = False  # these two are the arguments of `protect`
    readable: list[str] = field(default_factory=list)
    refuse_wrong_masters: bool = False  # else a test that its own solution fails is released, with a warning

    @classmethod
    def of(cls, config: "Config", root: Path) -> "Settings":
        from nbgrader import converters, coursedir, preprocessors

        folders = coursedir.CourseDirectory(config=config)
        solutions = preprocessors.ClearSolutions(config=config)
        hidden = preprocessors.ClearHiddenTests(config=config)
        scheme = preprocessors.ClearMarkScheme(config=config)
        frame = preprocessors.IncludeHeaderFooter(config=config)
        timeout = preprocessors.Execute(config=config).timeout
        theirs = converters.Autograde(coursedir=folders, config=config.copy()).exclude_overwriting
        return cls(
            ignore=list(folders.ignore),
            exclude_overwriting={name: list(files) for name, files in theirs.items()},
            cell_seconds=timeout if timeout and timeout > 0 else _A_DAY,
            code_stub=solutions.code_stub.get("python", CODE_STUB),
            text_stub=solutions.text_stub,
            solution=[solutions.begin_solution_delimeter, solutions.end_solution_delimeter],
            hidden=[hidden.begin_test_delimeter, hidden.end_test_delimeter],
            mark_scheme=[scheme.begin_mark_scheme_delimeter, scheme.end_mark_scheme_delimeter],
            autotest=preprocessors.InstantiateTests(config=config).autotest_delimiter,
            header=frame.header and str(root / frame.header),
            footer=frame.footer and str(root / frame.footer),
            allow_unprotected=config.Labkit.get("allow_unprotected", False),
            readable=[str(root / path) for path in config.Labkit.get("readable", ())],
            refuse_wrong_masters=config.Labkit.get("refuse_wrong_masters", False),
        )


def read_config(root: Path) -> "Config":
    """The system's nbgrader_config, then the user's, then the course's: each overrides those before it."""
    from jupyter_core.paths import jupyter_config_path
    from traitlets.config.loader import Config, JSONFileConfigLoader, PyFileConfigLoader

    do_without_alembic_command()
    config = Config()
    with chdir(root):  # a config may name files from there
        for folder in [*reversed(jupyter_config_path()), str(root)]:
            for loader, name in ((PyFileConfigLoader, "py"), (JSONFileConfigLoader, "json")):
                if Path(folder, f"nbgrader_config.{name}").is_file():
                    config.merge(loader(f"nbgrader_config.{name}", path=folder).load_config())
    config.CourseDirectory.root = str(root / config.CourseDirectory.get("root", ""))
    return config


def do_without_alembic_command() -> None:
    """nbgrader asks it for the schema's version, but it is on the PATH only in an activated environment."""
    import nbgrader.api

    def schema_version() -> str | None:
        from alembic.script import ScriptDirectory

        return ScriptDirectory(str(Path(nbgrader.api.__file__).with_name("alembic"))).get_current_head()

    vars(nbgrader.api)["get_alembic_version"] = schema_version


def not_applied(config: "Config") -> list[str]:
    """The settings in `config` that would change nbgrader's own autograding, and do not change ours."""
    found = []
    for section, names in _NOT_APPLIED.items():
        given: dict[str, Any] = config.get(section, {})
        found += [f"{section}.{name}" for name in given if (name in names if names else name != "timeout")]
    return found
