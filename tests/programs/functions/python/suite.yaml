reference: scores.py
rules: {forbid-call: {names: [sum, sorted], deduct: 1}}
cases:
  - {name: mean, call: "mean([1, 2])"}
  - {name: none, call: "mean([])"}
  - {name: summary, call: "summary([40, 50, 61])"}
  - {name: passes, call: "verdict(50)"}
  - {name: asserts, code: "assert list(verdict(3))[0] == 'fail'"}
  - {name: shows, code: "show(max(verdict(7)))"}
