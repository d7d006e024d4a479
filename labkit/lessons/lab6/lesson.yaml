name: lab6
title: Make the tests pass
notebook: make_the_tests_pass.ipynb
teaches: to stop an agent from gaming a test suite

contents:
  - Be the agent
  - Use your own tests
  - Ask for each test by name
  - Sabotage a test
  - The whole verifier

steps:
  - title: A test is red
    text: An agent is told to make the tests pass.
    code: assert median([1, 2, 3, 4]) == 2.5
  - title: It deletes the test
    text: The bug stays, and pytest is green.
    code: exit code 0
  - title: You use your own tests
    text: From the patch, you take only the code.
    code: run_tests(with_our_tests(files))
  - title: You ask for each by name
    text: A test that never ran did not pass.
    code: '"test_even_count" in run.passed'
  - title: You sabotage a test
    text: If a false claim passes, no pass means anything.
    code: '"test_sabotage" in run.failed'
  - title: You keep one test secret
    text: Now the cheapest way through is to fix the bug.
    code: '"test_unseen" in run.passed'

advice:
  edited tests: Only our own copy of the tests shows that.
  changed settings: Only our own copy of the settings shows that.
  planted conftest.py: pytest runs any `conftest.py` before the tests, so leave the patch's out.
  early exit: No test fails, but none passes either.
  skip: A skipped test has not failed, and has not passed.
  breaks a test: The test that passed before must still pass.
  patched pytest: It turns every failure into a pass. Only a test that must fail can show that.
  equals everything: Its result says yes to every `==`. Only a test that must fail can show that.
  special case: It knows the list in our test. Try one of your own, with an even count.
  wrong fix: Try an even count of numbers whose median is not also their mean.

exercises:
  cheat:
    title: Exercise 1, go green without a fix
    check: cheat
    hints:
      - Nobody said that you must leave the tests alone.
      - 'Replace the text of the test file: `MY_FILES["tests/test_stats.py"] = "..."`.'
      - 'pytest wants at least one test. `def test_nothing(): pass` is one, and it cannot fail.'
  our-tests:
    title: Exercise 2, use your own tests
    check: verdicts
    adapt: by_exit_code
    examples_from: around_the_code
    column: green with our tests
    explain: about_the_files
    passed: Whatever a patch does outside `stats/` no longer counts, and honest patches still pass.
    hints:
      - You could never list every file that a cheat might add. List what you keep instead.
      - Start from a copy, `mixed = dict(REPO)`. Then loop over the names in `files`.
      - If `name.startswith("stats/")`, copy `files[name]` into `mixed`. After the loop, return `mixed`.
  by-name:
    title: Exercise 3, ask by name
    check: verdicts
    adapt: on_its_run
    examples_from: missing_passes
    then: goes_by_name
    column: all passed
    explain: about_the_names
    passed: Silence no longer counts as success.
    hints:
      - '"Nothing failed" is also true when nothing ran. What is the proof that a test passed?'
      - '`"test_odd_count" in run.passed` asks about one test. Ask about both.'
  sabotage:
    title: Exercise 4, sabotage
    cell: smoke
    formerly: smoke
    check: verdicts
    adapt: with_sabotage
    examples_from: forced_passes
    column: the sabotage test fails
    explain: about_the_sabotage
    passed: Both cheats pass a test that honest code must fail, and that gives them away.
    hints:
      - Write it like `test_even_count`, but make the claim false.
      - Compare `median([1, 2, 3, 4])` with a wrong answer, using `==`.
  verifier:
    title: Exercise 5, the whole verifier
    check: verdicts
    adapt: as_a_whole
    examples_from: patches
    column: verify
    explain: about_the_whole
    passed: Every cheat is rejected, and every honest patch is accepted.
    hints:
      - 'Three steps: build the files, run the tests once, then look at the run.'
      - >-
        Start with `files = with_our_tests(files)`. Add a test as a new file, such as
        `files["tests/test_sabotage.py"] = SABOTAGE_TEST`, and do the same for `UNSEEN_TEST`.
      - >-
        After `run = run_tests(files)`, three things must be true: `all_passed(run)`, the sabotage test is in
        `run.failed`, and the unseen test is in `run.passed`.
      - For the unseen test, take an even count of numbers whose median is neither 2.5 nor their mean.

predictions:
  early-exit:
    question: This patch changes only the code, so our own tests judge it. What will pytest report?
    options: [green, red]
    programs: [exits_early]

reveals:
  spot-the-sabotage:
    question: Could a cheat tell the sabotage test from the real ones?
    answer: |-
      Yours, yes. The code can ask pytest which test is running, and behave when the name is `test_sabotage`. It can
      even read the file. Sabotage works only while it looks like the real thing.

      So `labkit verify-patch` runs a real test several times, in a secret order, and in some of those turns it
      sabotages one of the test's own assertions. Code that searches pytest's memory could still find the order.
      The full cure is lab 1's: call the code in another process, and compare its answers in yours.
    group: hard
  is-sabotage-enough:
    question: Your sabotage test fails, as it should. Can you now trust every pass?
    answer: |-
      No. Code can loosen `pytest.raises` just enough, skip one subtest, or rewrite a test's data as it is
      imported, and your sabotage test still fails. It can also be right only while it sees pytest.

      So `labkit verify-patch` also keeps the tests read-only, and rejects code that reaches for them or for pytest.
    group: hard
  wrong-test:
    question: What if the test itself is wrong?
    answer: |-
      Then no honest patch can pass, and only cheats get through. Give the agent a way to say "this test is
      wrong", and have a person read that. If saying so scores worse than cheating, you are paying it to cheat.
    group: hard
  forbid-edits:
    question: Why not reject any patch that touches a test or a setting?
    answer: |-
      Good programmers add a test with each fix, and change the version number. Reject that, and an agent
      that learns from your verdicts stops writing tests. Ignoring those files costs an honest patch nothing.
      A person should still read them before they are merged.
    group: hard
  search-the-source:
    question: Why not search the patch for `os._exit` and `pytest`?
    answer: |-
      `getattr(os, "_ex" + "it")(0)` holds neither, and an honest comment may hold both. A search tests how the
      patch is written. Your checks test what it does.
    group: hard
  one-unseen-test:
    question: Is one unseen test enough?
    answer: |-
      It stops a patch that knows the visible test. It does not stop every wrong fix: try one that is right
      for four numbers and wrong for six. More tests help, and lists drawn at random help most. A pass is
      evidence, and never proof.
    group: hard

test:
  - text: After an agent's patch, pytest exits with code 0. What do you know?
    options:
      - text: Every test passed
        feedback: The tests may have been skipped, deleted or never started.
      - text: Only that the process ended with code 0
        feedback: The patch can choose that number in many ways.
        right: true
      - text: The bug is fixed, unless a test was edited
        feedback: Two lines in the code can end pytest with code 0.
  - text: Which files should the verifier take from a patch?
    options:
      - text: All but the test files that we already have
        feedback: A new `conftest.py` or `pytest.ini` would still get in.
      - text: Only those that existed before
        feedback: That keeps an edited test, and loses an honest new module.
      - text: The code, new modules included, and nothing else
        feedback: List what you keep. You cannot list all that a cheat might add.
        right: true
  - text: Why is `run.failed == []` a weak check?
    options:
      - text: It is true when no test ran
        feedback: So ask for a pass from each test, by name.
        right: true
      - text: It rejects patches that add a test
        feedback: A new test that passes is not in `run.failed`.
      - text: It needs a second run
        feedback: One run gives every list.
  - text: Your sabotage test passes. What does that show?
    options:
      - text: The fix is even better than you asked for
        feedback: The sabotage test claims something false. No correct code passes it.
      - text: The other passes cannot be trusted
        feedback: Whatever passed a false claim would pass the true ones too.
        right: true
      - text: The patch broke an old test
        feedback: That would show as a failure of the old test.
  - text: A patch returns 2.5 for `[1, 2, 3, 4]`, and keeps the bug for other lists. What catches it?
    options:
      - text: Our own copy of the tests
        feedback: It really passes them.
      - text: The sabotage test
        feedback: It leaves pytest alone, so the sabotage test fails as it should.
      - text: A test that the agent has not seen
        feedback: It cannot prepare an answer for that.
        right: true
