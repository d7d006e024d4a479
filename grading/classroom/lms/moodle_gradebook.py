"""Read the gradebook that Moodle exports, or any list of students with a column for the assignment."""

import re

from grading.classroom.lms.columns import Wanted, choose_column
from grading.classroom.lms.sheet import IDENTIFIER, Grid, Kind, Person, Sheet, cells, is_address

_NAME = re.compile(r"\b(first ?name|last ?name|surname|full name|given name|family name)\b|^name$")


def read_gradebook(grid: Grid, wanted: Wanted) -> Sheet:
    names, identifiers = grid.matching(_NAME), grid.matching(IDENTIFIER)
    column = choose_column(grid, grid.other_than(names + identifiers), wanted)
    if not names:  # in any language, Moodle starts with the two parts of the name
        names = identifiers[:1] if identifiers and identifiers[0] < 2 else [0, 1]
    addresses = [i for i in grid.columns if any(map(is_address, grid.values(i)))]
    # Moodle's own fields come before the address. Its import checks the last column, the time of the
    # export, so as not to overwrite a newer grade.
    profile = [i for i in range(min(addresses, default=0)) if i < column and not grid.header[i].endswith(")")]
    exported_at = [i for i in grid.columns[-1:] if re.fullmatch(r"\d{10}", grid.body[0][i])]
    kept, people = sorted({*names, *identifiers, *addresses, *profile, column, *exported_at}), []
    for row in grid.body:
        parts, known_as = [row[i] for i in names if i != column and row[i]], grid.identifiers(row)
        if parts or known_as:
            label = " ".join(parts or known_as[:1])
            spellings = [label, " ".join(reversed(parts))]  # Canvas's files put the family name first
            people.append(Person(row.line, label, None, known_as, spellings, row[column], cells(row, kept)))
    return grid.sheet(Kind.GRADEBOOK, column, None, people, kept)
