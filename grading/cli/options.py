"""Arguments that several commands take, and how typed values are read."""

import codecs
import math
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from grading.dates import read_time

Assignment = Annotated[str, typer.Argument(help="A folder of solutions/, such as lab1.")]


def parse_encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise typer.BadParameter(f"{name} is not an encoding. Try cp1252, cp866, gbk or shift_jis.") from None
    return codecs.lookup(name).name


def parse_moment(text: str) -> datetime:
    """In UTC, without a zone."""
    try:
        return read_time(text, local=True)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None


def parse_points(text: str) -> float:
    try:
        if 0 < (points := float(text.replace(",", "."))) < math.inf:
            return points
    except ValueError:
        pass
    raise typer.BadParameter("Give --out-of a number of points above 0.")


Match = Annotated[
    list[str] | None,
    typer.Option(metavar="STUDENT=ID", help="Give a student the row with this id, login or address."),
]
Groups = Annotated[
    Path | None, typer.Option(metavar="CSV", help="A list of groups, with columns such as Group and Login.")
]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="For a sheet or a list of groups whose names come out garbled."),
]
