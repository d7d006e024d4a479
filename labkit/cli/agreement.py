"""`labkit agreement`: the report, its JSON and the card, from a ratings table or a study folder."""

import csv
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from labkit.cli.console import say
from labkit.cli.errors import fail


class Source(StrEnum):
    people = "people"
    model = "model"
    simulated = "simulated"


def _column(help: str, metavar: str = "COL") -> Any:
    return typer.Option(help=help, metavar=metavar, rich_help_panel="Columns")


def _for_card(help: str) -> Any:
    return typer.Option(help=help, rich_help_panel="Card")


def command(
    file: Annotated[
        Path,
        typer.Argument(
            help="A CSV, TSV or JSON Lines file with a row for each item, an Inspect log, or a study folder."
        ),
    ],
    verifier: Annotated[str | None, _column("The verifier's verdicts. A nested field is a.b.c.")] = None,
    threshold: Annotated[float | None, _column("If those are scores, the least that passes.", "X")] = None,
    raters: Annotated[str | None, _column("The two raters' labels.", "A,B")] = None,
    final: Annotated[str | None, _column("The tie-break or final label.")] = None,
    cause: Annotated[str | None, _column("Why an item is unacceptable. Default: cause.", "COL,...")] = None,
    stratum: Annotated[str | None, _column("The stratum that the item was drawn from.")] = None,
    stratum_size: Annotated[str | None, _column("That stratum's size in the population.")] = None,
    pass_rate: Annotated[
        float | None,
        typer.Option(help="The share of the population that passes, such as 0.4, to reweight by."),
    ] = None,
    labelled_by: Annotated[Source, typer.Option(help="Who gave the labels.")] = Source.people,
    encoding: Annotated[
        str | None, typer.Option(help="The file's encoding, if it is guessed wrongly.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")] = False,
    out: Annotated[
        Path | None, typer.Option(help="Also save the JSON, as verifier_agreement.json say.")
    ] = None,
    card: Annotated[Path | None, _for_card("Also write an HTML card to this file.")] = None,
    name: Annotated[str, _for_card("The environment's name.")] = "",
    version: Annotated[str, _for_card("The environment's version.")] = "",
    licence: Annotated[
        str, typer.Option("--licence", "--license", help="The environment's licence.", rich_help_panel="Card")
    ] = "",
    labels_from: Annotated[str, _for_card("Who labelled the sample, and how.")] = "",
    exploits: Annotated[Path | None, _for_card("The exploit log to list.")] = None,
) -> None:
    """Measure a verifier against raters: kappa, both error rates and the causes of false passes."""
    from labkit.agreement import AgreementError, Study, measure_file, write_card

    facts = {"--name": name, "--version": version, "--licence": licence, "--labels-from": labels_from}
    if card and (blank := [option for option, value in facts.items() if not value.strip()]):
        fail(f"A card also needs {', '.join(blank)}.")
    if not card and (exploits or any(facts.values())):
        fail("Those options describe a card. Add --card FILE.html to say where it goes.")
    paths = [path.resolve() for path in (file, exploits, out, card) if path]
    if len(set(paths)) < len(paths):
        fail("--out and --card would overwrite a file that this command uses. Give each a name of its own.")
    try:
        if file.is_dir():
            if any((verifier, final, cause, stratum, stratum_size, encoding)) or (pass_rate, threshold) != (
                None,
                None,
            ):
                fail(f"{file} is a study folder, which has no columns to name. Give at most --raters.")
            report = Study(file).report(_names(raters) if raters else None, labelled_by=labelled_by.value)
        elif verifier and raters:
            report = measure_file(
                file,
                verifier=verifier,
                raters=_names(raters),
                final=final,
                causes=_names(cause) if cause else None,
                stratum=stratum,
                stratum_size=stratum_size,
                pass_rate=pass_rate,
                labelled_by=labelled_by.value,
                encoding=encoding,
                threshold=threshold,
            )
        elif file.exists():
            fail(f"Name the columns of {file.name}: --verifier COL --raters A,B")
        else:
            fail(f"There is no file or folder {file}. Check the path.")
        if card:
            write_card(
                report,
                card,
                name=name,
                version=version,
                licence=licence,
                labels_from=labels_from,
                exploits=exploits,
            )
        if out:
            report.save(out)
    except AgreementError as error:
        fail(str(error))
    say(report.to_json().rstrip() if as_json else str(report))
    for note in report.file_notes if as_json else ():
        say(note, err=True)
    for path in filter(None, (out, card)):
        say(f"Wrote {path}", err=True)


def _names(text: str) -> list[str]:
    """Names between commas. One that holds a comma goes in double quotes, as in the file's header."""
    return [name.strip() for name in next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True))]
