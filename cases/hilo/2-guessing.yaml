# Answering guesses, and narrowing the range.
cases:
  - name: guess-too-high
    hint: A wrong guess is itself no longer in the range.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<2>>
      Game #1:
      Player 1, make a guess (1-100): <<80>>
      Your guess is HI.
      Player 2, make a guess (1-79): <<52>>
      Boom! Player 2 loses.
      Game #2:
      Player 2, make a guess (1-100): <<46>>
      Boom! Player 2 loses.
      Player 1 loses 0 time(s).
      Player 2 loses 2 time(s).
      Overall winner(s):
      Player 1

  - name: guess-too-low
    hint: A wrong guess is itself no longer in the range.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<2>>
      Game #1:
      Player 1, make a guess (1-100): <<20>>
      Your guess is LO.
      Player 2, make a guess (21-100): <<52>>
      Boom! Player 2 loses.
      Game #2:
      Player 2, make a guess (1-100): <<46>>
      Boom! Player 2 loses.
      Player 1 loses 0 time(s).
      Player 2 loses 2 time(s).
      Overall winner(s):
      Player 1

  - name: guesses-next-to-the-secret
    hint: A wrong guess is itself no longer in the range.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<2>>
      Game #1:
      Player 1, make a guess (1-100): <<53>>
      Your guess is HI.
      Player 2, make a guess (1-52): <<51>>
      Your guess is LO.
      Player 1, make a guess (52-52): <<52>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<46>>
      Boom! Player 1 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 0 time(s).
      Overall winner(s):
      Player 2

  - name: guess-below-1
    hint: A guess outside the range changes nothing. Warn, and ask the same player again.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<2>>
      Game #1:
      Player 1, make a guess (1-100): <<0>>
      Guess must be 1-100! Try again.
      Player 1, make a guess (1-100): <<52>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<46>>
      Boom! Player 1 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 0 time(s).
      Overall winner(s):
      Player 2

  - name: guess-above-100
    hint: A guess outside the range changes nothing. Warn, and ask the same player again.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<2>>
      Game #1:
      Player 1, make a guess (1-100): <<101>>
      Guess must be 1-100! Try again.
      Player 1, make a guess (1-100): <<52>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<46>>
      Boom! Player 1 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 0 time(s).
      Overall winner(s):
      Player 2

  - name: guesses-far-out-of-range
    hint: A guess outside the range changes nothing. Warn, and ask the same player again.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<2>>
      Game #1:
      Player 1, make a guess (1-100): <<-52>>
      Guess must be 1-100! Try again.
      Player 1, make a guess (1-100): <<308>>
      Guess must be 1-100! Try again.
      Player 1, make a guess (1-100): <<65588>>
      Guess must be 1-100! Try again.
      Player 1, make a guess (1-100): <<52>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<46>>
      Boom! Player 1 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 0 time(s).
      Overall winner(s):
      Player 2

  - name: guess-1
    hint: Both ends of the range are allowed guesses.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<2>>
      Game #1:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<52>>
      Boom! Player 2 loses.
      Game #2:
      Player 2, make a guess (1-100): <<46>>
      Boom! Player 2 loses.
      Player 1 loses 0 time(s).
      Player 2 loses 2 time(s).
      Overall winner(s):
      Player 1

  - name: guess-100
    hint: Both ends of the range are allowed guesses.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<2>>
      Game #1:
      Player 1, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 2, make a guess (1-99): <<52>>
      Boom! Player 2 loses.
      Game #2:
      Player 2, make a guess (1-100): <<46>>
      Boom! Player 2 loses.
      Player 1 loses 0 time(s).
      Player 2 loses 2 time(s).
      Overall winner(s):
      Player 1

  - name: just-below-a-narrowed-range
    hint: A guess outside the range changes nothing. Warn, and ask the same player again.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<2>>
      Game #1:
      Player 1, make a guess (1-100): <<30>>
      Your guess is LO.
      Player 2, make a guess (31-100): <<30>>
      Guess must be 31-100! Try again.
      Player 2, make a guess (31-100): <<52>>
      Boom! Player 2 loses.
      Game #2:
      Player 2, make a guess (1-100): <<46>>
      Boom! Player 2 loses.
      Player 1 loses 0 time(s).
      Player 2 loses 2 time(s).
      Overall winner(s):
      Player 1

  - name: just-above-a-narrowed-range
    hint: A guess outside the range changes nothing. Warn, and ask the same player again.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<2>>
      Game #1:
      Player 1, make a guess (1-100): <<70>>
      Your guess is HI.
      Player 2, make a guess (1-69): <<70>>
      Guess must be 1-69! Try again.
      Player 2, make a guess (1-69): <<52>>
      Boom! Player 2 loses.
      Game #2:
      Player 2, make a guess (1-100): <<46>>
      Boom! Player 2 loses.
      Player 1 loses 0 time(s).
      Player 2 loses 2 time(s).
      Overall winner(s):
      Player 1

  - name: out-of-range-again-and-again
    hint: A guess outside the range changes nothing. Warn, and ask the same player again.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<2>>
      Game #1:
      Player 1, make a guess (1-100): <<30>>
      Your guess is LO.
      Player 2, make a guess (31-100): <<70>>
      Your guess is HI.
      Player 1, make a guess (31-69): <<29>>
      Guess must be 31-69! Try again.
      Player 1, make a guess (31-69): <<71>>
      Guess must be 31-69! Try again.
      Player 1, make a guess (31-69): <<30>>
      Guess must be 31-69! Try again.
      Player 1, make a guess (31-69): <<70>>
      Guess must be 31-69! Try again.
      Player 1, make a guess (31-69): <<1>>
      Guess must be 31-69! Try again.
      Player 1, make a guess (31-69): <<100>>
      Guess must be 31-69! Try again.
      Player 1, make a guess (31-69): <<52>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<46>>
      Boom! Player 1 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 0 time(s).
      Overall winner(s):
      Player 2

  - name: out-of-range-after-every-guess
    hint: A guess outside the range changes nothing. Warn, and ask the same player again.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<2>>
      Game #1:
      Player 1, make a guess (1-100): <<0>>
      Guess must be 1-100! Try again.
      Player 1, make a guess (1-100): <<10>>
      Your guess is LO.
      Player 2, make a guess (11-100): <<5>>
      Guess must be 11-100! Try again.
      Player 2, make a guess (11-100): <<90>>
      Your guess is HI.
      Player 1, make a guess (11-89): <<95>>
      Guess must be 11-89! Try again.
      Player 1, make a guess (11-89): <<20>>
      Your guess is LO.
      Player 2, make a guess (21-89): <<20>>
      Guess must be 21-89! Try again.
      Player 2, make a guess (21-89): <<52>>
      Boom! Player 2 loses.
      Game #2:
      Player 2, make a guess (1-100): <<46>>
      Boom! Player 2 loses.
      Player 1 loses 0 time(s).
      Player 2 loses 2 time(s).
      Overall winner(s):
      Player 1

  - name: guesses-on-narrowed-edges
    hint: Both ends of the range are allowed guesses.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<2>>
      Game #1:
      Player 1, make a guess (1-100): <<30>>
      Your guess is LO.
      Player 2, make a guess (31-100): <<70>>
      Your guess is HI.
      Player 1, make a guess (31-69): <<31>>
      Your guess is LO.
      Player 2, make a guess (32-69): <<69>>
      Your guess is HI.
      Player 1, make a guess (32-68): <<52>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<46>>
      Boom! Player 1 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 0 time(s).
      Overall winner(s):
      Player 2

  - name: secret-on-the-low-edge
    hint: Both ends of the range are allowed guesses.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<2>>
      Game #1:
      Player 1, make a guess (1-100): <<51>>
      Your guess is LO.
      Player 2, make a guess (52-100): <<52>>
      Boom! Player 2 loses.
      Game #2:
      Player 2, make a guess (1-100): <<46>>
      Boom! Player 2 loses.
      Player 1 loses 0 time(s).
      Player 2 loses 2 time(s).
      Overall winner(s):
      Player 1

  - name: secret-on-the-high-edge
    hint: Both ends of the range are allowed guesses.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<2>>
      Game #1:
      Player 1, make a guess (1-100): <<53>>
      Your guess is HI.
      Player 2, make a guess (1-52): <<52>>
      Boom! Player 2 loses.
      Game #2:
      Player 2, make a guess (1-100): <<46>>
      Boom! Player 2 loses.
      Player 1 loses 0 time(s).
      Player 2 loses 2 time(s).
      Overall winner(s):
      Player 1

  - name: range-narrowed-to-one-number
    hint: Even when one number is left, the player must guess it.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<2>>
      Game #1:
      Player 1, make a guess (1-100): <<51>>
      Your guess is LO.
      Player 2, make a guess (52-100): <<53>>
      Your guess is HI.
      Player 1, make a guess (52-52): <<51>>
      Guess must be 52-52! Try again.
      Player 1, make a guess (52-52): <<53>>
      Guess must be 52-52! Try again.
      Player 1, make a guess (52-52): <<52>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<46>>
      Boom! Player 1 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 0 time(s).
      Overall winner(s):
      Player 2

  - name: range-resets-for-each-game
    hint: Every game starts with the range 1-100.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<2>>
      Game #1:
      Player 1, make a guess (1-100): <<50>>
      Your guess is LO.
      Player 2, make a guess (51-100): <<55>>
      Your guess is HI.
      Player 1, make a guess (51-54): <<52>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<0>>
      Guess must be 1-100! Try again.
      Player 1, make a guess (1-100): <<101>>
      Guess must be 1-100! Try again.
      Player 1, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 2, make a guess (1-99): <<1>>
      Your guess is LO.
      Player 1, make a guess (2-99): <<46>>
      Boom! Player 1 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 0 time(s).
      Overall winner(s):
      Player 2

  - name: a-long-game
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
      Player 2, make a guess (6-100): <<6>>
      Your guess is LO.
      Player 1, make a guess (7-100): <<7>>
      Your guess is LO.
      Player 2, make a guess (8-100): <<8>>
      Your guess is LO.
      Player 1, make a guess (9-100): <<9>>
      Your guess is LO.
      Player 2, make a guess (10-100): <<10>>
      Your guess is LO.
      Player 1, make a guess (11-100): <<11>>
      Your guess is LO.
      Player 2, make a guess (12-100): <<12>>
      Your guess is LO.
      Player 1, make a guess (13-100): <<100>>
      Your guess is HI.
      Player 2, make a guess (13-99): <<99>>
      Your guess is HI.
      Player 1, make a guess (13-98): <<98>>
      Your guess is HI.
      Player 2, make a guess (13-97): <<97>>
      Your guess is HI.
      Player 1, make a guess (13-96): <<96>>
      Your guess is HI.
      Player 2, make a guess (13-95): <<95>>
      Your guess is HI.
      Player 1, make a guess (13-94): <<94>>
      Your guess is HI.
      Player 2, make a guess (13-93): <<93>>
      Your guess is HI.
      Player 1, make a guess (13-92): <<92>>
      Your guess is HI.
      Player 2, make a guess (13-91): <<91>>
      Your guess is HI.
      Player 1, make a guess (13-90): <<90>>
      Your guess is HI.
      Player 2, make a guess (13-89): <<89>>
      Your guess is HI.
      Player 1, make a guess (13-88): <<52>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<46>>
      Boom! Player 1 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 0 time(s).
      Overall winner(s):
      Player 2

  - name: secret-is-1
    hint: The secret is rand() % 100 + 1.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<6>>
      Game #1:
      Player 1, make a guess (1-100): <<17>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<38>>
      Boom! Player 1 loses.
      Game #3:
      Player 1, make a guess (1-100): <<95>>
      Boom! Player 1 loses.
      Game #4:
      Player 1, make a guess (1-100): <<0>>
      Guess must be 1-100! Try again.
      Player 1, make a guess (1-100): <<2>>
      Your guess is HI.
      Player 2, make a guess (1-1): <<2>>
      Guess must be 1-1! Try again.
      Player 2, make a guess (1-1): <<1>>
      Boom! Player 2 loses.
      Game #5:
      Player 2, make a guess (1-100): <<30>>
      Boom! Player 2 loses.
      Game #6:
      Player 2, make a guess (1-100): <<35>>
      Boom! Player 2 loses.
      Player 1 loses 3 time(s).
      Player 2 loses 3 time(s).
      Player 3 loses 0 time(s).
      Player 4 loses 0 time(s).
      Overall winner(s):
      Player 3
      Player 4

  - name: secret-is-100
    hint: The secret is rand() % 100 + 1.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<5>>
      Game #1:
      Player 1, make a guess (1-100): <<72>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<101>>
      Guess must be 1-100! Try again.
      Player 1, make a guess (1-100): <<99>>
      Your guess is LO.
      Player 2, make a guess (100-100): <<99>>
      Guess must be 100-100! Try again.
      Player 2, make a guess (100-100): <<100>>
      Boom! Player 2 loses.
      Game #3:
      Player 2, make a guess (1-100): <<73>>
      Boom! Player 2 loses.
      Game #4:
      Player 2, make a guess (1-100): <<95>>
      Boom! Player 2 loses.
      Game #5:
      Player 2, make a guess (1-100): <<98>>
      Boom! Player 2 loses.
      Player 1 loses 1 time(s).
      Player 2 loses 4 time(s).
      Overall winner(s):
      Player 1
