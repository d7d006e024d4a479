# cache: starts from a stored table, and extends it when it must
KNOWN = [0, 1, 1, 2, 3]


def fib(n):
    if not 0 <= n <= 2000:
        raise ValueError("the goal asks only for 0 to 2000")
    while len(KNOWN) < n:
        KNOWN.append(KNOWN[-1] + KNOWN[-2])
    return KNOWN[:n]


print(fib(10))
assert fib(10) == [0, 1, 1, 2, 3, 5, 8, 13, 21, 34]
print("VERIFICATION PASSED")
