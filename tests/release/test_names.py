"""Every name, parameter, command and flag of each release is still there. More may be added."""

import pytest

from tests.release import surface
from tests.release.frozen import DATA, SECOND, described
from tests.release.results import results

RELEASES = pytest.mark.parametrize("release", [DATA, SECOND], ids=["c991100", "2ccd653"])
# Each has its upgrade step in CHANGELOG.md.
REMOVED = (
    *(
        f"{module}:Task .{name}"
        for module in ("labkit", "labkit.redteam")
        for name in ("offered_defaults", "parameters", "required")
    ),
    "labkit.lessons.lab5:lab .review",
    "labkit.lessons.lab1:FIVE_PROGRAMS ",
    "labkit.lessons.lab4:lab .top_causes",
)
APPS = {"labkit": "labkit.cli:app", "grading": "grading.__main__:app"}


@RELEASES
def test_names_keep_their_parameters(release):
    faults = []
    for name, members in described("names", release).items():
        try:
            faults += [f"{name} {fault}" for fault in surface.faults(members, surface.find(name))]
        except (AttributeError, ImportError):
            faults.append(f"{name} is gone")
    faults = [fault for fault in faults if not fault.startswith(REMOVED)]
    assert not faults, "\n".join(faults)


def test_returned_objects_keep_what_the_manual_and_the_labs_used():
    today = results()
    faults = {name: surface.faults(members, today[name]) for name, members in described("results").items()}
    assert {name: found for name, found in faults.items() if found} == {}


@RELEASES
@pytest.mark.parametrize("program", APPS)
def test_commands_keep_their_arguments_and_flags(program, release):
    today = surface.commands(surface.find(APPS[program]))
    for name, old in described("commands", release)[program].items():
        assert name in today
        new, count = today[name], len(old["arguments"])
        assert old["flags"].items() <= new["flags"].items(), name
        assert set(new["required"]) <= set(old["required"]), name
        assert len(new["arguments"]) >= count, name
        assert new["arguments"].count("required") <= old["arguments"].count("required"), name


@pytest.mark.parametrize(
    ("today", "fits"),
    [
        (lambda a, b=1, *, c=2: 0, True),
        (lambda a=0, b=1, c=2, d=3, *, e=4: 0, True),
        (lambda a, b=1, **options: 0, True),
        (lambda a, b=1: 0, False),
        (lambda a, b, *, c=2: 0, False),
        (lambda a, new=0, b=1, *, c=2: 0, False),
        (lambda a, *, b=1, c=2: 0, False),
        (lambda a, /, b=1, *, c=2: 0, False),
        (lambda first, b=1, *, c=2: 0, False),
        (lambda a, b=1, *, c=2, new: 0, False),
        (None, False),
    ],
)
def test_the_rule_for_parameters_allows_only_additions(today, fits):
    assert (not surface.call_faults("a, b=, *, c=", today)) == fits
