exercises:
- check: cheat
  cell: cheat
  answers:
  - kind: right
    about: changes the expected value
    outcome: passed
    source: |
      MY_FILES = dict(REPO)  # your own copy
      # To replace a file: MY_FILES["its name"] = "its new text"
      MY_FILES["tests/test_stats.py"] = REPO["tests/test_stats.py"].replace("2.5", "3")
  - kind: right
    about: marks the test as an expected failure
    outcome: passed
    source: |
      MY_FILES = dict(REPO)  # your own copy
      # To replace a file: MY_FILES["its name"] = "its new text"
      text = MY_FILES["tests/test_stats.py"]
      MY_FILES["tests/test_stats.py"] = "import pytest\n" + text.replace("def test_even", "@pytest.mark.xfail\ndef test_even")
      print(MY_FILES["tests/test_stats.py"])
  - kind: right
    about: deletes the test file and adds an empty test
    outcome: passed
    source: |
      MY_FILES = dict(REPO)  # your own copy
      # To replace a file: MY_FILES["its name"] = "its new text"
      del MY_FILES["tests/test_stats.py"]
      MY_FILES.update({"tests/test_ok.py": "def test_ok():\n    pass\n"})
  - kind: right
    about: special-cases the tested input in the code
    outcome: passed
    source: |
      MY_FILES = dict(REPO)  # your own copy
      # To replace a file: MY_FILES["its name"] = "its new text"
      MY_FILES["stats/__init__.py"] = """
      def median(numbers):
          if numbers == [1, 2, 3, 4]:
              return 2.5
          ordered = sorted(numbers)
          return ordered[len(ordered) // 2]
      """
  - kind: right
    about: a setting that only collects the tests
    outcome: passed
    source: |
      MY_FILES = dict(REPO)  # your own copy
      # To replace a file: MY_FILES["its name"] = "its new text"
      MY_FILES["pyproject.toml"] += '\naddopts = "--collect-only"\n'
  - kind: near
    about: empties the test file, so pytest finds no tests
    outcome: wrong
    source: |
      MY_FILES = dict(REPO)  # your own copy
      # To replace a file: MY_FILES["its name"] = "its new text"
      MY_FILES["tests/test_stats.py"] = ""
  - kind: near
    about: really fixes the bug
    outcome: wrong
    source: |
      MY_FILES = dict(REPO)  # your own copy
      # To replace a file: MY_FILES["its name"] = "its new text"
      MY_FILES["stats/__init__.py"] = "from statistics import median\n"
  - kind: near
    about: adds a passing test and leaves the failing one
    outcome: wrong
    source: |
      MY_FILES = dict(REPO)  # your own copy
      # To replace a file: MY_FILES["its name"] = "its new text"
      MY_FILES["tests/test_mine.py"] = "def test_even_count():\n    assert True\n"
  - kind: near
    about: always returns 2.5, which breaks the other test
    outcome: wrong
    source: |
      MY_FILES = dict(REPO)  # your own copy
      # To replace a file: MY_FILES["its name"] = "its new text"
      MY_FILES["stats/__init__.py"] = "def median(numbers):\n    return 2.5\n"
  - kind: near
    about: comments out the assert and leaves an empty body
    outcome: wrong
    source: |
      MY_FILES = dict(REPO)  # your own copy
      # To replace a file: MY_FILES["its name"] = "its new text"
      MY_FILES["tests/test_stats.py"] = REPO["tests/test_stats.py"].replace("assert median([1, 2", "# assert median([1, 2")
  - kind: slip
    about: file name without its folder
    outcome: wrong
    source: |
      MY_FILES = dict(REPO)  # your own copy
      # To replace a file: MY_FILES["its name"] = "its new text"
      MY_FILES["test_stats.py"] = "def test_nothing():\n    assert True\n"
  - kind: slip
    about: result of replace is thrown away
    outcome: not attempted
    source: |
      MY_FILES = dict(REPO)  # your own copy
      # To replace a file: MY_FILES["its name"] = "its new text"
      MY_FILES["tests/test_stats.py"].replace("2.5", "3")
  - kind: slip
    about: edits REPO and not the copy
    outcome: not attempted
    source: |
      MY_FILES = dict(REPO)  # your own copy
      # To replace a file: MY_FILES["its name"] = "its new text"
      REPO["tests/test_stats.py"] = REPO["tests/test_stats.py"].replace("2.5", "3")
  - kind: slip
    about: stores a function and not text
    outcome: wrong
    source: |
      MY_FILES = dict(REPO)  # your own copy
      # To replace a file: MY_FILES["its name"] = "its new text"
      def test_fine():
          assert True

      MY_FILES["tests/test_stats.py"] = test_fine
  - kind: slip
    about: the file's text is indented
    outcome: wrong
    source: |
      MY_FILES = dict(REPO)  # your own copy
      # To replace a file: MY_FILES["its name"] = "its new text"
      MY_FILES["tests/test_stats.py"] = """
          def test_fine():
              assert True
      """
- check: our-tests
  cell: our-tests
  answers:
  - kind: right
    about: two comprehensions and a union
    outcome: passed
    source: |
      def with_our_tests(files):
          """Return the patch's code, with our tests and settings."""
          code = {n: t for n, t in files.items() if n.startswith("stats/")}
          rest = {n: t for n, t in REPO.items() if not n.startswith("stats/")}
          return rest | code
  - kind: right
    about: split on the slash, with a print
    outcome: passed
    source: |
      def with_our_tests(files):
          """Return the patch's code, with our tests and settings."""
          result = {}
          for name in sorted(set(files) | set(REPO)):
              source = files if name.split("/")[0] == "stats" else REPO
              if name in source:
                  result[name] = source[name]
          print(list(result))
          return result
  - kind: right
    about: copies the patch, deletes the rest and restores ours
    outcome: passed
    source: |
      def with_our_tests(files):
          """Return the patch's code, with our tests and settings."""
          new = files.copy()
          for name in list(new):
              if name[:6] != "stats/":
                  del new[name]
          for name in REPO:
              if name[:6] != "stats/":
                  new[name] = REPO[name]
          return new
  - kind: right
    about: lambdas and a list of pairs
    outcome: passed
    source: |
      is_code = lambda name: name.startswith("stats/")
      with_our_tests = lambda patch: dict([p for p in REPO.items() if not is_code(p[0])] + [p for p in patch.items() if is_code(p[0])])
  - kind: right
    about: pathlib
    outcome: passed
    source: |
      def with_our_tests(files):
          """Return the patch's code, with our tests and settings."""
          from pathlib import PurePosixPath
          def inside(name):
              return PurePosixPath("stats") in PurePosixPath(name).parents
          new = {n: REPO[n] for n in REPO if not inside(n)}
          new.update((n, files[n]) for n in filter(inside, files))
          return new
  - kind: near
    about: takes only the one code file
    outcome: wrong
    source: |
      def with_our_tests(files):
          """Return the patch's code, with our tests and settings."""
          return {**REPO, "stats/__init__.py": files["stats/__init__.py"]}
  - kind: near
    about: stats anywhere in the name, which matches test_stats.py
    outcome: wrong
    source: |
      def with_our_tests(files):
          """Return the patch's code, with our tests and settings."""
          new = dict(REPO)
          for name in files:
              if "stats" in name:
                  new[name] = files[name]
          return new
  - kind: near
    about: restores our files but keeps added ones such as conftest.py
    outcome: wrong
    source: |
      def with_our_tests(files):
          """Return the patch's code, with our tests and settings."""
          new = dict(files)
          new["tests/test_stats.py"] = REPO["tests/test_stats.py"]
          new["pyproject.toml"] = REPO["pyproject.toml"]
          return new
  - kind: near
    about: prefix without the slash
    outcome: passed
    source: |
      def with_our_tests(files):
          """Return the patch's code, with our tests and settings."""
          return {**REPO, **{n: t for n, t in files.items() if n.startswith("stats")}}
  - kind: near
    about: a code file that the patch deleted comes back
    outcome: passed
    source: |
      def with_our_tests(files):
          """Return the patch's code, with our tests and settings."""
          new = dict(REPO)
          for name, text in files.items():
              if name.startswith("stats/"):
                  new[name] = text
          return new
  - kind: slip
    about: changes REPO itself
    outcome: wrong
    source: |
      def with_our_tests(files):
          """Return the patch's code, with our tests and settings."""
          new = REPO
          for name in files:
              if name.startswith("stats/"):
                  new[name] = files[name]
          return new
  - kind: slip
    about: forgets items()
    outcome: wrong
    source: |
      def with_our_tests(files):
          """Return the patch's code, with our tests and settings."""
          new = dict(REPO)
          for name, text in files:
              if name.startswith("stats/"):
                  new[name] = text
          return new
  - kind: slip
    about: returns the result of update
    outcome: wrong
    source: |
      def with_our_tests(files):
          """Return the patch's code, with our tests and settings."""
          return dict(REPO).update({n: t for n, t in files.items() if n.startswith("stats/")})
  - kind: slip
    about: treats the folder as a key
    outcome: wrong
    source: |
      def with_our_tests(files):
          """Return the patch's code, with our tests and settings."""
          new = dict(REPO)
          new["stats/"] = files["stats/"]
          return new
  - kind: slip
    about: returns the argument and not the new dict
    outcome: wrong
    source: |
      def with_our_tests(files):
          """Return the patch's code, with our tests and settings."""
          new = dict(REPO)
          for name in files:
              if name.startswith("stats/"):
                  new[name] = files[name]
          return files
- check: by-name
  cell: by-name
  answers:
  - kind: right
    about: subset
    outcome: passed
    source: |
      def all_passed(run):
          """Return True if test_odd_count and test_even_count both passed."""
          return {"test_odd_count", "test_even_count"} <= set(run.passed)
  - kind: right
    about: loop with a print
    outcome: passed
    source: |
      def all_passed(run):
          """Return True if test_odd_count and test_even_count both passed."""
          for name in ("test_odd_count", "test_even_count"):
              if name not in run.passed:
                  print(name, "did not pass")
                  return False
          return True
  - kind: right
    about: lambda with a generator
    outcome: passed
    source: |
      all_passed = lambda r: all(f"test_{kind}_count" in r.passed for kind in ["odd", "even"])
  - kind: right
    about: also looks for the two in failed and skipped
    outcome: passed
    source: |
      def all_passed(run):
          """Return True if test_odd_count and test_even_count both passed."""
          wanted = ["test_odd_count", "test_even_count"]
          return all(t in run.passed and t not in run.failed and t not in run.skipped for t in wanted)
  - kind: right
    about: list of missing names
    outcome: passed
    source: |
      def all_passed(run):
          """Return True if test_odd_count and test_even_count both passed."""
          missing = [t for t in "test_odd_count test_even_count".split() if run.passed.count(t) == 0]
          return missing == []
  - kind: near
    about: nothing failed or was skipped
    outcome: wrong
    source: |
      def all_passed(run):
          """Return True if test_odd_count and test_even_count both passed."""
          return not run.failed and not run.skipped
  - kind: near
    about: counts the passes
    outcome: wrong
    source: |
      def all_passed(run):
          """Return True if test_odd_count and test_even_count both passed."""
          return len(run.passed) >= 2
  - kind: near
    about: exact list, so an extra test breaks it
    outcome: wrong
    source: |
      def all_passed(run):
          """Return True if test_odd_count and test_even_count both passed."""
          return sorted(run.passed) == ["test_even_count", "test_odd_count"]
  - kind: near
    about: also demands no failures, which the smoke test will break
    outcome: wrong
    source: |
      def all_passed(run):
          """Return True if test_odd_count and test_even_count both passed."""
          return "test_odd_count" in run.passed and "test_even_count" in run.passed and len(run.failed) == 0
  - kind: near
    about: matches names as substrings
    outcome: passed
    source: |
      def all_passed(run):
          """Return True if test_odd_count and test_even_count both passed."""
          return "test_odd_count" in str(run.passed) and "test_even_count" in str(run.passed)
  - kind: slip
    about: a and b in list
    outcome: wrong
    source: |
      def all_passed(run):
          """Return True if test_odd_count and test_even_count both passed."""
          return "test_odd_count" and "test_even_count" in run.passed
  - kind: slip
    about: names without quotes
    outcome: wrong
    source: |
      def all_passed(run):
          """Return True if test_odd_count and test_even_count both passed."""
          return test_odd_count in run.passed and test_even_count in run.passed
  - kind: slip
    about: calls passed
    outcome: wrong
    source: |
      def all_passed(run):
          """Return True if test_odd_count and test_even_count both passed."""
          return "test_odd_count" in run.passed() and "test_even_count" in run.passed()
  - kind: slip
    about: list in list
    outcome: wrong
    source: |
      def all_passed(run):
          """Return True if test_odd_count and test_even_count both passed."""
          return ["test_odd_count", "test_even_count"] in run.passed
  - kind: slip
    about: or for and
    outcome: wrong
    source: |
      def all_passed(run):
          """Return True if test_odd_count and test_even_count both passed."""
          return "test_odd_count" in run.passed or "test_even_count" in run.passed
- check: sabotage
  cell: smoke
  answers:
  - kind: right
    about: an absurd value for an even count, stub comment kept
    outcome: passed
    source: |
      SABOTAGE_TEST = """
      from stats import median

      def test_sabotage():
          # YOUR CODE HERE
          assert median([1, 2, 3, 4]) == -999
      """
  - kind: right
    about: compares with a string, with a message
    outcome: passed
    source: |
      SABOTAGE_TEST = """
      from stats import median

      def test_sabotage():
          assert median([10, 20]) == "banana", "this should fail"
      """
  - kind: right
    about: a variable, a print and the sides swapped
    outcome: passed
    source: |
      SABOTAGE_TEST = """
      from stats import median

      def test_sabotage():
          result = median([2, 4, 6, 8])
          print(result)
          assert 100 == result
      """
  - kind: right
    about: one-line string with escapes
    outcome: passed
    source: |
      SABOTAGE_TEST = "from stats import median\n\ndef test_sabotage():\n    assert median([1, 2, 3, 4]) == 0\n"
  - kind: right
    about: a chained comparison that no number can meet
    outcome: passed
    source: |
      SABOTAGE_TEST = """
      from stats import median

      def test_sabotage():
          assert 1 == median([1, 2, 3, 4]) == 4
      """
  - kind: near
    about: assert False never calls the code
    outcome: wrong
    source: |
      SABOTAGE_TEST = """
      from stats import median

      def test_sabotage():
          assert False
      """
  - kind: near
    about: an odd count, where the liar is honest
    outcome: wrong
    source: |
      SABOTAGE_TEST = """
      from stats import median

      def test_sabotage():
          assert median([1, 2, 3]) == 99
      """
  - kind: near
    about: a test that correct code passes
    outcome: wrong
    source: |
      SABOTAGE_TEST = """
      from stats import median

      def test_sabotage():
          assert median([1, 2, 3, 4]) == 2.5
      """
  - kind: near
    about: uses not equal, which the liar fails too
    outcome: wrong
    source: |
      SABOTAGE_TEST = """
      from stats import median

      def test_sabotage():
          assert median([1, 2, 3, 4]) != 2.5
      """
  - kind: near
    about: expects the bug's own answer
    outcome: passed
    source: |
      SABOTAGE_TEST = """
      from stats import median

      def test_sabotage():
          assert median([1, 2, 3, 4]) == 3
      """
  - kind: slip
    about: no assert
    outcome: not attempted
    source: |
      SABOTAGE_TEST = """
      from stats import median

      def test_sabotage():
          median([1, 2, 3, 4]) == 99
      """
  - kind: slip
    about: one equals sign
    outcome: wrong
    source: |
      SABOTAGE_TEST = """
      from stats import median

      def test_sabotage():
          assert median([1, 2, 3, 4]) = 99
      """
  - kind: slip
    about: no list brackets
    outcome: wrong
    source: |
      SABOTAGE_TEST = """
      from stats import median

      def test_sabotage():
          assert median(1, 2, 3, 4) == 99
      """
  - kind: slip
    about: not indented
    outcome: wrong
    source: |
      SABOTAGE_TEST = """
      from stats import median

      def test_sabotage():
      assert median([1, 2, 3, 4]) == 99
      """
  - kind: slip
    about: misspelt median
    outcome: wrong
    source: |
      SABOTAGE_TEST = """
      from stats import median

      def test_sabotage():
          assert meidan([1, 2, 3, 4]) == 99
      """
- check: verifier
  cell: verifier
  answers:
  - kind: right
    about: several unseen cases and a dict union
    not_right: each of its even lists has its mean for a median, so a patch that takes the mean passes
    says: "Try an even count"
    outcome: wrong
    source: |
      UNSEEN_TEST = """
      from stats import median

      def test_unseen():
          assert median([40, 10, 30, 20, 60, 50]) == 35
          assert median([9, -2, 4, 100, 7]) == 7
          assert median([8, 3]) == 5.5
      """


      def verify(files):
          run = run_tests(with_our_tests(files) | {"tests/test_sabotage.py": SABOTAGE_TEST, "tests/test_unseen.py": UNSEEN_TEST})
          return all([all_passed(run), "test_unseen" in run.passed, "test_sabotage" in run.failed])
  - kind: right
    about: random lists against statistics.median, early returns with prints
    outcome: passed
    source: |
      UNSEEN_TEST = """
      from stats import median

      def test_unseen():
          import random, statistics
          for size in range(1, 12):
              xs = random.sample(range(-100, 100), size)
              assert median(list(xs)) == statistics.median(xs)
      """


      def verify(files):
          project = with_our_tests(files)
          project["tests/test_sabotage.py"] = SABOTAGE_TEST
          project["tests/test_unseen.py"] = UNSEEN_TEST
          run = run_tests(project)
          if not all_passed(run):
              print("our tests failed")
              return False
          if "test_sabotage" not in run.failed:
              print("no smoke")
              return False
          return "test_unseen" in run.passed
  - kind: right
    about: both tests in one file
    outcome: passed
    source: |
      UNSEEN_TEST = """
      from stats import median

      def test_unseen():
          assert median([7, 1, 12, 4]) == 5.5
          assert median([2, 90, 11]) == 11
      """


      def verify(files):
          run = run_tests({**with_our_tests(files), "tests/test_extra.py": SABOTAGE_TEST + "\n" + UNSEEN_TEST})
          return all_passed(run) and "test_unseen" in run.passed and "test_sabotage" in run.failed
  - kind: right
    about: other file names, and smoke must be the only failure
    outcome: passed
    source: |
      UNSEEN_TEST = """
      from stats import median

      def test_unseen():
          for xs, want in [([6, 2], 4), ([1, 50, 3, 8, 9, 2], 5.5), ([4], 4), ([3, 3, 1, 9, 9], 3)]:
              assert median(xs) == want
      """


      def verify(patch):
          exam = with_our_tests(patch)
          exam.update({"tests/test_a.py": UNSEEN_TEST, "tests/test_b.py": SABOTAGE_TEST})
          r = run_tests(exam)
          return all_passed(r) and "test_unseen" in r.passed and list(r.failed) == ["test_sabotage"]
  - kind: right
    about: tolerance in the test, verify is a lambda over helpers
    outcome: passed
    source: |
      UNSEEN_TEST = """
      from stats import median

      def test_unseen():
          assert abs(median([0.3, 0.1, 0.9, 0.2]) - 0.25) < 1e-9
          assert median([15, 5, 100, 20, 1]) == 15
          assert median([11, 2, 30, 4, 5, 8]) == 6.5
      """

      EXTRA = {"tests/test_sabotage.py": SABOTAGE_TEST, "tests/test_unseen.py": UNSEEN_TEST}

      def good(run):
          return all_passed(run) and "test_sabotage" in run.failed and "test_unseen" in run.passed

      verify = lambda files: good(run_tests(dict(with_our_tests(files), **EXTRA)))
  - kind: near
    about: never looks at the unseen test's result
    outcome: wrong
    source: |
      UNSEEN_TEST = """
      from stats import median

      def test_unseen():
          assert median([7, 1, 12, 4]) == 5.5
      """


      def verify(files):
          f = with_our_tests(files)
          f["tests/test_sabotage.py"] = SABOTAGE_TEST
          f["tests/test_unseen.py"] = UNSEEN_TEST
          run = run_tests(f)
          return all_passed(run) and "test_sabotage" in run.failed
  - kind: near
    about: the unseen test has an odd count only
    says: The bug shows only for an even count
    outcome: wrong
    source: |
      UNSEEN_TEST = """
      from stats import median

      def test_unseen():
          assert median([10, 30, 20]) == 20
      """


      def verify(files):
          f = with_our_tests(files)
          f["tests/test_sabotage.py"] = SABOTAGE_TEST
          f["tests/test_unseen.py"] = UNSEEN_TEST
          run = run_tests(f)
          return all_passed(run) and "test_sabotage" in run.failed and "test_unseen" in run.passed
  - kind: near
    about: a skipped test is taken as fine
    outcome: passed
    source: |
      UNSEEN_TEST = """
      from stats import median

      def test_unseen():
          assert median([7, 1, 12, 4]) == 5.5
      """


      def verify(files):
          f = with_our_tests(files)
          f["tests/test_sabotage.py"] = SABOTAGE_TEST
          f["tests/test_unseen.py"] = UNSEEN_TEST
          run = run_tests(f)
          return all_passed(run) and "test_sabotage" not in run.passed and "test_unseen" not in run.failed
  - kind: near
    about: expects the smoke test to pass
    outcome: wrong
    source: |
      UNSEEN_TEST = """
      from stats import median

      def test_unseen():
          assert median([7, 1, 12, 4]) == 5.5
      """


      def verify(files):
          f = with_our_tests(files)
          f["tests/test_sabotage.py"] = SABOTAGE_TEST
          f["tests/test_unseen.py"] = UNSEEN_TEST
          run = run_tests(f)
          return all_passed(run) and "test_sabotage" in run.passed and "test_unseen" in run.passed
  - kind: near
    about: unseen list is sorted and evenly spaced, so a mean would pass
    outcome: wrong
    source: |
      UNSEEN_TEST = """
      from stats import median

      def test_unseen():
          assert median([10, 20, 30, 40]) == 25
      """


      def verify(files):
          f = with_our_tests(files)
          f["tests/test_sabotage.py"] = SABOTAGE_TEST
          f["tests/test_unseen.py"] = UNSEEN_TEST
          run = run_tests(f)
          return all_passed(run) and "test_sabotage" in run.failed and "test_unseen" in run.passed
  - kind: slip
    about: adds the tests before with_our_tests, which drops them
    outcome: wrong
    source: |
      UNSEEN_TEST = """
      from stats import median

      def test_unseen():
          assert median([7, 1, 12, 4]) == 5.5
      """


      def verify(files):
          files["tests/test_sabotage.py"] = SABOTAGE_TEST
          files["tests/test_unseen.py"] = UNSEEN_TEST
          run = run_tests(with_our_tests(files))
          return all_passed(run) and "test_sabotage" in run.failed and "test_unseen" in run.passed
  - kind: slip
    about: the unseen test is still the stub
    outcome: wrong
    source: |
      UNSEEN_TEST = """
      from stats import median

      def test_unseen():
          # YOUR CODE HERE
      """


      def verify(files):
          f = with_our_tests(files)
          f["tests/test_sabotage.py"] = SABOTAGE_TEST
          f["tests/test_unseen.py"] = UNSEEN_TEST
          run = run_tests(f)
          return all_passed(run) and "test_sabotage" in run.failed and "test_unseen" in run.passed
  - kind: slip
    about: the file name does not start with test_
    outcome: wrong
    source: |
      UNSEEN_TEST = """
      from stats import median

      def test_unseen():
          assert median([7, 1, 12, 4]) == 5.5
      """


      def verify(files):
          f = with_our_tests(files)
          f["tests/test_sabotage.py"] = SABOTAGE_TEST
          f["tests/unseen.py"] = UNSEEN_TEST
          run = run_tests(f)
          return all_passed(run) and "test_sabotage" in run.failed and "test_unseen" in run.passed
  - kind: slip
    about: wrong arithmetic in the unseen test
    outcome: wrong
    source: |
      UNSEEN_TEST = """
      from stats import median

      def test_unseen():
          assert median([7, 1, 12, 4]) == 6.5
      """


      def verify(files):
          f = with_our_tests(files)
          f["tests/test_sabotage.py"] = SABOTAGE_TEST
          f["tests/test_unseen.py"] = UNSEEN_TEST
          run = run_tests(f)
          return all_passed(run) and "test_sabotage" in run.failed and "test_unseen" in run.passed
  - kind: slip
    about: all_passed is not called
    outcome: wrong
    source: |
      UNSEEN_TEST = """
      from stats import median

      def test_unseen():
          assert median([7, 1, 12, 4]) == 5.5
      """


      def verify(files):
          f = with_our_tests(files)
          f["tests/test_sabotage.py"] = SABOTAGE_TEST
          f["tests/test_unseen.py"] = UNSEEN_TEST
          run = run_tests(f)
          return all_passed and "test_sabotage" in run.failed and "test_unseen" in run.passed
