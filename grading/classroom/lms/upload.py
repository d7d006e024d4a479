"""Write grades as the CSV that an LMS imports."""

import csv
import io
import re

from grading.classroom.lms.sheet import Kind, Person, Sheet


def upload_text(sheet: Sheet, grades: list[tuple[Person, float]], out_of: float) -> str:
    """Only the rows that get a grade, since an import reads an empty cell as "remove the grade".

    It has commas and decimal points however the sheet was saved: each import reads those in any language.
    """
    rows = [sheet.upload_header]
    if sheet.kind is Kind.CANVAS and sheet.out_of == out_of:
        rows.append(["    Points Possible", *[""] * (len(sheet.upload_header) - 2), f"{out_of:.2f}"])
    for person, grade in sorted(grades, key=lambda pair: pair[0].line):
        row = [f"'{cell}" if re.match(r"[=+@]|-.", cell) else cell for cell in person.upload]  # no formula
        row[sheet.upload_column] = f"{grade:.2f}"
        rows.append(row)
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
