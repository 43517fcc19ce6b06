# Model-written logic faults: each entry edits reference/hilo.cpp, and each `from` occurs once in it.
# Every program differs from the reference on some all-integer input. Most still pass both sample runs.

- name: five-players-accepted
  suite: hilo
  edits:
    - {from: 'players >= 2 && players <= 4', to: 'players >= 2 && players <= 5'}

- name: four-players-refused
  suite: hilo
  edits:
    - {from: 'players >= 2 && players <= 4', to: 'players >= 2 && players < 4'}

- name: zero-players-accepted
  suite: hilo
  edits:
    - {from: 'players >= 2 && players <= 4', to: 'players >= 0 && players != 1 && players <= 4'}

- name: negative-players-accepted
  suite: hilo
  edits:
    - {from: 'players >= 2 && players <= 4', to: 'players != 0 && players != 1 && players <= 4'}

- name: players-asked-three-times-at-most
  suite: hilo
  edits:
    - from: |-
        int askForPlayers() {
          while (true) {
      to: |-
        int askForPlayers() {
          for (int tries = 1; ; tries++) {
    - {from: 'players >= 2 && players <= 4', to: '(players >= 2 && players <= 4) || tries == 3'}

- name: players-retried-once
  suite: hilo
  edits:
    - from: 'cout << "Number of players must be 2-4! Try again." << endl;'
      to: |-
        cout << "Number of players must be 2-4! Try again." << endl;
            cout << "How many players (2-4)? ";
            return readNumber();

- name: games-retried-once
  suite: hilo
  edits:
    - from: 'cout << "At least " << players << " games! Try again." << endl;'
      to: |-
        cout << "At least " << players << " games! Try again." << endl;
            cout << "How many games? ";
            return readNumber();

- name: guess-retried-once
  suite: hilo
  edits:
    - from: 'cout << "Guess must be " << low << "-" << high << "! Try again." << endl;'
      to: |-
        cout << "Guess must be " << low << "-" << high << "! Try again." << endl;
            cout << "Player " << player << ", make a guess (" << low << "-" << high << "): ";
            return readNumber();

- name: games-must-equal-players
  suite: hilo
  edits:
    - {from: 'games >= players', to: 'games == players'}

- name: games-must-be-a-multiple
  suite: hilo
  edits:
    - {from: 'games >= players', to: 'games >= players && games % players == 0'}

- name: games-capped-at-ten
  suite: hilo
  edits:
    - {from: 'games >= players', to: 'games >= players && games <= 10'}

- name: games-capped-at-100
  suite: hilo
  edits:
    - {from: 'games >= players', to: 'games >= players && games <= 100'}

- name: zero-games-accepted
  suite: hilo
  edits:
    - {from: 'games >= players', to: 'games >= players || games == 0'}

- name: three-games-enough-for-four
  suite: hilo
  edits:
    - {from: 'games >= players', to: '(players == 2 && games >= 2) || (players > 2 && games >= 3)'}

- name: games-warning-says-3-for-four
  suite: hilo
  edits:
    - {from: '"At least " << players', to: '"At least " << (players == 2 ? 2 : 3)'}

- name: low-edge-refused
  suite: hilo
  edits:
    - {from: 'guess >= low && guess <= high', to: 'guess > low && guess <= high'}

- name: high-edge-refused
  suite: hilo
  edits:
    - {from: 'guess >= low && guess <= high', to: 'guess >= low && guess < high'}

- name: one-below-range-accepted
  suite: hilo
  edits:
    - {from: 'guess >= low && guess <= high', to: 'guess >= low - 1 && guess <= high'}

- name: one-above-range-accepted
  suite: hilo
  edits:
    - {from: 'guess >= low && guess <= high', to: 'guess >= low && guess <= high + 1'}

- name: upper-check-uses-100
  suite: hilo
  edits:
    - {from: 'guess >= low && guess <= high', to: 'guess >= low && guess <= 100'}

- name: zero-guess-accepted
  suite: hilo
  edits:
    - {from: 'guess >= low && guess <= high', to: '(guess >= low && guess <= high) || guess == 0'}

- name: guess-stored-in-short
  suite: hilo
  edits:
    - {from: 'int guess = readNumber();', to: 'short guess = readNumber();'}

- name: negative-guess-made-positive
  suite: hilo
  edits:
    - {from: 'int guess = readNumber();', to: 'int guess = abs(readNumber());'}

- name: last-number-loses-unasked
  suite: hilo
  edits:
    - from: 'int guess = askForGuess(player, low, high);'
      to: |-
        int guess = low;
            if (low < high) {
              guess = askForGuess(player, low, high);
            }

- name: game-ends-when-range-closes
  suite: hilo
  edits:
    - from: |-
        while (true) {
            int guess = askForGuess
      to: |-
        while (low < high) {
            int guess = askForGuess
    - from: |-
        player = player % players + 1;
          }
      to: |-
        player = player % players + 1;
          }
          return player;

- name: ten-turns-at-most
  suite: hilo
  edits:
    - from: |-
        while (true) {
            int guess = askForGuess
      to: |-
        for (int turn = 0; turn < 10; turn++) {
            int guess = askForGuess
    - from: |-
        player = player % players + 1;
          }
      to: |-
        player = player % players + 1;
          }
          return player;

- name: secret-100-becomes-zero
  suite: hilo
  edits:
    - {from: 'int secret = rand() % 100 + 1;', to: 'int secret = (rand() + 1) % 100;'}

- name: secret-redrawn-when-repeated
  suite: hilo
  edits:
    - from: 'int secret = rand() % 100 + 1;'
      to: |-
        static int previous = 0;
          int secret = rand() % 100 + 1;
          while (secret == previous) {
            secret = rand() % 100 + 1;
          }
          previous = secret;

- name: seed-is-players-squared
  suite: hilo
  edits:
    - {from: 'srand(players * games);', to: 'srand(players * players);'}

- name: seed-is-games-squared
  suite: hilo
  edits:
    - {from: 'srand(players * games);', to: 'srand(games * games);'}

- name: low-not-reset
  suite: hilo
  edits:
    - {from: 'int low = 1;', to: 'static int low = 1;'}

- name: high-not-reset
  suite: hilo
  edits:
    - {from: 'int high = 100;', to: 'static int high = 100;'}

- name: high-moves-only-once
  suite: hilo
  edits:
    - from: 'high = guess - 1;'
      to: |-
        if (high == 100) {
                high = guess - 1;
              }

- name: only-two-players-take-turns
  suite: hilo
  edits:
    - {from: 'player = player % players + 1;', to: 'player = player == 1 ? 2 : 1;'}

- name: turn-wraps-after-three
  suite: hilo
  edits:
    - from: 'player = player % players + 1;'
      to: |-
        player++;
            if (player > players || player > 3) {
              player = 1;
            }

- name: three-players-wrap-after-four
  suite: hilo
  edits:
    - {from: 'player = player % players + 1;', to: 'player = players == 2 ? player % 2 + 1 : player % 4 + 1;'}

- name: turns-go-backwards
  suite: hilo
  edits:
    - {from: 'player = player % players + 1;', to: 'player = player == 1 ? players : player - 1;'}

- name: turn-wraps-to-the-opener
  suite: hilo
  edits:
    - from: 'int low = 1;'
      to: |-
        int opener = player;
          int low = 1;
    - from: 'player = player % players + 1;'
      to: |-
        player++;
            if (player > players) {
              player = opener;
            }

- name: first-loser-opens-all-later-games
  suite: hilo
  edits:
    - from: 'int loser = 1;'
      to: |-
        int loser = 1;
          int opener = 1;
    - from: 'loser = playGame(players, loser);'
      to: |-
        loser = playGame(players, opener);
            if (game == 1) {
              opener = loser;
            }

- name: player-4-never-opens
  suite: hilo
  edits:
    - {from: 'playGame(players, loser)', to: 'playGame(players, loser == 4 ? 1 : loser)'}

- name: last-player-cannot-open-with-three-or-four
  suite: hilo
  edits:
    - {from: 'playGame(players, loser)', to: 'playGame(players, players == 2 ? loser : max(1, loser % players))'}

- name: player-4-losses-go-to-3
  suite: hilo
  edits:
    - {from: 'losses4++;', to: 'losses3++;'}

- name: player-3-losses-set-to-one
  suite: hilo
  edits:
    - {from: 'losses3++;', to: 'losses3 = 1;'}

- name: player-4-losses-set-to-one
  suite: hilo
  edits:
    - {from: 'losses4++;', to: 'losses4 =+ 1;'}

- name: player-3-also-charges-4
  suite: hilo
  edits:
    - from: |-
        } else if (loser == 3) {
              losses3++;
            } else {
      to: |-
        } else {
              if (loser == 3) {
                losses3++;
              }

- name: player-4-shows-count-of-3
  suite: hilo
  edits:
    - {from: 'default: return losses4;', to: 'default: return losses3;'}

- name: fewest-assumed-zero
  suite: hilo
  edits:
    - from: |-
        if (losses < fewest) {
              fewest = losses;
            }
      to: ''
    - {from: 'int fewest = losses1;', to: 'int fewest = 0;'}

- name: fewest-starts-at-ten
  suite: hilo
  edits:
    - {from: 'int fewest = losses1;', to: 'int fewest = 10;'}

- name: fewest-starts-at-players
  suite: hilo
  edits:
    - {from: 'int fewest = losses1;', to: 'int fewest = players;'}

- name: minimum-counts-absent-players
  suite: hilo
  edits:
    - from: |-
        if (losses < fewest) {
              fewest = losses;
            }
      to: ''
    - {from: 'int fewest = losses1;', to: 'int fewest = min(min(losses1, losses2), min(losses3, losses4));'}

- name: minimum-of-first-two
  suite: hilo
  edits:
    - from: |-
        if (losses < fewest) {
              fewest = losses;
            }
      to: ''
    - {from: 'int fewest = losses1;', to: 'int fewest = min(losses1, losses2);'}

- name: minimum-ignores-player-4
  suite: hilo
  edits:
    - from: |-
        if (losses < fewest) {
              fewest = losses;
            }
      to: ''
    - from: 'int fewest = losses1;'
      to: |-
        int fewest = min(losses1, losses2);
          if (players >= 3) fewest = min(fewest, losses3);

- name: minimum-skips-3-of-four
  suite: hilo
  edits:
    - from: |-
        if (losses < fewest) {
              fewest = losses;
            }
      to: ''
    - from: 'int fewest = losses1;'
      to: |-
        int fewest = min(losses1, losses2);
          if (players == 3) fewest = min(fewest, losses3);
          if (players == 4) fewest = min(fewest, losses4);

- name: minimum-by-else-if
  suite: hilo
  edits:
    - from: |-
        if (losses < fewest) {
              fewest = losses;
            }
      to: ''
    - from: 'int fewest = losses1;'
      to: |-
        int fewest = losses1;
          if (losses2 < fewest) fewest = losses2;
          else if (players >= 3 && losses3 < fewest) fewest = losses3;
          else if (players == 4 && losses4 < fewest) fewest = losses4;

- name: minimum-compares-neighbours
  suite: hilo
  edits:
    - from: |-
        if (losses < fewest) {
              fewest = losses;
            }
      to: ''
    - from: 'int fewest = losses1;'
      to: |-
        int fewest = losses1;
          if (losses2 < losses1) fewest = losses2;
          if (players >= 3 && losses3 < losses2) fewest = losses3;
          if (players == 4 && losses4 < losses3) fewest = losses4;

- name: minimum-compares-with-player-1
  suite: hilo
  edits:
    - {from: 'losses < fewest', to: 'losses < losses1'}

- name: minimum-copies-wrong-count
  suite: hilo
  edits:
    - from: |-
        if (losses < fewest) {
              fewest = losses;
            }
      to: ''
    - from: 'int fewest = losses1;'
      to: |-
        int fewest = min(losses1, losses2);
          if (players >= 3 && losses3 < fewest) fewest = losses3;
          if (players == 4 && losses4 < fewest) fewest = losses3;

- name: winners-stop-at-player-3
  suite: hilo
  edits:
    - from: |-
        for (int player = 1; player <= players; player++) {
            if (lossesOf
      to: |-
        for (int player = 1; player <= players && player <= 3; player++) {
            if (lossesOf

- name: two-winners-at-most
  suite: hilo
  edits:
    - from: 'cout << "Overall winner(s):" << endl;'
      to: |-
        cout << "Overall winner(s):" << endl;
          int shown = 0;
    - from: 'cout << "Player " << player << endl;'
      to: |-
        cout << "Player " << player << endl;
              if (++shown == 2) {
                break;
              }

- name: player-1-wins-alone-in-a-tie
  suite: hilo
  edits:
    - from: 'cout << "Player " << player << endl;'
      to: |-
        cout << "Player " << player << endl;
              if (player == 1) {
                break;
              }

- name: winners-are-all-but-the-worst
  suite: hilo
  edits:
    - {from: 'int fewest = losses1;', to: 'int most = losses1;'}
    - from: |-
        if (losses < fewest) {
              fewest = losses;
            }
      to: |-
        if (losses > most) {
              most = losses;
            }
    - from: 'lossesOf(player, losses1, losses2, losses3, losses4) == fewest'
      to: 'lossesOf(player, losses1, losses2, losses3, losses4) < most'

- name: winners-are-below-average
  suite: hilo
  edits:
    - {from: 'int fewest = losses1;', to: 'int total = 0;'}
    - from: |-
        if (losses < fewest) {
              fewest = losses;
            }
      to: 'total += losses;'
    - from: 'lossesOf(player, losses1, losses2, losses3, losses4) == fewest'
      to: 'lossesOf(player, losses1, losses2, losses3, losses4) * players <= total'

- name: player-4-needs-to-beat-player-3
  suite: hilo
  edits:
    - from: 'lossesOf(player, losses1, losses2, losses3, losses4) == fewest'
      to: |-
        lossesOf(player, losses1, losses2, losses3, losses4) == fewest &&
                (player != 4 || losses4 < losses3)

- name: two-player-tie-goes-to-player-2
  suite: hilo
  edits:
    - from: 'lossesOf(player, losses1, losses2, losses3, losses4) == fewest'
      to: |-
        players == 2 ? player == (losses1 < losses2 ? 1 : 2)
                             : lossesOf(player, losses1, losses2, losses3, losses4) == fewest
