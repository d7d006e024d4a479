"""A ratings table as people save it gives the result of a clean one, or an error that names the row."""

import pytest

from labkit.agreement import AgreementError, columns, measure_file

CLEAN = """\
id,verifier,ana,ben,final,cause,stratum_size
1,pass,yes,yes,,,400
2,pass,no,no,,déjà vu,400
3,pass,yes,no,no,no fact,400
4,fail,no,no,,,1600
5,fail,yes,yes,,,1600
6,fail,no,,,,1600
"""


def figures(tmp_path, content, **options):
    path = tmp_path / "ratings.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    options = {"verifier": "verifier", "raters": ["ana", "ben"], "final": "final", **options}
    return measure_file(path, **options).to_dict()


def test_the_clean_file(tmp_path):
    data = figures(tmp_path, CLEAN)
    assert data["counts"] == {"true_passes": 1, "false_passes": 2, "false_fails": 1, "true_fails": 1}
    assert [entry["cause"] for entry in data["top_false_pass_causes"]] == ["déjà vu", "no fact"]
    assert data["population"]["false_fail_rate"] == pytest.approx(0.4)


SAVED = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " , "),
    "bom and crlf": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-le"),
    "windows-1252": CLEAN.encode("cp1252"),
    "title": 'Ratings; "verifier" study, March\n\n' + CLEAN,
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "header case": CLEAN.replace("verifier,ana", "Verifier ,ANA"),
    "header in words": CLEAN.replace("stratum_size", "Stratum Size").replace("cause", "Ben cause"),
    "true and false": CLEAN.replace("yes", "TRUE").replace(",no,", ",False,").replace("pass", "Passed"),
    "numbers": CLEAN.replace("yes", "1").replace(",no,", ",0.0,").replace("1600", '"1,600"'),
    "exponents": CLEAN.replace("yes", "1.000000e+00").replace(",no,", ",0E+00,"),
    "n/a": CLEAN.replace("6,fail,no,", "6,fail,no,N/A"),
    "empty rows": CLEAN.replace("\n3", "\n\n,,,\n3") + ",,,,,,\n",
    "short row": CLEAN.replace("no,,,,1600", "no"),
    "totals": CLEAN + "Total,1,1,1,,,6000\n",
    "two files joined": CLEAN.replace("4,fail", CLEAN.splitlines()[0] + "\n4,fail"),
    "long text": CLEAN.replace("1,pass", '"' + "line\n" * 40_000 + '",pass'),
    "quote marks in unquoted tsv": CLEAN.replace(",", "\t").replace("\n1", '\n"1').replace("\n4", '\n4"'),
    "text after a quote": CLEAN.replace("\n1", '\n"one" more'),
    "code fence": f"```csv\n{CLEAN}```\n",
}


@pytest.mark.parametrize("form", SAVED)
def test_as_people_save_it(tmp_path, form):
    assert figures(tmp_path, SAVED[form]) == figures(tmp_path, CLEAN)


@pytest.mark.parametrize(
    "content, message",
    [
        (
            "Title\n\n" + CLEAN.replace("4,fail,no", "4,fail,maybe"),
            "row 7, column 'ana': 'maybe'",
        ),
        (CLEAN.replace("1,pass", "1,0.7"), "row 2, column 'verifier': '0.7'"),
        (CLEAN.replace("ben", "benn"), "no column 'ben'. Did you mean 'benn'"),
        (CLEAN.replace("id", "ana"), "2 columns named 'ana'"),
        (CLEAN.replace("no fact", "no fact, again"), "row 4 has 8 cells"),
        (CLEAN.replace("no fact", '"no fact'), "row 4 has a double quote that is never closed"),
        (CLEAN.replace("vu,400", "vu,500"), "row 3: stratum 'pass' has size 500 here and 400 above"),
        (CLEAN.replace("vu,400", "vu,many"), "row 3, column 'stratum_size'"),
        (CLEAN.replace("1600", ""), "row 5 has no stratum or no size"),
        ('"verifier"\tana\tben\tfinal\npass\tyes\t"yes\t\n', "stray double quote"),
        (CLEAN.splitlines()[0], "no rows"),
        ("", "is empty"),
        (b"PK\x03\x04", "Save the sheet as CSV"),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_an_error_names_its_cause(tmp_path, content, message):
    with pytest.raises(AgreementError, match=message):
        figures(tmp_path, content)


@pytest.mark.parametrize("encoding, cause", [("cp1251", "угадал ответ"), ("cp932", "証拠を読んでいない")])
def test_other_windows_encodings(tmp_path, encoding, cause):
    data = figures(tmp_path, CLEAN.replace("déjà vu", cause).encode(encoding))
    assert cause in [entry["cause"] for entry in data["top_false_pass_causes"]]


def test_an_item_named_total_is_still_an_item(tmp_path):
    assert figures(tmp_path, CLEAN + "total,pass,no,no,,,400\n")["n"] == 6


def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(columns, "MAX_BYTES", 100)
    with pytest.raises(AgreementError, match=r"is over .* MB"):
        figures(tmp_path, CLEAN)
