# The task is in task.md. The player runs a program many times, choosing its secret through `rand`.
format: 1
name: range-guess-free
reference: ../../reference/range-guess.cpp
player: [../../players/range_guess.py, ../../players]
rand: [49]
with: {lower: 1, upper: 100}

cases:
  - {name: advice-is-true, with: {check: advice}}
  - {name: can-be-won, with: {check: win}}
  - {name: secret-is-not-shown, with: {check: kept}}
  - {name: secret-can-be-1, with: {check: lowest}}
  - {name: secret-can-be-100, with: {check: highest}}
  - {name: secret-can-be-the-lower-limit, with: {check: lowest, lower: 20, upper: 70}}
  - {name: secret-can-be-the-upper-limit, with: {check: highest, lower: 20, upper: 70}}
  - {name: limits-can-be-close, with: {check: narrow, lower: 3, upper: 8}}
  - {name: secret-changes, with: {check: changes}}
