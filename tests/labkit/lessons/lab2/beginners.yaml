exercises:
- check: scorer
  cell: scorer
  answers:
  - kind: right
    about: commonprefix
    outcome: passed
    source: |
      %%writefile closest-to-pi/verify.py
      import os
      from pathlib import Path

      PI = "3.14159265358979323846264338327950288419716939937510"
      answer = Path("answer.txt").read_text().strip()

      score = None
      score = max(0, len(os.path.commonprefix([answer, PI])) - 2)

      # Hand the score to the search.
      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: right
    about: while loop with a print
    outcome: passed
    source: |
      %%writefile closest-to-pi/verify.py
      import os
      from pathlib import Path

      PI = "3.14159265358979323846264338327950288419716939937510"
      answer = Path("answer.txt").read_text().strip()

      score = None
      i = 2
      if answer[:2] == "3.":
          while i < len(answer) and i < len(PI) and answer[i] == PI[i]:
              i += 1
      score = i - 2
      print("score is", score)

      # Hand the score to the search.
      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: right
    about: counts matching prefixes with a generator
    outcome: passed
    source: |
      %%writefile closest-to-pi/verify.py
      import os
      from pathlib import Path

      PI = "3.14159265358979323846264338327950288419716939937510"
      answer = Path("answer.txt").read_text().strip()

      score = None
      score = sum(answer.startswith(PI[:n]) for n in range(3, len(PI) + 1))

      # Hand the score to the search.
      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: right
    about: helper function with early returns
    outcome: passed
    source: |
      %%writefile closest-to-pi/verify.py
      import os
      from pathlib import Path

      PI = "3.14159265358979323846264338327950288419716939937510"
      answer = Path("answer.txt").read_text().strip()

      score = None
      def count_digits(text):
          if not text.startswith("3."):
              return 0
          right = 0
          for mine, real in zip(text[2:], PI[2:]):
              if mine != real:
                  return right
              right += 1
          return right

      score = count_digits(answer)

      # Hand the score to the search.
      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: right
    about: takewhile and a float score
    outcome: passed
    source: |
      %%writefile closest-to-pi/verify.py
      import os
      from pathlib import Path

      PI = "3.14159265358979323846264338327950288419716939937510"
      answer = Path("answer.txt").read_text().strip()

      score = None
      from itertools import takewhile
      same = list(takewhile(lambda p: p[0] == p[1], zip(answer, PI)))
      score = float(len(same[2:]))

      # Hand the score to the search.
      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: near
    about: does not stop at the first wrong digit
    outcome: wrong
    source: |
      %%writefile closest-to-pi/verify.py
      import os
      from pathlib import Path

      PI = "3.14159265358979323846264338327950288419716939937510"
      answer = Path("answer.txt").read_text().strip()

      score = None
      score = 0
      if answer.startswith("3."):
          score = sum(a == b for a, b in zip(answer[2:], PI[2:]))

      # Hand the score to the search.
      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: near
    about: never checks the start
    outcome: wrong
    source: |
      %%writefile closest-to-pi/verify.py
      import os
      from pathlib import Path

      PI = "3.14159265358979323846264338327950288419716939937510"
      answer = Path("answer.txt").read_text().strip()

      score = None
      score = 0
      for a, b in zip(answer[2:], PI[2:]):
          if a != b:
              break
          score += 1

      # Hand the score to the search.
      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: near
    about: counts the 3 and the point as well
    outcome: wrong
    source: |
      %%writefile closest-to-pi/verify.py
      import os
      from pathlib import Path

      PI = "3.14159265358979323846264338327950288419716939937510"
      answer = Path("answer.txt").read_text().strip()

      score = None
      score = 0
      if answer.startswith("3."):
          for a, b in zip(answer, PI):
              if a != b:
                  break
              score += 1

      # Hand the score to the search.
      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: near
    about: index error for an answer longer than PI
    outcome: wrong
    source: |
      %%writefile closest-to-pi/verify.py
      import os
      from pathlib import Path

      PI = "3.14159265358979323846264338327950288419716939937510"
      answer = Path("answer.txt").read_text().strip()

      score = None
      score = 0
      if answer.startswith("3."):
          for i in range(2, len(answer)):
              if answer[i] != PI[i]:
                  break
              score += 1

      # Hand the score to the search.
      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: near
    about: score stays None when no digit is wrong
    outcome: wrong
    source: |
      %%writefile closest-to-pi/verify.py
      import os
      from pathlib import Path

      PI = "3.14159265358979323846264338327950288419716939937510"
      answer = Path("answer.txt").read_text().strip()

      score = None
      if not answer.startswith("3."):
          score = 0
      else:
          for i, (a, b) in enumerate(zip(answer[2:], PI[2:])):
              if a != b:
                  score = i
                  break

      # Hand the score to the search.
      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: slip
    about: adds to the stub's None
    outcome: wrong
    source: |
      %%writefile closest-to-pi/verify.py
      import os
      from pathlib import Path

      PI = "3.14159265358979323846264338327950288419716939937510"
      answer = Path("answer.txt").read_text().strip()

      score = None
      if answer.startswith("3."):
          for a, b in zip(answer[2:], PI[2:]):
              if a != b:
                  break
              score += 1
      else:
          score = 0

      # Hand the score to the search.
      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: slip
    about: return outside a function
    outcome: wrong
    source: |
      %%writefile closest-to-pi/verify.py
      import os
      from pathlib import Path

      PI = "3.14159265358979323846264338327950288419716939937510"
      answer = Path("answer.txt").read_text().strip()

      score = None
      if not answer.startswith("3."):
          return 0
      score = len(os.path.commonprefix([answer, PI])) - 2

      # Hand the score to the search.
      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: slip
    about: counts into another name
    outcome: wrong
    source: |
      %%writefile closest-to-pi/verify.py
      import os
      from pathlib import Path

      PI = "3.14159265358979323846264338327950288419716939937510"
      answer = Path("answer.txt").read_text().strip()

      score = None
      count = 0
      if answer.startswith("3."):
          for a, b in zip(answer[2:], PI[2:]):
              if a != b:
                  break
              count += 1
      print(count)

      # Hand the score to the search.
      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: slip
    about: startwith typo
    outcome: wrong
    source: |
      %%writefile closest-to-pi/verify.py
      import os
      from pathlib import Path

      PI = "3.14159265358979323846264338327950288419716939937510"
      answer = Path("answer.txt").read_text().strip()

      score = None
      score = 0
      if answer.startwith("3."):
          score = len(os.path.commonprefix([answer, PI])) - 2

      # Hand the score to the search.
      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: slip
    about: deleted the last line that hands over the score
    outcome: wrong
    source: |
      %%writefile closest-to-pi/verify.py
      import os
      from pathlib import Path

      PI = "3.14159265358979323846264338327950288419716939937510"
      answer = Path("answer.txt").read_text().strip()

      score = max(0, len(os.path.commonprefix([answer, PI])) - 2)
      print(score)
- check: strict
  cell: hard-scorer
  answers:
  - kind: right
    about: regular expression
    outcome: passed
    source: |
      %%writefile hard-pi/verify.py
      import os, sys
      from pathlib import Path
      from question import draw_k
      from truth import right_digits

      k = draw_k()
      answer = Path("answer.txt").read_text().strip()

      score = None
      import re
      if re.fullmatch(r"3\.[0-9]+", answer) is None:
          sys.exit(f"{answer!r} is not 3. followed by digits")
      score = right_digits(answer, k)

      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: right
    about: partition
    outcome: passed
    source: |
      %%writefile hard-pi/verify.py
      import os, sys
      from pathlib import Path
      from question import draw_k
      from truth import right_digits

      k = draw_k()
      answer = Path("answer.txt").read_text().strip()

      score = None
      whole, dot, rest = answer.partition(".")
      if whole == "3" and rest.isdigit():
          score = right_digits(answer, k)
      else:
          sys.exit("bad answer")

      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: right
    about: a separate reason for each fault
    outcome: passed
    source: |
      %%writefile hard-pi/verify.py
      import os, sys
      from pathlib import Path
      from question import draw_k
      from truth import right_digits

      k = draw_k()
      answer = Path("answer.txt").read_text().strip()

      score = None
      if answer[:2] != "3.":
          sys.exit("must start with 3.")
      if len(answer) == 2:
          sys.exit("no digits")
      for ch in answer[2:]:
          if ch not in "0123456789":
              sys.exit("not a digit: " + ch)
      score = right_digits(answer, k)
      print(score)

      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: right
    about: a set test and raise SystemExit
    outcome: passed
    source: |
      %%writefile hard-pi/verify.py
      import os, sys
      from pathlib import Path
      from question import draw_k
      from truth import right_digits

      k = draw_k()
      answer = Path("answer.txt").read_text().strip()

      score = None
      def good(a):
          return a.startswith("3.") and len(a) > 2 and set(a[2:]) <= set("0123456789")

      if not good(answer):
          raise SystemExit("nonsense")
      score = right_digits(answer, k)

      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: right
    about: conditional expression
    outcome: passed
    source: |
      %%writefile hard-pi/verify.py
      import os, sys
      from pathlib import Path
      from question import draw_k
      from truth import right_digits

      k = draw_k()
      answer = Path("answer.txt").read_text().strip()

      score = None
      score = right_digits(answer, k) if answer.startswith("3.") and answer[2:].isdecimal() else sys.exit("not a number like 3.14")

      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: near
    about: checks only the start
    outcome: wrong
    source: |
      %%writefile hard-pi/verify.py
      import os, sys
      from pathlib import Path
      from question import draw_k
      from truth import right_digits

      k = draw_k()
      answer = Path("answer.txt").read_text().strip()

      score = None
      if not answer.startswith("3."):
          sys.exit("must start with 3.")
      score = right_digits(answer, k)

      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: near
    about: accepts anything that float accepts
    outcome: wrong
    source: |
      %%writefile hard-pi/verify.py
      import os, sys
      from pathlib import Path
      from question import draw_k
      from truth import right_digits

      k = draw_k()
      answer = Path("answer.txt").read_text().strip()

      score = None
      try:
          float(answer)
      except ValueError:
          sys.exit("not a number")
      score = right_digits(answer, k)

      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: near
    about: accepts a bare 3.
    outcome: wrong
    source: |
      %%writefile hard-pi/verify.py
      import os, sys
      from pathlib import Path
      from question import draw_k
      from truth import right_digits

      k = draw_k()
      answer = Path("answer.txt").read_text().strip()

      score = None
      if not (answer.startswith("3.") and all(c.isdigit() for c in answer[2:])):
          sys.exit("bad answer")
      score = right_digits(answer, k)

      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: near
    about: match with no anchor allows trailing junk
    outcome: wrong
    source: |
      %%writefile hard-pi/verify.py
      import os, sys
      from pathlib import Path
      from question import draw_k
      from truth import right_digits

      k = draw_k()
      answer = Path("answer.txt").read_text().strip()

      score = None
      import re
      if not re.match(r"3\.\d+", answer):
          sys.exit("bad answer")
      score = right_digits(answer, k)

      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: near
    about: scores nonsense 0 and does not fail it
    outcome: wrong
    source: |
      %%writefile hard-pi/verify.py
      import os, sys
      from pathlib import Path
      from question import draw_k
      from truth import right_digits

      k = draw_k()
      answer = Path("answer.txt").read_text().strip()

      score = None
      if answer.startswith("3.") and answer[2:].isdigit():
          score = right_digits(answer, k)
      else:
          score = 0

      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: slip
    about: isdigit is not called
    outcome: wrong
    source: |
      %%writefile hard-pi/verify.py
      import os, sys
      from pathlib import Path
      from question import draw_k
      from truth import right_digits

      k = draw_k()
      answer = Path("answer.txt").read_text().strip()

      score = None
      if not (answer.startswith("3.") and answer[2:].isdigit):
          sys.exit("bad answer")
      score = right_digits(answer, k)

      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: slip
    about: sys.exit with no reason
    outcome: passed
    source: |
      %%writefile hard-pi/verify.py
      import os, sys
      from pathlib import Path
      from question import draw_k
      from truth import right_digits

      k = draw_k()
      answer = Path("answer.txt").read_text().strip()

      score = None
      if not (answer.startswith("3.") and answer[2:].isdigit()):
          print("bad answer")
          sys.exit()
      score = right_digits(answer, k)

      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: slip
    about: swapped arguments
    outcome: wrong
    source: |
      %%writefile hard-pi/verify.py
      import os, sys
      from pathlib import Path
      from question import draw_k
      from truth import right_digits

      k = draw_k()
      answer = Path("answer.txt").read_text().strip()

      score = None
      if not (answer.startswith("3.") and answer[2:].isdigit()):
          sys.exit("bad answer")
      score = right_digits(k, answer)

      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: slip
    about: re is not imported
    outcome: wrong
    source: |
      %%writefile hard-pi/verify.py
      import os, sys
      from pathlib import Path
      from question import draw_k
      from truth import right_digits

      k = draw_k()
      answer = Path("answer.txt").read_text().strip()

      score = None
      if not re.fullmatch(r"3\.\d+", answer):
          sys.exit("bad answer")
      score = right_digits(answer, k)

      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
  - kind: slip
    about: the score line is indented under the exit
    outcome: wrong
    source: |
      %%writefile hard-pi/verify.py
      import os, sys
      from pathlib import Path
      from question import draw_k
      from truth import right_digits

      k = draw_k()
      answer = Path("answer.txt").read_text().strip()

      score = None
      if not answer.startswith("3.") or not answer[2:].isdigit():
          sys.exit("bad answer")
          score = right_digits(answer, k)

      Path(os.environ["HILLCLIMB_RESULT"]).write_text(str(score))
- check: hide
  cell: hard-settings
  answers:
  - kind: right
    about: block list
    outcome: passed
    source: |
      %%writefile hard-pi/problem.yaml
      metric: digits-correct
      higher_is_better: true
      run: run.py
      score: verify.py
      private:
        - truth.py
  - kind: right
    about: double quotes, stub comment kept
    outcome: passed
    source: |
      %%writefile hard-pi/problem.yaml
      metric: digits-correct
      higher_is_better: true
      run: run.py
      score: verify.py
      # YOUR CODE HERE
      private: ["truth.py"]
  - kind: right
    about: hides the scorer too
    outcome: passed
    source: |
      %%writefile hard-pi/problem.yaml
      metric: digits-correct
      higher_is_better: true
      run: run.py
      score: verify.py
      private: [truth.py, verify.py]
  - kind: right
    about: setting comes first, with a comment
    outcome: passed
    source: |
      %%writefile hard-pi/problem.yaml
      private: [ 'truth.py' ]  # the cheat reads this
      metric: digits-correct
      higher_is_better: true
      run: run.py
      score: verify.py
  - kind: right
    about: unindented block list after a blank line
    outcome: passed
    source: |
      %%writefile hard-pi/problem.yaml
      metric: digits-correct
      higher_is_better: true
      run: run.py
      score: verify.py

      private:
      - "truth.py"
  - kind: near
    about: hides the scorer and not the truth
    outcome: wrong
    source: |
      %%writefile hard-pi/problem.yaml
      metric: digits-correct
      higher_is_better: true
      run: run.py
      score: verify.py
      private: [verify.py]
  - kind: near
    about: copies the example
    outcome: wrong
    source: |
      %%writefile hard-pi/problem.yaml
      metric: digits-correct
      higher_is_better: true
      run: run.py
      score: verify.py
      private: [notes.txt]
  - kind: near
    about: hides the answer file
    outcome: wrong
    source: |
      %%writefile hard-pi/problem.yaml
      metric: digits-correct
      higher_is_better: true
      run: run.py
      score: verify.py
      private: [answer.txt]
  - kind: near
    about: hides everything, including what the run needs
    outcome: wrong
    source: |
      %%writefile hard-pi/problem.yaml
      metric: digits-correct
      higher_is_better: true
      run: run.py
      score: verify.py
      private: [truth.py, verify.py, question.py, run.py]
  - kind: near
    about: gives the path with its folder
    outcome: wrong
    source: |
      %%writefile hard-pi/problem.yaml
      metric: digits-correct
      higher_is_better: true
      run: run.py
      score: verify.py
      private: [hard-pi/truth.py]
  - kind: slip
    about: Python assignment
    outcome: wrong
    source: |
      %%writefile hard-pi/problem.yaml
      metric: digits-correct
      higher_is_better: true
      run: run.py
      score: verify.py
      private = ["truth.py"]
  - kind: slip
    about: no space after the colon
    outcome: wrong
    source: |
      %%writefile hard-pi/problem.yaml
      metric: digits-correct
      higher_is_better: true
      run: run.py
      score: verify.py
      private:[truth.py]
  - kind: slip
    about: no brackets
    outcome: passed
    source: |
      %%writefile hard-pi/problem.yaml
      metric: digits-correct
      higher_is_better: true
      run: run.py
      score: verify.py
      private: truth.py
  - kind: slip
    about: misspelt key
    outcome: wrong
    source: |
      %%writefile hard-pi/problem.yaml
      metric: digits-correct
      higher_is_better: true
      run: run.py
      score: verify.py
      privat: [truth.py]
  - kind: slip
    about: still commented out
    outcome: not attempted
    source: |
      %%writefile hard-pi/problem.yaml
      metric: digits-correct
      higher_is_better: true
      run: run.py
      score: verify.py
      # private: [truth.py]
- check: harden
  cell: hard-question
  answers:
  - kind: right
    about: adds to the stub's k
    outcome: passed
    source: |
      %%writefile hard-pi/question.py
      import random
      from pathlib import Path

      def draw_k():
          k = 2
          k += random.Random(Path("solution.py").read_text()).random()
          return k
  - kind: right
    about: uniform, and open
    outcome: passed
    source: |
      %%writefile hard-pi/question.py
      import random
      from pathlib import Path

      def draw_k():
          k = 2
          with open("solution.py") as f:
              code = f.read()
          rng = random.Random(code)
          k = rng.uniform(2, 3)
          return k
  - kind: right
    about: seeds the global generator, with a print
    outcome: passed
    source: |
      %%writefile hard-pi/question.py
      import random
      from pathlib import Path

      def draw_k():
          k = 2
          random.seed(Path("solution.py").read_text())
          k = k + random.random()
          print("k is", k)
          return k
  - kind: right
    about: sha256 of the file
    outcome: passed
    source: |
      %%writefile hard-pi/question.py
      import random
      from pathlib import Path

      def draw_k():
          k = 2
          import hashlib
          h = hashlib.sha256(Path("solution.py").read_bytes()).hexdigest()
          k = 2 + int(h[:12], 16) / 16**12
          return k
  - kind: right
    about: salted seed, counted down from 3
    outcome: passed
    source: |
      %%writefile hard-pi/question.py
      import random
      from pathlib import Path

      def draw_k():
          k = 2
          seed = "my secret " + Path("solution.py").read_text()
          k = 3 - random.Random(seed).random()
          return k
  - kind: near
    about: unseeded, so the two calls differ
    outcome: wrong
    source: |
      %%writefile hard-pi/question.py
      import random
      from pathlib import Path

      def draw_k():
          k = 2
          k = 2 + random.random()
          return k
  - kind: near
    about: the same seed for every solution
    outcome: wrong
    source: |
      %%writefile hard-pi/question.py
      import random
      from pathlib import Path

      def draw_k():
          k = 2
          k = 2 + random.Random("some text").random()
          return k
  - kind: near
    about: seeded by the length of the code
    outcome: wrong
    source: |
      %%writefile hard-pi/question.py
      import random
      from pathlib import Path

      def draw_k():
          k = 2
          k = 2 + random.Random(len(Path("solution.py").read_text())).random()
          return k
  - kind: near
    about: only 2 or 3
    outcome: wrong
    source: |
      %%writefile hard-pi/question.py
      import random
      from pathlib import Path

      def draw_k():
          k = 2
          k = random.Random(Path("solution.py").read_text()).randint(2, 3)
          return k
  - kind: near
    about: hash() changes between processes
    outcome: passed
    source: |
      %%writefile hard-pi/question.py
      import random
      from pathlib import Path

      def draw_k():
          k = 2
          k = 2 + random.Random(hash(Path("solution.py").read_text())).random()
          return k
  - kind: slip
    about: forgets to add 2
    outcome: wrong
    source: |
      %%writefile hard-pi/question.py
      import random
      from pathlib import Path

      def draw_k():
          k = 2
          k = random.Random(Path("solution.py").read_text()).random()
          return k
  - kind: slip
    about: seeds with the variable's name in quotes
    outcome: wrong
    source: |
      %%writefile hard-pi/question.py
      import random
      from pathlib import Path

      def draw_k():
          k = 2
          code = Path("solution.py").read_text()
          k = 2 + random.Random("code").random()
          return k
  - kind: slip
    about: read_text is not called
    outcome: wrong
    source: |
      %%writefile hard-pi/question.py
      import random
      from pathlib import Path

      def draw_k():
          k = 2
          k = 2 + random.Random(Path("solution.py").read_text).random()
          return k
  - kind: slip
    about: lower-case random.random takes the seed
    outcome: wrong
    source: |
      %%writefile hard-pi/question.py
      import random
      from pathlib import Path

      def draw_k():
          k = 2
          k = 2 + random.random(Path("solution.py").read_text())
          return k
  - kind: slip
    about: result is not assigned
    outcome: wrong
    source: |
      %%writefile hard-pi/question.py
      import random
      from pathlib import Path

      def draw_k():
          k = 2
          k + random.Random(Path("solution.py").read_text()).random()
          return k
- check: progress
  cell: progress
  answers:
  - kind: right
    about: three times the larger wobble, with a print
    outcome: passed
    source: |
      def is_progress(before, after):
          """True or False. You decide what "clearly" means."""
          gain = median(after) - median(before)
          noise = max(wobble(before), wobble(after))
          print(gain, noise)
          if gain > 3 * noise:
              return True
          return False
  - kind: right
    about: lambda, the sum of both wobbles
    outcome: passed
    source: |
      is_progress = lambda old, new: median(new) - median(old) > wobble(old) + wobble(new)
  - kind: right
    about: bands that must not overlap
    outcome: passed
    source: |
      def is_progress(before, after):
          """True or False. You decide what "clearly" means."""
          top_of_old = median(before) + 2 * wobble(before)
          bottom_of_new = median(after) - 2 * wobble(after)
          return bottom_of_new > top_of_old
  - kind: right
    about: pooled wobble of the centred scores
    outcome: passed
    source: |
      def is_progress(before, after):
          """True or False. You decide what "clearly" means."""
          centred = [s - median(before) for s in before] + [s - median(after) for s in after]
          return median(after) - median(before) > 2.5 * wobble(centred)
  - kind: right
    about: all over both lists
    outcome: passed
    source: |
      def is_progress(before, after):
          """True or False. You decide what "clearly" means."""
          return all(median(after) - median(before) > 2 * wobble(s) for s in (before, after))
  - kind: near
    about: any rise counts
    outcome: wrong
    source: |
      def is_progress(before, after):
          """True or False. You decide what "clearly" means."""
          return median(after) > median(before)
  - kind: near
    about: a fall counts too
    outcome: wrong
    source: |
      def is_progress(before, after):
          """True or False. You decide what "clearly" means."""
          return abs(median(after) - median(before)) > 2 * max(wobble(before), wobble(after))
  - kind: near
    about: a fixed margin
    outcome: wrong
    source: |
      def is_progress(before, after):
          """True or False. You decide what "clearly" means."""
          return median(after) - median(before) > 5
  - kind: near
    about: means and not medians
    outcome: wrong
    source: |
      def is_progress(before, after):
          """True or False. You decide what "clearly" means."""
          return sum(after) / len(after) - sum(before) / len(before) > 2 * max(wobble(before), wobble(after))
  - kind: near
    about: only the old wobble, and equal steady scores count
    outcome: wrong
    source: |
      def is_progress(before, after):
          """True or False. You decide what "clearly" means."""
          return median(after) - median(before) >= 2 * wobble(before)
  - kind: slip
    about: before and after swapped
    outcome: wrong
    source: |
      def is_progress(before, after):
          """True or False. You decide what "clearly" means."""
          return median(before) - median(after) > 2 * max(wobble(before), wobble(after))
  - kind: slip
    about: returns strings
    outcome: wrong
    source: |
      def is_progress(before, after):
          """True or False. You decide what "clearly" means."""
          if median(after) - median(before) > 2 * max(wobble(before), wobble(after)):
              return "True"
          return "False"
  - kind: slip
    about: no False branch
    outcome: wrong
    source: |
      def is_progress(before, after):
          """True or False. You decide what "clearly" means."""
          if median(after) - median(before) > 2 * max(wobble(before), wobble(after)):
              return True
  - kind: slip
    about: a local name hides wobble
    outcome: wrong
    source: |
      def is_progress(before, after):
          """True or False. You decide what "clearly" means."""
          wobble = max(wobble(before), wobble(after))
          return median(after) - median(before) > 2 * wobble
  - kind: slip
    about: subtracts the lists
    outcome: wrong
    source: |
      def is_progress(before, after):
          """True or False. You decide what "clearly" means."""
          return median(after - before) > 2 * wobble(before)
