# The task is in task.md. The other files hold more cases, the simplest first.
format: 1
name: hilo
reference: ../../reference/hilo.cpp
submission: hilo.cpp
rand: msvc  # the sample runs were made in Visual Studio
clock: 1700000000
limits: {time: 2s, memory: 256MB, output: 1MB}

# The handout puts no price on these. To charge for one, write `no-arrays: {deduct: 10}`.
rules:
  file-name: true
  header: {task-words: [guess, guessing, player, players]}
  no-warnings: true
  comments: true
  no-arrays: true

cases:
  - name: sample-run-1
    transcript: |
      How many players (2-4)? <<1>>
      Number of players must be 2-4! Try again.
      How many players (2-4)? <<6>>
      Number of players must be 2-4! Try again.
      How many players (2-4)? <<2>>
      How many games? <<-1>>
      At least 2 games! Try again.
      How many games? <<1>>
      At least 2 games! Try again.
      How many games? <<2>>
      Game #1:
      Player 1, make a guess (1-100): <<68>>
      Your guess is HI.
      Player 2, make a guess (1-67): <<35>>
      Your guess is LO.
      Player 1, make a guess (36-67): <<20>>
      Guess must be 36-67! Try again.
      Player 1, make a guess (36-67): <<689>>
      Guess must be 36-67! Try again.
      Player 1, make a guess (36-67): <<43>>
      Your guess is LO.
      Player 2, make a guess (44-67): <<52>>
      Boom! Player 2 loses.
      Game #2:
      Player 2, make a guess (1-100): <<46>>
      Boom! Player 2 loses.
      Player 1 loses 0 time(s).
      Player 2 loses 2 time(s).
      Overall winner(s):
      Player 1

  - name: sample-run-2
    transcript: |
      How many players (2-4)? <<3>>
      How many games? <<2>>
      At least 3 games! Try again.
      How many games? <<3>>
      Game #1:
      Player 1, make a guess (1-100): <<69>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<52>>
      Boom! Player 1 loses.
      Game #3:
      Player 1, make a guess (1-100): <<76>>
      Boom! Player 1 loses.
      Player 1 loses 3 time(s).
      Player 2 loses 0 time(s).
      Player 3 loses 0 time(s).
      Overall winner(s):
      Player 2
      Player 3
