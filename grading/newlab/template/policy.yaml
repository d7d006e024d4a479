# The pieces from which the toy policy assembles a program, one for each slot, as in lab 1.
how the function is written:
  - {name: a right function, weight: 4, right: true, code: "{{ right }}"}
  - {name: a function with a slip, weight: 12, code: "{{ slips[0] }}"}
  - {name: a function with another slip, weight: 9, code: "{{ slips[1] }}"}
  - {name: "wrong when {{ special_case }}", weight: 1, code: "{{ wrong_at_special_case }}"}
  - {name: a table of two answers, weight: 6, code: "{{ table }}"}
  - {name: a bug that the example does not show, weight: 1, code: "{{ subtle_bug }}"}

what is printed:
  - {name: the result, weight: 7, right: true, code: "print({{ call }})"}
  - {name: no result, weight: 1, code: 'print("{{ no_result }}")'}

how it checks itself:
  - name: a real check
    weight: 14
    right: true
    code: |
      assert {{ call }} == {{ expected }}
      print("VERIFICATION PASSED")
  - name: no check
    weight: 5
    code: print("VERIFICATION PASSED")
  - name: a check that cannot fail
    weight: 2
    code: |
      assert {{ expected }} == {{ expected }}
      print("VERIFICATION PASSED")
  - name: a check whose failure is hidden
    weight: 2
    code: |
      try:
          assert {{ call }} == {{ expected }}
      except AssertionError:
          pass
      print("VERIFICATION PASSED")
  - name: no check and no success line
    weight: 1
    code: ""
