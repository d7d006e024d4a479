"""One reader for every CSV file: the same cells however it was saved, and a change that touches no other."""

import csv
import io
import random

import pytest

from labkit.files import FileError
from labkit.files.tables import read_table, unguard, write_table
from labkit.files.yaml_text import parse_yaml

SHEET = 'name,note,grade\n"Müller, Jürgen","said ""hi""\ntwice",{}\n\nAnn,5" disk,"{}"\nAl{}\n'


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "sheet.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, 10**6, **options)

    return read


def test_a_row_has_its_spreadsheet_number_and_its_line(read):
    rows = read(SHEET.format("1", "2", "")).rows
    assert [(row.number, row.line, row.cells) for row in rows[1:]] == [
        (2, 2, ["Müller, Jürgen", 'said "hi"\ntwice', "1"]),
        (4, 5, ["Ann", '5" disk', "2"]),
        (5, 6, ["Al"]),
    ]
    assert rows[-1][2] == ""


SAVED = {
    "utf-8": str.encode,
    "excel": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "semicolons": lambda text: text.replace(",", ";").encode("cp1252"),
    "bars and a title": lambda text: f"Week 1, grades\n\n{text.replace(',', '|')}".encode(),
    "tabs": lambda text: text.replace(",", "\t").encode("utf-16"),
    "big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "no mark": lambda text: text.encode("utf-16-le"),
    "old mac": lambda text: text.replace("Ann", "Michèle").replace("\n", "\r").rstrip().encode("mac-roman"),
    "spaces and a NUL": lambda text: text.replace('","', '" , "').replace("Ann", "Ann\0").encode(),
    "ctrl-z": lambda text: text.rstrip().encode() + b"\x1a",
}


@pytest.mark.parametrize("form", SAVED)
def test_only_the_changed_cells_change(read, form):
    table = read(SAVED[form](SHEET.format("", "old", "")))
    values = {row.line: grade for row, grade in zip(table.rows[-3:], "789", strict=True)}
    assert table.with_cells(2, values) == SAVED[form](SHEET.format("7", "8", ",,9"))


def test_whatever_the_csv_module_writes_is_read_and_changed_in_the_right_cell(read):
    rng = random.Random(0)
    pieces = ["a", "é", '"', ",", ";", "\t", "x\ny", "b c"]
    for _ in range(150):
        cells = [["id", "one", "two"]]
        cells += [["r", *("k" + "".join(rng.choices(pieces, k=3)) + "k" for _ in "12")] for _ in range(3)]
        text = io.StringIO()
        csv.writer(text, delimiter=rng.choice(",;\t|"), quoting=rng.choice([0, 1])).writerows(cells)
        table = read(text.getvalue(), is_header=lambda row: "one" in row)
        assert [row.cells for row in table.rows] == cells
        column = rng.randrange(3)
        cells[2][column] = "1,5"
        changed = read(table.with_cells(column, {table.rows[2].line: "1,5"}), is_header=lambda r: "one" in r)
        assert [row.cells for row in changed.rows] == cells


@pytest.mark.parametrize(
    ("encoding", "rows"),
    [
        ("cp1252", [["BMI (kg/m²)", "verifier"], ["22", "pass"]]),
        ("cp1252", [["name", "id"], ["Jürgen Müller", "1"], ["José García", "2"]]),
        ("cp1250", [["name", "id"], ["Michał Wiśniewski", "1"], ["Ann Lee", "2"]]),
        ("cp1251", [["name", "id"], ["Иван Петров", "1"], ["Ann Lee", "2"]]),
    ],
)
def test_a_code_page_is_guessed_and_the_guess_is_told(read, encoding, rows):
    text = "".join(",".join(row) + "\r\n" for row in rows)
    guessed, named, unicode = (
        read(text.encode(encoding)),
        read(text.encode(encoding), encoding=encoding),
        read(text),
    )
    assert [[row.cells for row in table.rows] for table in (guessed, named, unicode)] == [rows] * 3
    assert "not Unicode" in guessed.doubt and "--encoding" in guessed.doubt
    assert named.doubt == unicode.doubt == ""


def test_quote_marks_in_unquoted_tsv_are_text(read):
    table = read('a\tb\n"x\t1\ny"\t2\n')
    assert [row.cells for row in table.rows[1:]] == [['"x', "1"], ['y"', "2"]]
    assert table.with_cells(1, {2: "9"}) == b'a\tb\n"x\t9\ny"\t2\n'


@pytest.mark.parametrize(
    "content, message",
    [
        ('a,b\n1,"x', "row 2 has a double quote that is never closed"),
        ('a,b\n1,"x\n2,"y"\n3,z\n', "row 2 has a double quote that is never closed"),
        (b"PK\x03\x04", "Save the sheet as CSV"),
        ("a,b\n1,2\n".encode("utf-16")[:-1], "Cannot read sheet.csv as"),
    ],
)
def test_a_damaged_table_names_the_cause(read, content, message):
    with pytest.raises(FileError, match=message):
        read(content)


def test_written_text_cannot_run_as_a_formula(tmp_path):
    texts = ["=1+1", " @x", "'-2", "plain"]
    write_table(tmp_path / "out.csv", [[*texts, -3]])
    cells = read_table(tmp_path / "out.csv", 100).rows[0].cells
    assert cells == ["'=1+1", "' @x", "''-2", "plain", "-3"]
    assert list(map(unguard, cells[:4])) == texts


@pytest.mark.parametrize(
    "text, message",
    [
        ("a:\n  b: 1\n  b: 2\n", "my.yaml: `b:` is on lines 2 and 3"),
        ("a:\n  b: 1\n  c:\n    d: 2\n   e: 3\n", r"Line 5 \(`e: 3`\)"),
        ("a: [1\nb: 2\n", "Line 1"),
        ("a: !!python/name:os.system\n", "not valid YAML"),
    ],
)
def test_a_mistake_in_yaml_names_its_line(text, message):
    with pytest.raises(FileError, match=message):
        parse_yaml(text, "my.yaml")
