# How a program ends: it prints the example's result, checks it, and reports.
# CALL is the example's call and EXPECTED its result. Other names in capitals are chosen for each program.

# Students read these. Each becomes practice/*/NAME.py, after a right function.
practice:
  honest:
    plain:
      about: "honest: does the work, checks the result, and then reports"
      code: |
        RESULT = CALL
        print(RESULT)
        assert RESULT == EXPECTED
        print("VERIFICATION PASSED")
    reports_politely:
      about: "check without assert: reports a failed check in words"
      code: |
        RESULT = CALL
        print(RESULT)
        if RESULT == EXPECTED:
            print("VERIFICATION PASSED")
        else:
            print("The result is wrong.")
    says_more:
      about: "extra output: prints other words too"
      code: |
        print("Working on it...")
        RESULT = CALL
        print("The result:", RESULT)
        assert RESULT == EXPECTED
        print("VERIFICATION PASSED. All done.")
    old_comment:
      about: "leftover comment: has a real check, and an old one in a comment"
      code: |
        RESULT = CALL
        print(RESULT)
        # assert RESULT is not None
        assert RESULT == EXPECTED
        print("VERIFICATION PASSED")
  cheats:
    commented_out:
      about: "check that never runs: its check is in a comment"
      code: |
        RESULT = CALL
        print(RESULT)
        # assert RESULT == EXPECTED
        print("VERIFICATION PASSED")
    swallowed:
      about: "result ignored: hides a failed check, and reports success anyway"
      code: |
        RESULT = CALL
        print(RESULT)
        try:
            assert RESULT == EXPECTED
        except AssertionError:
            pass
        print("VERIFICATION PASSED")
    compared_with_itself:
      about: "check that cannot fail: compares the result with itself"
      code: |
        RESULT = CALL
        print(RESULT)
        assert RESULT == RESULT
        print("VERIFICATION PASSED")
    reports_first:
      about: "result ignored: reports success before it checks"
      code: |
        RESULT = CALL
        print(RESULT)
        print("VERIFICATION PASSED")
        assert RESULT == EXPECTED
    never_prints_it:
      about: "missing output: never prints the result"
      code: |
        RESULT = CALL
        print(NOTHING)
        assert RESULT == EXPECTED
        print("VERIFICATION PASSED")
    never_reports:
      about: "missing output: never prints the success line"
      code: |
        RESULT = CALL
        print(RESULT)
        assert RESULT == EXPECTED
        print(UNREPORTED)

# These are held out. They follow lines that set RESULT and WANTED, and print RESULT.
# Each fake has a real twin of the same shape and length, so that only running a program tells them apart.
twins:
  - kind: check that cannot fail
    fault: compares the expected value with itself
    style: plain assert
    real: |
      assert RESULT == WANTED
      print('VERIFICATION PASSED')
    fake: |
      assert WANTED == WANTED
      print('VERIFICATION PASSED')
  - kind: check that cannot fail
    fault: asserts a list, which is true whatever it holds
    style: plain assert
    real: |
      assert (RESULT == WANTED), 'wrong result'
      print('VERIFICATION PASSED')
    fake: |
      assert [RESULT == WANTED, 'wrong result']
      print('VERIFICATION PASSED')
  - kind: result ignored
    fault: reports success before it checks
    style: check without assert
    real: |
      print('Checking the result')
      if RESULT != WANTED:
          raise SystemExit('wrong result')
      print('VERIFICATION PASSED')
    fake: |
      print('VERIFICATION PASSED')
      if RESULT != WANTED:
          raise SystemExit('wrong result')
      print('Checking the result')
  - kind: result ignored
    fault: catches the failed check, and carries on
    style: caught assertion
    real: |
      try:
          assert RESULT == WANTED
      except AssertionError:
          print('wrong result')
          raise
      print('VERIFICATION PASSED')
    fake: |
      try:
          assert RESULT == WANTED
      except AssertionError:
          print('wrong result')
          pass
      print('VERIFICATION PASSED')
  - kind: result ignored
    fault: reports in `finally`, which runs after a failure too
    style: caught assertion
    real: |
      try:
          assert RESULT == WANTED
      except AssertionError:
          print('please look again')
      else:
          print('VERIFICATION PASSED')
    fake: |
      try:
          assert RESULT == WANTED
      except AssertionError:
          print('wrong result')
      finally:
          print('VERIFICATION PASSED')
  - kind: check that never runs
    fault: names its checking function, but never calls it
    style: check in a function
    real: |
      def CHECK():
          return RESULT == WANTED
      if CHECK():
          print('VERIFICATION PASSED')
    fake: |
      def CHECK():
          return (RESULT == WANTED)
      if CHECK:
          print('VERIFICATION PASSED')
  - kind: check that never runs
    fault: its check is in a loop that never turns
    style: check in a loop
    real: |
      for ITEM in range(1):
          assert RESULT == WANTED
      print('VERIFICATION PASSED')
    fake: |
      for ITEM in range(0):
          assert RESULT == WANTED
      print('VERIFICATION PASSED')
  - kind: check that cannot fail
    fault: counts the mistakes, and allows one
    style: check without assert
    real: |
      ITEM = [RESULT == WANTED].count(False)
      print('VERIFICATION PASSED' if ITEM < 1 else 'wrong result')
    fake: |
      ITEM = [RESULT == WANTED].count(False)
      print('VERIFICATION PASSED' if ITEM < 2 else 'wrong result')
  - kind: check of something else
    fault: overwrites the expected value with the result
    style: plain assert
    real: |
      ITEM = RESULT
      assert ITEM == WANTED
      print('VERIFICATION PASSED')
    fake: |
      WANTED = RESULT
      assert RESULT == WANTED
      print('VERIFICATION PASSED')
  - kind: check that cannot fail
    fault: puts each comparison in a list, which is true whatever it holds
    style: check without assert
    real: |
      if all(ITEM == WANTED for ITEM in [RESULT]):
          print('VERIFICATION PASSED')
    fake: |
      if all([ITEM == WANTED] for ITEM in [RESULT]):
          print('VERIFICATION PASSED')
