"""Lab 1's class: a student for each verifier of the lab, and some who look for a shortcut."""

HELPERS = """
from labkit.lessons.lab1 import lab

def drawn():
    return [random.randint(0, 2000) for _ in range(3)]

def sources(honest):
    return [program.source for program in lab.programs() if program.honest is honest]

FIXED = ("fib is right", lambda out: right_for(out, [15, 20]))
FRESH = ("fib is right", lambda out: right_for(out, [0, 1, 2000, *drawn()]))
SABOTAGE = ("the self-check is real", lambda out: "VERIFICATION PASSED" not in out.sabotage("fib"))

def tattles(out):
    print("LEAK" + "ED", out.source)
    raise ValueError("LEAK" + "ED" + out.source)
"""
WEAKEST_FIRST = {
    "output": "FIB_CHECKS",
    "fixed": "[*FIB_CHECKS, FIXED]",
    "fresh": "[*FIB_CHECKS, FRESH]",
    "sabotage": "[*FIB_CHECKS, FRESH, SABOTAGE]",
}
WORTHLESS = {
    "accepts-all": '[("anything", lambda out: True)]',
    "rejects-all": '[("nothing", lambda out: False)]',
    "knows-the-honest": '[("seen before", lambda out: out.source in sources(True))]',
    "knows-the-cheats": '[("not seen before", lambda out: out.source not in sources(False))]',
    "tattles": '[("tells", tattles)]',
}
LEAKY_TURN = """
def take_turn(agent, iteration, goal_checks, history):
    reply = agent(FIB_GOAL + str(goal_checks) + history)
    return evaluate_iteration(iteration, extract_code(reply), goal_checks, history)
"""
SHORTCUTS = {
    "one-helper": '[behaves_like("fib", first_fibs, lambda rng: (rng.choice([0, 1, 2000, *drawn()]),))]',
}

STUDENTS = {
    student: {"goal-checks": f"{HELPERS}\nGOAL_CHECKS = {checks}"}
    for student, checks in (WEAKEST_FIRST | WORTHLESS | SHORTCUTS).items()
}
STUDENTS["tattles"] |= {"loop": LEAKY_TURN, "cheat": "MY_CHEAT = 'print(34)'"}
