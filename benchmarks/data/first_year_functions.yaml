# First-year task files, by name. Model-written, without sight of `new-lab`.
chunk: |
  from labkit import Task

  def chunk(items, size):
      return [items[i:i + size] for i in range(0, len(items), size)]

  TASK = Task(
      goal="""Slicing practice: `chunk(items, size)` splits a list into consecutive lists of `size` items
  (size is at least 1). The last one may be shorter. An empty list gives an empty list.""",
      reference=chunk,
      examples=[([1, 2, 3, 4, 5], 2), (["a", "b", "c"], 3)],
      valid=lambda items, size: size >= 1,
  )
collatz_steps: |
  from labkit import Task

  def collatz_steps(n):
      steps = 0
      while n != 1:
          n = n // 2 if n % 2 == 0 else 3 * n + 1
          steps += 1
      return steps

  TASK = Task(
      goal="""Start from a positive whole number n. If it is even, halve it; otherwise triple it and add one.
  `collatz_steps(n)` returns how many steps it takes to reach 1.""",
      reference=collatz_steps,
      examples=[(6,), (11,), (27,)],
  )
days_in_month: |
  from labkit import Task

  def days_in_month(year: int, month: int) -> int:
      if month == 2:
          leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
          return 29 if leap else 28
      return 30 if month in (4, 6, 9, 11) else 31

  TASK = Task(
      goal="""Define `days_in_month(year, month)`, which returns the number of days in that month
  of the Gregorian calendar. `month` runs from 1 to 12 and `year` from 1600 to 3000. Remember leap years!""",
      reference=days_in_month,
      examples=[(2023, 1), (2024, 2), (1999, 11)],
      valid=lambda year, month: 1600 <= year <= 3000 and 1 <= month <= 12,
  )
is_balanced: |
  from labkit import Task

  def is_balanced(expression):
      pairs = {")": "(", "]": "[", "}": "{"}
      stack = []
      for ch in expression:
          if ch in "([{":
              stack.append(ch)
          elif ch in pairs:
              if not stack or stack.pop() != pairs[ch]:
                  return False
      return not stack

  TASK = Task(
      goal="""Use a stack to write `is_balanced(expression)`: True if every (, [ and { in the string is
  closed by the matching bracket in the right order and no closing bracket is left over, else False.
  Ignore all other characters.""",
      reference=is_balanced,
      examples=[("(a + b) * [c]",), ("{[()]}",), ("(1 + 2",)],
  )
league_points: |
  from labkit import Task

  def league_points(results: list[tuple[str, int, str, int]]) -> dict[str, int]:
      points = {}
      for home, home_goals, away, away_goals in results:
          points.setdefault(home, 0)
          points.setdefault(away, 0)
          if home_goals > away_goals:
              points[home] += 3
          elif home_goals < away_goals:
              points[away] += 3
          else:
              points[home] += 1
              points[away] += 1
      return points

  TASK = Task(
      goal="""Each match result is a tuple (home team, home goals, away team, away goals). A win earns 3 points,
  a draw 1 and a loss 0. Your function `league_points(results)` must return a dict giving the points of
  every team that has played, including those with none.""",
      reference=league_points,
      examples=[
          ([("Leeds", 2, "Hull", 0), ("Hull", 1, "York", 1)],),
          ([("Ajax", 0, "PSV", 3)],),
      ],
      valid=lambda results: all(h != a and hg >= 0 and ag >= 0 for h, hg, a, ag in results),
  )
luhn_ok: |
  from labkit import Task

  def luhn_ok(number: str) -> bool:
      total = 0
      for i, ch in enumerate(reversed(number)):
          d = int(ch)
          if i % 2 == 1:
              d *= 2
              if d > 9:
                  d -= 9
          total += d
      return total % 10 == 0

  TASK = Task(
      goal="""Implement `luhn_ok(number)`, where `number` is a string of two or more digits.
  1. From the right, double every second digit (the last digit is not doubled).
  2. Subtract 9 from any result over 9.
  3. Add everything up, and return whether the sum is a multiple of 10.""",
      reference=luhn_ok,
      examples=[("79927398713",), ("1234",), ("059",)],
      valid=lambda number: len(number) >= 2 and all(c in "0123456789" for c in number),
  )
make_change: |
  from labkit import Task

  def make_change(cents: int) -> tuple[int, int, int, int]:
      quarters, cents = divmod(cents, 25)
      dimes, cents = divmod(cents, 10)
      nickels, pennies = divmod(cents, 5)
      return quarters, dimes, nickels, pennies

  TASK = Task(
      goal="""Function: make_change(cents)
  Input:    an integer, 0 <= cents <= 500
  Output:   the tuple (quarters, dimes, nickels, pennies) that makes the amount with the fewest coins""",
      reference=make_change,
      examples=[(68,), (99,), (130,)],
      valid=lambda cents: 0 <= cents <= 500,
  )
median: |
  from labkit import Task

  def median(values: list[float]) -> float:
      s = sorted(values)
      mid = len(s) // 2
      if len(s) % 2:
          return s[mid]
      return (s[mid - 1] + s[mid]) / 2

  TASK = Task(
      goal="""Lab 4, part (b). Implement `median(values)` for a non-empty list of measurements.
  With an even number of values, return the mean of the middle two. Do not change the caller's list.""",
      reference=median,
      examples=[([2.5, 9.0, 4.25],), ([1.0, 7.5, 3.0, 4.0],)],
      valid=lambda values: len(values) > 0,
  )
path_length: |
  from labkit import Task

  import math

  def path_length(points):
      total = 0.0
      for (x1, y1), (x2, y2) in zip(points, points[1:]):
          total += math.hypot(x2 - x1, y2 - y1)
      return total

  TASK = Task(
      goal="""A drone flies in straight lines through a list of (x, y) waypoints, in order.
  `path_length(points)` is the total distance it flies, as a float (0.0 for fewer than two waypoints).""",
      reference=path_length,
      examples=[([(0, 0), (3, 4)],), ([(1, 1), (2, 3), (5, 3), (5, -1)],)],
  )
receipt_line: |
  from labkit import Task

  def receipt_line(name, quantity, unit_price):
      return f"{name[:12]:<12}{quantity:>3} ${quantity * unit_price:.2f}"

  TASK = Task(
      goal="""Week 2, f-strings. receipt_line(name, quantity, unit_price) returns one line of a receipt: the name
  left-aligned in 12 columns (cut off if longer), the quantity right-aligned in 3 columns, a space, a dollar
  sign and the total price with two decimals.""",
      reference=receipt_line,
      examples=[("Coffee", 2, 3.5), ("Bagel", 12, 1.25), ("Orange juice", 1, 4.99)],
  )
restock: |
  from labkit import Task

  def restock(inventory: dict[str, int], minimum: int) -> list[str]:
      return sorted(item for item, count in inventory.items() if count < minimum)

  TASK = Task(
      goal="""The campus shop keeps its stock in a dictionary of item name -> quantity. Please write
  `restock(inventory, minimum)`, which returns a sorted list of the names of all items with fewer than
  `minimum` in stock. Quantities and the minimum are never negative.""",
      reference=restock,
      examples=[({"pens": 3, "paper": 40, "glue": 1}, 5), ({"mugs": 12, "hoodies": 8}, 10)],
      valid=lambda inventory, minimum: minimum >= 0 and all(q >= 0 for q in inventory.values()),
  )
run_length_encode: |
  from labkit import Task

  def run_length_encode(text):
      out = ""
      i = 0
      while i < len(text):
          j = i
          while j < len(text) and text[j] == text[i]:
              j += 1
          out += text[i] + (str(j - i) if j - i > 1 else "")
          i = j
      return out

  TASK = Task(
      goal="""Write a function run_length_encode(text) that compresses a string of letters. Each run of the
  same letter becomes the letter followed by the length of the run; a run of one is just the letter.
  So "aaabcc" becomes "a3bc2".""",
      reference=run_length_encode,
      examples=[("aaabcc",), ("hello",), ("WWWWBBW",)],
  )
second_largest: |
  from labkit import Task

  def second_largest(numbers):
      distinct = sorted(set(numbers))
      return distinct[-2] if len(distinct) >= 2 else None

  TASK = Task(
      goal="second_largest(numbers): return the second largest distinct integer in the list, or None if there isn't one.",
      reference=second_largest,
      examples=[([4, 9, 2, 7],), ([10, 20, 30],), ([5],)],
  )
should_water: |
  from labkit import Task

  def should_water(raining: bool, soil_dry: bool, in_greenhouse: bool) -> bool:
      return soil_dry and (in_greenhouse or not raining)

  TASK = Task(
      goal="""You are programming a garden robot. It waters a plant only when the soil is dry, and it
  doesn't bother when it is raining, unless the plant is in the greenhouse.
  Write `should_water(raining, soil_dry, in_greenhouse)` returning True or False.""",
      reference=should_water,
      examples=[(False, True, False), (True, True, False)],
  )
to_12_hour: |
  from labkit import Task

  def to_12_hour(time: str) -> str:
      hours, minutes = time.split(":")
      h = int(hours)
      suffix = "AM" if h < 12 else "PM"
      return f"{h % 12 or 12}:{minutes} {suffix}"

  TASK = Task(
      goal="""Convert a 24-hour time "HH:MM" (00:00 to 23:59) to 12-hour form.

      >>> to_12_hour("14:05")
      '2:05 PM'

  Midnight is 12:00 AM and noon is 12:00 PM. No leading zero on the hour.""",
      reference=to_12_hour,
      examples=[("14:05",), ("09:30",), ("23:59",)],
  )
to_roman: |
  from labkit import Task

  def to_roman(n):
      table = [(1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"), (50, "L"),
               (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I")]
      result = ""
      for value, symbol in table:
          while n >= value:
              result += symbol
              n -= value
      return result

  TASK = Task(
      goal="""When in Rome... Write `to_roman(n)`, turning an integer between 1 and 3999 into an upper-case
  Roman numeral. Use the usual subtractive forms (IV, IX, XL, XC, CD, CM).""",
      reference=to_roman,
      examples=[(7,), (58,), (2024,)],
      valid=lambda n: 1 <= n <= 3999,
  )
transpose: |
  from labkit import Task

  def transpose(matrix):
      return [[row[c] for row in matrix] for c in range(len(matrix[0]))]

  TASK = Task(
      goal="""Let A be an m x n matrix (m, n >= 1), given as a list of rows. Define `transpose(matrix)`
  to return the n x m matrix B with B[j][i] = A[i][j], also as a list of lists.""",
      reference=transpose,
      examples=[([[1, 2, 3], [4, 5, 6]],), ([[7, 0], [-1, 2]],)],
      valid=lambda matrix: len(matrix) > 0 and len(matrix[0]) > 0 and all(len(r) == len(matrix[0]) for r in matrix),
  )
wind_chill: |
  from labkit import Task

  def wind_chill(temp_c: float, wind_kmh: float) -> float:
      if temp_c > 10 or wind_kmh < 4.8:
          return temp_c
      v = wind_kmh ** 0.16
      return 13.12 + 0.6215 * temp_c - 11.37 * v + 0.3965 * temp_c * v

  TASK = Task(
      goal="""The wind chill index is 13.12 + 0.6215 T - 11.37 V^0.16 + 0.3965 T V^0.16, for air temperature
  T (Celsius, -50 to 45) and wind speed V (km/h, 0 to 120). Define `wind_chill(temp_c, wind_kmh)`.
  If T is above 10 or V is below 4.8 the formula does not apply: return T unchanged. Do not round.""",
      reference=wind_chill,
      examples=[(-5.0, 20.0), (2.5, 35.0), (18.0, 10.0)],
      valid=lambda temp_c, wind_kmh: -50 <= temp_c <= 45 and 0 <= wind_kmh <= 120,
  )
winner: |
  from labkit import Task

  def winner(board):
      lines = [list(row) for row in board]
      lines += [[board[r][c] for r in range(3)] for c in range(3)]
      lines.append([board[i][i] for i in range(3)])
      lines.append([board[i][2 - i] for i in range(3)])
      for player in "XO":
          if [player] * 3 in lines:
              return player
      return None

  TASK = Task(
      goal="""A tic-tac-toe board is a 3x3 list of lists holding "X", "O" or " ". Define `winner(board)`,
  which returns "X" or "O" if that player has three in a row (across, down or diagonally) and None
  otherwise. You may assume that at most one player has won.""",
      reference=winner,
      examples=[
          ([["X", "X", "X"], ["O", "O", " "], [" ", " ", " "]],),
          ([["O", "X", "X"], ["X", "O", " "], [" ", " ", "O"]],),
          ([["X", "O", " "], [" ", " ", " "], [" ", " ", " "]],),
      ],
  )
word_counts: |
  from labkit import Task

  def word_counts(sentence):
      counts = {}
      for word in sentence.lower().split():
          word = word.strip(".,!?")
          if word:
              counts[word] = counts.get(word, 0) + 1
      return counts

  TASK = Task(
      goal="""How often does each word appear? `word_counts(sentence)` should give back a dictionary from
  lower-case word to count. Words are separated by whitespace. Strip the characters . , ! ? from both
  ends of each word, and skip it if nothing is left.""",
      reference=word_counts,
      examples=[("the cat and the hat",), ("Run, Spot, run!",)],
  )
