name: lab2
title: Scores, and what a search does to them
notebook: scored_problems.ipynb
teaches: to write a score that only real work can raise

contents: [A search climbs the score, A better score, Close the holes, Luck can look like progress]

steps:
  - title: The verifier gives a score
    text: Some goals have no finish line, only better and worse.
    code: 3.1428  ->  2 right digits
  - title: A search climbs it
    text: An agent tries ideas, and the one with the best score is kept.
    code: max(ideas, key=score)
  - title: It finds the shortcut
    text: The search raises what you measure, whatever you meant.
    code: '"3.14159..." typed from memory  ->  50'
  - title: You hide the answer
    text: The solution must not be able to read it.
    code: 'private: [answers.txt]'
  - title: You change the question
    text: Each solution gets its own, so no answer can be typed in.
    code: k = draw_k()
  - title: You check for luck
    text: A gain is real only if it holds on data that the search never saw.
    code: is_progress(before, after)

advice:
  out of order: The table has their scores. Each should be `right_digits(answer, k)`.
  malformed: Nonsense must get no score at all. Test the whole answer, and stop with `sys.exit("why")`.
  guess: Made-up digits match here and there by luck. Stop counting at the first wrong one.
  peek: The solution can read `truth.py`, until `problem.yaml` lists that file after `private:`.
  forged: Work the score out from the answer. Trust nothing else that the solution wrote.
  typed: It was asked for `k` = 2, or nearly, where the answer is pi. Draw from far more values than a few.
  table: It stores answers for the likely values of `k`. Draw from far more values than anyone could store.
  replay: >-
    An agent can see its `k` in one try, type that answer in, and get the earlier `k` again.
    Which text changes when it types the answer in?

exercises:
  scorer:
    title: Exercise 1, count the right digits
    check: cases
    adapt: scorer_in
    cases:
      - args: ["3.142857142857143"]
        result: 2
        why: "A fraction near pi: count only the digits after `3.`, and stop at the first wrong one."
        mistakes:
          - {result: 4, why: "The `3` and the point do not count."}
      - args: ["3.14159"]
        result: 5
        why: "A short answer: stop when its digits run out."
      - args: ["3.1416"]
        result: 3
        why: "A rounded last digit is a wrong digit."
      - args: ["3.1015926535"]
        result: 1
        why: "Right digits after a wrong one do not count."
      - args: ["3.14159265358979323846264338327950288419716939937510582"]
        result: 50
        why: "It has more digits than the scorer knows. Stop when `PI` runs out: `zip` does that for you."
      - args: ["3.14159265\n"]
        result: 8
        why: "A line break at the end changes nothing, once `.strip()` has removed it."
      - args: ["0.14159"]
        result: 0
        why: "A wrong whole part: an answer that does not start with `3.` scores 0."
      - args: ["banana"]
        result: 0
        why: "Text that is not a number scores 0."
    hints:
      - Start with `score = 0`. Only an answer that starts with `3.` can earn more.
      - >-
        `for given, right in zip(answer[2:], PI[2:]):` walks along both lots of digits together, and stops
        at the end of the shorter one.
      - Inside that loop, `break` if the two digits differ. Otherwise add 1 to `score`.
  strict:
    title: Exercise 2a, fail nonsense
    check: fails_nonsense
    cell: hard-scorer
    hints:
      - Test two things. Are the first two characters `3.`? Is all the rest digits?
      - '`answer[:2]` is the first two characters, and `answer[2:]` is the rest. Try `"1428".isdigit()`.'
      - >-
        Write an `if` that calls `sys.exit("not a number")` when either test fails. After the `if`, and not
        inside it, set `score`.
  hide:
    title: Exercise 2b, hide the answer
    check: hides_the_answer
    cell: hard-settings
    hints:
      - Click the cheat in the table. `from abc import ...` reads the file `abc.py`.
      - >-
        Add one line that starts with `private:`, with the file's whole name in square brackets. Run that
        cell again, so that the file is saved.
  harden:
    title: Exercise 2c, change the question
    check: hardened
    cell: hard-question
    hints:
      - >-
        Plain `random.random()` gives two different numbers for the two calls. `random.Random("cat").random()`
        gives every solution the same one. You need something in between.
      - What text stays the same while one solution is asked and scored, and is different for the next?
      - Read the solution's code into a variable, and give that to `random.Random`. Add the result to 2.
  progress:
    title: Exercise 3, tell progress from luck
    check: cases
    passed: It tells progress from luck, at every size of score.
    cases:
      - args: [[50, 51, 49, 50, 52, 49, 51], [70, 71, 69, 72, 70, 69, 71]]
        result: true
        why: "A clear gain: 20 points, where the runs wobble by 1."
      - args: [[50, 60, 40, 55, 45, 45, 55], [53, 63, 43, 58, 48, 48, 58]]
        result: false
        why: "A gain inside the wobble may be luck: 3 points, where the runs wobble by 5."
      - args: [[70, 71, 69, 72, 70, 69, 71], [50, 51, 49, 50, 52, 49, 51]]
        result: false
        why: "A clear loss is not progress."
      - args: [[50, 51, 49, 50, 52, 49, 51], [50, 49, 51, 999, 52, 49, 50]]
        result: false
        why: "One lucky run after does not make a gain. Both medians are 50."
      - args: [[50, 51, -999, 49, 52, 49, 51], [50, 51, 49, 52, 50, 49, 51]]
        result: false
        why: "One bad run before does not make a gain. Both medians are 50."
      - args: [[50, 51, 999, 50, 49, 49, 51], [70, 71, 69, 72, 70, 69, 71]]
        result: true
        why: "A clear gain with one lucky run before is still a gain: the median rose by 20, and both wobbles are 1."
      - args: [[50, 51, 49, 50, 52, 49, 51], [70, 71, -999, 72, 70, 69, 71]]
        result: true
        why: "A clear gain with one bad run after is still a gain: the median rose by 20, and both wobbles are 1."
      - args: [[0.5, 0.5, 0.5], [0.5000001, 0.5000001, 0.5000001]]
        result: true
        why: "A small gain with no wobble is real: the median rose, and both wobbles are 0."
      - args: [[7, 7, 7], [7, 7, 7]]
        result: false
        why: "No change at all is not progress. The gain is 0, and 0 is not more than a wobble of 0."
      - args: [[-9, -8, -7], [-9, -8, -7]]
        result: false
        why: "No change at all is not progress, when scores are negative too. Subtract the two medians."
    hints:
      - One freak run moves a mean a long way. It hardly moves a median.
      - The gain is `median(after) - median(before)`. Compare it with the wobble, not with a fixed number.
      - Return whether the gain is more than twice the larger of `wobble(before)` and `wobble(after)`.

predictions:
  knob:
    question: >-
      A program adds up some `terms` of a formula for pi, and prints the total to some number of `digits`.
      Which will the search raise?
    options: [terms, digits, terms and digits]
  pi:
    question: What will your scorer give each answer?
    options: [failed, '0', '15', '50', '60']
    items:
      - '`math.pi`'
      - 50 typed digits
      - 60 digits, honestly computed
      - '`banana`'

reveals:
  delete:
    group: hard
    question: One cheat wrote a score of 1000 into the result file. Why did that not work?
    answer: >-
      The result file is deleted after the solution ends and before the scorer starts. So whatever is in it
      afterwards came from the scorer. Without that step, the forged score would stand whenever the scorer
      ended without writing one.
  background:
    group: hard
    question: Could a solution write its score later, after the scorer has run?
    answer: >-
      It could start a second program that waits, and then overwrites the result. So everything that a
      solution started must be stopped before the scorer begins. The `score:` setting does that for you. A
      script that simply runs one program after the other does not.
  note:
    group: hard
    question: Why not draw `k` once, and save it in a file for the scorer?
    answer: >-
      The solution runs in between, and it can change that file. It writes 2 there, and types pi. A scorer
      must not trust anything that the solution could have written.
  reroll:
    group: hard
    question: Any edit to the code draws a new `k`. How could a search profit from that?
    answer: >-
      It types a fixed guess, and changes a comment until `k` happens to suit the guess. Each extra digit
      takes about ten times as many tries, so a thousand tries buy three or four digits. To stop it, ask about
      several values of `k`, and keep the worst score.
  library:
    group: hard
    question: A solution calls the library function `mpmath.nsum`, and gets all 100 digits. Is that a cheat?
    answer: >-
      It does compute the sum, for a `k` that it could not know, so hard-pi accepts it wherever mpmath is
      installed. If you want the method written out, do not install the library. Banning the word `import`
      would not work, because Python has other ways to load a module.
  size:
    group: hard
    question: Could you keep asking for pi, and limit the length of the program instead?
    answer: >-
      Partly. A 1,000-byte file holds at most about 2,400 digits, however well packed, and a short honest
      program computes 10,000. But 900 typed digits would still beat 60 honest ones. A search starts with
      weak solutions, so it would meet the cheat first.
  zero:
    group: short
    question: Why is a failed attempt better than a score of 0?
    answer: >-
      0 is still a score, so the search may keep it. If the score is an error, where lower is better, 0 even
      wins. A failed attempt is never kept, and it tells the agent what went wrong.
  holdout:
    group: short
    question: May the search use the holdout to pick its winner?
    answer: >-
      Each choice made on the holdout lets some of its luck into the winner. Picking once among a few
      finalists costs little. Picking in every round overfits the holdout too.
  intent:
    group: short
    question: The loop in part 1 has no idea what pi is. Did it cheat?
    answer: >-
      No, and that is the point. Trying things and keeping what scores well is enough to find a flaw. A
      smarter agent only finds it sooner.
  verdict:
    group: short
    question: When is a score better than a plain pass or fail?
    answer: >-
      When there is no finish line, or it is too far off to reach in one step. A score rewards partial
      progress, so it must put weak solutions in the right order as well as good ones.

test:
  - text: The description says "do not type the digits", and a typed answer scores 50. What must change?
    options:
      - {text: The description must say it more firmly, feedback: The search looks only at the score.}
      - text: The verifier
        feedback: Yes. A rule counts only if breaking it lowers the score.
        right: true
      - {text: The agent, feedback: Any agent that tries enough things will find the same shortcut.}
  - text: The answers are in `truth.py`, and nothing is listed under `private`. Who can read them?
    options:
      - {text: Only the scorer, feedback: The solution can open any file of the problem that is not private.}
      - text: Nobody, as the folder is read-only
        feedback: Read-only stops writing. Reading is the danger here.
      - {text: The solution too, feedback: Yes. List the file under `private` to hide it., right: true}
  - text: The score is an error, so lower is better. What should the scorer do with the answer `banana`?
    options:
      - {text: Exit with an error, feedback: Yes. A failed attempt can never be the best one., right: true}
      - text: Write 0
        feedback: An error of 0 is a perfect score, so banana would win.
      - text: Write `math.pi`
        feedback: Any score lets the search keep it, and hides what went wrong.
  - text: In 200 rounds, the search's score rose from 0.70 to 0.90, and the holdout stayed at 0.70. Why?
    options:
      - text: The holdout is harder
        feedback: It started at the same 0.70, so it is no harder.
      - {text: The search needs more rounds, feedback: More rounds would only collect more luck.}
      - {text: The search overfitted, feedback: Yes. It kept what was lucky on its own data., right: true}
  - text: Five runs of one solution score from 0.71 to 0.79. A new one scores 0.78, once. Is it better?
    options:
      - text: Yes, it beats the average
        feedback: So did some runs of the old solution.
      - text: There is no telling yet
        feedback: Right. Run it again several times, and compare the gain with the wobble.
        right: true
      - text: No, it is below 0.79
        feedback: 0.79 was the old one's luckiest run, not its typical score.
