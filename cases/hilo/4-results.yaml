# Counting losses, and naming the winners.
cases:
  - name: player-1-of-2-wins
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<3>>
      Game #1:
      Player 1, make a guess (1-100): <<59>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<74>>
      Boom! Player 2 loses.
      Game #3:
      Player 2, make a guess (1-100): <<20>>
      Boom! Player 2 loses.
      Player 1 loses 1 time(s).
      Player 2 loses 2 time(s).
      Overall winner(s):
      Player 1

  - name: player-2-of-2-wins
    hint: The winners are all of those who lost the fewest games, among the players who took part.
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
      Player 1, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 2, make a guess (1-99): <<20>>
      Boom! Player 2 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 1 time(s).
      Overall winner(s):
      Player 2

  - name: all-2-tie
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<2>>
      Game #1:
      Player 1, make a guess (1-100): <<52>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 2, make a guess (1-99): <<46>>
      Boom! Player 2 loses.
      Player 1 loses 1 time(s).
      Player 2 loses 1 time(s).
      Overall winner(s):
      Player 1
      Player 2

  - name: player-1-of-3-wins
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<3>>
      How many games? <<5>>
      Game #1:
      Player 1, make a guess (1-100): <<88>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 2, make a guess (1-99): <<6>>
      Boom! Player 2 loses.
      Game #3:
      Player 2, make a guess (1-100): <<57>>
      Boom! Player 2 loses.
      Game #4:
      Player 2, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 3, make a guess (1-99): <<39>>
      Boom! Player 3 loses.
      Game #5:
      Player 3, make a guess (1-100): <<2>>
      Boom! Player 3 loses.
      Player 1 loses 1 time(s).
      Player 2 loses 2 time(s).
      Player 3 loses 2 time(s).
      Overall winner(s):
      Player 1

  - name: player-2-of-3-wins
    hint: The winners are all of those who lost the fewest games, among the players who took part.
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
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<57>>
      Boom! Player 2 loses.
      Game #4:
      Player 2, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 3, make a guess (1-99): <<39>>
      Boom! Player 3 loses.
      Game #5:
      Player 3, make a guess (1-100): <<2>>
      Boom! Player 3 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 1 time(s).
      Player 3 loses 2 time(s).
      Overall winner(s):
      Player 2

  - name: player-3-of-3-wins
    hint: The winners are all of those who lost the fewest games, among the players who took part.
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
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<57>>
      Boom! Player 2 loses.
      Game #4:
      Player 2, make a guess (1-100): <<39>>
      Boom! Player 2 loses.
      Game #5:
      Player 2, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 3, make a guess (1-99): <<2>>
      Boom! Player 3 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 2 time(s).
      Player 3 loses 1 time(s).
      Overall winner(s):
      Player 3

  - name: players-1-2-of-3-tie
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<3>>
      How many games? <<4>>
      Game #1:
      Player 1, make a guess (1-100): <<78>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 2, make a guess (1-99): <<29>>
      Boom! Player 2 loses.
      Game #3:
      Player 2, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 3, make a guess (1-99): <<33>>
      Boom! Player 3 loses.
      Game #4:
      Player 3, make a guess (1-100): <<53>>
      Boom! Player 3 loses.
      Player 1 loses 1 time(s).
      Player 2 loses 1 time(s).
      Player 3 loses 2 time(s).
      Overall winner(s):
      Player 1
      Player 2

  - name: players-1-3-of-3-tie
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<3>>
      How many games? <<4>>
      Game #1:
      Player 1, make a guess (1-100): <<78>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 2, make a guess (1-99): <<29>>
      Boom! Player 2 loses.
      Game #3:
      Player 2, make a guess (1-100): <<33>>
      Boom! Player 2 loses.
      Game #4:
      Player 2, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 3, make a guess (2-100): <<53>>
      Boom! Player 3 loses.
      Player 1 loses 1 time(s).
      Player 2 loses 2 time(s).
      Player 3 loses 1 time(s).
      Overall winner(s):
      Player 1
      Player 3

  - name: players-2-3-of-3-tie
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<3>>
      How many games? <<4>>
      Game #1:
      Player 1, make a guess (1-100): <<78>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<29>>
      Boom! Player 1 loses.
      Game #3:
      Player 1, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 2, make a guess (1-99): <<33>>
      Boom! Player 2 loses.
      Game #4:
      Player 2, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 3, make a guess (2-100): <<53>>
      Boom! Player 3 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 1 time(s).
      Player 3 loses 1 time(s).
      Overall winner(s):
      Player 2
      Player 3

  - name: all-3-tie
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<3>>
      How many games? <<3>>
      Game #1:
      Player 1, make a guess (1-100): <<69>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<52>>
      Boom! Player 2 loses.
      Game #3:
      Player 2, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 3, make a guess (2-100): <<76>>
      Boom! Player 3 loses.
      Player 1 loses 1 time(s).
      Player 2 loses 1 time(s).
      Player 3 loses 1 time(s).
      Overall winner(s):
      Player 1
      Player 2
      Player 3

  - name: player-1-of-4-wins
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<7>>
      Game #1:
      Player 1, make a guess (1-100): <<31>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<63>>
      Boom! Player 2 loses.
      Game #3:
      Player 2, make a guess (1-100): <<16>>
      Boom! Player 2 loses.
      Game #4:
      Player 2, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 3, make a guess (2-100): <<50>>
      Boom! Player 3 loses.
      Game #5:
      Player 3, make a guess (1-100): <<52>>
      Boom! Player 3 loses.
      Game #6:
      Player 3, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 4, make a guess (1-99): <<42>>
      Boom! Player 4 loses.
      Game #7:
      Player 4, make a guess (1-100): <<79>>
      Boom! Player 4 loses.
      Player 1 loses 1 time(s).
      Player 2 loses 2 time(s).
      Player 3 loses 2 time(s).
      Player 4 loses 2 time(s).
      Overall winner(s):
      Player 1

  - name: player-2-of-4-wins
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<7>>
      Game #1:
      Player 1, make a guess (1-100): <<31>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<63>>
      Boom! Player 1 loses.
      Game #3:
      Player 1, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 2, make a guess (1-99): <<16>>
      Boom! Player 2 loses.
      Game #4:
      Player 2, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 3, make a guess (2-100): <<50>>
      Boom! Player 3 loses.
      Game #5:
      Player 3, make a guess (1-100): <<52>>
      Boom! Player 3 loses.
      Game #6:
      Player 3, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 4, make a guess (1-99): <<42>>
      Boom! Player 4 loses.
      Game #7:
      Player 4, make a guess (1-100): <<79>>
      Boom! Player 4 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 1 time(s).
      Player 3 loses 2 time(s).
      Player 4 loses 2 time(s).
      Overall winner(s):
      Player 2

  - name: player-3-of-4-wins
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<7>>
      Game #1:
      Player 1, make a guess (1-100): <<31>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<63>>
      Boom! Player 1 loses.
      Game #3:
      Player 1, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 2, make a guess (1-99): <<16>>
      Boom! Player 2 loses.
      Game #4:
      Player 2, make a guess (1-100): <<50>>
      Boom! Player 2 loses.
      Game #5:
      Player 2, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 3, make a guess (2-100): <<52>>
      Boom! Player 3 loses.
      Game #6:
      Player 3, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 4, make a guess (1-99): <<42>>
      Boom! Player 4 loses.
      Game #7:
      Player 4, make a guess (1-100): <<79>>
      Boom! Player 4 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 2 time(s).
      Player 3 loses 1 time(s).
      Player 4 loses 2 time(s).
      Overall winner(s):
      Player 3

  - name: player-4-of-4-wins
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<7>>
      Game #1:
      Player 1, make a guess (1-100): <<31>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<63>>
      Boom! Player 1 loses.
      Game #3:
      Player 1, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 2, make a guess (1-99): <<16>>
      Boom! Player 2 loses.
      Game #4:
      Player 2, make a guess (1-100): <<50>>
      Boom! Player 2 loses.
      Game #5:
      Player 2, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 3, make a guess (2-100): <<52>>
      Boom! Player 3 loses.
      Game #6:
      Player 3, make a guess (1-100): <<42>>
      Boom! Player 3 loses.
      Game #7:
      Player 3, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 4, make a guess (2-100): <<79>>
      Boom! Player 4 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 2 time(s).
      Player 3 loses 2 time(s).
      Player 4 loses 1 time(s).
      Overall winner(s):
      Player 4

  - name: players-1-2-of-4-tie
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<6>>
      Game #1:
      Player 1, make a guess (1-100): <<17>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 2, make a guess (1-99): <<38>>
      Boom! Player 2 loses.
      Game #3:
      Player 2, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 3, make a guess (2-100): <<95>>
      Boom! Player 3 loses.
      Game #4:
      Player 3, make a guess (1-100): <<1>>
      Boom! Player 3 loses.
      Game #5:
      Player 3, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 4, make a guess (1-99): <<30>>
      Boom! Player 4 loses.
      Game #6:
      Player 4, make a guess (1-100): <<35>>
      Boom! Player 4 loses.
      Player 1 loses 1 time(s).
      Player 2 loses 1 time(s).
      Player 3 loses 2 time(s).
      Player 4 loses 2 time(s).
      Overall winner(s):
      Player 1
      Player 2

  - name: players-1-3-of-4-tie
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<6>>
      Game #1:
      Player 1, make a guess (1-100): <<17>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 2, make a guess (1-99): <<38>>
      Boom! Player 2 loses.
      Game #3:
      Player 2, make a guess (1-100): <<95>>
      Boom! Player 2 loses.
      Game #4:
      Player 2, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 3, make a guess (1-99): <<1>>
      Boom! Player 3 loses.
      Game #5:
      Player 3, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 4, make a guess (1-99): <<30>>
      Boom! Player 4 loses.
      Game #6:
      Player 4, make a guess (1-100): <<35>>
      Boom! Player 4 loses.
      Player 1 loses 1 time(s).
      Player 2 loses 2 time(s).
      Player 3 loses 1 time(s).
      Player 4 loses 2 time(s).
      Overall winner(s):
      Player 1
      Player 3

  - name: players-1-4-of-4-tie
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<6>>
      Game #1:
      Player 1, make a guess (1-100): <<17>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 2, make a guess (1-99): <<38>>
      Boom! Player 2 loses.
      Game #3:
      Player 2, make a guess (1-100): <<95>>
      Boom! Player 2 loses.
      Game #4:
      Player 2, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 3, make a guess (1-99): <<1>>
      Boom! Player 3 loses.
      Game #5:
      Player 3, make a guess (1-100): <<30>>
      Boom! Player 3 loses.
      Game #6:
      Player 3, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 4, make a guess (1-99): <<35>>
      Boom! Player 4 loses.
      Player 1 loses 1 time(s).
      Player 2 loses 2 time(s).
      Player 3 loses 2 time(s).
      Player 4 loses 1 time(s).
      Overall winner(s):
      Player 1
      Player 4

  - name: players-2-3-of-4-tie
    hint: The winners are all of those who lost the fewest games, among the players who took part.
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
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<95>>
      Boom! Player 2 loses.
      Game #4:
      Player 2, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 3, make a guess (1-99): <<1>>
      Boom! Player 3 loses.
      Game #5:
      Player 3, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 4, make a guess (1-99): <<30>>
      Boom! Player 4 loses.
      Game #6:
      Player 4, make a guess (1-100): <<35>>
      Boom! Player 4 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 1 time(s).
      Player 3 loses 1 time(s).
      Player 4 loses 2 time(s).
      Overall winner(s):
      Player 2
      Player 3

  - name: players-2-4-of-4-tie
    hint: The winners are all of those who lost the fewest games, among the players who took part.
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
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<95>>
      Boom! Player 2 loses.
      Game #4:
      Player 2, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 3, make a guess (1-99): <<1>>
      Boom! Player 3 loses.
      Game #5:
      Player 3, make a guess (1-100): <<30>>
      Boom! Player 3 loses.
      Game #6:
      Player 3, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 4, make a guess (1-99): <<35>>
      Boom! Player 4 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 1 time(s).
      Player 3 loses 2 time(s).
      Player 4 loses 1 time(s).
      Overall winner(s):
      Player 2
      Player 4

  - name: players-3-4-of-4-tie
    hint: The winners are all of those who lost the fewest games, among the players who took part.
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
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<95>>
      Boom! Player 2 loses.
      Game #4:
      Player 2, make a guess (1-100): <<1>>
      Boom! Player 2 loses.
      Game #5:
      Player 2, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 3, make a guess (1-99): <<30>>
      Boom! Player 3 loses.
      Game #6:
      Player 3, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 4, make a guess (1-99): <<35>>
      Boom! Player 4 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 2 time(s).
      Player 3 loses 1 time(s).
      Player 4 loses 1 time(s).
      Overall winner(s):
      Player 3
      Player 4

  - name: players-1-2-3-of-4-tie
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<5>>
      Game #1:
      Player 1, make a guess (1-100): <<4>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<80>>
      Boom! Player 2 loses.
      Game #3:
      Player 2, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 3, make a guess (2-100): <<74>>
      Boom! Player 3 loses.
      Game #4:
      Player 3, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 4, make a guess (2-100): <<52>>
      Boom! Player 4 loses.
      Game #5:
      Player 4, make a guess (1-100): <<39>>
      Boom! Player 4 loses.
      Player 1 loses 1 time(s).
      Player 2 loses 1 time(s).
      Player 3 loses 1 time(s).
      Player 4 loses 2 time(s).
      Overall winner(s):
      Player 1
      Player 2
      Player 3

  - name: players-1-2-4-of-4-tie
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<5>>
      Game #1:
      Player 1, make a guess (1-100): <<4>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<80>>
      Boom! Player 2 loses.
      Game #3:
      Player 2, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 3, make a guess (2-100): <<74>>
      Boom! Player 3 loses.
      Game #4:
      Player 3, make a guess (1-100): <<52>>
      Boom! Player 3 loses.
      Game #5:
      Player 3, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 4, make a guess (1-99): <<39>>
      Boom! Player 4 loses.
      Player 1 loses 1 time(s).
      Player 2 loses 1 time(s).
      Player 3 loses 2 time(s).
      Player 4 loses 1 time(s).
      Overall winner(s):
      Player 1
      Player 2
      Player 4

  - name: players-1-3-4-of-4-tie
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<5>>
      Game #1:
      Player 1, make a guess (1-100): <<4>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<80>>
      Boom! Player 2 loses.
      Game #3:
      Player 2, make a guess (1-100): <<74>>
      Boom! Player 2 loses.
      Game #4:
      Player 2, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 3, make a guess (2-100): <<52>>
      Boom! Player 3 loses.
      Game #5:
      Player 3, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 4, make a guess (1-99): <<39>>
      Boom! Player 4 loses.
      Player 1 loses 1 time(s).
      Player 2 loses 2 time(s).
      Player 3 loses 1 time(s).
      Player 4 loses 1 time(s).
      Overall winner(s):
      Player 1
      Player 3
      Player 4

  - name: players-2-3-4-of-4-tie
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<5>>
      Game #1:
      Player 1, make a guess (1-100): <<4>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<80>>
      Boom! Player 1 loses.
      Game #3:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<74>>
      Boom! Player 2 loses.
      Game #4:
      Player 2, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 3, make a guess (2-100): <<52>>
      Boom! Player 3 loses.
      Game #5:
      Player 3, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 4, make a guess (1-99): <<39>>
      Boom! Player 4 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 1 time(s).
      Player 3 loses 1 time(s).
      Player 4 loses 1 time(s).
      Overall winner(s):
      Player 2
      Player 3
      Player 4

  - name: all-4-tie
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<4>>
      Game #1:
      Player 1, make a guess (1-100): <<91>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<55>>
      Boom! Player 2 loses.
      Game #3:
      Player 2, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 3, make a guess (2-100): <<54>>
      Boom! Player 3 loses.
      Game #4:
      Player 3, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 4, make a guess (1-99): <<3>>
      Boom! Player 4 loses.
      Player 1 loses 1 time(s).
      Player 2 loses 1 time(s).
      Player 3 loses 1 time(s).
      Player 4 loses 1 time(s).
      Overall winner(s):
      Player 1
      Player 2
      Player 3
      Player 4

  - name: player-1-of-3-wins-ahead-of-2
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<3>>
      How many games? <<3>>
      Game #1:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<69>>
      Boom! Player 2 loses.
      Game #2:
      Player 2, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 3, make a guess (2-100): <<52>>
      Boom! Player 3 loses.
      Game #3:
      Player 3, make a guess (1-100): <<76>>
      Boom! Player 3 loses.
      Player 1 loses 0 time(s).
      Player 2 loses 1 time(s).
      Player 3 loses 2 time(s).
      Overall winner(s):
      Player 1

  - name: player-1-of-3-wins-ahead-of-3
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<3>>
      How many games? <<3>>
      Game #1:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<69>>
      Boom! Player 2 loses.
      Game #2:
      Player 2, make a guess (1-100): <<52>>
      Boom! Player 2 loses.
      Game #3:
      Player 2, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 3, make a guess (2-100): <<76>>
      Boom! Player 3 loses.
      Player 1 loses 0 time(s).
      Player 2 loses 2 time(s).
      Player 3 loses 1 time(s).
      Overall winner(s):
      Player 1

  - name: player-2-of-3-wins-ahead-of-1
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<3>>
      How many games? <<3>>
      Game #1:
      Player 1, make a guess (1-100): <<69>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<2>>
      Your guess is LO.
      Player 3, make a guess (3-100): <<52>>
      Boom! Player 3 loses.
      Game #3:
      Player 3, make a guess (1-100): <<76>>
      Boom! Player 3 loses.
      Player 1 loses 1 time(s).
      Player 2 loses 0 time(s).
      Player 3 loses 2 time(s).
      Overall winner(s):
      Player 2

  - name: player-2-of-3-wins-ahead-of-3
    hint: The winners are all of those who lost the fewest games, among the players who took part.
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
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<2>>
      Your guess is LO.
      Player 3, make a guess (3-100): <<76>>
      Boom! Player 3 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 0 time(s).
      Player 3 loses 1 time(s).
      Overall winner(s):
      Player 2

  - name: player-3-of-3-wins-ahead-of-1
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<3>>
      How many games? <<3>>
      Game #1:
      Player 1, make a guess (1-100): <<69>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<52>>
      Boom! Player 2 loses.
      Game #3:
      Player 2, make a guess (1-100): <<76>>
      Boom! Player 2 loses.
      Player 1 loses 1 time(s).
      Player 2 loses 2 time(s).
      Player 3 loses 0 time(s).
      Overall winner(s):
      Player 3

  - name: player-3-of-3-wins-ahead-of-2
    hint: The winners are all of those who lost the fewest games, among the players who took part.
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
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<76>>
      Boom! Player 2 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 1 time(s).
      Player 3 loses 0 time(s).
      Overall winner(s):
      Player 3

  - name: player-1-of-4-wins-ahead-of-2
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<5>>
      Game #1:
      Player 1, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 2, make a guess (1-99): <<4>>
      Boom! Player 2 loses.
      Game #2:
      Player 2, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 3, make a guess (2-100): <<80>>
      Boom! Player 3 loses.
      Game #3:
      Player 3, make a guess (1-100): <<74>>
      Boom! Player 3 loses.
      Game #4:
      Player 3, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 4, make a guess (2-100): <<52>>
      Boom! Player 4 loses.
      Game #5:
      Player 4, make a guess (1-100): <<39>>
      Boom! Player 4 loses.
      Player 1 loses 0 time(s).
      Player 2 loses 1 time(s).
      Player 3 loses 2 time(s).
      Player 4 loses 2 time(s).
      Overall winner(s):
      Player 1

  - name: player-1-of-4-wins-ahead-of-3
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<5>>
      Game #1:
      Player 1, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 2, make a guess (1-99): <<4>>
      Boom! Player 2 loses.
      Game #2:
      Player 2, make a guess (1-100): <<80>>
      Boom! Player 2 loses.
      Game #3:
      Player 2, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 3, make a guess (2-100): <<74>>
      Boom! Player 3 loses.
      Game #4:
      Player 3, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 4, make a guess (2-100): <<52>>
      Boom! Player 4 loses.
      Game #5:
      Player 4, make a guess (1-100): <<39>>
      Boom! Player 4 loses.
      Player 1 loses 0 time(s).
      Player 2 loses 2 time(s).
      Player 3 loses 1 time(s).
      Player 4 loses 2 time(s).
      Overall winner(s):
      Player 1

  - name: player-1-of-4-wins-ahead-of-4
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<5>>
      Game #1:
      Player 1, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 2, make a guess (1-99): <<4>>
      Boom! Player 2 loses.
      Game #2:
      Player 2, make a guess (1-100): <<80>>
      Boom! Player 2 loses.
      Game #3:
      Player 2, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 3, make a guess (2-100): <<74>>
      Boom! Player 3 loses.
      Game #4:
      Player 3, make a guess (1-100): <<52>>
      Boom! Player 3 loses.
      Game #5:
      Player 3, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 4, make a guess (1-99): <<39>>
      Boom! Player 4 loses.
      Player 1 loses 0 time(s).
      Player 2 loses 2 time(s).
      Player 3 loses 2 time(s).
      Player 4 loses 1 time(s).
      Overall winner(s):
      Player 1

  - name: player-2-of-4-wins-ahead-of-1
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<5>>
      Game #1:
      Player 1, make a guess (1-100): <<4>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<2>>
      Your guess is LO.
      Player 3, make a guess (3-100): <<80>>
      Boom! Player 3 loses.
      Game #3:
      Player 3, make a guess (1-100): <<74>>
      Boom! Player 3 loses.
      Game #4:
      Player 3, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 4, make a guess (2-100): <<52>>
      Boom! Player 4 loses.
      Game #5:
      Player 4, make a guess (1-100): <<39>>
      Boom! Player 4 loses.
      Player 1 loses 1 time(s).
      Player 2 loses 0 time(s).
      Player 3 loses 2 time(s).
      Player 4 loses 2 time(s).
      Overall winner(s):
      Player 2

  - name: player-2-of-4-wins-ahead-of-3
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<5>>
      Game #1:
      Player 1, make a guess (1-100): <<4>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<80>>
      Boom! Player 1 loses.
      Game #3:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<2>>
      Your guess is LO.
      Player 3, make a guess (3-100): <<74>>
      Boom! Player 3 loses.
      Game #4:
      Player 3, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 4, make a guess (2-100): <<52>>
      Boom! Player 4 loses.
      Game #5:
      Player 4, make a guess (1-100): <<39>>
      Boom! Player 4 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 0 time(s).
      Player 3 loses 1 time(s).
      Player 4 loses 2 time(s).
      Overall winner(s):
      Player 2

  - name: player-2-of-4-wins-ahead-of-4
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<5>>
      Game #1:
      Player 1, make a guess (1-100): <<4>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<80>>
      Boom! Player 1 loses.
      Game #3:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<2>>
      Your guess is LO.
      Player 3, make a guess (3-100): <<74>>
      Boom! Player 3 loses.
      Game #4:
      Player 3, make a guess (1-100): <<52>>
      Boom! Player 3 loses.
      Game #5:
      Player 3, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 4, make a guess (1-99): <<39>>
      Boom! Player 4 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 0 time(s).
      Player 3 loses 2 time(s).
      Player 4 loses 1 time(s).
      Overall winner(s):
      Player 2

  - name: player-3-of-4-wins-ahead-of-1
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<5>>
      Game #1:
      Player 1, make a guess (1-100): <<4>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<80>>
      Boom! Player 2 loses.
      Game #3:
      Player 2, make a guess (1-100): <<74>>
      Boom! Player 2 loses.
      Game #4:
      Player 2, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 3, make a guess (2-100): <<2>>
      Your guess is LO.
      Player 4, make a guess (3-100): <<52>>
      Boom! Player 4 loses.
      Game #5:
      Player 4, make a guess (1-100): <<39>>
      Boom! Player 4 loses.
      Player 1 loses 1 time(s).
      Player 2 loses 2 time(s).
      Player 3 loses 0 time(s).
      Player 4 loses 2 time(s).
      Overall winner(s):
      Player 3

  - name: player-3-of-4-wins-ahead-of-2
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<5>>
      Game #1:
      Player 1, make a guess (1-100): <<4>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<80>>
      Boom! Player 1 loses.
      Game #3:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<74>>
      Boom! Player 2 loses.
      Game #4:
      Player 2, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 3, make a guess (2-100): <<2>>
      Your guess is LO.
      Player 4, make a guess (3-100): <<52>>
      Boom! Player 4 loses.
      Game #5:
      Player 4, make a guess (1-100): <<39>>
      Boom! Player 4 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 1 time(s).
      Player 3 loses 0 time(s).
      Player 4 loses 2 time(s).
      Overall winner(s):
      Player 3

  - name: player-3-of-4-wins-ahead-of-4
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<5>>
      Game #1:
      Player 1, make a guess (1-100): <<4>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<80>>
      Boom! Player 1 loses.
      Game #3:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<74>>
      Boom! Player 2 loses.
      Game #4:
      Player 2, make a guess (1-100): <<52>>
      Boom! Player 2 loses.
      Game #5:
      Player 2, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 3, make a guess (1-99): <<99>>
      Your guess is HI.
      Player 4, make a guess (1-98): <<39>>
      Boom! Player 4 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 2 time(s).
      Player 3 loses 0 time(s).
      Player 4 loses 1 time(s).
      Overall winner(s):
      Player 3

  - name: player-4-of-4-wins-ahead-of-1
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<5>>
      Game #1:
      Player 1, make a guess (1-100): <<4>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<80>>
      Boom! Player 2 loses.
      Game #3:
      Player 2, make a guess (1-100): <<74>>
      Boom! Player 2 loses.
      Game #4:
      Player 2, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 3, make a guess (2-100): <<52>>
      Boom! Player 3 loses.
      Game #5:
      Player 3, make a guess (1-100): <<39>>
      Boom! Player 3 loses.
      Player 1 loses 1 time(s).
      Player 2 loses 2 time(s).
      Player 3 loses 2 time(s).
      Player 4 loses 0 time(s).
      Overall winner(s):
      Player 4

  - name: player-4-of-4-wins-ahead-of-2
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<5>>
      Game #1:
      Player 1, make a guess (1-100): <<4>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<80>>
      Boom! Player 1 loses.
      Game #3:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<74>>
      Boom! Player 2 loses.
      Game #4:
      Player 2, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 3, make a guess (2-100): <<52>>
      Boom! Player 3 loses.
      Game #5:
      Player 3, make a guess (1-100): <<39>>
      Boom! Player 3 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 1 time(s).
      Player 3 loses 2 time(s).
      Player 4 loses 0 time(s).
      Overall winner(s):
      Player 4

  - name: player-4-of-4-wins-ahead-of-3
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<5>>
      Game #1:
      Player 1, make a guess (1-100): <<4>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<80>>
      Boom! Player 1 loses.
      Game #3:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<74>>
      Boom! Player 2 loses.
      Game #4:
      Player 2, make a guess (1-100): <<52>>
      Boom! Player 2 loses.
      Game #5:
      Player 2, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 3, make a guess (1-99): <<39>>
      Boom! Player 3 loses.
      Player 1 loses 2 time(s).
      Player 2 loses 2 time(s).
      Player 3 loses 1 time(s).
      Player 4 loses 0 time(s).
      Overall winner(s):
      Player 4

  - name: tie-without-a-loss
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<4>>
      How many games? <<4>>
      Game #1:
      Player 1, make a guess (1-100): <<1>>
      Your guess is LO.
      Player 2, make a guess (2-100): <<91>>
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

  - name: last-player-loses-every-game
    hint: The winners are all of those who lost the fewest games, among the players who took part.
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
      Player 4, make a guess (4-100): <<91>>
      Boom! Player 4 loses.
      Game #2:
      Player 4, make a guess (1-100): <<55>>
      Boom! Player 4 loses.
      Game #3:
      Player 4, make a guess (1-100): <<54>>
      Boom! Player 4 loses.
      Game #4:
      Player 4, make a guess (1-100): <<3>>
      Boom! Player 4 loses.
      Player 1 loses 0 time(s).
      Player 2 loses 0 time(s).
      Player 3 loses 0 time(s).
      Player 4 loses 4 time(s).
      Overall winner(s):
      Player 1
      Player 2
      Player 3

  - name: counts-of-two-digits
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<12>>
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
      Player 1, make a guess (1-100): <<1>>
      Boom! Player 1 loses.
      Game #5:
      Player 1, make a guess (1-100): <<30>>
      Boom! Player 1 loses.
      Game #6:
      Player 1, make a guess (1-100): <<35>>
      Boom! Player 1 loses.
      Game #7:
      Player 1, make a guess (1-100): <<29>>
      Boom! Player 1 loses.
      Game #8:
      Player 1, make a guess (1-100): <<68>>
      Boom! Player 1 loses.
      Game #9:
      Player 1, make a guess (1-100): <<13>>
      Boom! Player 1 loses.
      Game #10:
      Player 1, make a guess (1-100): <<31>>
      Boom! Player 1 loses.
      Game #11:
      Player 1, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 2, make a guess (1-99): <<4>>
      Boom! Player 2 loses.
      Game #12:
      Player 2, make a guess (1-100): <<59>>
      Boom! Player 2 loses.
      Player 1 loses 10 time(s).
      Player 2 loses 2 time(s).
      Overall winner(s):
      Player 2

  - name: winner-has-a-count-of-two-digits
    hint: The winners are all of those who lost the fewest games, among the players who took part.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<23>>
      Game #1:
      Player 1, make a guess (1-100): <<89>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<27>>
      Boom! Player 1 loses.
      Game #3:
      Player 1, make a guess (1-100): <<91>>
      Boom! Player 1 loses.
      Game #4:
      Player 1, make a guess (1-100): <<6>>
      Boom! Player 1 loses.
      Game #5:
      Player 1, make a guess (1-100): <<74>>
      Boom! Player 1 loses.
      Game #6:
      Player 1, make a guess (1-100): <<87>>
      Boom! Player 1 loses.
      Game #7:
      Player 1, make a guess (1-100): <<67>>
      Boom! Player 1 loses.
      Game #8:
      Player 1, make a guess (1-100): <<4>>
      Boom! Player 1 loses.
      Game #9:
      Player 1, make a guess (1-100): <<20>>
      Boom! Player 1 loses.
      Game #10:
      Player 1, make a guess (1-100): <<46>>
      Boom! Player 1 loses.
      Game #11:
      Player 1, make a guess (1-100): <<18>>
      Boom! Player 1 loses.
      Game #12:
      Player 1, make a guess (1-100): <<28>>
      Boom! Player 1 loses.
      Game #13:
      Player 1, make a guess (1-100): <<100>>
      Your guess is HI.
      Player 2, make a guess (1-99): <<24>>
      Boom! Player 2 loses.
      Game #14:
      Player 2, make a guess (1-100): <<49>>
      Boom! Player 2 loses.
      Game #15:
      Player 2, make a guess (1-100): <<70>>
      Boom! Player 2 loses.
      Game #16:
      Player 2, make a guess (1-100): <<42>>
      Boom! Player 2 loses.
      Game #17:
      Player 2, make a guess (1-100): <<57>>
      Boom! Player 2 loses.
      Game #18:
      Player 2, make a guess (1-100): <<78>>
      Boom! Player 2 loses.
      Game #19:
      Player 2, make a guess (1-100): <<75>>
      Boom! Player 2 loses.
      Game #20:
      Player 2, make a guess (1-100): <<72>>
      Boom! Player 2 loses.
      Game #21:
      Player 2, make a guess (1-100): <<2>>
      Boom! Player 2 loses.
      Game #22:
      Player 2, make a guess (1-100): <<19>>
      Boom! Player 2 loses.
      Game #23:
      Player 2, make a guess (1-100): <<10>>
      Boom! Player 2 loses.
      Player 1 loses 12 time(s).
      Player 2 loses 11 time(s).
      Overall winner(s):
      Player 2
