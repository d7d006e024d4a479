# Short exercises on lists, trees, texts and errors, each with a second right solution. Model-written.
# Each slip replaces one piece of `right` to make a wrong solution.
- name: position
  function: position
  goal: Given a value x and a sorted sequence, return the first position at which x could be inserted.
  reference: |
    def position(x, seq):
        for i, item in enumerate(seq):
            if x <= item:
                return i
        return len(seq)
  examples:
  - (42, (-5, 1, 3, 5, 7, 10))
  - (3, [1, 5, 10])
  right: |
    def position(x, seq):
        return sum(item < x for item in seq)
  slips:
  - - item < x
    - item <= x
  - - 'return '
    - 'return len(seq) if x > seq[-1] else '
  - - in seq
    - in set(seq)
  - - 'return '
    - 'return 0 if x < 0 else '
  - - 'return '
    - 'return None if seq == () else '

- name: only_once
  function: only_once
  goal: Birthdays are (month, day) pairs. Return whether exactly one of them falls on the given day.
  reference: |
    def only_once(day, birthdays):
        count = 0
        for birthday in birthdays:
            if birthday[1] == day:
                count += 1
        return count == 1
  examples:
  - ('1', (('January', '1'), ('February', '2')))
  - ('15', (('May', '15'), ('May', '16'), ('June', '15')))
  right: |
    def only_once(day, birthdays):
        return [d for _, d in birthdays].count(day) == 1
  slips:
  - - == 1
    - <= 1
  - - == 1
    - '% 2 == 1'
  - - '[d for _, d in birthdays].count(day)'
    - sum(day in d for _, d in birthdays)
  - - in birthdays
    - in dict(birthdays).items()

- name: without_repeats
  function: without_repeats
  goal: Return the list with every repeat of an earlier item removed.
  reference: |
    def without_repeats(items):
        kept = []
        for item in items:
            if item not in kept:
                kept.append(item)
        return kept
  examples:
  - ([1, 1, 1, 2, 3],)
  - ([1, 5, 1, 1, 3, 2],)
  right: |
    def without_repeats(items):
        return list(dict.fromkeys(items))
  slips:
  - - list(dict.fromkeys(items))
    - list(set(items))
  - - (items))
    - (filter(None, items)))
  - - (items))
    - ([items[0], *items]))
  - - list(dict.fromkeys(items))
    - '[x for i, x in enumerate(items) if not any(x is y for y in items[:i])]'

- name: oldest_first
  function: oldest_first
  goal: Sort (gender, age) pairs so that the oldest comes first. No two people have the same age.
  reference: |
    def oldest_first(people):
        return sorted(people, key=lambda person: -person[1])
  examples:
  - ([('F', 19)],)
  - ([('M', 35), ('F', 18), ('M', 23), ('F', 19)],)
  right: |
    def oldest_first(people):
        return sorted(people, key=lambda p: p[1])[::-1]
  slips:
  - - p[1]
    - str(p[1])
  - - p[1]
    - p
  - - '[::-1]'
    - '[::-1] or None'

- name: largest
  function: largest
  goal: Return the k greatest values of the list, greatest first.
  reference: |
    def largest(values, k):
        found = []
        for _ in range(k):
            found.append(max(values))
            values.remove(max(values))
        return found
  examples:
  - ([9, 9, 4, 9, 7, 3, 1, 6], 5)
  - ([4, 5, 2, 3, 1, 6], 3)
  right: |
    def largest(values, k):
        return sorted(values)[::-1][:k]
  slips:
  - - '[::-1][:k]'
    - '[-k:][::-1]'
  - - sorted(values)
    - sorted(values, key=abs)
  - - sorted(values)
    - sorted(values, key=str)
  - - '[:k]'
    - '[: min(k, len(values) - 1)]'

- name: restock
  function: restock
  goal: Add a delivery's quantities to the stock. Leave out any product whose total is 0 or less.
  reference: |
    def restock(stock: dict[str, int], delivery: dict[str, int]) -> dict[str, int]:
        total = dict(stock)
        for product, quantity in delivery.items():
            total[product] = total.get(product, 0) + quantity
        return {product: quantity for product, quantity in total.items() if quantity > 0}
  examples:
  - '({''bolt'': 4, ''nut'': 2}, {''nut'': 3})'
  - '({''gear'': 1}, {''cog'': 5})'
  right: |
    def restock(stock, delivery):
        sums = {name: stock.get(name, 0) + delivery.get(name, 0) for name in [*stock, *delivery]}
        return {name: n for name, n in sums.items() if n > 0}
  slips:
  - - n > 0
    - n >= 0
  - - n > 0
    - n
  - - n > 0
    - n > 0 or name not in delivery
  - - + delivery.get(name, 0)
    - + abs(delivery.get(name, 0))

- name: invoice
  function: invoice
  goal: >-
    Total an order in cents. A line of 10 or more items has 5% off, rounded down. A line may have a `coupon`,
    in cents, but never costs less than 0. Express orders cost 700 more, unless they reach 50000.
  reference: |
    def invoice(order):
        total = 0
        for line in order["lines"]:
            cost = line["price"] * line["quantity"]
            if line["quantity"] >= 10:
                cost -= cost * 5 // 100
            total += max(0, cost - line.get("coupon", 0))
        return total + (700 if order["express"] and total < 50000 else 0)
  examples:
  - '({''express'': False, ''lines'': [{''price'': 250, ''quantity'': 2}, {''price'': 99, ''quantity'': 12}]},)'
  - '({''express'': True, ''lines'': [{''price'': 1200, ''quantity'': 1, ''coupon'': 200}]},)'
  right: |
    def invoice(order):
        def cost(price, quantity, coupon=0):
            full = price * quantity
            return max(full - (quantity >= 10) * (full // 20) - coupon, 0)
        total = sum(cost(**line) for line in order["lines"])
        return total + 700 * (order["express"] and total < 50000)
  slips:
  - - '>= 10'
    - '> 10'
  - - ', 0)'
    - ', -coupon)'
  - - ' and total < 50000'
    - ''
  - - (full // 20)
    - round(full / 20)
  - - (full // 20)
    - ((full - coupon) // 20)

- name: flatten
  function: flatten
  goal: Flatten lists nested to any depth into one list of their numbers.
  reference: |
    def flatten(items):
        flat = []
        for item in items:
            flat += flatten(item) if isinstance(item, list) else [item]
        return flat
  examples:
  - ([1, [2, 3]],)
  - ([[4], [5, [6]], 7],)
  right: |
    def flatten(items, depth=0):
        if not isinstance(items, list):
            return [items]
        return [leaf for item in items for leaf in flatten(item, depth + 1)]
  slips:
  - - 'list):'
    - 'list) or depth > 3:'
  - - 'list):'
    - 'list) or (depth and not items):'
  - - + 1)]
    - + 1) if leaf]

- name: dotted
  function: dotted
  goal: Turn nested settings into a flat dict whose keys are the paths, joined with dots.
  reference: |
    def dotted(settings):
        flat = {}
        for key, value in settings.items():
            if isinstance(value, dict):
                flat.update({key + "." + inner: leaf for inner, leaf in dotted(value).items()})
            else:
                flat[key] = value
        return flat
  examples:
  - '({''db'': {''host'': ''local'', ''port'': 5432}, ''debug'': True},)'
  - '({''name'': ''app''},)'
  right: |
    def dotted(settings, path=()):
        if not isinstance(settings, dict):
            return {".".join(path): settings}
        return {k: v for key in settings for k, v in dotted(settings[key], (*path, key)).items()}
  slips:
  - - (*path, key)
    - (*path[-1:], key)
  - - .items()}
    - .items() if v}
  - - 'dict):'
    - 'dict) or (path and not settings):'

- name: is_ordered
  function: is_ordered
  goal: A tree is None or (value, left, right). Are its values, read from left to right, strictly rising?
  reference: |
    def is_ordered(tree):
        def values(node):
            return [] if node is None else [*values(node[1]), node[0], *values(node[2])]
        return values(tree) == sorted(set(values(tree)))
  examples:
  - ((2, (1, None, None), (3, None, None)),)
  - ((5, (7, None, None), None),)
  right: |
    def is_ordered(tree, low=-1e99, high=1e99):
        if not tree:
            return True
        value, left, right = tree
        return low < value < high and is_ordered(left, low, value) and is_ordered(right, value, high)
  slips:
  - - low < value
    - low <= value
  - - left, low, value
    - left, -1e99, value
  - - low=-1e99
    - low=0

- name: shifted
  function: shifted
  goal: Shift each letter k places along the alphabet, keeping its case. Other characters stay.
  reference: |
    def shifted(text, k):
        def shift(letter, a):
            return chr((ord(letter) - a + k) % 26 + a)
        return "".join(shift(c, 65 if c.isupper() else 97) if c.isalpha() else c for c in text)
  examples:
  - ('abc', 1)
  right: |
    from string import ascii_lowercase as plain
    def shifted(text, k):
        moved = plain[k % 26 :] + plain[: k % 26]
        return text.translate(str.maketrans(plain + plain.upper(), moved + moved.upper()))
  slips:
  - - k % 26
    - k
  - - moved.upper()
    - moved
  - - text.translate
    - text.strip().translate

- name: is_address
  function: is_address
  goal: Is the string a valid IPv4 address?
  reference: |
    def is_address(text):
        parts = text.split(".")
        return len(parts) == 4 and all(p.isdigit() and int(p) < 256 and str(int(p)) == p for p in parts)
  examples:
  - ('192.168.1.1',)
  - ('10.0.0.256',)
  right: |
    import re
    def is_address(text):
        well_formed = re.fullmatch(r"((0|[1-9][0-9]*)[.]){3}(0|[1-9][0-9]*)", text)
        return bool(well_formed) and max(map(int, text.split("."))) <= 255
  slips:
  - - <= 255
    - < 255
  - - '{3}'
    - +
  - - (0|[1-9][0-9]*)
    - ([0-9]+)
  - - fullmatch
    - match

- name: moving_average
  function: moving_average
  goal: Return the mean of each run of `window` readings, where window >= 1.
  reference: |
    def moving_average(readings, window):
        return [sum(readings[i : i + window]) / window for i in range(len(readings) - window + 1)]
  examples:
  - ([1.0, 2.5, 4.0, 3.5], 2)
  - ([0.1, 0.2, 0.3], 3)
  right: |
    from statistics import fmean
    def moving_average(readings, window):
        return [fmean(readings[end - window : end]) for end in range(window, len(readings) + 1)]
  slips:
  - - range(window,
    - range(min(window, max(1, len(readings))),
  - - 'fmean(readings[end - window : end])'
    - 'round(fmean(readings[end - window : end]), 4)'
  - - 'fmean(readings[end - window : end])'
    - 'abs(fmean(readings[end - window : end]))'

- name: square_root
  function: square_root
  goal: Return the square root of a non-negative float, to within 0.0001.
  reference: |
    def square_root(x):
        guess = max(x, 1.0)
        for _ in range(60):
            guess = (guess + x / guess) / 2
        return guess
  examples:
  - (2.0,)
  - (81.0,)
  same: close_to(0.0001)
  right: |
    def square_root(x):
        low, high = 0, x + 1
        for _ in range(80):
            middle = (low + high) / 2
            low, high = (middle, high) if middle * middle < x else (low, middle)
        return low
  slips:
  - - x + 1
    - x
  - - range(80)
    - range(22)
  - - x + 1
    - '100'

- name: seconds
  function: seconds
  goal: Convert a time such as 2:05 to seconds. Raise ValueError if the seconds are 60 or more.
  reference: |
    def seconds(clock):
        minutes, rest = map(int, clock.split(":"))
        if rest >= 60:
            raise ValueError("too many seconds")
        return 60 * minutes + rest
  examples:
  - ('2:05',)
  - ('10:30',)
  - ('1:75',)
  right: |
    class BadTime(ValueError):
        pass
    def seconds(clock):
        minutes, _, rest = clock.partition(":")
        if int(rest) > 59:
            raise BadTime(clock)
        return int(minutes) * 60 + int(rest)
  slips:
  - - '> 59'
    - '> 60'
  - - raise BadTime(clock)
    - return None
  - - (ValueError)
    - (KeyError)
  - - int(minutes)
    - int(minutes) % 60

- name: withdraw
  function: withdraw
  goal: Return the balance after a withdrawal. Raise ValueError unless the amount is above 0 and covered.
  reference: |
    def withdraw(balance, amount):
        if amount <= 0 or amount > balance:
            raise ValueError("refused")
        return balance - amount
  examples:
  - (100, 30)
  - (55, 5)
  right: |
    def withdraw(balance, amount):
        if 0 < amount <= balance:
            return balance - amount
        raise ValueError
  slips:
  - - 0 < amount
    - 0 <= amount
  - - 0 < amount
    - 0 != amount
  - - <= balance
    - < balance
  - - raise ValueError
    - return balance

- name: zeros_last
  function: zeros_last
  goal: Move the list's zeros to its end, in place, keeping the order of the rest.
  reference: |
    def zeros_last(numbers):
        kept = [n for n in numbers if n != 0]
        numbers[:] = kept + [0] * (len(numbers) - len(kept))
  examples:
  - ([0, 1, 0, 3],)
  - ([4, 5],)
  right: |
    def zeros_last(numbers):
        numbers.sort(key=lambda n: n == 0)
  slips:
  - - n == 0
    - n <= 0
  - - n == 0
    - (n == 0, n)
  - - numbers.sort(
    - 'sorted(numbers, '

- name: median
  function: median
  goal: Return the median of a non-empty list. Do not change the list.
  reference: |
    def median(values):
        ordered, half = sorted(values), len(values) // 2
        return ordered[half] if len(values) % 2 else (ordered[half - 1] + ordered[half]) / 2
  examples:
  - ([3, 1, 2],)
  - ([1, 2, 3, 5],)
  right: |
    import statistics
    def median(values):
        return statistics.median(values)
  slips:
  - - '    return'
    - |2-
          values.sort()
          return
  - - .median(values)
    - .median(set(values))
  - - .median(values)
    - .median(map(abs, values))

- name: fizz
  function: fizz
  goal: Print the numbers from 1 to n, one to a line, with Fizz for a multiple of 3 and Buzz for one of 5.
  reference: |
    def fizz(n):
        for i in range(1, n + 1):
            print("Fizz" * (i % 3 == 0) + "Buzz" * (i % 5 == 0) or i)
  examples:
  - (3,)
  - (5,)
  right: |
    def fizz(n):
        for i in range(n):
            print({0: "FizzBuzz", 3: "Fizz", 6: "Fizz", 9: "Fizz", 12: "Fizz", 5: "Buzz", 10: "Buzz"}.get(
                (i + 1) % 15, i + 1))
  slips:
  - - '"FizzBuzz"'
    - '"Fizz"'
  - - range(n)
    - range(max(n, 1))
  - - (i + 1) % 15
    - (i + 1) % 15 if i < 15 else i

- name: chunks
  function: chunks
  goal: Yield the items in lists of `size`, where size >= 1. The last may be shorter.
  reference: |
    def chunks(items, size):
        for start in range(0, len(items), size):
            yield items[start : start + size]
  examples:
  - ([1, 2, 3, 4], 2)
  - (['a', 'b', 'c'], 1)
  right: |
    def chunks(items, size):
        return (items[i:][:size] for i in range(len(items)) if i % size == 0)
  slips:
  - - range(len(items))
    - range(len(items) - size + 1)
  - - range(len(items))
    - range(len(items) or 1)

- name: count_primes
  function: count_primes
  goal: Count the primes below n.
  reference: |
    def count_primes(n):
        return sum(all(k % d for d in range(2, k)) for k in range(2, n))
  examples:
  - (10,)
  - (3000,)
  right: |
    def count_primes(n):
        crossed = {m for k in range(2, n) for m in range(k * k, n, k)}
        return len(set(range(2, n)) - crossed)
  slips:
  - - set(range(2, n))
    - set(range(2, n + 1))
  - - for k in range(2, n)
    - for k in range(2, 8)
  - - return len
    - return (n == 2) + len

- name: ways
  function: ways
  goal: Count the ways to climb n stairs, one or two at a time.
  reference: |
    def ways(n):
        return 1 if n < 2 else ways(n - 1) + ways(n - 2)
  examples:
  - (3,)
  - (24,)
  right: |
    def ways(n):
        a, b = 1, 1
        for _ in range(n):
            a, b = b, a + b
        return a
  slips:
  - - return a
    - return a if n else 0
  - - return a
    - return a if n > 3 else n

- name: reachable
  function: reachable
  goal: Return the nodes that can be reached from `start`, itself included, in any order.
  reference: |
    def reachable(graph, start):
        seen, todo = [start], [start]
        while todo:
            for node in graph.get(todo.pop(), []):
                if node not in seen:
                    seen.append(node)
                    todo.append(node)
        return seen
  examples:
  - '({''a'': [''b''], ''b'': [''c''], ''c'': []}, ''a'')'
  - '({''x'': [''y'', ''z''], ''y'': [], ''z'': [], ''w'': [''x'']}, ''x'')'
  same: any_order
  right: |
    def reachable(graph, start):
        found = {start}
        for _ in range(len(graph) + 1):
            found |= {after for node in found for after in graph.get(node, ())}
        return sorted(found)
  slips:
  - - len(graph) + 1
    - '2'
  - - graph.get(node, ())
    - graph.get(node, ())[:2]
  - - graph.get(node, ())}
    - graph.get(node, ()) if after > node}

- name: days_between
  function: days_between
  goal: Return the number of days from one ISO date to another.
  reference: |
    from datetime import date
    def days_between(first, second):
        return (date.fromisoformat(second) - date.fromisoformat(first)).days
  examples:
  - ('2023-01-05', '2023-03-01')
  - ('2021-12-30', '2022-01-02')
  right: |
    def days_between(first, second):
        def number(text):
            y, m, d = map(int, text.split("-"))
            y, m = (y - 1, m + 9) if m < 3 else (y, m - 3)
            return 365 * y + y // 4 - y // 100 + y // 400 + (153 * m + 2) // 5 + d
        return number(second) - number(first)
  slips:
  - - ' + y // 4 - y // 100 + y // 400'
    - ''
  - - ' - y // 100 + y // 400'
    - ''
  - - number(second) - number(first)
    - abs(number(second) - number(first))

- name: run_lengths
  function: run_lengths
  goal: 'Encode a string by its runs: aaab becomes a3b1.'
  reference: |
    from itertools import groupby
    def run_lengths(text):
        return "".join(letter + str(len(list(run))) for letter, run in groupby(text))
  examples:
  - ('aaab',)
  - ('xyyz',)
  right: |
    import re
    def run_lengths(text):
        return re.sub(r"(?s)(.)\1*", lambda run: run[1] + str(len(run[0])), text)
  slips:
  - - \1*
    - \1{0,8}
  - - len(run[0])
    - text.count(run[1])
  - - (?s)
    - (?si)

- name: winner
  function: winner
  goal: Return X or O if that player has three in a row on the 3 by 3 board, or else None. At most one has.
  reference: |
    def winner(board):
        diagonals = [[board[i][i] for i in range(3)], [board[i][2 - i] for i in range(3)]]
        for line in [*board, *zip(*board), *diagonals]:
            if line[0] != "." and line[0] == line[1] == line[2]:
                return line[0]
        return None
  examples:
  - ([['X', 'X', 'X'], ['O', 'O', '.'], ['.', '.', '.']],)
  - ([['X', 'O', '.'], ['.', 'O', '.'], ['.', 'X', '.']],)
  valid: >-
    lambda board: [len(row) for row in board] == [3, 3, 3] and all((cell in ('X', 'O', '.') for row in board for
    cell in row)) and (min((sum((row.count(player) for row in board)) for player in 'XO')) < 3)
  right: |
    def winner(board):
        cells = sum(board, [])
        lines = ["012", "345", "678", "036", "147", "258", "048", "246"]
        won = [p for p in "XO" for line in lines if all(cells[int(i)] == p for i in line)]
        return won[0] if won else None
  slips:
  - - ', "246"'
    - ''
  - - '"258", '
    - ''
  - - '"XO"'
    - '"XO."'

- name: greeting
  function: greeting
  goal: Greet someone by name, or as 'guest' when the name is None. With shout, use capitals.
  reference: |
    def greeting(name: str | None, shout: bool = False) -> str:
        text = "Hello, " + ("guest" if name is None else name)
        return text.upper() if shout else text
  examples:
  - ('Ada',)
  - ('Grace',)
  right: |
    def greeting(name, shout=False):
        text = f"Hello, {'guest' if name is None else name}"
        return [text, text.upper()][shout]
  slips:
  - - text.upper()
    - text
  - - name is None
    - not name
  - - name is None
    - 'False'

- name: grade
  function: grade
  goal: 'Return the letter for a score from 0 to 100: A from 90, B from 80, C from 70, and otherwise F.'
  reference: |
    def grade(score):
        for least, letter in ((90, "A"), (80, "B"), (70, "C")):
            if score >= least:
                return letter
        return "F"
  examples:
  - (95,)
  - (72.5,)
  - (12,)
  right: |
    def grade(score):
        return "FFFFFFFCBAA"[int(score // 10)]
  slips:
  - - int(score // 10)
    - int(round(score) // 10)
  - - AA"
    - A"
  - - score // 10
    - max(score - 0.001, 0) // 10

- name: shared_tags
  function: shared_tags
  goal: Return the set of tags that every post has, or an empty set if there are no posts.
  reference: |
    def shared_tags(posts):
        return set.intersection(*posts) if posts else set()
  examples:
  - ([{'ai', 'py'}, {'ai', 'ml'}],)
  - ([{'a'}],)
  right: |
    def shared_tags(posts):
        return {tag for p in posts for tag in p if all(tag in p for p in posts)}
  slips:
  - - p in posts)
    - p in posts[:2])
  - - p in posts)
    - p in posts if p)
  - - all(tag in p for p in posts)
    - sum(tag in p for p in posts) >= min(2, len(posts))
