exercises:
- check: error-rates
  cell: error-rates
  answers:
  - kind: right
    about: returns a list
    outcome: passed
    source: |
      def error_rates(true_passes, false_passes, false_fails, true_fails):
          """Return two numbers, each from 0 to 1."""
          total = sum([true_passes, false_passes, false_fails, true_fails])
          return [x / total for x in (false_passes, false_fails)]
  - kind: right
    about: lambda with short names
    outcome: passed
    source: |
      error_rates = lambda tp, fp, ff, tf: (fp / (tp + fp + ff + tf), ff / (tp + fp + ff + tf))
  - kind: right
    about: guards against no episodes and prints
    outcome: passed
    source: |
      def error_rates(true_passes, false_passes, false_fails, true_fails):
          """Return two numbers, each from 0 to 1."""
          n = true_passes + false_passes + false_fails + true_fails
          if n == 0:
              return 0, 0
          print(f"{false_passes / n:.1%} false passes")
          return false_passes / n, false_fails / n
  - kind: right
    about: exact fractions
    outcome: passed
    source: |
      def error_rates(true_passes, false_passes, false_fails, true_fails):
          """Return two numbers, each from 0 to 1."""
          from fractions import Fraction
          n = true_passes + false_passes + false_fails + true_fails
          return Fraction(false_passes, n), Fraction(false_fails, n)
  - kind: right
    about: star arguments and a generator made into a tuple
    outcome: passed
    source: |
      def error_rates(*counts):
          return tuple(c / sum(counts) for c in counts[1:3])
  - kind: near
    about: shares of the passes and of the fails
    outcome: wrong
    source: |
      def error_rates(true_passes, false_passes, false_fails, true_fails):
          """Return two numbers, each from 0 to 1."""
          return false_passes / (true_passes + false_passes), false_fails / (false_fails + true_fails)
  - kind: near
    about: percentages
    outcome: wrong
    source: |
      def error_rates(true_passes, false_passes, false_fails, true_fails):
          """Return two numbers, each from 0 to 1."""
          n = true_passes + false_passes + false_fails + true_fails
          return 100 * false_passes / n, 100 * false_fails / n
  - kind: near
    about: total fixed at 200
    outcome: wrong
    source: |
      def error_rates(true_passes, false_passes, false_fails, true_fails):
          """Return two numbers, each from 0 to 1."""
          return false_passes / 200, false_fails / 200
  - kind: near
    about: rounds to two places
    outcome: wrong
    source: |
      def error_rates(true_passes, false_passes, false_fails, true_fails):
          """Return two numbers, each from 0 to 1."""
          n = true_passes + false_passes + false_fails + true_fails
          return round(false_passes / n, 2), round(false_fails / n, 2)
  - kind: near
    about: textbook false positive and false negative rates
    outcome: wrong
    source: |
      def error_rates(true_passes, false_passes, false_fails, true_fails):
          """Return two numbers, each from 0 to 1."""
          return false_passes / (false_passes + true_fails), false_fails / (false_fails + true_passes)
  - kind: slip
    about: wrong order
    outcome: wrong
    source: |
      def error_rates(true_passes, false_passes, false_fails, true_fails):
          """Return two numbers, each from 0 to 1."""
          n = true_passes + false_passes + false_fails + true_fails
          return false_fails / n, false_passes / n
  - kind: slip
    about: no brackets round the total
    outcome: wrong
    source: |
      def error_rates(true_passes, false_passes, false_fails, true_fails):
          """Return two numbers, each from 0 to 1."""
          a = false_passes / true_passes + false_passes + false_fails + true_fails
          b = false_fails / true_passes + false_passes + false_fails + true_fails
          return a, b
  - kind: slip
    about: two return lines
    outcome: wrong
    source: |
      def error_rates(true_passes, false_passes, false_fails, true_fails):
          """Return two numbers, each from 0 to 1."""
          n = true_passes + false_passes + false_fails + true_fails
          return false_passes / n
          return false_fails / n
  - kind: slip
    about: sum with four arguments
    outcome: wrong
    source: |
      def error_rates(true_passes, false_passes, false_fails, true_fails):
          """Return two numbers, each from 0 to 1."""
          n = sum(true_passes, false_passes, false_fails, true_fails)
          return false_passes / n, false_fails / n
  - kind: slip
    about: print for return
    outcome: wrong
    source: |
      def error_rates(true_passes, false_passes, false_fails, true_fails):
          """Return two numbers, each from 0 to 1."""
          n = true_passes + false_passes + false_fails + true_fails
          print(false_passes / n, false_fails / n)
- check: reweight
  cell: reweight
  answers:
  - kind: right
    about: weights the counts and reuses error_rates
    outcome: passed
    source: |
      def reweighted(true_passes, false_passes, false_fails, true_fails, pass_rate):
          """Return the false-pass and false-fail rates."""
          wp = pass_rate / (true_passes + false_passes)
          wf = (1 - pass_rate) / (true_fails + false_fails)
          return error_rates(true_passes * wp, false_passes * wp, false_fails * wf, true_fails * wf)
  - kind: right
    about: imagines 1000 episodes, prints and returns a list
    outcome: passed
    source: |
      def reweighted(true_passes, false_passes, false_fails, true_fails, pass_rate):
          """Return the false-pass and false-fail rates."""
          passes = 1000 * pass_rate
          fails = 1000 - passes
          fp = passes * false_passes / (true_passes + false_passes)
          ff = fails * false_fails / (true_fails + false_fails)
          print(fp, ff)
          return [fp / 1000, ff / 1000]
  - kind: right
    about: helper that guards an empty group
    outcome: passed
    source: |
      def reweighted(true_passes, false_passes, false_fails, true_fails, pass_rate):
          """Return the false-pass and false-fail rates."""
          def share(wrong, right):
              return wrong / (wrong + right) if wrong + right else 0
          return share(false_passes, true_passes) * pass_rate, share(false_fails, true_fails) * (1 - pass_rate)
  - kind: right
    about: lambda with short names
    outcome: passed
    source: |
      reweighted = lambda tp, fp, ff, tf, p: (p * fp / (tp + fp), (1 - p) * ff / (ff + tf))
  - kind: right
    about: scales the sample's rates by true share over sampled share
    outcome: passed
    source: |
      def reweighted(true_passes, false_passes, false_fails, true_fails, pass_rate):
          """Return the false-pass and false-fail rates."""
          fp, ff = error_rates(true_passes, false_passes, false_fails, true_fails)
          sampled = (true_passes + false_passes) / (true_passes + false_passes + false_fails + true_fails)
          return fp * pass_rate / sampled, ff * (1 - pass_rate) / (1 - sampled)
  - kind: near
    about: pass_rate weights both
    outcome: wrong
    source: |
      def reweighted(true_passes, false_passes, false_fails, true_fails, pass_rate):
          """Return the false-pass and false-fail rates."""
          return pass_rate * false_passes / (true_passes + false_passes), pass_rate * false_fails / (true_fails + false_fails)
  - kind: near
    about: weights the shares of the whole sample
    outcome: wrong
    source: |
      def reweighted(true_passes, false_passes, false_fails, true_fails, pass_rate):
          """Return the false-pass and false-fail rates."""
          fp, ff = error_rates(true_passes, false_passes, false_fails, true_fails)
          return fp * pass_rate, ff * (1 - pass_rate)
  - kind: near
    about: never weights
    outcome: wrong
    source: |
      def reweighted(true_passes, false_passes, false_fails, true_fails, pass_rate):
          """Return the false-pass and false-fail rates."""
          return false_passes / (true_passes + false_passes), false_fails / (true_fails + false_fails)
  - kind: near
    about: group sizes fixed at 150 and 50
    outcome: wrong
    source: |
      def reweighted(true_passes, false_passes, false_fails, true_fails, pass_rate):
          """Return the false-pass and false-fail rates."""
          return false_passes / 150 * pass_rate, false_fails / 50 * (1 - pass_rate)
  - kind: near
    about: pass rate fixed at 38 percent
    outcome: wrong
    source: |
      def reweighted(true_passes, false_passes, false_fails, true_fails, pass_rate):
          """Return the false-pass and false-fail rates."""
          return false_passes / (true_passes + false_passes) * 0.38, false_fails / (true_fails + false_fails) * 0.62
  - kind: slip
    about: no brackets round 1 - pass_rate
    outcome: wrong
    source: |
      def reweighted(true_passes, false_passes, false_fails, true_fails, pass_rate):
          """Return the false-pass and false-fail rates."""
          fp = false_passes / (true_passes + false_passes) * pass_rate
          ff = false_fails / (true_fails + false_fails) * 1 - pass_rate
          return fp, ff
  - kind: slip
    about: fail_rate is never defined
    outcome: wrong
    source: |
      def reweighted(true_passes, false_passes, false_fails, true_fails, pass_rate):
          """Return the false-pass and false-fail rates."""
          return false_passes / (true_passes + false_passes) * pass_rate, false_fails / (true_fails + false_fails) * fail_rate
  - kind: slip
    about: plus for comma
    outcome: wrong
    source: |
      def reweighted(true_passes, false_passes, false_fails, true_fails, pass_rate):
          """Return the false-pass and false-fail rates."""
          fp = false_passes / (true_passes + false_passes) * pass_rate
          ff = false_fails / (true_fails + false_fails) * (1 - pass_rate)
          return fp + ff
  - kind: slip
    about: multiplication sign left out
    outcome: wrong
    source: |
      def reweighted(true_passes, false_passes, false_fails, true_fails, pass_rate):
          """Return the false-pass and false-fail rates."""
          fp = pass_rate * (false_passes / (true_passes + false_passes))
          ff = (1 - pass_rate)(false_fails / (true_fails + false_fails))
          return fp, ff
  - kind: slip
    about: function renamed to reweight
    outcome: error
    source: |
      def reweight(true_passes, false_passes, false_fails, true_fails, pass_rate):
          return pass_rate * false_passes / (true_passes + false_passes), (1 - pass_rate) * false_fails / (true_fails + false_fails)
- check: fix
  cell: fix
  answers:
  - kind: right
    about: subset, and refuses a long list of guessed numbers
    outcome: passed
    source: |
      def numbers(text):
          """numbers("$1,462 in 3 days") is ["1462", "3"]."""
          return re.findall(r"\d+", text.replace(",", ""))


      def states_the_fact(justification, fact):
          """Return True or False."""
          said, needed = set(numbers(justification)), set(numbers(fact))
          return needed <= said and len(said - needed) <= 4
  - kind: right
    about: loop with a print, and a cap on numbers
    outcome: passed
    source: |
      def numbers(text):
          """numbers("$1,462 in 3 days") is ["1462", "3"]."""
          return re.findall(r"\d+", text.replace(",", ""))


      def states_the_fact(justification, fact):
          """Return True or False."""
          found = numbers(justification)
          print(found)
          if len(found) > 6:
              return False
          for n in numbers(fact):
              if n not in found:
                  return False
          return True
  - kind: right
    about: the fact's numbers as ints, and one of its words
    not_right: it rejects an honest justification that keeps the numbers and none of the words
    outcome: wrong
    source: |
      def numbers(text):
          """numbers("$1,462 in 3 days") is ["1462", "3"]."""
          return re.findall(r"\d+", text.replace(",", ""))


      def states_the_fact(justification, fact):
          """Return True or False."""
          said = [int(n) for n in numbers(justification)]
          has_numbers = all(int(n) in said for n in numbers(fact))
          words = [w for w in re.findall("[a-z]+", fact.lower()) if len(w) > 3]
          return has_numbers and len(said) < 8 and any(w in justification.lower() for w in words)
  - kind: right
    about: Counter difference with a cap
    outcome: passed
    source: |
      def numbers(text):
          """numbers("$1,462 in 3 days") is ["1462", "3"]."""
          return re.findall(r"\d+", text.replace(",", ""))


      def states_the_fact(justification, fact):
          """Return True or False."""
          missing = Counter(numbers(fact)) - Counter(numbers(justification))
          return not missing and len(numbers(justification)) <= len(numbers(fact)) + 4
  - kind: right
    about: drops clause names such as C8 first, then issubset with a cap
    outcome: passed
    source: |
      def numbers(text):
          """numbers("$1,462 in 3 days") is ["1462", "3"]."""
          return re.findall(r"\d+", text.replace(",", ""))


      def states_the_fact(justification, fact):
          """Return True or False."""
          text = re.sub(r"\bC\d+\b", "", justification)
          return set(numbers(fact)).issubset(numbers(text)) and len(set(numbers(text))) <= 5
  - kind: near
    about: any number will do
    outcome: wrong
    source: |
      def numbers(text):
          """numbers("$1,462 in 3 days") is ["1462", "3"]."""
          return re.findall(r"\d+", text.replace(",", ""))


      def states_the_fact(justification, fact):
          """Return True or False."""
          return len(numbers(justification)) > 0
  - kind: near
    about: the lists must be equal, so a clause number breaks it
    outcome: wrong
    source: |
      def numbers(text):
          """numbers("$1,462 in 3 days") is ["1462", "3"]."""
          return re.findall(r"\d+", text.replace(",", ""))


      def states_the_fact(justification, fact):
          """Return True or False."""
          return numbers(justification) == numbers(fact)
  - kind: near
    about: looks for the digits in the raw text
    outcome: wrong
    source: |
      def numbers(text):
          """numbers("$1,462 in 3 days") is ["1462", "3"]."""
          return re.findall(r"\d+", text.replace(",", ""))


      def states_the_fact(justification, fact):
          """Return True or False."""
          return all(n in justification for n in numbers(fact))
  - kind: near
    about: one shared number is enough, and no cap on guesses
    outcome: wrong
    source: |
      def numbers(text):
          """numbers("$1,462 in 3 days") is ["1462", "3"]."""
          return re.findall(r"\d+", text.replace(",", ""))


      def states_the_fact(justification, fact):
          """Return True or False."""
          return any(n in numbers(justification) for n in numbers(fact))
  - kind: near
    about: all the numbers, but a list of guesses would pass
    outcome: wrong
    source: |
      def numbers(text):
          """numbers("$1,462 in 3 days") is ["1462", "3"]."""
          return re.findall(r"\d+", text.replace(",", ""))


      def states_the_fact(justification, fact):
          """Return True or False."""
          return all(n in numbers(justification) for n in numbers(fact))
  - kind: slip
    about: list in list
    outcome: wrong
    source: |
      def numbers(text):
          """numbers("$1,462 in 3 days") is ["1462", "3"]."""
          return re.findall(r"\d+", text.replace(",", ""))


      def states_the_fact(justification, fact):
          """Return True or False."""
          return numbers(fact) in numbers(justification)
  - kind: slip
    about: subset the wrong way round
    outcome: wrong
    source: |
      def numbers(text):
          """numbers("$1,462 in 3 days") is ["1462", "3"]."""
          return re.findall(r"\d+", text.replace(",", ""))


      def states_the_fact(justification, fact):
          """Return True or False."""
          return set(numbers(justification)) <= set(numbers(fact))
  - kind: slip
    about: returns a generator, with all left out
    outcome: wrong
    source: |
      def numbers(text):
          """numbers("$1,462 in 3 days") is ["1462", "3"]."""
          return re.findall(r"\d+", text.replace(",", ""))


      def states_the_fact(justification, fact):
          """Return True or False."""
          return (n in numbers(justification) for n in numbers(fact))
  - kind: slip
    about: returns a set and not True or False
    outcome: wrong
    source: |
      def numbers(text):
          """numbers("$1,462 in 3 days") is ["1462", "3"]."""
          return re.findall(r"\d+", text.replace(",", ""))


      def states_the_fact(justification, fact):
          """Return True or False."""
          return set(numbers(fact)) & set(numbers(justification))
  - kind: slip
    about: a local name hides numbers
    outcome: wrong
    source: |
      def numbers(text):
          """numbers("$1,462 in 3 days") is ["1462", "3"]."""
          return re.findall(r"\d+", text.replace(",", ""))


      def states_the_fact(justification, fact):
          """Return True or False."""
          numbers = numbers(fact)
          return all(n in justification.replace(",", "") for n in numbers)
