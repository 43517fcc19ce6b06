# Every key of suite format 1.
format: 1
name: doubler
reference: model.c
submission: double.c
starter: starter.c
language: [c, c++, python, shell]
adapt: true
cosmetic-credit: 0.5
rand: msvc
clock: 86400
limits: {time: 1s, wall: 4s, memory: 128MB, output: 64KB, file-size: 1MB, processes: 16}
order: true
points: 2
hint: Twice the number.
hidden: false
rules:
  file-name: {deduct: 0.5}
  header: true
  comments: {at-least: 1}
  no-warnings: {deduct: 1}
  no-arrays: true
  no-goto: true
  no-globals: {deduct: 1}
  forbid-call: {names: [system], deduct: 1}
  require-call: [scanf]
  forbid-include: [math.h]
  require-include: {names: [stdio.h]}
languages:
  c: {compiler: gcc, flags: [-std=gnu11], warnings: [-Wall], headers: [.h]}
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
  - {prompt: Number, range: [1, 99]}
  - {prompt: Again, choices: [y, n]}
cases:
  - name: dialogue
    transcript: |
      Number? <<4>>
      Twice that is {{[0-9]}}{{'\n'}}Goodbye.
  - name: literal
    input: [21]
    stdout: "number?   twice that is 42.001\n\ngoodbye."
    ignore: [trailing-space, blank-lines, space-amount, outer-space, carriage-returns, letter-case]
    tolerance: {absolute: 0.01, relative: 0, exact-integers: true}
    points: 3
  - name: from-the-reference
    input: [7, 100]
    hidden: true
