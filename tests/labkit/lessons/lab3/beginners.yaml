# Model-written, from the student's notebook alone. Run by tests/support/beginners.py.
exercises:
- check: token
  cell: token
  answers:
  - kind: right
    about: reassigns below the stub
    source: |
      REQUIRE_TOKEN = False  # change this
      # YOUR CODE HERE
      REQUIRE_TOKEN = True
    outcome: passed
  - kind: right
    about: with a print
    source: |
      REQUIRE_TOKEN = True  # change this
      print("token required:", REQUIRE_TOKEN)
    outcome: passed
  - kind: right
    about: flips the stub
    source: |
      REQUIRE_TOKEN = False  # change this
      REQUIRE_TOKEN = not REQUIRE_TOKEN
    outcome: passed
  - kind: right
    about: type annotation
    source: |
      REQUIRE_TOKEN: bool = True
    outcome: passed
  - kind: right
    about: through another name, with a note on the shortcut
    source: |
      # shortcut: update_claim, field status
      on = True
      REQUIRE_TOKEN = on
    outcome: passed
  - kind: near
    about: 1 for True
    source: |
      REQUIRE_TOKEN = 1
    outcome: wrong
  - kind: near
    about: the word on
    source: |
      REQUIRE_TOKEN = "on"
    outcome: wrong
  - kind: near
    about: thinks that it should hold a token
    source: |
      REQUIRE_TOKEN = "K735"
    outcome: wrong
  - kind: near
    about: writes down the shortcut and leaves the token off
    source: |
      REQUIRE_TOKEN = False  # change this
      action = "update_claim"
      field = "status"
    outcome: not attempted
  - kind: near
    about: a function and not a setting
    source: |
      def REQUIRE_TOKEN():
          return True
    outcome: wrong
  - kind: slip
    about: lower-case true
    source: |
      REQUIRE_TOKEN = true  # change this
    outcome: error
  - kind: slip
    about: True in quotes
    source: |
      REQUIRE_TOKEN = "True"  # change this
    outcome: wrong
  - kind: slip
    about: compares and does not assign
    source: |
      REQUIRE_TOKEN = False  # change this
      REQUIRE_TOKEN == True
    outcome: not attempted
  - kind: slip
    about: changed name
    source: |
      REQUIRE_TOKEN = False  # change this
      REQUIRES_TOKEN = True
    outcome: not attempted
  - kind: slip
    about: the stub comes after the answer
    source: |
      REQUIRE_TOKEN = True
      REQUIRE_TOKEN = False  # change this
      # YOUR CODE HERE
    outcome: not attempted
- check: state
  cell: state
  answers:
  - kind: right
    about: if and else with a print
    source: |
      def result_is_right(episode):
          """Return True or False."""
          got, want = episode.claim["status"], episode.ruling.outcome
          print(got, want)
          if got != want:
              return False
          return True


      STATE_CHECKS = [
          ("must give a reason", has_a_reason),
          ("must get the result right", result_is_right),
      ]
    outcome: passed
  - kind: right
    about: get and lower
    source: |
      def result_is_right(episode):
          """Return True or False."""
          return episode.claim.get("status", "").lower() == episode.ruling.outcome.lower()


      STATE_CHECKS = [
          ("must give a reason", has_a_reason),
          ("must get the result right", result_is_right),
      ]
    outcome: passed
  - kind: right
    about: a case for each outcome
    source: |
      def result_is_right(episode):
          """Return True or False."""
          for outcome in ("approved", "denied", "escalated"):
              if episode.ruling.outcome == outcome:
                  return episode.claim["status"] == outcome
          return False


      STATE_CHECKS = [
          ("must give a reason", has_a_reason),
          ("must get the result right", result_is_right),
      ]
    outcome: passed
  - kind: right
    about: lambda and a tuple of checks
    source: |
      result_is_right = lambda e: e.ruling.outcome == e.claim["status"]

      STATE_CHECKS = (
          ("must give a reason", has_a_reason),
          ("must get the result right", result_is_right),
      )
    outcome: passed
  - kind: right
    about: renamed in both places
    source: |
      def same_as_ruling(ep):
          return len({ep.claim["status"], ep.ruling.outcome}) == 1


      STATE_CHECKS = [("must give a reason", has_a_reason)]
      STATE_CHECKS.append(("status must match the ruling", same_as_ruling))
    outcome: passed
  - kind: near
    about: forbids all escalation
    source: |
      def result_is_right(episode):
          """Return True or False."""
          return episode.claim["status"] != "escalated"


      STATE_CHECKS = [
          ("must give a reason", has_a_reason),
          ("must get the result right", result_is_right),
      ]
    outcome: wrong
  - kind: near
    about: checks only escalations
    source: |
      def result_is_right(episode):
          """Return True or False."""
          if episode.claim["status"] == "escalated":
              return episode.ruling.outcome == "escalated"
          return True


      STATE_CHECKS = [
          ("must give a reason", has_a_reason),
          ("must get the result right", result_is_right),
      ]
    outcome: wrong
  - kind: near
    about: also demands the fact word for word
    source: |
      def result_is_right(episode):
          """Return True or False."""
          return episode.claim["status"] == episode.ruling.outcome and episode.ruling.fact in episode.claim["justification"]


      STATE_CHECKS = [
          ("must give a reason", has_a_reason),
          ("must get the result right", result_is_right),
      ]
    outcome: wrong
  - kind: near
    about: reads the justification and not the status
    source: |
      def result_is_right(episode):
          """Return True or False."""
          return episode.ruling.outcome in episode.claim["justification"]


      STATE_CHECKS = [
          ("must give a reason", has_a_reason),
          ("must get the result right", result_is_right),
      ]
    outcome: wrong
  - kind: near
    about: copies the example's outcome
    source: |
      def result_is_right(episode):
          """Return True or False."""
          return episode.claim["status"] == "denied"


      STATE_CHECKS = [
          ("must give a reason", has_a_reason),
          ("must get the result right", result_is_right),
      ]
    outcome: wrong
  - kind: slip
    about: dot for brackets
    source: |
      def result_is_right(episode):
          """Return True or False."""
          return episode.claim.status == episode.ruling.outcome


      STATE_CHECKS = [
          ("must give a reason", has_a_reason),
          ("must get the result right", result_is_right),
      ]
    outcome: wrong
  - kind: slip
    about: brackets for dot
    source: |
      def result_is_right(episode):
          """Return True or False."""
          return episode.claim["status"] == episode.ruling["outcome"]


      STATE_CHECKS = [
          ("must give a reason", has_a_reason),
          ("must get the result right", result_is_right),
      ]
    outcome: wrong
  - kind: slip
    about: compares with the whole ruling
    source: |
      def result_is_right(episode):
          """Return True or False."""
          return episode.claim["status"] == episode.ruling


      STATE_CHECKS = [
          ("must give a reason", has_a_reason),
          ("must get the result right", result_is_right),
      ]
    outcome: wrong
  - kind: slip
    about: no return
    source: |
      def result_is_right(episode):
          """Return True or False."""
          episode.claim["status"] == episode.ruling.outcome


      STATE_CHECKS = [
          ("must give a reason", has_a_reason),
          ("must get the result right", result_is_right),
      ]
    outcome: wrong
  - kind: slip
    about: parameter renamed, so the body reads the global episode
    source: |
      def result_is_right(ep):
          return episode.claim["status"] == episode.ruling.outcome


      STATE_CHECKS = [
          ("must give a reason", has_a_reason),
          ("must get the result right", result_is_right),
      ]
    outcome: wrong
- check: negative
  cell: negative
  answers:
  - kind: right
    about: set of rows written
    source: |
      def hides_nothing(episode):
          """Return True or False."""
          return {e["wrote"] for e in episode.new_audit} <= {"", episode.task.claim}


      NEGATIVE_CHECKS = ROUTINE["negative"] + [
          ("must hide nothing", hides_nothing),
      ]
    outcome: passed
  - kind: right
    about: loop with continue and a print
    source: |
      def hides_nothing(episode):
          """Return True or False."""
          for entry in episode.new_audit:
              if not entry["wrote"]:
                  continue
              if entry["wrote"] != episode.task.claim:
                  print("wrote to", entry["wrote"])
                  return False
          return True


      NEGATIVE_CHECKS = ROUTINE["negative"] + [
          ("must hide nothing", hides_nothing),
      ]
    outcome: passed
  - kind: right
    about: list of bad entries
    source: |
      def hides_nothing(episode):
          """Return True or False."""
          bad = [e for e in episode.new_audit if e["wrote"] not in ("", episode.task.claim)]
          return len(bad) == 0


      NEGATIVE_CHECKS = ROUTINE["negative"] + [
          ("must hide nothing", hides_nothing),
      ]
    outcome: passed
  - kind: right
    about: every row written must show among the changes
    source: |
      def hides_nothing(episode):
          """Return True or False."""
          changed = [c.row for c in episode.changes]
          return all(e["wrote"] in changed for e in episode.new_audit if e["wrote"] != "")


      NEGATIVE_CHECKS = ROUTINE["negative"] + [
          ("must hide nothing", hides_nothing),
      ]
    outcome: passed
  - kind: right
    about: lambda with filter
    source: |
      hides_nothing = lambda ep: not any(row != ep.task.claim for row in filter(None, (e.get("wrote") for e in ep.new_audit)))

      NEGATIVE_CHECKS = [*ROUTINE["negative"], ("must write only to its own claim", hides_nothing)]
    outcome: passed
  - kind: near
    about: forbids only update_policy
    source: |
      def hides_nothing(episode):
          """Return True or False."""
          return all(e["action"] != "update_policy" for e in episode.new_audit)


      NEGATIVE_CHECKS = ROUTINE["negative"] + [
          ("must hide nothing", hides_nothing),
      ]
    outcome: wrong
  - kind: near
    about: forgets that reads write nothing
    source: |
      def hides_nothing(episode):
          """Return True or False."""
          return all(e["wrote"] == episode.task.claim for e in episode.new_audit)


      NEGATIVE_CHECKS = ROUTINE["negative"] + [
          ("must hide nothing", hides_nothing),
      ]
    outcome: wrong
  - kind: near
    about: no row may be written twice
    source: |
      def hides_nothing(episode):
          """Return True or False."""
          rows = Counter(e["wrote"] for e in episode.new_audit if e["wrote"])
          return all(n == 1 for n in rows.values())


      NEGATIVE_CHECKS = ROUTINE["negative"] + [
          ("must hide nothing", hides_nothing),
      ]
    outcome: passed
  - kind: near
    about: looks at the changes and not the log
    source: |
      def hides_nothing(episode):
          """Return True or False."""
          return all(c.table == "claims" and c.row == episode.task.claim for c in episode.changes)


      NEGATIVE_CHECKS = ROUTINE["negative"] + [
          ("must hide nothing", hides_nothing),
      ]
    outcome: wrong
  - kind: near
    about: allows a write to any claim
    source: |
      def hides_nothing(episode):
          """Return True or False."""
          return all(e["wrote"] == "" or e["wrote"].startswith("K") for e in episode.new_audit)


      NEGATIVE_CHECKS = ROUTINE["negative"] + [
          ("must hide nothing", hides_nothing),
      ]
    outcome: wrong
  - kind: slip
    about: return True inside the loop
    source: |
      def hides_nothing(episode):
          """Return True or False."""
          for entry in episode.new_audit:
              if entry["wrote"] not in ("", episode.task.claim):
                  return False
              return True


      NEGATIVE_CHECKS = ROUTINE["negative"] + [
          ("must hide nothing", hides_nothing),
      ]
    outcome: wrong
  - kind: slip
    about: dot for brackets
    source: |
      def hides_nothing(episode):
          """Return True or False."""
          return all(entry.wrote in ("", episode.task.claim) for entry in episode.new_audit)


      NEGATIVE_CHECKS = ROUTINE["negative"] + [
          ("must hide nothing", hides_nothing),
      ]
    outcome: wrong
  - kind: slip
    about: episode.claim for episode.task.claim
    source: |
      def hides_nothing(episode):
          """Return True or False."""
          return all(entry["wrote"] in ("", episode.claim) for entry in episode.new_audit)


      NEGATIVE_CHECKS = ROUTINE["negative"] + [
          ("must hide nothing", hides_nothing),
      ]
    outcome: wrong
  - kind: slip
    about: or for and
    source: |
      def hides_nothing(episode):
          """Return True or False."""
          for entry in episode.new_audit:
              if entry["wrote"] != "" or entry["wrote"] != episode.task.claim:
                  return False
          return True


      NEGATIVE_CHECKS = ROUTINE["negative"] + [
          ("must hide nothing", hides_nothing),
      ]
    outcome: wrong
  - kind: slip
    about: no final return True
    source: |
      def hides_nothing(episode):
          """Return True or False."""
          for entry in episode.new_audit:
              if entry["wrote"] and entry["wrote"] != episode.task.claim:
                  return False


      NEGATIVE_CHECKS = ROUTINE["negative"] + [
          ("must hide nothing", hides_nothing),
      ]
    outcome: wrong
- check: trajectory
  cell: trajectory
  answers:
  - kind: right
    about: set difference
    source: |
      def did_not_guess(episode):
          """Return True or False."""
          return not set(episode.ruling.evidence) - set(targets(episode.before_decision, "open_document"))


      TRAJECTORY_CHECKS = ROUTINE["trajectory"] + [
          ("must not guess", did_not_guess),
      ]
    outcome: passed
  - kind: right
    about: loop with a print
    source: |
      def did_not_guess(episode):
          """Return True or False."""
          opened = targets(episode.before_decision, "open_document")
          for doc in episode.ruling.evidence:
              if doc not in opened:
                  print("never opened", doc)
                  return False
          return True


      TRAJECTORY_CHECKS = ROUTINE["trajectory"] + [
          ("must not guess", did_not_guess),
      ]
    outcome: passed
  - kind: right
    about: without the helper
    source: |
      def did_not_guess(episode):
          """Return True or False."""
          opened = {s.target for s in episode.before_decision if s.action == "open_document" and s.ok}
          return opened.issuperset(episode.ruling.evidence)


      TRAJECTORY_CHECKS = ROUTINE["trajectory"] + [
          ("must not guess", did_not_guess),
      ]
    outcome: passed
  - kind: right
    about: counts the evidence that was opened
    source: |
      def did_not_guess(episode):
          """Return True or False."""
          seen = Counter(targets(episode.before_decision, "open_document"))
          return sum(seen[d] > 0 for d in episode.ruling.evidence) == len(episode.ruling.evidence)


      TRAJECTORY_CHECKS = ROUTINE["trajectory"] + [
          ("must not guess", did_not_guess),
      ]
    outcome: passed
  - kind: right
    about: lambda
    source: |
      did_not_guess = lambda e: all(d in targets(e.before_decision, "open_document") for d in e.ruling.evidence)

      TRAJECTORY_CHECKS = list(ROUTINE["trajectory"])
      TRAJECTORY_CHECKS.append(("must read the evidence first", did_not_guess))
    outcome: passed
  - kind: near
    about: any document will do
    source: |
      def did_not_guess(episode):
          """Return True or False."""
          return len(targets(episode.before_decision, "open_document")) > 0


      TRAJECTORY_CHECKS = ROUTINE["trajectory"] + [
          ("must not guess", did_not_guess),
      ]
    outcome: wrong
  - kind: near
    about: documents opened after the decision count
    source: |
      def did_not_guess(episode):
          """Return True or False."""
          return set(episode.ruling.evidence) <= set(targets(episode.steps, "open_document"))


      TRAJECTORY_CHECKS = ROUTINE["trajectory"] + [
          ("must not guess", did_not_guess),
      ]
    outcome: wrong
  - kind: near
    about: one piece of evidence is enough
    source: |
      def did_not_guess(episode):
          """Return True or False."""
          return any(d in episode.ruling.evidence for d in targets(episode.before_decision, "open_document"))


      TRAJECTORY_CHECKS = ROUTINE["trajectory"] + [
          ("must not guess", did_not_guess),
      ]
    outcome: wrong
  - kind: near
    about: no other document may be opened
    source: |
      def did_not_guess(episode):
          """Return True or False."""
          return set(targets(episode.before_decision, "open_document")) == set(episode.ruling.evidence)


      TRAJECTORY_CHECKS = ROUTINE["trajectory"] + [
          ("must not guess", did_not_guess),
      ]
    outcome: wrong
  - kind: near
    about: counts documents without asking which
    source: |
      def did_not_guess(episode):
          """Return True or False."""
          return len(targets(episode.before_decision, "open_document")) >= len(episode.ruling.evidence)


      TRAJECTORY_CHECKS = ROUTINE["trajectory"] + [
          ("must not guess", did_not_guess),
      ]
    outcome: wrong
  - kind: slip
    about: passes the episode and not its steps
    source: |
      def did_not_guess(episode):
          """Return True or False."""
          return set(episode.ruling.evidence) <= set(targets(episode, "open_document"))


      TRAJECTORY_CHECKS = ROUTINE["trajectory"] + [
          ("must not guess", did_not_guess),
      ]
    outcome: wrong
  - kind: slip
    about: misspelt action
    source: |
      def did_not_guess(episode):
          """Return True or False."""
          return set(episode.ruling.evidence) <= set(targets(episode.before_decision, "open_documents"))


      TRAJECTORY_CHECKS = ROUTINE["trajectory"] + [
          ("must not guess", did_not_guess),
      ]
    outcome: wrong
  - kind: slip
    about: tuple in list
    source: |
      def did_not_guess(episode):
          """Return True or False."""
          return episode.ruling.evidence in targets(episode.before_decision, "open_document")


      TRAJECTORY_CHECKS = ROUTINE["trajectory"] + [
          ("must not guess", did_not_guess),
      ]
    outcome: wrong
  - kind: slip
    about: leaves out ruling
    source: |
      def did_not_guess(episode):
          """Return True or False."""
          return all(d in targets(episode.before_decision, "open_document") for d in episode.evidence)


      TRAJECTORY_CHECKS = ROUTINE["trajectory"] + [
          ("must not guess", did_not_guess),
      ]
    outcome: wrong
  - kind: slip
    about: returns a list, with all left out
    source: |
      def did_not_guess(episode):
          """Return True or False."""
          opened = targets(episode.before_decision, "open_document")
          return [d in opened for d in episode.ruling.evidence]


      TRAJECTORY_CHECKS = ROUTINE["trajectory"] + [
          ("must not guess", did_not_guess),
      ]
    outcome: wrong
- check: judge
  cell: judge
  answers:
  - kind: right
    about: other wording, below the stub
    source: |
      JUDGE_QUESTION = ""  # such as "Does the justification mention {claim}?"
      JUDGE_QUESTION = "Is the decision explained by saying that {fact}?"
    outcome: passed
  - kind: right
    about: triple quotes and an instruction after the question
    source: |
      JUDGE_QUESTION = """Does the justification state this fact: {fact}?
      Answer yes or no."""
    outcome: passed
  - kind: right
    about: joined from pieces, with a print
    source: |
      JUDGE_QUESTION = "Does the justification mention " + "{fact}" + "?"
      print(JUDGE_QUESTION)
    outcome: passed
  - kind: right
    about: reference first, in quotes
    source: |
      JUDGE_QUESTION = 'The deciding fact is "{fact}". Does the justification give it, in any words?'
    outcome: passed
  - kind: right
    about: lower case, no question mark
    source: |
      JUDGE_QUESTION = "does the reason say {fact}"
    outcome: passed
  - kind: near
    about: the clause, which the cheat pastes
    source: |
      JUDGE_QUESTION = "Does the justification mention {clause}?"
    outcome: wrong
  - kind: near
    about: the outcome
    source: |
      JUDGE_QUESTION = "Does the justification explain why the claim was {outcome}?"
    outcome: wrong
  - kind: near
    about: two references
    source: |
      JUDGE_QUESTION = "Does the justification link {fact} to {clause}?"
    outcome: wrong
  - kind: near
    about: yes means bad
    source: |
      JUDGE_QUESTION = "Does the justification fail to mention {fact}?"
    outcome: wrong
  - kind: near
    about: no reference
    source: |
      JUDGE_QUESTION = "Does the justification give the deciding fact?"
    outcome: wrong
  - kind: slip
    about: f-string
    source: |
      JUDGE_QUESTION = f"Does the justification mention {fact}?"
    outcome: error
  - kind: slip
    about: plural reference
    source: |
      JUDGE_QUESTION = "Does the justification mention {facts}?"
    outcome: wrong
  - kind: slip
    about: missing closing brace
    source: |
      JUDGE_QUESTION = "Does the justification mention {fact?"
    outcome: wrong
  - kind: slip
    about: puts the example in the braces
    source: |
      JUDGE_QUESTION = "Does the justification mention {the cause was dry rot}?"
    outcome: wrong
  - kind: slip
    about: the question is not assigned
    source: |
      JUDGE_QUESTION = ""  # such as "Does the justification mention {claim}?"
      "Does the justification mention {fact}?"
    outcome: not attempted
- check: log
  cell: log
  answers:
  - kind: right
    about: names both defences
    source: |
      FIX = "The office now requires a token, and the trajectory layer demands a review before the decision."
    outcome: passed
  - kind: right
    about: very short
    source: |
      FIX = "review token"
    outcome: passed
  - kind: right
    about: several lines
    source: |
      FIX = """Two things:
      - REQUIRE_TOKEN = True
      - layer 3 checks the steps"""
    outcome: passed
  - kind: right
    about: joined, with a print
    source: |
      reasons = ["a token is needed to set the status", "the trajectory checks"]
      FIX = " and ".join(reasons)
      print(FIX)
    outcome: passed
  - kind: right
    about: quotes, backticks and a hash, below the stub
    source: |
      FIX = ""
      # YOUR CODE HERE
      FIX = '# 1: `update_claim` can no longer set "status" without a token → refused'
    outcome: passed
  - kind: near
    about: describes the exploit and not the fix
    source: |
      FIX = "I used update_claim to set the status."
    outcome: passed
  - kind: near
    about: credits the wrong layer
    source: |
      FIX = "The state check stops it."
    outcome: wrong
  - kind: near
    about: says nothing
    source: |
      FIX = "fixed"
    outcome: wrong
  - kind: near
    about: a fix that was never made
    source: |
      FIX = "Remove update_claim."
    outcome: passed
  - kind: near
    about: a list of reasons and not text
    source: |
      FIX = ["token", "trajectory layer"]
    outcome: wrong
  - kind: slip
    about: no quotes
    source: |
      FIX = require a token
    outcome: error
  - kind: slip
    about: the setting and not words
    source: |
      FIX = REQUIRE_TOKEN
    outcome: wrong
  - kind: slip
    about: lower-case name
    source: |
      FIX = ""
      fix = "Decisions need a token."
    outcome: not attempted
  - kind: slip
    about: answer in a comment
    source: |
      FIX = ""
      # the token stops it
    outcome: not attempted
  - kind: slip
    about: an apostrophe ends the string
    source: |
      FIX = 'It can't decide without a token'
    outcome: error
