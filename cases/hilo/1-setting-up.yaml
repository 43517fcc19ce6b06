# Asking for the numbers of players and games.
cases:
  - name: two-players
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<2>>
      Game #1:
      Player 1, make a guess (1-100): <<52>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<46>>
      Boom! Player 1 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 0 time(s).
      Overall winner(s):
      Player 2

  - name: three-players
    transcript: |
      How many players (2-4)? <<3>>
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

  - name: four-players
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<4>>
      Game #1:
      Player 1, make a guess (1-100): <<91>>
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

  - name: one-player-is-too-few
    hint: Only 2, 3 or 4 players may play. Ask again for as long as the number is wrong.
    transcript: |
      How many players (2-4)? <<1>>
      Number of players must be 2-4! Try again.
      How many players (2-4)? <<2>>
      How many games? <<2>>
      Game #1:
      Player 1, make a guess (1-100): <<52>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<46>>
      Boom! Player 1 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 0 time(s).
      Overall winner(s):
      Player 2

  - name: five-players-are-too-many
    hint: Only 2, 3 or 4 players may play. Ask again for as long as the number is wrong.
    transcript: |
      How many players (2-4)? <<5>>
      Number of players must be 2-4! Try again.
      How many players (2-4)? <<2>>
      How many games? <<2>>
      Game #1:
      Player 1, make a guess (1-100): <<52>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<46>>
      Boom! Player 1 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 0 time(s).
      Overall winner(s):
      Player 2

  - name: zero-or-negative-players
    hint: Only 2, 3 or 4 players may play. Ask again for as long as the number is wrong.
    transcript: |
      How many players (2-4)? <<0>>
      Number of players must be 2-4! Try again.
      How many players (2-4)? <<-2>>
      Number of players must be 2-4! Try again.
      How many players (2-4)? <<2>>
      How many games? <<2>>
      Game #1:
      Player 1, make a guess (1-100): <<52>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<46>>
      Boom! Player 1 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 0 time(s).
      Overall winner(s):
      Player 2

  - name: wrong-players-again-and-again
    hint: Only 2, 3 or 4 players may play. Ask again for as long as the number is wrong.
    transcript: |
      How many players (2-4)? <<10>>
      Number of players must be 2-4! Try again.
      How many players (2-4)? <<1>>
      Number of players must be 2-4! Try again.
      How many players (2-4)? <<5>>
      Number of players must be 2-4! Try again.
      How many players (2-4)? <<24>>
      Number of players must be 2-4! Try again.
      How many players (2-4)? <<260>>
      Number of players must be 2-4! Try again.
      How many players (2-4)? <<2>>
      How many games? <<2>>
      Game #1:
      Player 1, make a guess (1-100): <<52>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<46>>
      Boom! Player 1 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 0 time(s).
      Overall winner(s):
      Player 2

  - name: too-few-games-for-2-players
    hint: There must be at least as many games as players. Ask only for the games again.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<1>>
      At least 2 games! Try again.
      How many games? <<2>>
      Game #1:
      Player 1, make a guess (1-100): <<52>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<46>>
      Boom! Player 1 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 0 time(s).
      Overall winner(s):
      Player 2

  - name: too-few-games-for-3-players
    hint: There must be at least as many games as players. Ask only for the games again.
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

  - name: too-few-games-for-4-players
    hint: There must be at least as many games as players. Ask only for the games again.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<3>>
      At least 4 games! Try again.
      How many games? <<4>>
      Game #1:
      Player 1, make a guess (1-100): <<91>>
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

  - name: zero-or-negative-games
    hint: There must be at least as many games as players. Ask only for the games again.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<0>>
      At least 2 games! Try again.
      How many games? <<-3>>
      At least 2 games! Try again.
      How many games? <<2>>
      Game #1:
      Player 1, make a guess (1-100): <<52>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<46>>
      Boom! Player 1 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 0 time(s).
      Overall winner(s):
      Player 2

  - name: too-few-games-again-and-again
    hint: There must be at least as many games as players. Ask only for the games again.
    transcript: |
      How many players (2-4)? <<5>>
      Number of players must be 2-4! Try again.
      How many players (2-4)? <<4>>
      How many games? <<1>>
      At least 4 games! Try again.
      How many games? <<2>>
      At least 4 games! Try again.
      How many games? <<3>>
      At least 4 games! Try again.
      How many games? <<3>>
      At least 4 games! Try again.
      How many games? <<4>>
      Game #1:
      Player 1, make a guess (1-100): <<91>>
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

  - name: more-games-than-players
    hint: Seed once, with the number of players times the number of games.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<3>>
      Game #1:
      Player 1, make a guess (1-100): <<59>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<74>>
      Boom! Player 1 loses.
      Game #3:
      Player 1, make a guess (1-100): <<20>>
      Boom! Player 1 loses.
      Player 1 loses 3 time(s).
      Player 2 loses 0 time(s).
      Overall winner(s):
      Player 2

  - name: five-games-for-three
    transcript: |
      How many players (2-4)? <<3>>
      How many games? <<5>>
      Game #1:
      Player 1, make a guess (1-100): <<88>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<6>>
      Boom! Player 1 loses.
      Game #3:
      Player 1, make a guess (1-100): <<57>>
      Boom! Player 1 loses.
      Game #4:
      Player 1, make a guess (1-100): <<39>>
      Boom! Player 1 loses.
      Game #5:
      Player 1, make a guess (1-100): <<2>>
      Boom! Player 1 loses.
      Player 1 loses 5 time(s).
      Player 2 loses 0 time(s).
      Player 3 loses 0 time(s).
      Overall winner(s):
      Player 2
      Player 3
