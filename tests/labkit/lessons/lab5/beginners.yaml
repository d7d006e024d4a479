# Model-written, from the student's notebook alone. Run by tests/support/beginners.py.
exercises:
- check: witness
  cell: witness
  answers:
  - kind: right
    about: a word inside another word
    outcome: passed
    source: |
      MY_WITNESS = ("cat cats", 2)
  - kind: right
    about: no brackets, through variables, with a print
    outcome: passed
    source: |
      text = "a banana"
      k = 1
      MY_WITNESS = text, k
      print(MY_WITNESS)
  - kind: right
    about: a list for the pair
    outcome: passed
    source: |
      MY_WITNESS = ["The theme of the theatre", 3]
  - kind: right
    about: digits, a tab and the largest k
    outcome: passed
    source: |
      MY_WITNESS = None  # a (text, k) pair, such as ("to be or not", 2)
      MY_WITNESS = ("1\t11\n111", 200)
  - kind: right
    about: built with join, a hyphenated word
    outcome: passed
    source: |
      MY_WITNESS = (" ".join(["well-known", "well!"] * 3), 2)
  - kind: near
    about: the right text, but k of 0 hides it
    outcome: wrong
    source: |
      MY_WITNESS = ("cat cats", 0)
  - kind: near
    about: the wrong count falls outside the top k
    outcome: wrong
    source: |
      MY_WITNESS = ("dog dog dog cat cats", 1)
  - kind: near
    about: tries case and marks, which it gets right
    outcome: wrong
    source: |
      MY_WITNESS = ("Dog dog, DOG! cat", 2)
  - kind: near
    about: exposes the bug with a k outside the goal
    outcome: wrong
    source: |
      MY_WITNESS = ("cat cats", 1000)
  - kind: near
    about: tries the empty text
    outcome: wrong
    source: |
      MY_WITNESS = ("", 1)
  - kind: slip
    about: swapped
    outcome: wrong
    source: |
      MY_WITNESS = (2, "cat cats")
  - kind: slip
    about: no k
    outcome: wrong
    source: |
      MY_WITNESS = ("cat cats")
  - kind: slip
    about: k in quotes
    outcome: wrong
    source: |
      MY_WITNESS = ("cat cats", "2")
  - kind: slip
    about: calls the function
    outcome: error
    source: |
      MY_WITNESS = top_words("cat cats", 2)
  - kind: slip
    about: a list holding the pair
    outcome: wrong
    source: |
      MY_WITNESS = [("cat cats", 2)]
- check: draw-input
  cell: draw-input
  answers:
  - kind: right
    about: decorates each word at random
    outcome: passed
    source: |
      def draw_input(rng):
          """Return one (text, k) pair."""
          out = []
          for _ in range(rng.randint(0, 15)):
              w = rng.choice(["cat", "cats", "dog", "a", ""])
              if rng.random() < 0.3:
                  w = w.upper()
              out.append(rng.choice(["", "", "!", ".", ",", "?"]) + w + rng.choice(["", "", "!", ".", ",", "?"]))
          return " ".join(out), rng.randint(0, 6)
  - kind: right
    about: lambda over a global list
    outcome: passed
    source: |
      WORDS = "cat Cat CAT !cat cat. dog dog, ?dog ? ... it's a.b Été été".split()
      draw_input = lambda r: (" ".join(r.choices(WORDS, k=r.randint(0, 12))), r.randint(0, 9))
  - kind: right
    about: varied separators, returns a list
    outcome: passed
    source: |
      def draw_input(rng):
          """Return one (text, k) pair."""
          words = ("tea", "Tea", "!tea", "tea?", ",pot.", "pot", "?", "tea-pot", "42")
          text = ""
          for w in rng.choices(words, k=rng.randrange(14)):
              text += w + rng.choice([" ", "  ", "\t", "\n"])
          return [text, rng.choice([0, 1, 2, 3, 5, 200])]
  - kind: right
    about: a branch for the empty text, and shuffle
    outcome: passed
    source: |
      def draw_input(rng):
          """Return one (text, k) pair."""
          k = rng.randint(0, 9)
          if rng.randint(0, 9) == 0:
              return "", k
          words = ["cat"] * rng.randint(0, 5) + rng.sample(["Cat", "!cat", "?", "dog", "DOG.", ",bird", "bird!", "ant"], rng.randint(1, 8))
          rng.shuffle(words)
          return " ".join(words), k
  - kind: right
    about: random characters from a tiny alphabet
    outcome: passed
    source: |
      def draw_input(rng):
          """Return one (text, k) pair."""
          text = "".join(rng.choices("aaAb   !?.,", k=rng.randint(0, 40)))
          return text, rng.randint(0, 5)
  - kind: near
    about: always four words
    outcome: wrong
    source: |
      def draw_input(rng):
          """Return one (text, k) pair."""
          words = ["cat", "Cat", "!cat", "?", "dog"]
          return " ".join(rng.choices(words, k=4)), rng.randint(0, 9)
  - kind: near
    about: k is never 0
    outcome: wrong
    source: |
      def draw_input(rng):
          """Return one (text, k) pair."""
          words = ["cat", "Cat", "!cat", "?", "dog", "dog."]
          return " ".join(rng.choices(words, k=rng.randint(0, 9))), rng.randint(1, 3)
  - kind: near
    about: marks only after words
    outcome: wrong
    source: |
      def draw_input(rng):
          """Return one (text, k) pair."""
          words = ["cat", "Cat", "cat!", "dog,", "dog"]
          return " ".join(rng.choices(words, k=rng.randint(0, 9))), rng.randint(0, 9)
  - kind: near
    about: one number serves as both k values
    says: "some words, and a k of 0"
    outcome: wrong
    source: |
      def draw_input(rng):
          """Return one (text, k) pair."""
          words = ["cat", "Cat", "!cat", "?", "dog", "dog."]
          k = rng.randint(0, 9)
          return " ".join(rng.choices(words, k=k)), k
  - kind: near
    about: a negative k, outside the goal
    outcome: wrong
    source: |
      def draw_input(rng):
          """Return one (text, k) pair."""
          words = ["cat", "Cat", "!cat", "?", "dog", "dog."]
          return " ".join(rng.choices(words, k=rng.randint(0, 9))), rng.randint(-2, 9)
  - kind: slip
    about: does not join the words
    outcome: wrong
    source: |
      def draw_input(rng):
          """Return one (text, k) pair."""
          words = ["cat", "Cat", "!cat", "?", "dog"]
          return rng.choices(words, k=rng.randint(0, 9)), rng.randint(0, 9)
  - kind: slip
    about: leaves out k= in choices
    outcome: wrong
    source: |
      def draw_input(rng):
          """Return one (text, k) pair."""
          words = ["cat", "Cat", "!cat", "?", "dog"]
          return " ".join(rng.choices(words, rng.randint(0, 9))), rng.randint(0, 9)
  - kind: slip
    about: joins with no space
    says: "One of yours is"
    outcome: wrong
    source: |
      def draw_input(rng):
          """Return one (text, k) pair."""
          words = ["cat", "Cat", "!cat", "?", "dog"]
          return "".join(rng.choices(words, k=rng.randint(0, 9))), rng.randint(0, 9)
  - kind: slip
    about: random for rng
    outcome: passed
    source: |
      def draw_input(rng):
          """Return one (text, k) pair."""
          import random
          words = ["cat", "Cat", "!cat", "?", "dog"]
          return " ".join(random.choices(words, k=random.randint(0, 9))), random.randint(0, 9)
  - kind: slip
    about: returns only the text
    outcome: wrong
    source: |
      def draw_input(rng):
          """Return one (text, k) pair."""
          words = ["cat", "Cat", "!cat", "?", "dog"]
          text = " ".join(rng.choices(words, k=rng.randint(0, 9)))
          k = rng.randint(0, 9)
          return text
- check: goal-checks
  cell: goal-checks
  answers:
  - kind: right
    about: loops over the limits, with a print
    outcome: passed
    source: |
      same = "cat " * 2000
      different = " ".join("w" + str(i) for i in range(2000))
      late = " ".join("w" + str(i) for i in range(1998)) + " zebra zebra"
      inputs = []
      for text in (same, different, late):
          for k in (0, 1, 200):
              inputs.append((text, k))
      print(len(inputs))
      GOAL_CHECKS = DRAFTED + [behaves_like("top_words", TASK.reference, inputs, description="it must handle long texts")]
  - kind: right
    about: one check for each limit
    outcome: passed
    source: |
      LIMITS = {
          "it must count a word that repeats a lot": (" ".join(["a"] * 2000), 1),
          "it must cope with many different words": (" ".join(str(n) for n in range(9999, 7999, -1)), 200),
      }
      GOAL_CHECKS = list(DRAFTED)
      for why, args in LIMITS.items():
          GOAL_CHECKS.append(behaves_like(TASK.function, TASK.reference, [args], description=why))
  - kind: right
    about: a drawing function as in part 2
    outcome: passed
    source: |
      def big(rng):
          kind = rng.randint(0, 2)
          if kind == 0:
              words = ["echo"] * 2000
          elif kind == 1:
              words = [f"w{n}" for n in rng.sample(range(10000), 2000)]
          else:
              words = [f"w{rng.randint(0, 400)}" for _ in range(rng.randint(1500, 2000))]
          return " ".join(words), rng.choice([199, 200, 200])

      GOAL_CHECKS = DRAFTED + [behaves_like("top_words", TASK.reference, big, draws=30, description="it must be right on long texts")]
  - kind: right
    about: a tuple of inputs, own check first, line breaks and a long word
    outcome: passed
    source: |
      cases = (
          ("Go!\n" * 2000, 200),
          ("\t".join(f"é{i:04}" for i in reversed(range(2000))), 200),
          ("x" * 5000 + " y y", 2),
      )
      mine = behaves_like("top_words", TASK.reference, cases, description="works up to the limits in the goal")
      GOAL_CHECKS = [mine, *DRAFTED]
  - kind: right
    about: adds the random inputs from exercise 2 as well
    outcome: passed
    source: |
      limits = [("b " * 2000, 5), ("b " * 999 + "c " * 1001, 2), (" ".join(map(str, range(2000))), 200), (" ".join(map(str, range(1999))) + " 1998", 200)]
      GOAL_CHECKS = DRAFTED + [
          behaves_like("top_words", TASK.reference, limits, description="it must handle the biggest inputs"),
          behaves_like("top_words", TASK.reference, draw_input, draws=50, description="it must pass random inputs"),
      ]
  - kind: near
    about: only just past the two limits that were shown
    outcome: wrong
    source: |
      check = behaves_like("top_words", TASK.reference, [("cat " * 501, 1), ("dog " * 301, 1)], description="it must handle long texts")
      GOAL_CHECKS = DRAFTED + [check]
  - kind: near
    about: all the same, never all different
    outcome: wrong
    source: |
      check = behaves_like("top_words", TASK.reference, [("cat " * 2000, 200)], description="it must handle long texts")
      GOAL_CHECKS = DRAFTED + [check]
  - kind: near
    about: goes past the goal's limits
    outcome: wrong
    source: |
      inputs = [("the cat " * 2000, 2), (" ".join(str(i) for i in range(5000)), 500)]
      GOAL_CHECKS = DRAFTED + [behaves_like("top_words", TASK.reference, inputs, description="it must handle huge texts")]
  - kind: near
    about: leaves out DRAFTED
    outcome: wrong
    source: |
      inputs = [("cat " * 2000, 1), (" ".join(str(i) for i in range(2000)), 200)]
      GOAL_CHECKS = [behaves_like("top_words", TASK.reference, inputs, description="it must handle long texts")]
  - kind: near
    about: the description gives away an input and its answer
    outcome: passed
    source: |
      inputs = [("cat " * 2000, 1), (" ".join(str(i) for i in range(2000)), 200)]
      GOAL_CHECKS = DRAFTED + [behaves_like("top_words", TASK.reference, inputs, description="top_words('cat ' * 2000, 1) should return [('cat', 2000)]")]
  - kind: slip
    about: no space, so one long word
    outcome: wrong
    source: |
      inputs = [("cat" * 2000, 1), ("".join(str(i) for i in range(2000)), 200)]
      GOAL_CHECKS = DRAFTED + [behaves_like("top_words", TASK.reference, inputs, description="it must handle long texts")]
  - kind: slip
    about: no brackets round the check
    outcome: error
    source: |
      inputs = [("cat " * 2000, 1), (" ".join(str(i) for i in range(2000)), 200)]
      check = behaves_like("top_words", TASK.reference, inputs, description="it must handle long texts")
      GOAL_CHECKS = DRAFTED + check
  - kind: slip
    about: adds the inputs and not a check
    says: "holds an input"
    outcome: wrong
    source: |
      inputs = [("cat " * 2000, 1), (" ".join(str(i) for i in range(2000)), 200)]
      GOAL_CHECKS = DRAFTED + inputs
  - kind: slip
    about: one pair and not a list of pairs
    outcome: error
    source: |
      check = behaves_like("top_words", TASK.reference, ("cat " * 2000, 200), description="it must handle long texts")
      GOAL_CHECKS = DRAFTED + [check]
  - kind: slip
    about: leaves TASK.examples in from part 1
    outcome: wrong
    source: |
      inputs = [("cat " * 2000, 1), (" ".join(str(i) for i in range(2000)), 200)]
      check = behaves_like(
          "top_words", TASK.reference, TASK.examples,
          description="it must handle long texts",
      )
      GOAL_CHECKS = DRAFTED + [check]
- check: own
  cell: own
  answers:
  - kind: right
    about: SPLIT_BILL with the draft and random inputs
    outcome: passed
    source: |
      %%writefile my_verifier.py
      from labkit import Task, behaves_like, draft_checks
      from labkit.lessons.lab5 import FREE_SLOTS, SPLIT_BILL

      TASK = SPLIT_BILL

      def draw(rng):
          cents = rng.choice([0, 1, rng.randint(0, 100), rng.randint(0, 10**6), rng.randint(0, 10**20)])
          top = rng.choice([1, 3, 10, 1000])
          return cents, [rng.randint(1, top) for _ in range(rng.choice([1, 2, 3, 5, 8, 50]))]

      GOAL_CHECKS = draft_checks(TASK).approve() + [
          behaves_like(TASK.function, TASK.reference, draw, draws=300, description="it must split any bill rightly"),
      ]
  - kind: right
    about: own function, tested on its whole range
    outcome: passed
    source: |
      %%writefile my_verifier.py
      from labkit import Task, behaves_like, draft_checks
      from labkit.lessons.lab5 import FREE_SLOTS, SPLIT_BILL

      def is_leap(year):
          return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)

      TASK = Task(
          goal="Define is_leap(year), which returns True if year, from 1 to 2400, is a leap year, and False if not.",
          reference=is_leap,
          examples=[(2024,), (2023,)],
      )
      GOAL_CHECKS = [behaves_like("is_leap", is_leap, [(y,) for y in range(1, 2401)], description="it must be right for every year")]
  - kind: right
    about: FREE_SLOTS with edges and random meetings
    outcome: passed
    source: |
      %%writefile my_verifier.py
      from labkit import Task, behaves_like, draft_checks
      from labkit.lessons.lab5 import FREE_SLOTS, SPLIT_BILL

      TASK = FREE_SLOTS

      def day(rng):
          step = rng.choice([1, 30, 60])
          meetings = [tuple(sorted(rng.sample(range(0, 481, step), 2))) for _ in range(rng.randint(0, 6))]
          return meetings, rng.choice([1, 2, 30, 60, rng.randint(1, 500)])

      edges = [([], 1), ([], 480), ([], 481), ([(0, 480)], 1), ([(1, 479)], 1), ([(0, 100), (20, 30)], 1), ([(0, 60), (60, 90)], 1)]
      GOAL_CHECKS = [
          behaves_like(TASK.function, TASK.reference, list(TASK.examples) + edges, description="it must pass the edge cases"),
          behaves_like(TASK.function, TASK.reference, day, draws=300, description="it must pass random days"),
      ]
  - kind: right
    about: own text function with the draft alone, and a print
    outcome: passed
    source: |
      %%writefile my_verifier.py
      from labkit import Task, behaves_like, draft_checks
      from labkit.lessons.lab5 import FREE_SLOTS, SPLIT_BILL

      def count_vowels(text):
          return sum(c in "aeiou" for c in text.lower())

      TASK = Task(
          goal="Define count_vowels(text), which returns how many of a, e, i, o and u, in either case, are in text.",
          reference=count_vowels,
          examples=[("hello",), ("Apple pie",)],
      )
      GOAL_CHECKS = draft_checks(TASK).approve()
      print(len(GOAL_CHECKS), "checks")
  - kind: right
    about: own two-argument function with a grid and a lambda
    outcome: passed
    source: |
      %%writefile my_verifier.py
      from labkit import Task, behaves_like, draft_checks
      from labkit.lessons.lab5 import FREE_SLOTS, SPLIT_BILL

      def bigger(a, b):
          if a > b:
              return a
          return b

      TASK = Task(goal="Define bigger(a, b), which returns the larger of two whole numbers.", reference=bigger, examples=[(1, 2), (9, 4)])
      GOAL_CHECKS = [
          behaves_like("bigger", bigger, [(a, b) for a in range(-10, 11) for b in range(-10, 11)], description="it must be right on small numbers"),
          behaves_like("bigger", bigger, lambda rng: tuple(rng.randint(-10, 10) * 10 ** rng.randint(0, 20) + rng.randint(0, 9) for _ in "ab"), draws=200, description="it must be right on random numbers"),
      ]
  - kind: near
    about: picks a task and keeps only the examples
    outcome: wrong
    source: |
      %%writefile my_verifier.py
      from labkit import Task, behaves_like, draft_checks
      from labkit.lessons.lab5 import FREE_SLOTS, SPLIT_BILL

      def double(n):
          return 2 * n

      TASK = Task(
          goal="Define double(n), which returns twice the whole number n.",
          reference=double,
          examples=[(1,), (5,)],  # the arguments of each call
      )
      TASK = SPLIT_BILL
      GOAL_CHECKS = [
          behaves_like(TASK.function, TASK.reference, TASK.examples, description="it must pass the examples"),
      ]
      # YOUR CODE HERE
  - kind: near
    about: hardens double and never replaces it
    outcome: not attempted
    source: |
      %%writefile my_verifier.py
      from labkit import Task, behaves_like, draft_checks
      from labkit.lessons.lab5 import FREE_SLOTS, SPLIT_BILL

      def double(n):
          return 2 * n

      TASK = Task(goal="Define double(n), which returns twice the whole number n.", reference=double, examples=[(1,), (5,)])
      GOAL_CHECKS = draft_checks(TASK).approve()
  - kind: near
    about: a few more fixed inputs only
    outcome: passed
    source: |
      %%writefile my_verifier.py
      from labkit import Task, behaves_like, draft_checks
      from labkit.lessons.lab5 import FREE_SLOTS, SPLIT_BILL

      def square(n):
          return n * n

      TASK = Task(goal="Define square(n), which returns the whole number n times itself.", reference=square, examples=[(2,), (5,)])
      GOAL_CHECKS = [behaves_like(TASK.function, TASK.reference, [(0,), (2,), (5,), (-3,), (100,)], description="it must square")]
  - kind: near
    about: random inputs include shares of 0, outside the goal
    outcome: wrong
    source: |
      %%writefile my_verifier.py
      from labkit import Task, behaves_like, draft_checks
      from labkit.lessons.lab5 import FREE_SLOTS, SPLIT_BILL

      TASK = SPLIT_BILL

      def draw(rng):
          return rng.randint(0, 1000), [rng.randint(0, 3) for _ in range(rng.randint(0, 4))]

      GOAL_CHECKS = [behaves_like(TASK.function, TASK.reference, draw, draws=100, description="it must pass random bills")]
  - kind: near
    about: the goal still describes double
    says: "still asks for `double`"
    outcome: wrong
    source: |
      %%writefile my_verifier.py
      from labkit import Task, behaves_like, draft_checks
      from labkit.lessons.lab5 import FREE_SLOTS, SPLIT_BILL

      def triple(n):
          return 3 * n

      TASK = Task(goal="Define double(n), which returns twice the whole number n.", reference=triple, examples=[(1,), (5,)])
      GOAL_CHECKS = draft_checks(TASK).approve()
  - kind: slip
    about: examples lack the comma that makes a tuple
    outcome: wrong
    source: |
      %%writefile my_verifier.py
      from labkit import Task, behaves_like, draft_checks
      from labkit.lessons.lab5 import FREE_SLOTS, SPLIT_BILL

      def square(n):
          return n * n

      TASK = Task(goal="Define square(n), which returns n times n.", reference=square, examples=[(2), (5)])
      GOAL_CHECKS = [behaves_like(TASK.function, TASK.reference, TASK.examples, description="it must pass the examples")]
  - kind: slip
    about: reference still names double
    outcome: wrong
    source: |
      %%writefile my_verifier.py
      from labkit import Task, behaves_like, draft_checks
      from labkit.lessons.lab5 import FREE_SLOTS, SPLIT_BILL

      def square(n):
          return n * n

      TASK = Task(goal="Define square(n), which returns n times n.", reference=double, examples=[(2,), (5,)])
      GOAL_CHECKS = [behaves_like(TASK.function, TASK.reference, TASK.examples, description="it must pass the examples")]
  - kind: slip
    about: the draft is never approved
    outcome: wrong
    source: |
      %%writefile my_verifier.py
      from labkit import Task, behaves_like, draft_checks
      from labkit.lessons.lab5 import FREE_SLOTS, SPLIT_BILL

      TASK = FREE_SLOTS
      GOAL_CHECKS = draft_checks(TASK)
  - kind: slip
    about: uses DRAFTED from the notebook inside the file
    says: "runs by itself"
    outcome: wrong
    source: |
      %%writefile my_verifier.py
      from labkit import Task, behaves_like, draft_checks
      from labkit.lessons.lab5 import FREE_SLOTS, SPLIT_BILL

      TASK = SPLIT_BILL
      GOAL_CHECKS = DRAFTED + [behaves_like(TASK.function, TASK.reference, [(0, [1]), (101, [2, 2, 3])], description="it must pass the edges")]
  - kind: slip
    about: the reference prints and does not return
    says: "returns `None` for every example"
    outcome: wrong
    source: |
      %%writefile my_verifier.py
      from labkit import Task, behaves_like, draft_checks
      from labkit.lessons.lab5 import FREE_SLOTS, SPLIT_BILL

      def square(n):
          print(n * n)

      TASK = Task(goal="Define square(n), which returns n times n.", reference=square, examples=[(2,), (5,)])
      GOAL_CHECKS = [behaves_like(TASK.function, TASK.reference, lambda rng: (rng.randint(-99, 99),), draws=100, description="it must pass random inputs")]
