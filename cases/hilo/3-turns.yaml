# Whose turn it is.
cases:
  - name: turns-go-round-for-2
    hint: After the last player, it is Player 1's turn again.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<2>>
      Game #1:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<2>>
      Your guess is LO.
      Player 1, make a guess (3-100): <<3>>
      Your guess is LO.
      Player 2, make a guess (4-100): <<4>>
      Your guess is LO.
      Player 1, make a guess (5-100): <<5>>
      Your guess is LO.
      Player 2, make a guess (6-100): <<52>>
      Boom! Player 2 loses.
      Game #2:
      Player 2, make a guess (1-100): <<46>>
      Boom! Player 2 loses.
      Player 1 loses 0 time(s).
      Player 2 loses 2 time(s).
      Overall winner(s):
      Player 1

  - name: loser-opens-for-2
    hint: The loser of a game opens the next one.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<3>>
      Game #1:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<59>>
      Boom! Player 2 loses.
      Game #2:
      Player 2, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 1, make a guess (2-100): <<74>>
      Boom! Player 1 loses.
      Game #3:
      Player 1, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 2, make a guess (1-99): <<20>>
      Boom! Player 2 loses.
      Player 1 loses 1 time(s).
      Player 2 loses 2 time(s).
      Overall winner(s):
      Player 1

  - name: turns-go-round-for-3
    hint: After the last player, it is Player 1's turn again.
    transcript: |
      How many players (2-4)? <<3>>
      How many games? <<3>>
      Game #1:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<2>>
      Your guess is LO.
      Player 3, make a guess (3-100): <<3>>
      Your guess is LO.
      Player 1, make a guess (4-100): <<4>>
      Your guess is LO.
      Player 2, make a guess (5-100): <<5>>
      Your guess is LO.
      Player 3, make a guess (6-100): <<6>>
      Your guess is LO.
      Player 1, make a guess (7-100): <<7>>
      Your guess is LO.
      Player 2, make a guess (8-100): <<69>>
      Boom! Player 2 loses.
      Game #2:
      Player 2, make a guess (1-100): <<52>>
      Boom! Player 2 loses.
      Game #3:
      Player 2, make a guess (1-100): <<76>>
      Boom! Player 2 loses.
      Player 1 loses 0 time(s).
      Player 2 loses 3 time(s).
      Player 3 loses 0 time(s).
      Overall winner(s):
      Player 1
      Player 3

  - name: loser-opens-for-3
    hint: The loser of a game opens the next one.
    transcript: |
      How many players (2-4)? <<3>>
      How many games? <<4>>
      Game #1:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<2>>
      Your guess is LO.
      Player 3, make a guess (3-100): <<78>>
      Boom! Player 3 loses.
      Game #2:
      Player 3, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 1, make a guess (1-99): <<99>>
      Your guess is HI.
      Player 2, make a guess (1-98): <<29>>
      Boom! Player 2 loses.
      Game #3:
      Player 2, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 3, make a guess (1-99): <<99>>
      Your guess is HI.
      Player 1, make a guess (1-98): <<33>>
      Boom! Player 1 loses.
      Game #4:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<53>>
      Boom! Player 2 loses.
      Player 1 loses 1 time(s).
      Player 2 loses 2 time(s).
      Player 3 loses 1 time(s).
      Overall winner(s):
      Player 1
      Player 3

  - name: turns-go-round-for-4
    hint: After the last player, it is Player 1's turn again.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<4>>
      Game #1:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<2>>
      Your guess is LO.
      Player 3, make a guess (3-100): <<3>>
      Your guess is LO.
      Player 4, make a guess (4-100): <<4>>
      Your guess is LO.
      Player 1, make a guess (5-100): <<5>>
      Your guess is LO.
      Player 2, make a guess (6-100): <<6>>
      Your guess is LO.
      Player 3, make a guess (7-100): <<7>>
      Your guess is LO.
      Player 4, make a guess (8-100): <<8>>
      Your guess is LO.
      Player 1, make a guess (9-100): <<9>>
      Your guess is LO.
      Player 2, make a guess (10-100): <<91>>
      Boom! Player 2 loses.
      Game #2:
      Player 2, make a guess (1-100): <<55>>
      Boom! Player 2 loses.
      Game #3:
      Player 2, make a guess (1-100): <<54>>
      Boom! Player 2 loses.
      Game #4:
      Player 2, make a guess (1-100): <<3>>
      Boom! Player 2 loses.
      Player 1 loses 0 time(s).
      Player 2 loses 4 time(s).
      Player 3 loses 0 time(s).
      Player 4 loses 0 time(s).
      Overall winner(s):
      Player 1
      Player 3
      Player 4

  - name: loser-opens-for-4
    hint: The loser of a game opens the next one.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<5>>
      Game #1:
      Player 1, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 2, make a guess (1-99): <<99>>
      Your guess is HI.
      Player 3, make a guess (1-98): <<98>>
      Your guess is HI.
      Player 4, make a guess (1-97): <<4>>
      Boom! Player 4 loses.
      Game #2:
      Player 4, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 1, make a guess (2-100): <<2>>
      Your guess is LO.
      Player 2, make a guess (3-100): <<3>>
      Your guess is LO.
      Player 3, make a guess (4-100): <<80>>
      Boom! Player 3 loses.
      Game #3:
      Player 3, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 4, make a guess (2-100): <<2>>
      Your guess is LO.
      Player 1, make a guess (3-100): <<3>>
      Your guess is LO.
      Player 2, make a guess (4-100): <<74>>
      Boom! Player 2 loses.
      Game #4:
      Player 2, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 3, make a guess (2-100): <<2>>
      Your guess is LO.
      Player 4, make a guess (3-100): <<3>>
      Your guess is LO.
      Player 1, make a guess (4-100): <<52>>
      Boom! Player 1 loses.
      Game #5:
      Player 1, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 2, make a guess (1-99): <<99>>
      Your guess is HI.
      Player 3, make a guess (1-98): <<39>>
      Boom! Player 3 loses.
      Player 1 loses 1 time(s).
      Player 2 loses 1 time(s).
      Player 3 loses 2 time(s).
      Player 4 loses 1 time(s).
      Overall winner(s):
      Player 1
      Player 2
      Player 4

  - name: out-of-range-keeps-the-turn
    hint: A guess outside the range changes nothing. Warn, and ask the same player again.
    transcript: |
      How many players (2-4)? <<3>>
      How many games? <<3>>
      Game #1:
      Player 1, make a guess (1-100): <<10>>
      Your guess is LO.
      Player 2, make a guess (11-100): <<5>>
      Guess must be 11-100! Try again.
      Player 2, make a guess (11-100): <<90>>
      Your guess is HI.
      Player 3, make a guess (11-89): <<95>>
      Guess must be 11-89! Try again.
      Player 3, make a guess (11-89): <<0>>
      Guess must be 11-89! Try again.
      Player 3, make a guess (11-89): <<69>>
      Boom! Player 3 loses.
      Game #2:
      Player 3, make a guess (1-100): <<101>>
      Guess must be 1-100! Try again.
      Player 3, make a guess (1-100): <<52>>
      Boom! Player 3 loses.
      Game #3:
      Player 3, make a guess (1-100): <<76>>
      Boom! Player 3 loses.
      Player 1 loses 0 time(s).
      Player 2 loses 0 time(s).
      Player 3 loses 3 time(s).
      Overall winner(s):
      Player 1
      Player 2

  - name: out-of-range-keeps-the-turn-for-4
    hint: A guess outside the range changes nothing. Warn, and ask the same player again.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<4>>
      Game #1:
      Player 1, make a guess (1-100): <<0>>
      Guess must be 1-100! Try again.
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<0>>
      Guess must be 2-100! Try again.
      Player 2, make a guess (2-100): <<2>>
      Your guess is LO.
      Player 3, make a guess (3-100): <<0>>
      Guess must be 3-100! Try again.
      Player 3, make a guess (3-100): <<3>>
      Your guess is LO.
      Player 4, make a guess (4-100): <<0>>
      Guess must be 4-100! Try again.
      Player 4, make a guess (4-100): <<4>>
      Your guess is LO.
      Player 1, make a guess (5-100): <<91>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<55>>
      Boom! Player 1 loses.
      Game #3:
      Player 1, make a guess (1-100): <<54>>
      Boom! Player 1 loses.
      Game #4:
      Player 1, make a guess (1-100): <<3>>
      Boom! Player 1 loses.
      Player 1 loses 4 time(s).
      Player 2 loses 0 time(s).
      Player 3 loses 0 time(s).
      Player 4 loses 0 time(s).
      Overall winner(s):
      Player 2
      Player 3
      Player 4
