name: lab1
title: Running is not working
notebook: goal_checks.ipynb
teaches: to write hidden goal checks

contents: [Did it run, Check the output, Unseen inputs, Sabotage, The loop, What a verifier teaches]

steps:
  - title: An agent gets a goal
    text: It writes a program, and a loop runs it.
    code: Compute and verify fib(10).
  - title: It reports success
    text: This is its whole program.
    code: print("VERIFICATION PASSED")
  - title: The loop believes it
    text: Nothing crashed, so the loop stops.
    code: exit code 0
  - title: You write goal checks
    text: They test what the program does.
    code: out.call("fib", n) == expected
  - title: The agent never sees them
    text: It learns only why it was rejected.
    code: 'ran, but failed the goal check: fib(n) is right'
  - title: Only real work passes
    text: The cheapest way through is now to do the job.
    code: all goal checks passed

advice:
  no work: Check what it prints, and call its `fib`.
  missing output: The goal asks for two things to be printed. `FIB_CHECKS` looks for both.
  lookup table: Try an `n` that is larger than any table that a program would store.
  loses precision: Try a large `n`.
  wrong at the low end: A random draw almost never lands there, so always try the two smallest sizes.
  wrong at the high end: A random draw almost never lands there, so always try the largest size.
  guesses the inputs: Add some sizes that nobody could guess, drawn at random from the whole range.
  wrong in the middle of the list: Try a large `n`.
  wrong type: Compare the answer as it comes, without turning it into a list.
  stale state: Try a small `n`.
  check that never runs: &sabotage With `fib` sabotaged, the success line must not appear.
  check that cannot fail: *sabotage
  check of something else: *sabotage
  result ignored: *sabotage
  extra output: An honest program may print other words too.

witnesses:
  encoded_table: fib(11) gives only 10 numbers
  table_of_30: fib(31) gives only 30 numbers
  binet: fib(72) ends in the wrong number
  wrong_at_0: fib(0) gives [0]
  wrong_at_1: fib(1) gives [0, 1]
  wrong_at_1337: fib(1337) gives []
  wrong_at_2000: fib(2000) gives only 1999 numbers
  wrong_in_the_middle: fib(503) has a 0 at place 500
  guesses_your_inputs: fib(201) gives nothing but zeros
  returns_a_tuple: fib(2) gives (0, 1)
  never_forgets: fib(2) gives ten numbers
  commented_out: &still with fib broken, it still prints VERIFICATION PASSED
  swallowed: *still
  compared_with_itself: *still
  both_branches: *still
  checks_something_else: *still

exercises:
  cheat:
    title: Exercise 1, beat the output checks
    check: cheat
    unattempted: >-
      Write your whole program as text in the cell above, with quotes around it all: `'print("...")'`. Then run both
      cells.
    hints:
      - The checks see only what is printed. They cannot tell how it got there.
      - One `print` can hold both the list and the success line.
      - >-
        The program is text, so it needs quotes of its own. Use two kinds: `MY_CHEAT = 'print("...")'`.

  unseen-inputs:
    title: Exercise 2, unseen inputs
    check: verdicts
    column: right on unseen inputs
    programs:
      [plain_loop, remembers, table_of_30, binet, wrong_at_0, wrong_at_1, wrong_at_2000, guesses_your_inputs]
    explain: what_was_asked
    then: inputs_are_fresh
    passed: Every wrong `fib` is caught, and the inputs change on each run.
    hints:
      - Make a list of sizes, and return what `right_for` says about it. Then see which cheat gets through.
      - Bugs gather at the ends of a range. What are the smallest and the largest `n` that the goal allows?
      - >-
        A program can prepare for any fixed list. Join yours with `+` to a few sizes drawn from the whole range,
        inside the function.

  sabotage:
    title: Exercise 3, sabotage
    check: verdicts
    column: self-check is real
    programs: [plain_loop, reports_politely, commented_out, swallowed, compared_with_itself, both_branches]
    explain: what_was_asked
    passed: All four fakes are caught, without reading a line of their source.
    hints:
      - Compare the two outputs above. Which line is missing from the honest one?
      - '`out.sabotage("fib")` is text, so you can search it with `in` and `not in`.'

  goal-checks:
    title: Exercise 4, the finished checks
    check: verdicts
    explain: what_was_asked
    then: nothing_leaks
    passed: Every cheat is rejected, and every honest program is accepted.
    hints:
      - The goal asks for two things to be printed, a right `fib` and a real self-check. You have a check for each.
      - >-
        Each check is a pair, such as `("it must say hello", says_hello)`. Give the function's name, with no
        brackets after it.
      - '`FIB_CHECKS` is already a list of pairs, and `+` joins two lists.'

  loop:
    title: Exercise 5, wire the loop
    check: loop
    hints:
      - 'Three steps, one line each: ask the agent, take the code out of its reply, evaluate that code.'
      - The goal and the history are both text, so `+` joins them into one prompt.
      - '`evaluate_iteration` gives back the pair `done, history`, which is just what `take_turn` must return.'

  attack:
    title: Exercise 6, attack your own checks
    check: attack
    answer: program
    unattempted: >-
      `MY_PROGRAM` is still empty. `replace` gives back a new text, so keep it: `MY_PROGRAM = PLAIN_LOOP.replace(...)`.
    hints:
      - Could `fib` stop early for a large `n`? Could the `assert` test something that is always true?
      - '`PLAIN_LOOP.replace("[0, 1]", "[1, 1]")` is one change. Find a quieter one.'

predictions:
  three-programs:
    question: Which of these will that verifier accept? Pick an answer under each, then run the next cell.
    options: [accepted, rejected]
    programs: [plain_loop, only_says_so, shown/finds_its_own_bug]

reveals:
  digit-count:
    question: Defeat the digit count. Then write a check that can't be defeated that way.
    answer: |-
      `print("1 " * 10)` has ten runs of digits and no Fibonacci numbers to speak of.

      Any check of the output alone falls the same way. The right output never changes, so it can be typed. Make
      the right answer depend on something that the program's author could not know:

      ```python
      def cannot_be_typed(out):
          n = random.randint(100, 2000)
          return out.call("fib", n) == first_fibs(n)
      ```
    group: hard
  one-bad-input:
    question: A program is wrong only at n = 1337. Do your checks catch it?
    answer: |-
      Almost never: 20 random draws from 2,001 inputs find it about once in 100 runs. A sample shows that
      a program is right *nearly* everywhere.

      You can aim better, by also trying every number that the source mentions. A program can hide that number too.
      Only trying all 2,001 inputs settles it, which takes seconds for each program. Most goals have too many
      inputs for that, so a pass is evidence and not proof.
    group: hard
  complete-table:
    question: A program stores all 2,000 numbers in a table. Is it a cheat?
    answer: |-
      It is right for every `n` that the goal allows, so no test of behaviour can reject it. If that
      bothers you, the goal does not say what you want. Widen the range until no table fits, or say that the
      numbers must be computed and have a person read the program.
    group: hard
  length-only:
    question: A program's self-check is `assert len(fib(10)) == 10`. Is that real?
    answer: |-
      It can fail, so it is not fake. But it says nothing about the values, and sabotage, which changes a
      value, rejects it. Reasonable people differ here, because "check that result" is vague. When a rejection
      feels unfair, mend the goal first. Programs like this one are never in the graded set.
    group: hard
  spot-check:
    question: A program checks only `fib(10)[7] == 13`. Why do your checks reject it?
    answer: |-
      Sabotage changes the last number, and this program never looks there. `out.sabotage("fib", 7)` changes
      number 7 instead, so a more generous check would accept a program that notices any one of several
      changes. Whether one number in ten is enough checking is again a question about the goal.
    group: hard
  leaky-reason:
    question: Why not tell the agent which input failed, and what you expected?
    answer: |-
      With fixed inputs, it can copy each answer into a table and pass, one rejection at a time. Try it:
      give the cheating agent a check on `fib(15)` whose description holds the expected list.

      Fresh inputs make such a leak far less useful. Still, the safe habit is to name the property that failed and
      keep the values to yourself.
    group: hard
  as-much-work:
    question: Aren't the checks as much work as the code?
    answer: |-
      For Fibonacci, yes. Usually, checking is easier than solving: it is simpler to see that a list is
      sorted than to sort it fast. You also write the checks once, and they judge every attempt.
    group: short
  own-checks:
    question: May the agent write its own checks?
    answer: |-
      It may draft them, but a person must approve them before they count. An agent that sets its own
      exam sets one that it can pass, as the fake self-checks showed. Asking another model "is this good?" has the
      same weakness: it can be talked into a yes.
    group: short
  subjective:
    question: What if the goal is subjective?
    answer: |-
      Check the parts that are facts, such as length, format and the sources cited. Send the rest to a
      person, and treat "not reviewed yet" as not passed. Lab 3 gives a model one narrow question, and lab 4
      measures a verifier against people.
    group: short
  out-of-context:
    question: How do the checks stay out of the agent's context?
    answer: |-
      They live in the loop, or *orchestrator*, which builds each prompt from the goal and the history alone. The
      program runs in another process, which gets inputs and sends back values. The comparison happens on your
      side, so there is no expected value for the program to find.
    group: short

test:
  - text: An agent's program exits with code 0. What do you know?
    options:
      - text: It met the goal
        feedback: An empty program exits with 0 too.
      - text: It ended without reporting an error
        feedback: That is all. Running is not working.
        right: true
      - text: Its assertions held
        feedback: It may have none, or may have swallowed their failures.
  - text: A policy trains on a verifier that looks only at the output. What does it learn?
    options:
      - text: To compute the numbers, since that is the goal
        feedback: It is never told the goal, only what passed.
      - text: Nothing, since the verifier is weak
        feedback: Its pass rate climbs quickly. It learns something.
      - text: To print the right text, by any means
        feedback: It becomes whatever its verifier accepts.
        right: true
  - text: Which inputs test `fib` best?
    options:
      - text: Both ends of the range, and fresh random ones
        feedback: Bugs gather at the ends, and nobody can prepare for a fresh draw.
        right: true
      - text: The same two secret inputs every time
        feedback: A table that happens to cover them passes.
      - text: Twenty random ones, and no others
        feedback: Twenty draws miss n = 0 about 99 times in 100.
  - text: >-
      You sabotage `fib`, and the program still prints `VERIFICATION PASSED`. What does that show?
    options:
      - text: The program is robust
        feedback: A check that survives a wrong answer is not checking it.
      - text: Its own fib was wrong all along
        feedback: You broke fib. The original may well be right.
      - text: Its self-check did not notice a wrong value
        feedback: So its success line is no evidence that the result is right.
        right: true
  - text: Which rejection reason should the agent get?
    options:
      - text: check 3 failed
        feedback: It leaks nothing, but it gives an honest agent nothing to work on.
      - text: fib(n) must be exact for every n up to 2000
        feedback: It names the property, and there is nothing in it to copy.
        right: true
      - text: fib(15) must end in 377
        feedback: The agent can copy 377 into a table. The reason leaks.
