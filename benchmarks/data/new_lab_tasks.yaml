# Task files for `new-lab`, by name. Model-written, and used while the generator was developed.
bmi_band: |
  from labkit import Task


  def bmi_band(weight, height):
      bmi = round(weight / (height / 100) ** 2, 1)
      if bmi < 18.5:
          return "under"
      if bmi < 25:
          return "healthy"
      return "over" if bmi < 30 else "obese"


  TASK = Task(
      goal="""
      Define `bmi_band(weight, height)`, for a `weight` from 30 to 250 kg and a `height` from 120 to 220 cm.
      The BMI is the weight over the square of the height in metres, rounded to one decimal.
      Return 'under' below 18.5, 'healthy' below 25, 'over' below 30, and otherwise 'obese'.
      """,
      reference=bmi_band,
      examples=[(70, 175), (88, 180), (52, 160)],
      valid=lambda weight, height: 30 <= weight <= 250 and 120 <= height <= 220,
  )
caesar: |
  from labkit import Task


  def caesar(message, shift):
      letters = []
      for character in message:
          if character.isascii() and character.isalpha():
              base = ord("A") if character.isupper() else ord("a")
              character = chr(base + (ord(character) - base + shift) % 26)
          letters.append(character)
      return "".join(letters)


  TASK = Task(
      goal="""
      Define `caesar(message, shift)`, which moves each letter `shift` places along the alphabet, from z round
      to a. Capitals stay capitals. Digits, spaces and punctuation stay as they are. `shift` may be negative.
      """,
      reference=caesar,
      examples=[("meet at noon", 3), ("the lazy fox", 11)],
  )
celsius: |
  from labkit import Task

  def to_fahrenheit(celsius):
      return celsius * 9 / 5 + 32

  TASK = Task(
      goal="Convert a temperature from Celsius to Fahrenheit.",
      reference=to_fahrenheit,
      examples=[(21.5,), (-4.0,)],
  )
count_words: |
  from labkit import Task

  def count_words(text):
      counts = {}
      for word in text.lower().split():
          counts[word] = counts.get(word, 0) + 1
      return counts

  TASK = Task(
      goal="Count each word of `text`, ignoring case, in a dict.",
      reference=count_words,
      examples=[("the cat and the dog",), ("To be or not to be",)],
  )
course_mark: |
  from labkit import Task


  def course_mark(scores):
      if not scores:
          raise ValueError("no scores")
      counted = sorted(0 if score is None else score for score in scores)
      if len(counted) >= 4:
          counted = counted[1:]
      return round(sum(counted) / len(counted), 1)


  TASK = Task(
      goal="""
      Define `course_mark(scores)`, the mean of a list of homework scores out of 100, to one decimal.
      A missed homework is None, and counts as zero. With 4 scores or more, the lowest is dropped.
      Raise ValueError if the list is empty.
      """,
      reference=course_mark,
      examples=[([80, 65, 92, 71, 88],), ([55, 70],), ([90, 40, 75],)],
      valid=lambda scores: all(score is None or 0 <= score <= 100 for score in scores),
  )
day_name: |
  from labkit import Task

  def day_name(day):
      return ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"][day - 1]

  TASK = Task(
      goal="Define `day_name(day)`: 'Mon' for 1, and so on to 'Sun' for 7.",
      reference=day_name,
      examples=[(3,)],
      valid=lambda day: 1 <= day <= 7,
  )
factorial: |
  from labkit import Task

  def factorial(n):
      result = 1
      for k in range(2, n + 1):
          result *= k
      return result

  TASK = Task(
      goal="Define `factorial(n)`, which returns n! for `n` from 0 to 20.",
      reference=factorial,
      examples=[(5,), (3,)],
      valid=lambda n: 0 <= n <= 20,
  )
factorial_without_valid: |
  from labkit import Task

  def factorial(n):
      return 1 if n <= 1 else n * factorial(n - 1)

  TASK = Task(
      goal="Define `factorial(n)`, which returns n! for `n` from 0 to 20.",
      reference=factorial,
      examples=[(5,), (3,)],
  )
find: |
  from labkit import Task

  def find(items, wanted):
      for place, item in enumerate(items):
          if item == wanted:
              return place
      return None

  TASK = Task(
      goal="Return the first index of `wanted` in `items`, or None if it is not there.",
      reference=find,
      examples=[([4, 9], 7), ([4, 8, 15], 8)],
  )
format_duration: |
  from labkit import Task


  def format_duration(seconds):
      if seconds == 0:
          return "now"
      parts = []
      for unit, size in (("d", 86400), ("h", 3600), ("m", 60), ("s", 1)):
          count, seconds = divmod(seconds, size)
          if count:
              parts.append(f"{count}{unit}")
      return " ".join(parts[:2])


  TASK = Task(
      goal="""
      Write a number of seconds, 0 or more, in days, hours, minutes and seconds, as in '2h 5m'.
      Leave out any unit whose count is zero, and keep only the two largest that remain.
      For 0 seconds, return 'now'.
      """,
      reference=format_duration,
      examples=[(7530,), (95,), (200000,)],
      valid=lambda seconds: seconds >= 0,
  )
gc_content: |
  from labkit import Task

  def gc_content(dna):
      if not dna:
          return 0.0
      return 100 * (dna.count("G") + dna.count("C")) / len(dna)

  TASK = Task(
      goal="Define `gc_content(dna)`: the percentage of G and C in a DNA sequence.",
      reference=gc_content,
      examples=[("GATTACA",)],
  )
is_leap: |
  from labkit import Task

  def is_leap(year):
      return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)

  TASK = Task(
      goal="A `year` is a leap year if 4 divides it, unless 100 does and 400 does not.",
      reference=is_leap,
      examples=[(2024,), (2023,)],
  )
is_prime: |
  from labkit import Task

  def is_prime(n):
      if n < 2:
          return False
      return all(n % k for k in range(2, int(n**0.5) + 1))

  TASK = Task(
      goal="Say whether the whole number `n` is prime.",
      reference=is_prime,
      examples=[(7,), (12,), (1,)],
  )
letter_grade: |
  from labkit import Task

  def letter_grade(score):
      for least, letter in ((90, "A"), (80, "B"), (70, "C"), (60, "D")):
          if score >= least:
              return letter
      return "F"

  TASK = Task(
      goal="Return 'A' for a `score` of 90 to 100, 'B' from 80, 'C' from 70, 'D' from 60, and else 'F'.",
      reference=letter_grade,
      examples=[(95,), (72,)],
      valid=lambda score: 0 <= score <= 100,
  )
restock: |
  from labkit import Task


  def restock(stock, minimum, box):
      order = {}
      for item, held in stock.items():
          if held < minimum:
              boxes = -(-(minimum - held) // box)
              order[item] = boxes * box
      return order


  TASK = Task(
      goal="""
      Define `restock(stock, minimum, box)`. `stock` is a dict from each item to how many we hold, which is
      negative if we owe some. Return a dict of how many to order of each item that is below `minimum`: just
      enough to reach it, in whole boxes of `box` units. If nothing is short, return an empty dict.
      `box` is at least 1.
      """,
      reference=restock,
      examples=[({"pens": 3, "ink": 40}, 20, 6), ({"tape": 9, "glue": 2, "pins": 15}, 12, 4)],
      valid=lambda stock, minimum, box: box >= 1 and minimum >= 0,
  )
reverse_complement: |
  from labkit import Task

  def reverse_complement(dna):
      pairs = {"A": "T", "T": "A", "C": "G", "G": "C"}
      return "".join(pairs[base] for base in reversed(dna))

  TASK = Task(
      goal="Define `reverse_complement(dna)`, the reverse complement of a DNA sequence.",
      reference=reverse_complement,
      examples=[("ATGC",), ("GGATTC",)],
  )
transpose: |
  from labkit import Task

  def transpose(rows):
      return [list(column) for column in zip(*rows)]

  TASK = Task(
      goal="Swap the rows and columns of a matrix.",
      reference=transpose,
      examples=[([[1, 2, 3], [4, 5, 6]],)],
  )
winner: |
  from labkit import Task

  def winner(first, second):
      beats = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
      if first == second:
          return 0
      return 1 if beats[first] == second else 2

  TASK = Task(
      goal="Each player plays 'rock', 'paper' or 'scissors'. Return 1 or 2 for the winner, or 0 for a draw.",
      reference=winner,
      examples=[("rock", "paper"), ("scissors", "paper")],
  )
without_repeats: |
  from labkit import Task

  def without_repeats(items):
      kept = []
      for item in items:
          if item not in kept:
              kept.append(item)
      return kept

  TASK = Task(
      goal="Return a new list with each item once, in order. Do not modify the list.",
      reference=without_repeats,
      examples=[([3, 1, 3, 2],), ([5, 5],)],
  )
