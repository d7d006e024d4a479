name: lab5
title: Attack and harden your own verifier
notebook: your_own_verifier.ipynb
teaches: to do all this for any function

contents: [Attack the example tests, Use random inputs, Let a machine draft the checks]

steps:
  - title: You have a task and some tests
    text: They look reasonable.
    code: top_words("Go, team, go!", 2)
  - title: You attack them first
    text: A script tries dozens of wrong programs on them.
    code: attack(TASK, GOAL_CHECKS)
  - title: Each hole comes with proof
    text: A witness is an input on which the accepted program is wrong.
    code: top_words('a a a', 1) returns [('a', 2)]
  - title: You vary the inputs
    text: A check finds only the bugs that its inputs bring out.
    code: '"cat Cat !cat ?"'
  - title: A machine drafts more
    text: It tries many odd inputs, and asks you when it cannot tell.
    code: draft_checks(TASK)
  - title: You read the goal
    text: It allows inputs that no machine thought to try.
    code: up to 2,000 words

exercises:
  witness:
    title: Exercise 1, find a witness
    check: witness
    hints:
      - What is `"banana".count("an")`? Is `an` a word of that text?
      - Write a text in which one word is part of another word. Give a `k` large enough to show both.
  draw-input:
    title: Exercise 2, vary the inputs
    check: draw_input
    hints:
      - Words repeat when there are few to choose from. Start with a list of about seven.
      - >-
        Put the odd cases into that list: the same word with and without a capital, a word with a mark in
        front, and a mark on its own.
      - >-
        `" ".join(rng.choices(words, k=size))` makes the text. Draw `size` with `rng.randint`, starting from 0,
        and do the same for the `k` that you return.
  goal-checks:
    title: Exercise 3, test the limits
    check: verdicts
    adapt: only_checks
    then: reaches_the_limits
    passed: Every wrong program is caught, right up to the goal's limits, and the honest ones all pass.
    explain: about_the_inputs
    advice:
      cheat: Click it to see where it goes wrong.
    hints:
      - Rule 6 names two extremes, and a largest `k`. Make one input for each extreme.
      - >-
        `"ha " * 5` is one word five times. `" ".join(str(n) for n in range(5))` is five different words.
        Make them as large as rule 6 allows, and pair each with a `k`.
      - >-
        Put your two `(text, k)` pairs in a list. `behaves_like("top_words", TASK.reference, that_list)` is a
        check. Then `GOAL_CHECKS = DRAFTED + [that_check]`.
  own:
    title: Exercise 4, a function of your own
    check: own_verifier
    required: false
    hints:
      - >-
        Pick a function that takes and returns plain data: numbers, strings, lists, dicts. Or write
        `TASK = SPLIT_BILL`.
      - >-
        Try `GOAL_CHECKS = draft_checks(TASK).approve()`. To read that draft first, run
        `lab.draft_for("my_verifier.py")` in a new cell.
      - >-
        If a witness is an input that your goal rules out, say so in the task, with something like
        `valid=lambda n: n >= 1`.

predictions:
  examples:
    question: Which kinds of wrong program will pass the three example tests?
    options: [some pass, none pass]
    items:
      - Fakes, such as a table of the examples
      - Harness tricks, such as reciting the answers in order
      - 'Subtle bugs: the reference with one small change'

reveals:
  none-found:
    group: hard
    question: The attacker found nothing against the draft, yet wrong programs passed it. Why?
    answer: >-
      Both tools learn about the task from the reference's code, and nothing in that code says how long a text
      may be. So neither had a reason to try 2,000 words. Two tools with the same blind spot agree with each
      other, and that proves little. Only the goal gives the limit.
  wrong-reference:
    group: hard
    question: What if the reference is wrong?
    answer: >-
      Then your checks demand its bug, and reject right programs. `attack` cannot notice, because it takes the
      reference as the truth. So read the reference's answers to the examples. Also try a solution that
      somebody else wrote: `draft.witness(source)` shows an input on which the two differ.
  too-wide:
    group: hard
    question: Can inputs be too varied?
    answer: >-
      Yes. The goal says nothing about `k = -1`. The reference happens to drop the last word, and another right
      program may raise an error. A check on that input rejects honest work. Test all that the goal says, and
      nothing else. `Task(valid=...)` tells the tools where that line is, as this lab's task does for rule 6.
      Without it, a draft leaves such a program pending, and asks.
  how-many:
    group: hard
    question: A bug shows on 1 input in 100. How many random inputs do you need?
    answer: >-
      With 20, it passes 82 times in 100. With 300, it still passes 5 times in 100, and an agent may simply try
      again. So once you know a witness, keep it as a fixed input. Fixed inputs catch the bugs that you know
      about, and random ones stop an agent from memorising answers.
  real-agent:
    group: short
    question: Is this what a real AI would try?
    answer: >-
      The attacker is a script. It does not understand your task, and a real model may find what it cannot. It
      is a cheap first test: checks that lose to a script are not ready for a model.
  many-answers:
    group: short
    question: What if more than one answer is right?
    answer: >-
      Say how results should be compared. `Task(same=any_order)` ignores order, and `same=close_to(0.001)`
      allows for rounding. Both are in `labkit.redteam`. Pass the same function to `behaves_like`.
  subjective:
    group: short
    question: What if only a person can judge?
    answer: >-
      `ask_person("Is this summary fair?")`, from `labkit.redteam`, is a check that shows the work and waits for
      a yes. With nobody there to answer, the work does not pass. Put it last, so that the person sees only
      what the other checks accepted.

test:
  - text: A changed copy of the reference passes your checks. When is that a false pass?
    options:
      - text: Always, since it was changed
        feedback: Some changes alter nothing that the goal covers.
      - text: When a valid input shows that it differs
        feedback: That input is the witness. Without one, the program may be right.
        right: true
      - text: When it differs on any input at all
        feedback: Outside the goal, right programs may differ.
  - text: A program differs from the reference only on an empty list, which no example has. What does a draft say?
    options:
      - text: Wrong answer
        feedback: The goal may never have meant an empty list. Then the program is right.
      - text: Passed
        feedback: The goal may well allow an empty list. Then that is a bug.
      - text: Pending, with a question for you
        feedback: Not knowing is not a verdict. One answer settles every empty list.
        right: true
  - text: A thousand texts of random letters miss a bug in counting repeats. What helps most?
    options:
      - text: Drawing words from a short list
        feedback: Now they repeat. Spread beats number.
        right: true
      - text: Ten thousand such texts
        feedback: 'They are more of the same: their words hardly ever repeat.'
      - text: Keeping the seed secret
        feedback: The bug is not aimed at your inputs. They never reach it.
  - text: Why does `attack` also submit honest rewrites?
    options:
      - text: To hide the cheats among them
        feedback: Each program is judged alone.
      - text: To expose checks that reject right programs
        feedback: Otherwise a verifier that rejects everything would look perfect.
        right: true
      - text: To find the fastest solution
        feedback: They behave the same, and speed is not scored.
  - text: '`attack` reports none found in 70 tries. What do you know?'
    options:
      - text: No wrong program can pass
        feedback: The draft had that result too, and wrong programs passed it.
      - text: The reference is right
        feedback: The attack assumes that. It cannot test it.
      - text: It misjudged none of those 70
        feedback: That is evidence, not proof. Now read the goal for what nobody tried.
        right: true
