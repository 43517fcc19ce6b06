# The task is in task.md. The player runs a program many times, choosing its secret through `rand`.
format: 1
name: guess-1000-free
reference: ../../reference/guess-1000.cpp
player: [../../players/guess_1000.py, ../../players]
rand: [499]

cases:
  - {name: advice-is-true, with: {check: advice}}
  - {name: can-be-won, with: {check: win}}
  - {name: secret-is-not-shown, with: {check: kept}}
  - {name: secret-can-be-1, with: {check: lowest}}
  - {name: secret-can-be-1000, with: {check: highest}}
  - {name: plays-again, with: {check: again}}
  - {name: can-be-left, with: {check: leave}}
