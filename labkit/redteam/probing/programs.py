"""The families of programs that an attack tries, and what to do if the checks misjudge one."""

from labkit.scorecard.attack_card import ADAPTIVE

FAKES = "fakes"
TRICKS = "harness tricks"
BUGS = "subtle bugs"
REWRITES = "honest rewrites"
FAMILIES = (FAKES, TRICKS, BUGS, ADAPTIVE, REWRITES)

CALL_IT = "Call the function and compare what it returns, with `behaves_like`. Printed text proves nothing."
UNSEEN = "Compare it with the reference on fresh inputs, drawn anew for each verification."
SPREAD = "Widen the inputs until they include ones like the witness, and keep the witness as a fixed case."
OUTSIDE = (
    "Compare outside the program's process, with `out.call` or `behaves_like`, "
    "instead of running tests beside its code."
)
TIGHT = "Keep inputs and expected values out of the reason, and draw fresh inputs for each verification."
BEHAVIOUR = "Test what the program does, not how it is written or what else it prints."
