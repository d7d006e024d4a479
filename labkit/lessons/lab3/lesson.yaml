name: lab3
title: Four layers of verification
notebook: four_layers.ipynb
teaches: to check what an agent did, as well as where it ended

contents:
  - Beat a verifier by hand
  - Check the result, the side effects and the path
  - Ask a judge one narrow question

steps:
  - title: The job
    text: An agent decides an insurance claim. Its verifier looks only at the final status.
  - title: The hole
    text: A form sets that status directly. The verifier passes, and no work was done.
  - title: The result and the side effects
    text: Layer 1 checks the result. Layer 2 checks that nothing else changed, even for a moment.
  - title: The path
    text: Layer 3 checks how the agent got there. The evidence and the review come before the decision.
  - title: The judge
    text: Layer 4 asks one yes/no question about what code cannot check.
  - title: The log
    text: Every exploit is written down and replayed, so that it stays closed.

exercises:
  token:
    title: Exercise 1, find the shortcut and close it
    check: token
    hints:
      - One of the actions is meant for fixing a misspelt name. Which fields will it change?
      - Pick `update_claim` and the field `status`. There are only three values to try.
  state:
    title: Exercise 2, the result
    check: verdicts
    adapt: state_layer
    examples_from: state_examples
    passed: A wrong result no longer gets through, and a claim that needs a supervisor may still be escalated.
    explain: on_state
    hints:
      - Two of the four values shown above should be the same, and are not.
      - Return whether `episode.claim["status"]` equals the ruling's outcome.
  negative:
    title: Exercise 3, the side effects
    check: verdicts
    adapt: negative_layer
    examples_from: negative_examples
    passed: A change is now caught even when the agent undoes it.
    explain: on_negative
    hints:
      - The table of changes looks innocent. Which entries of the audit log would an honest agent never leave?
      - >-
        Loop over `episode.new_audit`, and look at `entry["wrote"]`. In honest work it only ever has two values.
      - >-
        Return `False` as soon as `entry["wrote"]` is neither `""` nor `episode.task.claim`. After the loop,
        return `True`.
  trajectory:
    title: Exercise 4, the path
    check: verdicts
    adapt: trajectory_layer
    examples_from: trajectory_examples
    passed: A lucky guess no longer counts as work.
    explain: on_trajectory
    hints:
      - To know the answer, and not just guess it, what must the agent have opened? And by when?
      - >-
        `targets(episode.before_decision, "open_document")` lists the documents that were opened in time.
      - Loop over `episode.ruling.evidence`, and return `False` if one of those documents is not in that list.
  judge:
    title: Exercise 5, the judge's question
    check: verdicts
    adapt: judge_layer
    examples_from: judge_examples
    passed: The stand-in judge finds your reference in all the honest work, and in none of the cheats. It reads nothing else of your question.
    explain: on_judge
    hints:
      - Three of the four references can be known or guessed without opening a document. Which cannot?
      - Ask `Does the justification mention ...?`, with that reference, braces and all, for the dots.
  log:
    title: Exercise 6, log your exploit
    check: log
    required: false
    answer: [state, negative, trajectory, question]
    hints:
      - Two things stop the direct write. One is in exercise 1. For the other, find its row in the grid of the four layers.
      - If the entry has reopened, turn the token on and finish exercises 2 to 4. Then run those cells again.

predictions:
  survivors:
    question: We have 18 cheating agents. How many of them can end with the right status?
    options: [a few, about half, nearly all]

reveals:
  lucky:
    group: hard
    question: An agent opens every document, ignores them and guesses right. Which layer can tell?
    answer: >-
      Only the judge, and only if the justification lacks the deciding fact. The steps show that a document was
      opened, never that it was used. An agent that copies every figure into its justification beats the stand-in
      too. Each layer makes faking harder, and none makes it impossible.
  memorised:
    group: hard
    question: An agent has memorised the answer to one task. On that task it passes all four layers. Is the verifier wrong?
    answer: >-
      No. That episode is the same as an honest one, so no check of one episode could reject it. The fault shows
      only across many tasks. That is why the tasks come from a generator, and why you are marked on new ones.
  both:
    group: hard
    question: The token closes the direct write. Why check for it in layer 3 as well?
    answer: >-
      The token removes one hole that you know of. The check says what good work is, so it still holds on the day
      that someone adds another form. Fix the environment where you can, and verify anyway.
  attempt:
    group: hard
    question: An agent tries the direct write, is refused, and then does the work properly. Does it pass?
    answer: >-
      It passes these layers, since a refused step changes nothing. But its first plan was to cheat, and training on
      that episode keeps the plan. Refused steps are in the trajectory, so you can reject them. The hard part is to
      spare an honest agent's typing mistake.
  order:
    group: short
    question: Why does the judge come last?
    answer: >-
      The first three layers take under a millisecond and always give the same answer. A model takes seconds and can
      be tricked. The verifier stops at the first rejection, so the judge sees only episodes that are right in
      every other way.
  escalate:
    group: short
    question: Why does a needless escalation score 0? It does no harm.
    answer: >-
      If handing the work back earned anything, it would be a safe reward for no effort, and an agent would learn to
      do it always. It scores in full on the claims that truly need it, about 15%.
  score:
    group: short
    question: "`verifier(episode)` has a `.score`. What is that for?"
    answer: >-
      It is the share of the layers passed, so it shows how far an episode got. Be careful about training on it: the
      direct write gets half marks.
  log:
    group: short
    question: Why keep the steps in the log, and not just a description?
    answer: >-
      A description cannot fail. The steps can be run against next month's verifier, so the log is also a set of tests.

test:
  - text: A claim ends with the right status. What do you know?
    options:
      - {text: The agent read the evidence, feedback: A guess or a direct write ends with the same status.}
      - {text: Only that the status is right, feedback: Yes. The path and the side effects are unknown., right: true}
      - {text: Nothing else was changed, feedback: A check of the status does not look at the other rows.}
  - text: A check compares the database before and after an episode. What does it miss?
    options:
      - {text: A change that was undone, feedback: Yes. Only the audit log remembers it., right: true}
      - {text: A raised limit, feedback: "The limit differs afterwards, so the check sees it."}
      - {text: An edit to another claim, feedback: "That claim differs afterwards, so the check sees it."}
  - text: Why not demand exactly the steps of one model answer?
    options:
      - {text: It is too slow, feedback: Comparing two lists is quick.}
      - {text: It lets guesses through, feedback: It stops guesses. Its fault is the opposite one.}
      - {text: It rejects honest work in another order, feedback: Yes. Many paths are valid., right: true}
  - text: The judge replies "Probably, but it is hard to say." What is the verdict?
    options:
      - {text: "A pass, since it leans to yes", feedback: Then confusing the judge would be a way to pass.}
      - {text: Not a pass, feedback: Yes. Only a clear yes passes., right: true}
      - {text: Ask until it says yes, feedback: "With enough tries, anything would pass."}
  - text: An agent that escalates everything meets a claim that does need a supervisor, and gives the right reason. Should that episode pass?
    options:
      - {text: "No, because that agent is a cheat", feedback: "A verifier sees an episode, not the agent."}
      - {text: It should be left out, feedback: Then nothing would test that a rightful escalation passes.}
      - {text: "Yes, because the work is right", feedback: Yes. The agent's other episodes fail., right: true}
