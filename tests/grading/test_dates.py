from datetime import datetime

import pytest

from grading.dates import read_time


@pytest.mark.parametrize(
    "typed",
    [
        "2027-07-01 15:00",
        "2027-07-01T15:00Z",
        "2027-07-01 15:00:00.000000 UTC",
        "2027-07-01 17:00 CEST",
        "2027-07-01 17:00cest",
        "2027-07-01 08:00 PDT",
        "2027-07-01T17:00+02:00",
        "2027-07-01 17:00 +0200",
        "2027-07-01 17:00 UTC+2",
        "2027-07-01 20:30 GMT+05:30",
        "2027-07-01 11:00 \u221204:00",
        " 2027-07-01\u00a0 17:00  europe/berlin ",
        "2027/07/01 8:00 AM America/Los Angeles",
        "Thursday, 1 July 2027, 5 p.m. Europe/Paris",
        "July 1, 2027 at 11am EDT",
        "2027-07-02 00:00 JST",
    ],
)
def test_one_moment_however_it_is_typed(typed):
    assert read_time(typed) == datetime(2027, 7, 1, 15)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2027-07-01", "a day and a time"),
        ("01/07/2027 17:00", "which day"),
        ("July 1 17:00", "which day"),
        ("2027-02-30 17:00", "no date"),
        ("2027-13-01 17:00", "no date"),
        ("Friday, 1 July 2027, 17:00", "is a Thursday"),
        ("2027-07-01 17:00 CST", "one time zone"),
        ("2027-07-01 17:00 Berlin", "one time zone"),
        ("2027-07-01 17:00 +25:00", "one time zone"),
        ("2027-07-01 17:00 CET", "keeps CEST, not CET"),
        ("2027-10-31 02:30 Europe/Berlin", "clocks change"),
        ("2027-03-28 02:30 Europe/Berlin", "clocks change"),
    ],
)
def test_what_could_mean_two_moments_is_refused(typed, cause):
    with pytest.raises(ValueError, match=cause):
        read_time(typed)
