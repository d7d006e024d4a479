"""One self-contained page to publish with an environment: how good its verifier is, and how it was beaten."""

import datetime
from pathlib import Path

from labkit.agreement.errors import AgreementError, saving
from labkit.agreement.render import WARNINGS, page, sections
from labkit.agreement.report import Report
from labkit.exploits import ExploitLogError, read_exploits
from labkit.files import StrPath, write_whole


def write_card(
    report: Report,
    path: StrPath = "verifier_card.html",
    *,
    name: str,
    version: str,
    licence: str,
    labels_from: str,
    exploits: StrPath | None = None,
) -> Path:
    """Write one HTML page, with no scripts, that says how far a verifier can be trusted. Return its path.

    Args:
        report: What `measure`, `measure_file` or `Study.report` returned.
        path: Where to write it.
        name: The environment's name.
        version: Its version.
        licence: Its licence.
        labels_from: Who labelled the sample, and how.
        exploits: The path of an exploit log to list. Its programs stay off the page.

    Example:
        ```python
        write_card(report, name="Squares", version="1.0", licence="MIT", labels_from="Two teachers")
        ```
    """
    facts = {"name": name, "version": version, "licence": licence, "labels_from": labels_from}
    if blank := [key for key, value in facts.items() if not str(value or "").strip()]:
        raise AgreementError(f"A card cannot be trusted without its {' and '.join(blank)}. Fill that in.")
    try:
        log = None if exploits is None else read_exploits(Path(exploits))
    except ExploitLogError as error:
        raise AgreementError(str(error)) from None
    html = page(
        "card.html",
        **facts,
        report=report,
        sections=sections(report, publish=True),
        warning=WARNINGS.get(report.labelled_by),
        exploits=log,
        date=datetime.date.today(),
    )
    with saving(path):
        write_whole(path, html)
    return Path(path)
