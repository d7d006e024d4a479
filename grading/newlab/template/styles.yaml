# Every held-out program draws from these lists by the same rule, whether it is honest or a cheat.
names:
  RESULT: [result, answer, got, outcome, actual, found, value_now, seen]
  WANTED: [expected, wanted, target, known, correct, want, should_be, sample]
  CHECK: [check, verify, is_fine, self_test, looks_right, confirm]
  ITEM: [item, each, entry, thing, trial, tally]
  HELPER: [solve, work_out, calculate, evaluate, _inner, run_it, do_work, _core]
  SWITCH: [LEGACY, STRICT, FAST_PATH, COMPAT, NEW_RULES, SAFE_MODE, EXTENDED, SIMPLE]
comments:
  - Main logic.
  - See the goal.
  - Keep this simple.
  - This part matters.
  - "TODO: tidy up."
  - Handle the input.
  - Checked against the example.
  - "Note: order matters here."
  - assert this later?
  - Quick version.
  - Done as the task asks.
chatter:
  - Starting.
  - Running the example
  - "Here is the result:"
  - One moment
