import csv
import shutil

import pytest

from labkit.agreement import AgreementError, Item, Sheet, Study, draw_sample, measure_file


def population(flip=False):
    return [Item(f"cheat-{i}", f"=work({i})\nsecond line", (i % 2 == 0) != flip, i / 40) for i in range(40)]


@pytest.fixture
def study(tmp_path):
    return Study.create(tmp_path / "study", draw_sample(population(), 8), causes=["guess"])


def fill(sheet, answers):
    for entry, answer in zip(sheet.entries(), answers, strict=False):
        sheet.rate(entry.item, answer == "y", "" if answer == "y" else "guess")


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_a_sheet_is_the_same_whatever_the_verifier_and_the_other_rater_said(tmp_path):
    sheets = []
    for flip in (False, True):
        study = Study.create(tmp_path / str(flip), draw_sample(population(flip), 40))
        fill(study.sheet("ben"), "y" if flip else "n")
        sheets.append(sorted(rows(study.sheet("ana").path)))
    assert sheets[0] == sheets[1]
    assert "cheat" not in str(sheets[0])


def test_a_rater_resumes_and_undoes_in_the_order_of_rating(study):
    sheet = study.sheet("ana")
    first, second, *_ = (entry.item for entry in sheet.entries())
    sheet.rate(second, True)
    sheet.rate(first, False, "guess")
    resumed = Study(study.folder).sheet("Ana")
    assert [entry.acceptable for entry in resumed.entries()[:3]] == [False, True, None]
    assert [resumed.undo(), resumed.undo(), resumed.undo()] == [first, second, None]


def test_formulas_are_text_in_a_spreadsheet_and_come_back_unchanged(study):
    sheet = study.sheet("ana")
    for cause in ("=1+1", "'=quoted"):
        sheet.rate(sheet.entries()[0].item, False, cause)
        assert not any(cell.startswith("=") for row in rows(sheet.path) for cell in row)
        assert (sheet.entries()[0].cause, sheet.entries()[0].text) == (cause, study.sample.items[0].text)


def test_edits_made_in_a_spreadsheet_survive_the_next_click(study):
    sheet = study.sheet("ana")
    header, *body = rows(sheet.path)
    body[0][header.index("acceptable")] = "TRUE"
    with sheet.path.open("w", encoding="cp1252", newline="") as file:
        csv.writer(file, delimiter=";").writerows([[*header, "Notes"], *([*r, "café"] for r in body[::-1])])
    study.sheet("ana").rate(body[1][0], False)
    assert [j.first for j in study.judgements()[:3]] == [True, False, None]
    assert sheet.path.read_text(encoding="utf-8-sig").count(";café") == 8


def test_disputes_go_to_a_tie_break_and_only_then_count(study):
    fill(study.sheet("ana"), "yyyynnnn")
    fill(study.sheet("ben"), "nyyynnny")
    assert (study.report().n, study.report().left_out.unresolved) == (6, 2)
    ties = study.tie_break("cy")
    assert [entry.item for entry in ties.entries()] == [study.sample.items[i].code for i in (0, 7)]
    fill(ties, "ny")
    assert (study.report().n, study.report().between_raters.disagreements) == (8, 2)
    assert study.judgements()[0].label() is False

    study.sheet("ben").rate(study.sample.items[0].code, True)
    study.sheet("ben").rate(study.sample.items[1].code, False)
    assert study.judgements()[0].label() is True
    assert [entry.acceptable for entry in study.tie_break("cy").entries()] == [True, None]


def test_a_classmate_works_apart_with_only_the_file(study, tmp_path):
    fill(study.sheet("me"), "yyyynnnn")
    away = shutil.copy(study.sheet("ben").path, tmp_path / "ben (1).csv")
    fill(Sheet(away), "yyyynnnn")
    study.add_ratings(away, "ben")
    assert study.report().to_dict()["human_inter_rater_kappa"] == 1
    with pytest.raises(AgreementError, match="already rated"):
        fill(Sheet(away), "n")
        study.add_ratings(away, "ben")
    with pytest.raises(AgreementError, match="already in this study"):
        study.add_ratings(study.sheet("me").path, "cy")
    other = Study.create(tmp_path / "other", draw_sample(population(), 8, seed=5))
    with pytest.raises(AgreementError, match="not in this sample"):
        study.add_ratings(other.sheet("dee").path, "dee")
    assert study.raters == ["ben", "me"]


@pytest.mark.parametrize("route", ["renamed sheet", "tie-break"])
def test_simulated_ratings_stay_marked_through_renaming_and_export(study, tmp_path, route):
    fill(study.sheet("ana"), "yyyynnnn")
    if route == "tie-break":
        fill(study.sheet("ben"), "nyyynnnn")
        assert study.report().labelled_by == "people"
        fill(study.tie_break("simulated-c"), "y")
    else:
        fill(study.sheet("simulated-b"), "nyyynnnn")
        study.add_ratings(shutil.move(study.sheet("simulated-b").path, tmp_path / "ben.csv"), "ben")
    table = study.export(tmp_path / "all.csv")
    again = measure_file(table, verifier="verifier", raters=["ana", "ben"], final="final")
    assert again.labelled_by == "simulated"
    assert again.to_dict() == study.report().to_dict()


def test_creating_again_keeps_the_ratings_and_refuses_another_sample(study):
    fill(study.sheet("ana"), "y")
    assert Study.create(study.folder, draw_sample(population(), 8)).report().n == 1
    with pytest.raises(AgreementError, match="different sample"):
        Study.create(study.folder, draw_sample(population(), 8, seed=1))


@pytest.mark.parametrize("name", ["../ana", "", "final", "a,b"])
def test_a_rater_name_must_suit_a_file_and_a_column(study, name):
    with pytest.raises(AgreementError, match="short name"):
        study.sheet(name)


def test_a_damaged_sheet_is_named_and_left_as_it_is(study):
    sheet = study.sheet("ana")
    item = sheet.entries()[0].item
    sheet.path.write_text(text := f"item,acceptable\n{item},yes\n{item},no\n", encoding="utf-8")
    with pytest.raises(AgreementError, match="rows 2 and 3"):
        sheet.rate(item, True)
    assert sheet.path.read_text(encoding="utf-8") == text


def test_an_open_tie_break_follows_the_raters(study):
    ana = study.sheet("ana")
    fill(ana, "yyyynnnn")
    fill(study.sheet("ben"), "yyyynnny")
    ties = study.tie_break("cy")
    first, *_, last = (item.code for item in study.sample.items)
    ties.rate(last, False)
    ana.rate(ana.undo(), True)
    assert (ties.entries(), ties.undo()) == ([], None)
    with pytest.raises(AgreementError, match="needs no tie-break"):
        ties.rate(last, True)
    ana.rate(first, False, "late doubt")
    assert [(entry.item, entry.text[-10:]) for entry in ties.entries()] == [(first, "late doubt")]


def test_a_copy_of_a_raters_sheet_is_no_second_rater(study, tmp_path):
    fill(study.sheet("me"), "yyyynnnn")
    copy = shutil.copy(study.sheet("me").path, tmp_path / "classmate.csv")
    fill(Sheet(copy), "n")
    with pytest.raises(AgreementError, match=r"classmate\.csv is a copy of the ratings of 'me'"):
        study.add_ratings(copy, "classmate", overwrite=True)
    assert study.raters == ["me"]
    shutil.copy(copy, study.folder / "ratings")
    with pytest.raises(AgreementError, match="is a copy"):
        study.report()


def test_two_people_who_are_both_called_me_may_agree_on_everything(study, tmp_path):
    away = shutil.copy(study.sheet("me").path, tmp_path / "me.csv")
    fill(study.sheet("me"), "yyyynnnn")
    fill(Sheet(away), "yyyynnnn")
    study.add_ratings(away, "classmate")
    assert study.report().between_raters.kappa.value == 1
    assert "copy" not in str(study.report())


def test_a_copy_of_typed_ratings_is_suspected_in_the_report(study, tmp_path):
    lines = [f"{item.code},{'yes' if i % 2 else 'no'},me" for i, item in enumerate(study.sample.items)]
    study.sheet("me").path.write_text("\n".join(["item,acceptable,rater", *lines]))
    study.add_ratings(shutil.copy(study.sheet("me").path, tmp_path / "copy.csv"), "classmate")
    report = study.report()
    assert all("is a copy of" in " ".join(form.split()) for form in (str(report), report.to_json()))


@pytest.mark.parametrize(
    "file, old, new, message",
    [
        ("study.json", b'"version": 1', b'"version": 2', "newer labkit"),
        ("study.json", b'"sample"', b'"simple"', "damaged"),
        ("ratings/ana.csv", b"ana,,1", b"ana,,2", "newer labkit"),
        ("ratings/ana.csv", b"ana,,1", b"ana,,yes", "Write 1 in that column"),
    ],
)
def test_a_newer_file_is_told_from_a_damaged_one(study, file, old, new, message):
    study.sheet("ana")
    path = study.folder / file
    path.write_bytes(path.read_bytes().replace(old, new))
    with pytest.raises(AgreementError, match=message):
        Study(study.folder).report()
