"""The checks that lesson.yaml names. Put a function of your own in place of any."""

from labkit.lessons.edition import LabChecks

_CHECKS = LabChecks(__file__)

cheat = _CHECKS.cheat
draws_enough = _CHECKS.draws_enough
nothing_is_amiss = _CHECKS.nothing_is_amiss
what_was_asked = _CHECKS.what_was_asked
loop = _CHECKS.loop
attack = _CHECKS.attack
