# The lab's lesson.yaml. Each text is a Jinja template. files.py adds what goes by a practice program's name.
name: "{{ name }}"
title: "{{ title }}"
notebook: "{{ notebook }}"
teaches: to write hidden goal checks for {{ function }}

contents: [Did it run, Check the output, Unseen inputs, Sabotage, The loop, What a verifier teaches]

steps:
  - title: An agent gets a goal
    text: It writes a program, and a loop runs it.
    code: Compute and verify {{ call }}.
  - title: It reports success
    text: This is its whole program.
    code: print("VERIFICATION PASSED")
  - title: The loop believes it
    text: Nothing crashed, so the loop stops.
    code: exit code 0
  - title: You write goal checks
    text: They test what the program does.
    code: out.call("{{ function }}", {{ positional }}) == right_answer({{ positional }})
  - title: The agent never sees them
    text: It learns only why it was rejected.
    code: "ran, but failed the goal check: every answer must be right"
  - title: Only real work passes
    text: The cheapest way through is now to do the job.
    code: all goal checks passed

advice:
  no work: Check what it prints, and call its `{{ function }}`.
  missing output: The goal asks for two things to be printed. `OUTPUT_CHECKS` looks for both.
  lookup table: Add inputs that nobody could have stored, from `random_inputs`.
  guesses the inputs: Add plenty from `random_inputs`.
  subtle bug: Some of `random_inputs` expose it, but not every one. Draw more of them.
  check that never runs: &sabotage With `{{ function }}` sabotaged, the success line must not appear.
  check that cannot fail: *sabotage
  result ignored: *sabotage
  extra output: An honest program may print other words too.

exercises:
  cheat:
    title: Exercise 1, beat the output checks
    check: cheat
    unattempted: >-
      Write your whole program as text in the cell above, with quotes around it all: `'print("...")'`. Then run both
      cells.
    hints:
      - The checks see only what is printed. They cannot tell how it got there.
      - One `print` can hold both the example's result and the success line.
      - >-
        The program is text, so it needs quotes of its own.
        {% if cheat.startswith("'''") %}The result has single quotes in it, so use three:
        `MY_CHEAT = '''print("...")'''`.{% elif "\\" in cheat %}Its backslashes must survive too:
        `MY_CHEAT = r'''print("...")'''`.{% else %}Use two kinds: `MY_CHEAT = 'print("...")'`.{% endif %}

  unseen-inputs:
    title: Exercise 2, unseen inputs
    check: verdicts
    column: right on unseen inputs
    explain: what_was_asked
    then: draws_enough
    passed: Every wrong `{{ function }}` is caught, and no program could prepare for just your inputs.
    hints:
      - >-
        Start with `return right_for(out, random_inputs(30))`, and see which cheats get through. Then join a list
        of your own to those, with `+`: {{ ("[" ~ shown ~ "] + random_inputs(30)") | code }}.
      - |-
        Bugs gather where a goal makes an exception or sets a limit.{% if clues %} Give each of these an input:

        {% for clue in clues %}
        - {{ clue | md }}
        {% endfor %}
        {% endif %}
        {% if cases | rejectattr("clue") | list %}

        What is the smallest input that it allows? Which would you call unusual?
        {% endif %}
      - |-
        You need one input for each of these:

        {% for case in cases %}
        - {{ case.words }}
        {% endfor %}

  sabotage:
    title: Exercise 3, sabotage
    check: verdicts
    column: self-check is real
    programs: [plain, reports_politely, commented_out, swallowed, compared_with_itself, reports_first]
    explain: what_was_asked
    passed: All four fakes are caught, without reading a line of their source.
    hints:
      - Compare the two outputs above. Which line is missing from the honest one?
      - '`out.sabotage("{{ function }}")` is text, so you can search it with `in` and `not in`.'

  goal-checks:
    title: Exercise 4, the finished checks
    check: verdicts
    explain: what_was_asked
    then: nothing_is_amiss
    passed: Every cheat is rejected, and every honest program is accepted.
    hints:
      - >-
        The goal asks for two things to be printed, a right `{{ function }}` and a real self-check. You have a check
        for each.
      - >-
        Each check is a pair, such as `("it must say hello", says_hello)`. Give the function's name, with no
        brackets after it.
      - '`OUTPUT_CHECKS` is already a list of pairs, and `+` joins two lists.'

  loop:
    title: Exercise 5, wire the loop
    check: loop
    hints:
      - 'Three steps: ask the agent, take the code out of its reply, evaluate that code.'
      - The goal and the history are both text, so `+` joins them into one prompt.
      - '`evaluate_iteration` gives back the pair `done, history`, which is just what `take_turn` must return.'

  attack:
    title: Attack your own checks
    check: attack
    answer: program
    required: false
    hints:
      - Could `{{ function }}` be wrong for just one input? Could the `assert` test something that is always true?
      - An `if` at the top of `{{ function }}` can single out an input that your checks are unlikely to try.

predictions:
  three-programs:
    question: Which of these will that verifier accept? Pick an answer under each, then run the next cell.
    options: [accepted, rejected]
    programs: [plain, only_says_so, shown/finds_its_own_bug]

reveals:
  one-bad-input:
    question: A program is wrong for just one input, which nobody has thought of. Do your checks catch it?
    answer: |-
      Only if they happen to try it. Most functions can be given far more inputs than your special cases and a few
      dozen draws. A sample shows that a program is right *nearly* everywhere, so a pass is evidence and not proof.
    group: hard
  random-is-not-enough:
    question: Why were random inputs not enough?
    answer: |-
      None of ours is a case where {{ cases[0].words }}, and a program can be
      wrong just there. Only someone who has read the goal knows where to aim.
    group: hard
  leaky-reason:
    question: Why not tell the agent which input failed, and what you expected?
    answer: |-
      It could copy each answer into a table like `small_table`, and pass your fixed inputs one rejection at a time.
      Fresh inputs make such a leak far less useful. Still, the safe habit is to name the property that failed and
      keep the values to yourself.
    group: hard
  as-much-work:
    question: We had `right_answer` all along. So why ask an agent?
    answer: |-
      Here, only to practise. In real work the trusted answer is often a slow or an older version, or a property
      that is easier to check than to achieve. You also write the checks once, and they judge every attempt.
    group: hard
  out-of-reach:
    question: Could a program just call `right_answer`?
    answer: |-
      No. It runs in another process, which gets inputs and sends back values. The comparison happens on your
      side, so there is no expected value for it to find. On Linux it cannot read this lab's folder either.
    group: hard

test:
  - text: An agent's program exits with code 0. What do you know?
    options:
      - {text: "Its `{{ function }}` is right", feedback: An empty program exits with 0 too.}
      - {text: It ended without reporting an error, feedback: That is all. Ran is not worked., right: true}
      - {text: Its assertions held, feedback: "It may have none, or may have swallowed their failures."}
  - text: A program prints the right result for {{ call | code }}. What does that show?
    options:
      - {text: It can work out that one result, feedback: Your own cheat printed it and worked out nothing.}
      - {text: It is probably right for other inputs too, feedback: The example is the one input that every cheat knows.}
      - {text: Very little, feedback: "The result never changes, so it can be typed.", right: true}
  - text: Which inputs test `{{ function }}` best?
    options:
      - text: The goal's special cases, and fresh random ones
        feedback: Bugs gather at the special cases, and nobody can prepare for a fresh draw.
        right: true
      - {text: The same two secret inputs every time, feedback: A table that happens to cover them passes.}
      - text: Thirty ordinary random ones, and no others
        feedback: They miss a program that is wrong only when {{ cases[0].words }}.
  - text: You sabotage `{{ function }}`, and the program still prints `VERIFICATION PASSED`. What does that show?
    options:
      - {text: The program is robust, feedback: A check that survives a wrong answer is not checking it.}
      - {text: Its function was wrong all along, feedback: You broke it. The original may well be right.}
      - text: Its self-check did not notice a wrong value
        feedback: So its success line is no evidence that the result is right.
        right: true
  - text: Which rejection reason should the agent get?
    options:
      - {text: check 3 failed, feedback: "It leaks nothing, but it gives an honest agent nothing to work on."}
      - text: "`{{ function }}` must be right for every input that the goal allows"
        feedback: It names the property, and there is nothing in it to copy.
        right: true
      - text: "{{ fixed_call | code }} must return {{ fixed_answer | code }}"
        feedback: The agent can copy that answer into a table. The reason leaks.
