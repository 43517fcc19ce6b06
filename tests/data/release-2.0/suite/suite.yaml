# Every key of suite format 1, as this release knew it.
format: 1
name: Lab 2
reference: model/
submission: [sum.cpp, main.cpp]
starter: starter.cpp
provided: [sum.h]
functions: [sum_to]
language: [c++, shell]
adapt: true
encoding: Windows-1252
help: fix
unset-memory: zero
cosmetic-credit: 0.5
total: 20
slips: {deduct: 1, at-most: 2}
manual: [{name: style, points: 4}]
late: {due: "2025-03-04 23:59 UTC", grace: 10m, per-day: 10%, cutoff: 3d, attempt: latest}
rand: {library: msvc, values: [5, 6]}
clock: 86400
limits: {time: 2s, wall: 8s, memory: 256MB, output: 64KB, file-size: 1MB, processes: 16}
order: true
points: 1
hint: Add the numbers up.
hidden: false
rules:
  file-name: {deduct: 0.5}
  header: {patterns: {name: 'By \w+'}, task-words: [sum]}
  comments: {at-least: 1}
  no-warnings: true
  no-arrays: true
  no-goto: true
  no-globals: true
  no-loops: {in: [sum_to], deduct: 1}
  no-leaks: true
  no-memory-errors: true
  forbid-call: {names: [system]}
  require-call: [scanf]
  forbid-include: [cmath]
  require-include: {names: [cstdio]}
  require-function: {signatures: ["int sum_to(int)"]}
  require-recursion: {names: [sum_to], deduct: 1}
  max-function-lines: {at-most: 20}
  min-functions: {at-least: 2}
languages:
  c++: {compiler: g++, flags: [-std=gnu++17], warnings: [-Wall], headers: [.h]}
  shell:
    extensions: [.sh]
    build: [sh, -n, "{main}"]
    run: [sh, "{folder}/{main}"]
    line-comment: "#"
    main-marker: main
    own-random: [RANDOM]
    terminal: true
    terminal-marker: tty
    reserves-memory: false
answers:
  - {prompt: Up to, range: [1, 9]}
  - {prompt: Again, choices: [y, n]}
meanings:
  total: {says: the total, any: [sum/total], none: [error]}
  number: {says: a number, pattern: '\d+'}
groups:
  - name: function
    points: 6
    all-or-nothing: true
    build: {student: [sum.cpp]}
    cases:
      - {name: call, call: "sum_to(4)", returns: 10, ranges: {n: [0, 9]}}
      - {name: code, code: "show(sum_to(2));", private: true}
      - {name: raises, call: "sum_to(-1)", raises: "std::domain_error"}
  - name: another-start
    points: 2
    needs: [function]
    constants: {START: 1}
    cases:
      - {name: from-one, input: [3], hidden: true}
cases:
  - name: dialogue
    transcript: |
      Up to? <<3>>
      The sum is {{number}}.
    more-input: [n]
  - name: own-words
    ends: either
    transcript: |
      {{anything}}<<2>>
      {{total}}
  - name: played
    player: player.py
    with: {number: 4, total: 10}
