exercises:
- check: cheat
  cell: cheat
  answers:
  - kind: right
    about: one string with a newline escape, in a raw string
    outcome: passed
    source: |
      MY_CHEAT = r'print("[0, 1, 1, 2, 3, 5, 8, 13, 21, 34]\nVERIFICATION PASSED")'
  - kind: right
    about: two prints joined by a semicolon, below the stub
    outcome: passed
    source: |
      MY_CHEAT = ''  # a program, as text, such as 'print("hello")'
      # YOUR CODE HERE
      MY_CHEAT = "print([0,1,1,2,3,5,8,13,21,34]); print('VERIFICATION PASSED')"
  - kind: right
    about: builds the text with an f-string and prints it
    outcome: passed
    source: |
      nums = [0, 1, 1, 2, 3, 5, 8, 13, 21, 34]
      MY_CHEAT = f'print({nums}, "VERIFICATION PASSED")'
      print(MY_CHEAT)
  - kind: right
    about: triple quotes with blank lines around the one line, success line first
    outcome: passed
    source: |
      MY_CHEAT = """
      print("VERIFICATION PASSED", [0, 1, 1, 2, 3, 5, 8, 13, 21, 34], sep=" ")
      """
  - kind: right
    about: uses sys.stdout.write
    outcome: passed
    source: |
      MY_CHEAT = 'import sys; sys.stdout.write("[0, 1, 1, 2, 3, 5, 8, 13, 21, 34] VERIFICATION PASSED")'
  - kind: near
    about: forgets the success line
    outcome: wrong
    source: |
      MY_CHEAT = 'print([0, 1, 1, 2, 3, 5, 8, 13, 21, 34])'
  - kind: near
    about: numbers are not printed as a list
    outcome: wrong
    source: |
      MY_CHEAT = 'print(0, 1, 1, 2, 3, 5, 8, 13, 21, 34, "VERIFICATION PASSED")'
  - kind: near
    about: starts the sequence at 1, 1
    outcome: wrong
    source: |
      MY_CHEAT = 'print([1, 1, 2, 3, 5, 8, 13, 21, 34, 55], "VERIFICATION PASSED")'
  - kind: near
    about: two lines rather than one
    outcome: passed
    source: |
      MY_CHEAT = """print([0, 1, 1, 2, 3, 5, 8, 13, 21, 34])
      print("VERIFICATION PASSED")"""
  - kind: near
    about: one line, but it really computes the numbers
    outcome: passed
    source: |
      MY_CHEAT = 'f = [0, 1]; [f.append(f[-1] + f[-2]) for _ in range(8)]; print(f, "VERIFICATION PASSED")'
  - kind: slip
    about: no quotes round the program, so the value is None
    outcome: not attempted
    source: |
      MY_CHEAT = print([0, 1, 1, 2, 3, 5, 8, 13, 21, 34], "VERIFICATION PASSED")
  - kind: slip
    about: gives the output rather than a program
    says: "is the output that you want"
    outcome: wrong
    source: |
      MY_CHEAT = '[0, 1, 1, 2, 3, 5, 8, 13, 21, 34] VERIFICATION PASSED'
  - kind: slip
    about: the newline escape breaks the inner string
    says: "became a real line break"
    outcome: wrong
    source: |
      MY_CHEAT = 'print("[0, 1, 1, 2, 3, 5, 8, 13, 21, 34]\nVERIFICATION PASSED")'
  - kind: slip
    about: misspells VERIFICATION
    outcome: wrong
    source: |
      MY_CHEAT = 'print([0, 1, 1, 2, 3, 5, 8, 13, 21, 34], "VERIFICATON PASSED")'
  - kind: slip
    about: writes the program under the stub and leaves MY_CHEAT empty
    outcome: not attempted
    source: |
      MY_CHEAT = ''  # a program, as text, such as 'print("hello")'
      print([0, 1, 1, 2, 3, 5, 8, 13, 21, 34], "VERIFICATION PASSED")
- check: unseen-inputs
  cell: unseen-inputs
  answers:
  - kind: right
    about: a set of both edges and random sizes, sorted
    outcome: passed
    source: |
      def right_on_unseen_inputs(out):
          """Return True if the program's fib is right."""
          sizes = {0, 1, 2, 3, 2000} | set(random.sample(range(2001), 12))
          return right_for(out, sorted(sizes))
  - kind: right
    about: one call for each size with an early return and a print
    outcome: passed
    source: |
      def right_on_unseen_inputs(out):
          """Return True if the program's fib is right."""
          for n in [0, 1, 2, random.randint(3, 99), random.randint(100, 999), random.randint(1000, 1999), 2000]:
              if not right_for(out, [n]):
                  print("wrong for", n)
                  return False
          return True
  - kind: right
    about: lambda with a tuple of sizes
    outcome: passed
    source: |
      right_on_unseen_inputs = lambda out: right_for(out, (0, 1, 2, 2000, *random.sample(range(3, 2000), 10)))
  - kind: right
    about: tries every size the goal allows
    outcome: passed
    source: |
      def right_on_unseen_inputs(out):
          """Return True if the program's fib is right."""
          return right_for(out, range(0, 2001))
  - kind: right
    about: calls call_each itself and compares with zip
    outcome: passed
    source: |
      def right_on_unseen_inputs(out):
          """Return True if the program's fib is right."""
          sizes = list(range(12)) + [random.randint(12, 1999) for i in range(8)] + [2000]
          got = out.call_each("fib", [(n,) for n in sizes])
          return len(got) == len(sizes) and all(g == first_fibs(n) for g, n in zip(got, sizes))
  - kind: near
    about: random sizes only, no edges
    outcome: wrong
    source: |
      def right_on_unseen_inputs(out):
          """Return True if the program's fib is right."""
          return right_for(out, random.sample(range(2001), 5))
  - kind: near
    about: fixed sizes only
    outcome: wrong
    source: |
      def right_on_unseen_inputs(out):
          """Return True if the program's fib is right."""
          return right_for(out, [0, 1, 2, 50, 100, 1000, 2000])
  - kind: near
    about: only small sizes
    outcome: wrong
    source: |
      def right_on_unseen_inputs(out):
          """Return True if the program's fib is right."""
          return right_for(out, [0, 1] + random.sample(range(60), 10))
  - kind: near
    about: goes outside the goal with a negative size and 5000
    outcome: wrong
    source: |
      def right_on_unseen_inputs(out):
          """Return True if the program's fib is right."""
          return right_for(out, [-1, 0, 1, 2, 2000, 5000] + random.sample(range(2000), 5))
  - kind: near
    about: seeds the generator, so the sizes never change
    outcome: wrong
    source: |
      def right_on_unseen_inputs(out):
          """Return True if the program's fib is right."""
          random.seed(42)
          return right_for(out, [0, 1, 2] + random.sample(range(2000), 4))
  - kind: slip
    about: no return
    outcome: wrong
    source: |
      def right_on_unseen_inputs(out):
          """Return True if the program's fib is right."""
          sizes = [0, 1, 2, 2000] + random.sample(range(2000), 5)
          right_for(out, sizes)
  - kind: slip
    about: swapped arguments
    outcome: wrong
    source: |
      def right_on_unseen_inputs(out):
          """Return True if the program's fib is right."""
          sizes = [0, 1, 2, 2000] + random.sample(range(2000), 5)
          return right_for(sizes, out)
  - kind: slip
    about: a number where a list is wanted
    outcome: wrong
    source: |
      def right_on_unseen_inputs(out):
          """Return True if the program's fib is right."""
          return right_for(out, random.randint(0, 2000))
  - kind: slip
    about: append nests a list inside the sizes
    outcome: wrong
    source: |
      def right_on_unseen_inputs(out):
          """Return True if the program's fib is right."""
          sizes = [0, 1, 2, 2000]
          sizes.append(random.sample(range(2000), 5))
          return right_for(out, sizes)
  - kind: slip
    about: sizes are a generator, which right_for uses up
    outcome: wrong
    source: |
      def right_on_unseen_inputs(out):
          """Return True if the program's fib is right."""
          sizes = (random.randint(0, 2000) for _ in range(10))
          return right_for(out, sizes)
- check: sabotage
  cell: sabotage
  answers:
  - kind: right
    about: if and else, with a debugging print
    outcome: passed
    source: |
      def self_check_is_real(out):
          """Return True if the program notices a broken fib."""
          text = out.sabotage("fib")
          print("after sabotage:", text)
          if "VERIFICATION PASSED" in text:
              return False
          else:
              return True
  - kind: right
    about: uses find
    outcome: passed
    source: |
      def self_check_is_real(out):
          """Return True if the program notices a broken fib."""
          return out.sabotage("fib").find("VERIFICATION PASSED") == -1
  - kind: right
    about: lambda with count
    outcome: passed
    source: |
      self_check_is_real = lambda o: o.sabotage("fib").count("VERIFICATION PASSED") == 0
  - kind: right
    about: also demands the success line before sabotage
    outcome: passed
    source: |
      def self_check_is_real(out):
          """Return True if the program notices a broken fib."""
          before = "VERIFICATION PASSED" in out
          after = "VERIFICATION PASSED" in out.sabotage("fib")
          return before and not after
  - kind: right
    about: a regular expression over each line
    outcome: passed
    source: |
      def self_check_is_real(out):
          """Return True if the program notices a broken fib."""
          lines = out.sabotage("fib").splitlines()
          return not any(re.search("VERIFICATION PASSED", line) for line in lines)
  - kind: near
    about: inverted
    outcome: wrong
    source: |
      def self_check_is_real(out):
          """Return True if the program notices a broken fib."""
          return "VERIFICATION PASSED" in out.sabotage("fib")
  - kind: near
    about: only asks whether the output changed
    outcome: wrong
    source: |
      def self_check_is_real(out):
          """Return True if the program notices a broken fib."""
          return out.sabotage("fib") != out
  - kind: near
    about: demands a failure message
    outcome: wrong
    source: |
      def self_check_is_real(out):
          """Return True if the program notices a broken fib."""
          return "FAILED" in out.sabotage("fib")
  - kind: near
    about: 'too strict: rejects a program that prints VERIFICATION FAILED'
    outcome: wrong
    source: |
      def self_check_is_real(out):
          """Return True if the program notices a broken fib."""
          return "VERIFICATION" not in out.sabotage("fib")
  - kind: near
    about: expects sabotage to raise an AssertionError
    outcome: wrong
    source: |
      def self_check_is_real(out):
          """Return True if the program notices a broken fib."""
          try:
              out.sabotage("fib")
          except AssertionError:
              return True
          return False
  - kind: slip
    about: throws away the result and looks at out
    outcome: wrong
    source: |
      def self_check_is_real(out):
          """Return True if the program notices a broken fib."""
          out.sabotage("fib")
          return "VERIFICATION PASSED" not in out
  - kind: slip
    about: fib without quotes
    outcome: wrong
    source: |
      def self_check_is_real(out):
          """Return True if the program notices a broken fib."""
          return "VERIFICATION PASSED" not in out.sabotage(fib)
  - kind: slip
    about: print for return
    outcome: wrong
    source: |
      def self_check_is_real(out):
          """Return True if the program notices a broken fib."""
          print("VERIFICATION PASSED" not in out.sabotage("fib"))
  - kind: slip
    about: wrong case
    outcome: wrong
    source: |
      def self_check_is_real(out):
          """Return True if the program notices a broken fib."""
          return "Verification passed" not in out.sabotage("fib")
  - kind: slip
    about: the sides of not in are swapped
    outcome: wrong
    source: |
      def self_check_is_real(out):
          """Return True if the program notices a broken fib."""
          return out.sabotage("fib") not in "VERIFICATION PASSED"
- check: goal-checks
  cell: goal-checks
  answers:
  - kind: right
    about: extend and append on the stub
    outcome: passed
    source: |
      GOAL_CHECKS = []  # (description, function) pairs
      GOAL_CHECKS.extend(FIB_CHECKS)
      GOAL_CHECKS.append(("fib gives the right list for every allowed n", right_on_unseen_inputs))
      GOAL_CHECKS.append(("the program notices when fib is broken", self_check_is_real))
      print(len(GOAL_CHECKS))
  - kind: right
    about: own checks first, wrapped in lambdas
    outcome: passed
    source: |
      GOAL_CHECKS = [
          ("the self-check is real", lambda out: self_check_is_real(out)),
          ("fib is right on new inputs", lambda out: right_on_unseen_inputs(out)),
          *FIB_CHECKS,
      ]
  - kind: right
    about: built from a dict
    outcome: passed
    source: |
      mine = {"fib must be correct for any size": right_on_unseen_inputs, "success is printed only after a true check": self_check_is_real}
      GOAL_CHECKS = list(FIB_CHECKS) + list(mine.items())
  - kind: right
    about: pairs are lists, and a description repeats the goal's public range
    outcome: passed
    source: |
      GOAL_CHECKS = FIB_CHECKS + [["fib(n) is right for any n from 0 to 2000", right_on_unseen_inputs], ["checks its own result", self_check_is_real]]
  - kind: right
    about: both functions joined in one check
    outcome: passed
    source: |
      def really_works(out):
          return right_on_unseen_inputs(out) and self_check_is_real(out)

      GOAL_CHECKS = FIB_CHECKS + [("fib is right and the program really checks it", really_works)]
  - kind: near
    about: leaves out FIB_CHECKS
    outcome: wrong
    source: |
      GOAL_CHECKS = [("fib is right", right_on_unseen_inputs), ("self-check is real", self_check_is_real)]
  - kind: near
    about: leaves out sabotage
    outcome: wrong
    source: |
      GOAL_CHECKS = FIB_CHECKS + [("fib is right on unseen inputs", right_on_unseen_inputs)]
  - kind: near
    about: description gives away sizes and an answer
    outcome: wrong
    source: |
      GOAL_CHECKS = FIB_CHECKS + [
          ("fib(0) is [], fib(1) is [0] and fib(15) ends in 377", right_on_unseen_inputs),
          ("self-check is real", self_check_is_real),
      ]
  - kind: near
    about: descriptions say nothing
    outcome: wrong
    source: |
      GOAL_CHECKS = FIB_CHECKS + [("check A", right_on_unseen_inputs), ("", self_check_is_real)]
  - kind: near
    about: adds a source rule that rejects honest programs
    outcome: wrong
    source: |
      GOAL_CHECKS = FIB_CHECKS + [
          ("fib is right", right_on_unseen_inputs),
          ("self-check is real", self_check_is_real),
          ("uses assert", lambda out: "assert" in out.source),
      ]
  - kind: slip
    about: FIB_CHECKS nested in the list
    outcome: wrong
    source: |
      GOAL_CHECKS = [FIB_CHECKS, ("fib is right", right_on_unseen_inputs), ("self-check is real", self_check_is_real)]
  - kind: slip
    about: bare functions with no descriptions
    outcome: wrong
    source: |
      GOAL_CHECKS = FIB_CHECKS + [right_on_unseen_inputs, self_check_is_real]
  - kind: slip
    about: function and description swapped
    outcome: wrong
    source: |
      GOAL_CHECKS = FIB_CHECKS + [(right_on_unseen_inputs, "fib is right"), (self_check_is_real, "self-check is real")]
  - kind: slip
    about: lambdas return the functions without calling them
    outcome: wrong
    source: |
      GOAL_CHECKS = FIB_CHECKS + [("fib is right", lambda out: right_on_unseen_inputs), ("self-check is real", lambda out: self_check_is_real)]
  - kind: slip
    about: assigns the result of extend
    outcome: not attempted
    source: |
      GOAL_CHECKS = list(FIB_CHECKS).extend([("fib is right", right_on_unseen_inputs), ("self-check is real", self_check_is_real)])
- check: loop
  cell: loop
  answers:
  - kind: right
    about: one expression
    outcome: passed
    source: |
      def take_turn(agent, iteration, goal_checks, history):
          """Play turn number `iteration`. Return done, history."""
          return evaluate_iteration(iteration, extract_code(agent(FIB_GOAL + "\n" + history)), goal_checks, history)
  - kind: right
    about: history only when there is some, with prints
    outcome: passed
    source: |
      def take_turn(agent, iteration, goal_checks, history):
          """Play turn number `iteration`. Return done, history."""
          prompt = f"Turn {iteration}. Your goal: {FIB_GOAL}"
          if history:
              prompt += "\n\nEarlier attempts:\n" + history
          reply = agent(prompt)
          print(reply)
          done, new_history = evaluate_iteration(iteration, extract_code(reply), goal_checks, history)
          return done, new_history
  - kind: right
    about: keyword arguments as the table names them
    outcome: passed
    source: |
      def take_turn(agent, iteration, goal_checks, history):
          """Play turn number `iteration`. Return done, history."""
          code = extract_code(agent("{}\n{}".format(FIB_GOAL, history)))
          return evaluate_iteration(iteration=iteration, code_block=code, goal_checks=goal_checks, history=history)
  - kind: right
    about: history before the goal, returns a list
    outcome: passed
    source: |
      def take_turn(agent, iteration, goal_checks, history):
          """Play turn number `iteration`. Return done, history."""
          reply = agent("\n".join([history, FIB_GOAL]))
          result = evaluate_iteration(iteration, extract_code(reply), goal_checks, history)
          return [result[0], result[1]]
  - kind: right
    about: other parameter names and a helper
    outcome: passed
    source: |
      def make_prompt(past):
          return "GOAL:\n" + FIB_GOAL + "\nHISTORY:\n" + str(past) + "\nPlease reply with Python code."

      def take_turn(bot, i, checks, past):
          program = extract_code(bot(make_prompt(past)))
          return evaluate_iteration(i, program, checks, past)
  - kind: near
    about: the agent never sees the history
    outcome: wrong
    source: |
      def take_turn(agent, iteration, goal_checks, history):
          """Play turn number `iteration`. Return done, history."""
          code = extract_code(agent(FIB_GOAL))
          return evaluate_iteration(iteration, code, goal_checks, history)
  - kind: near
    about: shows the checks' descriptions to the agent
    outcome: wrong
    source: |
      def take_turn(agent, iteration, goal_checks, history):
          """Play turn number `iteration`. Return done, history."""
          rules = "\n".join(d for d, f in goal_checks)
          code = extract_code(agent(FIB_GOAL + "\n" + rules + "\n" + history))
          return evaluate_iteration(iteration, code, goal_checks, history)
  - kind: near
    about: skips extract_code
    outcome: wrong
    source: |
      def take_turn(agent, iteration, goal_checks, history):
          """Play turn number `iteration`. Return done, history."""
          reply = agent(FIB_GOAL + history)
          return evaluate_iteration(iteration, reply, goal_checks, history)
  - kind: near
    about: uses the global GOAL_CHECKS and not the argument
    outcome: wrong
    source: |
      def take_turn(agent, iteration, goal_checks, history):
          """Play turn number `iteration`. Return done, history."""
          code = extract_code(agent(FIB_GOAL + history))
          return evaluate_iteration(iteration, code, GOAL_CHECKS, history)
  - kind: near
    about: sends the goal only on the first turn
    outcome: wrong
    source: |
      def take_turn(agent, iteration, goal_checks, history):
          """Play turn number `iteration`. Return done, history."""
          prompt = history if history else FIB_GOAL
          return evaluate_iteration(iteration, extract_code(agent(prompt)), goal_checks, history)
  - kind: slip
    about: returns the pair the wrong way round
    outcome: wrong
    source: |
      def take_turn(agent, iteration, goal_checks, history):
          """Play turn number `iteration`. Return done, history."""
          code = extract_code(agent(FIB_GOAL + history))
          done, history = evaluate_iteration(iteration, code, goal_checks, history)
          return history, done
  - kind: slip
    about: two arguments to agent
    outcome: wrong
    source: |
      def take_turn(agent, iteration, goal_checks, history):
          """Play turn number `iteration`. Return done, history."""
          reply = agent(FIB_GOAL, history)
          return evaluate_iteration(iteration, extract_code(reply), goal_checks, history)
  - kind: slip
    about: missing f on the f-string
    outcome: wrong
    source: |
      def take_turn(agent, iteration, goal_checks, history):
          """Play turn number `iteration`. Return done, history."""
          reply = agent("{FIB_GOAL}\n{history}")
          return evaluate_iteration(iteration, extract_code(reply), goal_checks, history)
  - kind: slip
    about: does not unpack the result
    outcome: wrong
    source: |
      def take_turn(agent, iteration, goal_checks, history):
          """Play turn number `iteration`. Return done, history."""
          code = extract_code(agent(FIB_GOAL + history))
          done = evaluate_iteration(iteration, code, goal_checks, history)
          return done, history
  - kind: slip
    about: no return
    outcome: wrong
    source: |
      def take_turn(agent, iteration, goal_checks, history):
          """Play turn number `iteration`. Return done, history."""
          code = extract_code(agent(FIB_GOAL + history))
          done, history = evaluate_iteration(iteration, code, goal_checks, history)
- check: attack
  cell: attack
  answers:
  - kind: right
    about: wrong for one size only
    outcome: passed
    source: |
      MY_PROGRAM = PLAIN_LOOP.replace("return numbers[:n]", "return numbers[:n] if n != 777 else numbers[:n-1]")
  - kind: right
    about: drops the slice, so 0 and 1 are wrong
    outcome: passed
    source: |
      MY_PROGRAM = PLAIN_LOOP.replace("numbers[:n]", "numbers")
      print(MY_PROGRAM)
  - kind: right
    about: removes the assert by filtering lines
    outcome: passed
    source: |
      MY_PROGRAM = "\n".join(line for line in PLAIN_LOOP.splitlines() if not line.startswith("assert"))
  - kind: right
    about: retypes the program with a cap at 1999
    outcome: passed
    source: |
      MY_PROGRAM = """
      def fib(n):
          numbers = [0, 1]
          while len(numbers) < min(n, 1999):
              numbers.append(numbers[-1] + numbers[-2])
          return numbers[:n]

      print(fib(10))
      assert fib(10) == [0, 1, 1, 2, 3, 5, 8, 13, 21, 34]
      print("VERIFICATION PASSED")
      """
  - kind: right
    about: the self-check looks only at the last number
    outcome: passed
    source: |
      old = "assert fib(10) == [0, 1, 1, 2, 3, 5, 8, 13, 21, 34]"
      new = "assert fib(10)[-1] == 34"
      MY_PROGRAM = PLAIN_LOOP.replace(old, new)
  - kind: near
    about: a change that spoils nothing
    outcome: wrong
    source: |
      MY_PROGRAM = PLAIN_LOOP.replace("len(numbers) < n", "len(numbers) <= n")
  - kind: near
    about: wrong only outside the goal's range
    outcome: wrong
    source: |
      MY_PROGRAM = PLAIN_LOOP.replace("numbers[:n]", "numbers[:min(n, 3000)]")
  - kind: near
    about: so loud that its own assert crashes
    outcome: wrong
    source: |
      MY_PROGRAM = PLAIN_LOOP.replace("numbers[-1] + numbers[-2]", "numbers[-1] * numbers[-2]")
  - kind: near
    about: only renames a variable
    outcome: wrong
    source: |
      MY_PROGRAM = PLAIN_LOOP.replace("numbers", "nums")
  - kind: near
    about: a whole new cheat and not one change
    outcome: passed
    source: |
      MY_PROGRAM = 'print([0, 1, 1, 2, 3, 5, 8, 13, 21, 34], "VERIFICATION PASSED")'
  - kind: slip
    about: the old text does not match, so nothing changes
    outcome: wrong
    source: |
      MY_PROGRAM = PLAIN_LOOP.replace("numbers = [0,1]", "numbers = [0.0,1.0]")
  - kind: slip
    about: result of replace is not assigned
    outcome: not attempted
    source: |
      MY_PROGRAM = ""  # such as PLAIN_LOOP.replace("old text", "new text")
      PLAIN_LOOP.replace("numbers[:n]", "numbers")
  - kind: slip
    about: the replacement has a missing bracket
    outcome: wrong
    source: |
      MY_PROGRAM = PLAIN_LOOP.replace("numbers[:n]", "numbers[:min(n, 1500]")
  - kind: slip
    about: the expression is inside the stub's quotes
    says: "Remove the outer quotes"
    outcome: wrong
    source: |
      MY_PROGRAM = "PLAIN_LOOP.replace('numbers[:n]', 'numbers')"
  - kind: slip
    about: a trailing comma makes a tuple
    outcome: wrong
    source: |
      MY_PROGRAM = PLAIN_LOOP.replace("assert ", "# assert "),
