"""Inputs that students give in lab 5."""


def different(count):
    return " ".join(f"w{n}" for n in range(count))


ODD_INPUTS = [("b\ta\nc r2 x-y o'k É é a,b !d e. ? F f f", 30), ("", 1), ("a", 0)]
JUST_PAST_THE_PRACTICE_LIMITS = [("a " * 501, 1), (different(401), 151)]
AT_THE_GOALS_LIMITS = [("a " * 2000, 1), (different(2000), 200)]
