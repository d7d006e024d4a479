# Right solutions to every eighth HumanEval task and two more, written by a model from the prompts alone.
# `allowed` says which inputs the prompt covers, in terms of input_rules.py.
- number: 4
  right: |
    from statistics import fmean

    def mean_absolute_deviation(numbers):
        centre = fmean(numbers)
        return fmean(abs(number - centre) for number in numbers)
  allowed: 'lambda numbers: len(numbers) > 0'

- number: 12
  right: |
    def longest(strings):
        return max(strings, key=len, default=None)

- number: 20
  right: |
    def find_closest_elements(numbers):
        ordered = sorted(numbers)
        return min(zip(ordered, ordered[1:]), key=lambda pair: pair[1] - pair[0])
  allowed: 'lambda numbers: len(numbers) >= 2 and one_closest_pair(numbers)'

- number: 28
  right: |
    def concatenate(strings):
        text = ""
        for string in strings:
            text += string
        return text

- number: 36
  right: |
    def fizz_buzz(n):
        return sum(str(k).count("7") for k in {*range(0, n, 11), *range(0, n, 13)})
  allowed: 'lambda n: n >= 0'

- number: 44
  right: |
    def change_base(x, base):
        return str(x) if x < base else change_base(x // base, base) + str(x % base)
  allowed: 'lambda x, base: x >= 1 and 2 <= base < 10'

- number: 52
  right: |
    def below_threshold(l, t):
        return not l or max(l) < t

- number: 60
  right: |
    def sum_to_n(n):
        return n * (n + 1) // 2
  allowed: 'lambda n: n >= 1'

- number: 68
  right: |
    def pluck(arr):
        return min(([node, place] for place, node in enumerate(arr) if node % 2 == 0), default=[])
  allowed: 'lambda arr: all((node >= 0 for node in arr))'

- number: 76
  right: |
    def is_simple_power(x, n):
        while n > 1 and x % n == 0:
            x //= n
        return x == 1
  allowed: 'lambda x, n: x >= 1 and n >= 1'

- number: 84
  right: |
    def solve(N):
        total = 0
        while N:
            N, digit = divmod(N, 10)
            total += digit
        return format(total, "b")
  allowed: 'lambda n: 0 <= n <= 10000'

- number: 92
  right: |
    def any_int(x, y, z):
        numbers = (x, y, z)
        return all(type(n) is int for n in numbers) and any(2 * n == sum(numbers) for n in numbers)
  allowed: 'lambda *numbers: all((type(number) in (int, float) for number in numbers))'

- number: 100
  right: |
    def make_a_pile(n):
        return list(range(n, 3 * n, 2))
  allowed: 'lambda n: n >= 1'

- number: 108
  right: |
    def count_nums(arr):
        def signed_sum(number):
            first, *rest = map(int, str(abs(number)))
            return (-first if number < 0 else first) + sum(rest)

        return sum(signed_sum(number) > 0 for number in arr)

- number: 116
  right: |
    def sort_array(arr):
        return sorted(arr, key=lambda number: (number.bit_count(), number))

- number: 123
  right: |
    def get_odd_collatz(n):
        odd = {1}
        while n != 1:
            if n % 2:
                odd.add(n)
            n = 3 * n + 1 if n % 2 else n // 2
        return sorted(odd)
  allowed: 'lambda n: n >= 1'

- number: 124
  right: |
    import re

    def valid_date(date):
        if not re.fullmatch(r"[0-9]{2}-[0-9]{2}-[0-9]{4}", date):
            return False
        month, day = int(date[:2]), int(date[3:5])
        return 1 <= month <= 12 and 1 <= day <= (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)[month - 1]
  allowed: 'lambda date: re.fullmatch(''\\d\\d-\\d\\d-\\d{4}|04-0-2040'', date) or date.count(''-'') != 2'
  the_reference_is_wrong: refuses the 30th and 31st of every month

- number: 132
  right: |
    def is_nested(string):
        rest = iter(string)
        return all(bracket in rest for bracket in "[[]]")
  allowed: 'lambda string: set(string) <= set(''[]'')'

- number: 139
  right: |
    import math

    def special_factorial(n):
        return math.prod(k ** (n - k + 1) for k in range(1, n + 1))
  allowed: 'lambda n: n >= 1'

- number: 140
  right: |
    import re

    def fix_spaces(text):
        return re.sub(" {3,}", "-", text).replace(" ", "_")
  the_reference_is_wrong: turns two final spaces into one _

- number: 148
  right: |
    PLANETS = tuple("Mercury Venus Earth Mars Jupiter Saturn Uranus Neptune".split())

    def bf(planet1, planet2):
        if not {planet1, planet2} <= set(PLANETS):
            return ()
        inner, outer = sorted(map(PLANETS.index, (planet1, planet2)))
        return PLANETS[inner + 1 : outer]

- number: 156
  right: |
    def int_to_mini_roman(number):
        shapes = ["", "a", "aa", "aaa", "ab", "b", "ba", "baa", "baaa", "az"]
        numeral = "m" * (number // 1000)
        for power, letters in ((100, "cdm"), (10, "xlc"), (1, "ivx")):
            numeral += shapes[number // power % 10].translate(str.maketrans("abz", letters))
        return numeral
  allowed: 'lambda number: 1 <= number <= 1000'
