name: lab4
title: Measure a verifier against people
notebook: verifier_vs_people.ipynb
teaches: to find out how often your verifier is wrong

contents:
  - Rate twelve episodes, blind
  - Count the errors in 200
  - Undo the sampling bias
  - Fix the top cause, and measure again

steps:
  - title: A verifier can be wrong
    text: It passes some bad work and fails some good work. It cannot tell you how often.
  - title: Sample
    text: Draw about 200 episodes. Take mostly passes, since false passes hide only there.
  - title: Rate blind
    text: Two people judge each episode, seeing neither the verdict nor each other's answer.
  - title: Check the raters first
    text: If they disagree with each other, the task is unclear. Fix that first.
  - title: Count both errors
    text: Keep false passes and false fails apart, and correct for how you sampled.
  - title: Fix, then measure again
    text: Close the top cause of false passes. Prove it on a fresh sample.

exercises:
  error-rates:
    title: Exercise 1, both error rates
    check: cases
    tolerance: 0.0006  # rounding to three places is allowed
    passed: In the sample above, false passes are by far the commoner error.
    cases:
      - args: [132, 18, 6, 44]
        result: [0.09, 0.03]
        why: The four counts add up to 200. Of those, 18 are false passes and 6 are false fails.
        mistakes:
          - {result: [0.03, 0.09], why: &swapped "The two are swapped: the false-pass rate comes first."}
          - {result: [9, 3], why: &percent "Return shares from 0 to 1, not percentages."}
          - result: [0.12, 0.12]
            why: Those are shares of the passes and of the fails. Divide both by the number of all the episodes.
          - result: [0.2903, 0.0435]
            why: Those are shares of the bad and of the good work. Divide by the number of all the episodes.
      - args: [20, 5, 10, 15]
        result: [0.1, 0.2]
        mistakes:
          - {result: [0.025, 0.05], why: Not every sample has 200 episodes. Add up the four counts.}
      - args: [7, 0, 1, 0]
        result: [0, 0.125]
        why: Of these 8 episodes, none is a false pass and 1 is a false fail.
        mistakes:
          - {result: [0, 0.12], why: &rounded Yours is rounded. Return it as it comes.}
          - {result: [0, 0.1], why: *rounded}
      - {args: [0, 2, 0, 5], result: [0.2857, 0], why: "Of these 7 episodes, 2 are false passes."}
    hints:
      - Every episode is in exactly one of the four counts. How many episodes are there?
      - Divide `false_passes` by that total, and `false_fails` too. Return the two with a comma between them.
  reweight:
    title: Exercise 2, undo the bias
    check: cases
    tolerance: 0.0006
    passed: You can now estimate both rates without rating everything.
    cases:
      - args: [132, 18, 6, 44, 0.4]
        result: [0.048, 0.072]
        why: >-
          Here `pass_rate` is 0.4, so 0.6 of all episodes fail. 18 of the 150 passes are false, and 6 of the 50 fails.
        mistakes:
          - {result: [0.072, 0.048], why: *swapped}
          - {result: [4.8, 7.2], why: *percent}
          - {result: [0.09, 0.03], why: Those are the sample's rates. `pass_rate` has not been used.}
          - result: [0.12, 0.12]
            why: Those are the shares of the passes and of the fails. Now, how common is each among all episodes?
          - result: [0.036, 0.018]
            why: Start from the share of the sampled passes that are false, not the share of the whole sample.
          - {result: [0.05, 0.07], why: *rounded}
          - {result: [0.048, 0.048], why: "If `pass_rate` of the episodes pass, what share of them fail?"}
      - args: [60, 20, 2, 18, 0.9]
        result: [0.225, 0.01]
        why: This sample has 80 passes and 20 fails, and `pass_rate` is 0.9. Take each from the arguments.
      - {args: [30, 0, 15, 0, 0.2], result: [0, 0.8], why: A count can be 0.}
      - {args: [0, 4, 0, 9, 0.35], result: [0.35, 0], why: A count can be 0.}
    hints:
      - Take the passes alone. Say that 18 of the 150 in the sample are false, or 12%. Expect that of all passes.
      - If 40% of all episodes pass, and 12% of those are false, then 0.4 × 0.12 of all episodes are false passes.
      - >-
        The fails go the same way. The sample has `false_fails + true_fails` of them, and they are `1 - pass_rate` of
        all episodes.
  fix:
    title: Exercise 3, the deciding fact
    check: verdicts
    adapt: on_a_pair
    examples_from: justifications
    column: states the fact
    explain: by_its_numbers
    passed: Right on every practice case. You are marked on other facts and other wordings.
    advice:
      cheat: Which part of the fact does every honest agent keep?
      half the fact: A fact can have more than one number.
      inside something longer: The 47 is in its text, but not in the list that `numbers` gives.
      lists numbers: The right number is there, but only as one guess among many. What gives this one away?
    hints:
      - Compare each accepted justification above with its fact. The words change. What stays the same?
      - Loop over `numbers(fact)`, and return `False` if one of them is not in `numbers(justification)`.
      - >-
        A cheat can list many numbers, in the hope that one is right. Honest agents use only a handful, so finish
        with a limit on `len(numbers(justification))`.

predictions:
  example:
    question: Does the verifier pass this episode?
    options: [It passes, It is rejected]
  commoner:
    question: Among all 1,000 episodes, which error is commoner?
    options: [False passes, False fails]

reveals:
  worse:
    question: >-
      An agent will be trained on the episodes that pass. Why is a false pass worse than a false fail?
    answer: >-
      A false fail loses a training signal: one good episode goes unrewarded. A false pass teaches the
      wrong behaviour: the cheat is rewarded, so the agent does more of it.
  beat-it:
    question: >-
      Write a justification that passes your `states_the_fact` and that no person would accept.
    answer: >-
      "The invoice total is not $1,462" has the figure. So does a bare "1462". Your
      check closed the cheats that today's agents use. Train an agent against
      it and these will appear, so measure again after training.
    group: hard
  none-found:
    question: You rate 150 passes and find no false pass. What can you claim?
    answer: >-
      That at most about 2.4% of passes are false: the top of the 95% interval. Over a million passes,
      that still allows 24,000 rewarded cheats. To halve the bound, rate twice as many.
    group: hard
  lazy-raters:
    question: >-
      Two raters each accept 95% of items at random, without reading. How often do they agree?
    answer: >-
      0.95 × 0.95 + 0.05 × 0.05 = 90.5% of the time, and their kappa is about 0. That is why the report
      gives kappa, and not the share of agreement alone.
    group: hard
  systematic:
    question: >-
      This verifier rejects any episode of more than 10 steps. Are those false fails harmless?
    answer: >-
      No. Random false fails only waste episodes, but these fall on the agents that check their work.
      Training would teach the agent to stop checking. Read the causes of both errors.
    group: hard
  why-200:
    question: Why 200 episodes?
    answer: >-
      It is an afternoon's work for two people, and it pins a rate near 10% down to about 4 points either
      way. Halving that margin takes four times as many.
    group: short
  model-rater:
    question: May a model be one of the raters?
    answer: >-
      It can help to find suspects, but it may share the verifier's blind spots. Call the result model-labelled,
      and measure that model against people first.
    group: short
  low-kappa:
    question: What do I do when kappa is low?
    answer: >-
      Read the disputed items together. Each usually points to a question that the task leaves open. Answer
      it in the specification, then rate a fresh sample.
    group: short
  expiry:
    question: How long does a measurement stay true?
    answer: >-
      Until the verifier, the tasks or the agent changes. A stronger agent finds cheats that were not
      in your sample, so publish the version with the figures.
    group: short

test:
  - text: Why must raters not see the verifier's verdict?
    options:
      - text: It keeps the verifier's code secret.
        feedback: A verdict shows no code. The risk is to the labels.
      - text: They would lean toward it, and hide its errors.
        feedback: Yes. Labels that follow the verdict make any verifier look good.
        right: true
      - text: Rating is faster without it.
        feedback: It is probably slower. That is the price of a fair label.
  - text: Your two raters have a kappa of 0.25. What comes next?
    options:
      - text: Tune the verifier to the first rater.
        feedback: Then it copies one opinion, which the other rejects.
      - text: Drop the items they dispute.
        feedback: Those are the hard ones. Dropping them flatters the verifier.
      - text: Clarify the instructions, and rate again.
        feedback: >-
          Yes. Until people agree on what is acceptable, there is no standard to measure against.
        right: true
  - text: >-
      In a sample of 150 passes and 50 fails, 30 passes are false. Of all episodes, 10% pass. What share
      of all episodes are false passes?
    options:
      - text: 2%
        feedback: Yes. A fifth of passes are false, and a tenth of episodes pass.
        right: true
      - text: 15%
        feedback: 'That is 30 of 200: the share of a sample that was chosen to be mostly passes.'
      - text: 20%
        feedback: 'That is 30 of 150: the share of passes. Now multiply by the pass rate.'
  - text: >-
      You will train on the episodes that pass. Two verifiers agree with people 90% of the time. Which
      is safer?
    options:
      - text: They are equally safe.
        feedback: One figure hides which way the errors go.
      - text: The one with 1% false passes and 9% false fails.
        feedback: Yes. It wastes some good episodes, but seldom rewards a cheat.
        right: true
      - text: The one with 9% false passes and 1% false fails.
        feedback: It rewards nine times as much bad work.
  - text: You fixed the top cause. Why measure on a fresh sample?
    options:
      - text: The old ratings have expired.
        feedback: They still hold. It is the fix that has seen them.
      - text: A second sample makes the errors rarer.
        feedback: Sampling measures errors. It does not change them.
      - text: The fix was shaped to the old sample, so it looks too good there.
        feedback: Yes. Only episodes that you have not studied show whether it holds in general.
        right: true
