# The causes and lines here are model-labelled, without sight of the grader's code or output.
# Each entry edits reference/<suite>.cpp into a program with one fault. Each `from` occurs once in the reference.
# `cause` and `at` describe the first place where the output goes wrong. `at` is text on exactly one line of the
# edited source, or a list of such texts where the line depends on the case. It marks the statement that printed
# the first wrong byte (inside the function, if one does the printing; on the line with the wrong piece, if the
# statement spans several), or for missing text the statement that printed just before the gap. For order it marks
# the late prompt; for random-seed, srand (or rand, without one); for crash, the crashing line; for time-limit,
# the start of the endless loop.

- name: no-space-after-games-prompt
  suite: hilo
  edits:
    - {from: '"How many games? "', to: '"How many games?"'}
  cause: whitespace
  at: 'How many games?'

- name: space-before-game-number
  suite: hilo
  edits:
    - {from: '"Game #"', to: '"Game # "'}
  cause: whitespace
  at: 'Game # '

- name: no-newline-after-hi
  suite: hilo
  edits:
    - {from: 'cout << "Your guess is HI." << endl;', to: 'cout << "Your guess is HI.";'}
  cause: whitespace
  at: 'is HI.'

- name: blank-line-before-each-game
  suite: hilo
  edits:
    - from: 'cout << "Game #" << game << ":" << endl;'
      to: |-
        cout << endl;
            cout << "Game #" << game << ":" << endl;
  cause: whitespace
  at: 'cout << endl;'

- name: puts-ends-the-players-prompt
  suite: hilo
  edits:
    - from: '#include <iostream>'
      to: |-
        #include <cstdio>
        #include <iostream>
    - {from: 'cout << "How many players (2-4)? ";', to: 'puts("How many players (2-4)? ");'}
  cause: whitespace
  at: 'puts('

- name: tab-in-printf-tally
  suite: hilo
  edits:
    - from: '#include <iostream>'
      to: |-
        #include <cstdio>
        #include <iostream>
    - from: 'cout << "Player " << player << " loses " << losses << " time(s)." << endl;'
      to: 'printf("Player %d\tloses %d time(s).\n", player, losses);'
  cause: whitespace
  at: 'printf('

- name: no-space-in-split-tally
  suite: hilo
  edits:
    - from: 'cout << "Player " << player << " loses " << losses << " time(s)." << endl;'
      to: |-
        cout << "Player " << player
                 << " loses" << losses
                 << " time(s)." << endl;
  cause: whitespace
  at: '<< " loses"'

- name: unsynced-space-after-winner
  suite: hilo
  edits:
    - from: 'int main() {'
      to: |-
        int main() {
          ios::sync_with_stdio(false);
    - {from: 'cout << "Player " << player << endl;', to: 'cout << "Player " << player << " " << endl;'}
  cause: whitespace
  at: '<< " " << endl'

- name: lower-case-hi
  suite: hilo
  edits:
    - {from: 'is HI.', to: 'is Hi.'}
  cause: letter-case
  at: 'is Hi.'

- name: capital-in-overall-winners
  suite: hilo
  edits:
    - {from: 'Overall winner', to: 'Overall Winner'}
  cause: letter-case
  at: 'Overall Winner'

- name: printf-boom-in-capitals
  suite: hilo
  edits:
    - from: '#include <iostream>'
      to: |-
        #include <cstdio>
        #include <iostream>
    - from: 'cout << "Boom! Player " << player << " loses." << endl;'
      to: 'printf("BOOM! Player %d loses.\n", player);'
  cause: letter-case
  at: 'BOOM!'

- name: capital-again-in-retry-function
  suite: hilo
  edits:
    - from: 'using namespace std;'
      to: |-
        using namespace std;

        void sayTryAgain() {
          cout << "! Try Again." << endl;
        }
    - from: 'cout << "At least " << players << " games! Try again." << endl;'
      to: |-
        cout << "At least " << players << " games";
            sayTryAgain();
  cause: letter-case
  at: 'Try Again.'

- name: en-dash-in-players-prompt
  suite: hilo
  edits:
    - {from: '(2-4)?', to: '(2–4)?'}
  cause: look-alike
  at: 'How many players'

- name: full-width-colon-after-game
  suite: hilo
  edits:
    - {from: '<< ":" <<', to: '<< "：" <<'}
  cause: look-alike
  at: 'Game #'

- name: no-break-space-in-warning
  suite: hilo
  edits:
    - {from: '" games! Try again."', to: '" games! Try again."'}
  cause: look-alike
  at: 'At least'

- name: minus-sign-in-range-function
  suite: hilo
  edits:
    - from: 'using namespace std;'
      to: |-
        using namespace std;

        void showRange(int low, int high) {
          cout << low << "−" << high;
        }
    - from: 'cout << "Guess must be " << low << "-" << high << "! Try again." << endl;'
      to: |-
        cout << "Guess must be ";
            showRange(low, high);
            cout << "! Try again." << endl;
  cause: look-alike
  at: 'cout << low <<'

- name: looses-after-boom
  suite: hilo
  edits:
    - {from: '" loses."', to: '" looses."'}
  cause: spelling
  at: 'looses'

- name: overal-winners
  suite: hilo
  edits:
    - {from: 'Overall', to: 'Overal'}
  cause: spelling
  at: 'Overal '

- name: geuss-in-split-prompt
  suite: hilo
  edits:
    - from: 'cout << "Player " << player << ", make a guess (" << low << "-" << high << "): ";'
      to: |-
        cout << "Player " << player
                 << ", make a geuss ("
                 << low << "-" << high
                 << "): ";
  cause: spelling
  at: 'geuss'

- name: you-guess-through-say
  suite: hilo
  edits:
    - from: '#include <iostream>'
      to: |-
        #include <string>
        #include <iostream>
    - from: 'using namespace std;'
      to: |-
        using namespace std;

        void say(string text) {
          cout << text << endl;
        }
    - {from: 'cout << "Your guess is LO." << endl;', to: 'say("You guess is LO.");'}
  cause: spelling
  at: 'cout << text'

- name: no-full-stop-after-tally
  suite: hilo
  edits:
    - {from: 'time(s).', to: 'time(s)'}
  cause: punctuation
  at: 'time(s)'

- name: tilde-in-guess-prompt
  suite: hilo
  edits:
    - from: 'cout << "Player " << player << ", make a guess (" << low << "-" << high << "): ";'
      to: 'cout << "Player " << player << ", make a guess (" << low << "~" << high << "): ";'
  cause: punctuation
  at: 'make a guess'

- name: putchar-semicolon-after-game
  suite: hilo
  edits:
    - from: '#include <iostream>'
      to: |-
        #include <cstdio>
        #include <iostream>
    - from: 'cout << "Game #" << game << ":" << endl;'
      to: |-
        printf("Game #%d", game);
            putchar(';');
            putchar('\n');
  cause: punctuation
  at: 'putchar('';'')'

- name: full-stop-in-players-warning
  suite: hilo
  edits:
    - {from: '2-4! Try', to: '2-4. Try'}
  cause: punctuation
  at: 'must be 2-4'

- name: games-numbered-from-zero
  suite: hilo
  edits:
    - {from: 'int game = 1; game <= games', to: 'int game = 0; game < games'}
  cause: number
  at: 'Game #'

- name: high-keeps-the-guess
  suite: hilo
  edits:
    - {from: 'high = guess - 1;', to: 'high = guess;'}
  cause: number
  at: 'make a guess'

- name: warning-shows-games-typed
  suite: hilo
  edits:
    - {from: '"At least " << players', to: '"At least " << games'}
  cause: number
  at: 'At least'

- name: losses-start-at-one
  suite: hilo
  edits:
    - {from: 'int losses2 = 0;', to: 'int losses2 = 1;'}
  cause: number
  at: 'time(s)'

- name: printf-warning-swaps-limits
  suite: hilo
  edits:
    - from: '#include <iostream>'
      to: |-
        #include <cstdio>
        #include <iostream>
    - from: 'cout << "Guess must be " << low << "-" << high << "! Try again." << endl;'
      to: 'printf("Guess must be %d-%d! Try again.\n", high, low);'
  cause: number
  at: 'printf('

- name: player-1-opens-every-game
  suite: hilo
  edits:
    - {from: 'playGame(players, loser)', to: 'playGame(players, 1)'}
  cause: number
  at: 'make a guess'

- name: secret-left-on-show
  suite: hilo
  edits:
    - from: 'int secret = rand() % 100 + 1;'
      to: |-
        int secret = rand() % 100 + 1;
          cout << "DEBUG secret = " << secret << endl;
  cause: extra-output
  at: 'DEBUG'

- name: welcome-banner
  suite: hilo
  edits:
    - from: 'int main() {'
      to: |-
        int main() {
          cout << "Welcome to Hi-Lo!" << endl;
  cause: extra-output
  at: 'Welcome to'

- name: unsynced-goodbye
  suite: hilo
  edits:
    - from: 'int main() {'
      to: |-
        int main() {
          ios::sync_with_stdio(false);
    - from: 'return 0;'
      to: |-
        cout << "Thanks for playing!\n";
          return 0;
  cause: extra-output
  at: 'Thanks for'

- name: loses-the-game
  suite: hilo
  edits:
    - {from: '" loses."', to: '" loses the game."'}
  cause: extra-output
  at: 'Boom!'

- name: no-players-warning
  suite: hilo
  edits:
    - {from: 'cout << "Number of players must be 2-4! Try again." << endl;', to: ''}
  cause: missing-output
  at: 'How many players'

- name: no-winners-heading
  suite: hilo
  edits:
    - {from: 'cout << "Overall winner(s):" << endl;', to: ''}
  cause: missing-output
  at: 'time(s)'

- name: no-try-again-after-guess
  suite: hilo
  edits:
    - {from: 'high << "! Try again."', to: 'high << "!"'}
  cause: missing-output
  at: 'Guess must be'

- name: no-game-heading
  suite: hilo
  edits:
    - {from: 'cout << "Game #" << game << ":" << endl;', to: ''}
  cause: missing-output
  at: 'How many games?'

- name: no-winners-listed
  suite: hilo
  edits:
    - {from: '== fewest', to: '< fewest'}
  cause: missing-output
  at: 'Overall winner'

- name: games-read-before-prompt
  suite: hilo
  edits:
    - from: |-
        cout << "How many games? ";
            int games = readNumber();
      to: |-
        int games = readNumber();
            cout << "How many games? ";
  cause: order
  at: 'How many games?'

- name: guess-read-before-printf
  suite: hilo
  edits:
    - from: '#include <iostream>'
      to: |-
        #include <cstdio>
        #include <iostream>
    - from: |-
        cout << "Player " << player << ", make a guess (" << low << "-" << high << "): ";
            int guess = readNumber();
      to: |-
        int guess = readNumber();
            printf("Player %d, make a guess (%d-%d): ", player, low, high);
  cause: order
  at: 'printf('

- name: seed-is-a-sum
  suite: hilo
  edits:
    - {from: 'srand(players * games);', to: 'srand(players + games);'}
  cause: random-seed
  at: 'srand('

- name: seed-is-the-time
  suite: hilo
  edits:
    - from: '#include <iostream>'
      to: |-
        #include <ctime>
        #include <iostream>
    - {from: 'srand(players * games);', to: 'srand(time(0));'}
  cause: random-seed
  at: 'srand('

- name: never-seeded
  suite: hilo
  edits:
    - {from: 'srand(players * games);', to: ''}
  cause: random-seed
  at: 'rand() % 100'

- name: seeded-before-every-game
  suite: hilo
  edits:
    - {from: 'srand(players * games);', to: ''}
    - from: 'cout << "Game #" << game << ":" << endl;'
      to: |-
        srand(players * games);
            cout << "Game #" << game << ":" << endl;
  cause: random-seed
  at: 'srand('

- name: hi-and-lo-swapped
  suite: hilo
  edits:
    - from: |-
        cout << "Your guess is HI." << endl;
              high
      to: |-
        cout << "Your guess is LO." << endl;
              high
    - from: |-
        cout << "Your guess is LO." << endl;
              low
      to: |-
        cout << "Your guess is HI." << endl;
              low
  cause: other
  at: ['is HI.', 'is LO.']

- name: four-players-refused
  suite: hilo
  edits:
    - {from: 'players <= 4', to: 'players < 4'}
  cause: other
  at: 'must be 2-4'

- name: guess-above-range-accepted
  suite: hilo
  edits:
    - {from: 'guess >= low && guess <= high', to: 'guess >= low'}
  cause: other
  at: 'is HI.'

- name: fewest-compared-by-dividing
  suite: hilo
  edits:
    - {from: 'losses < fewest', to: 'losses / fewest < 1'}
  cause: crash
  at: 'losses / fewest'

- name: scanf-without-ampersand
  suite: hilo
  edits:
    - from: '#include <iostream>'
      to: |-
        #include <cstdio>
        #include <iostream>
    - from: 'int games = readNumber();'
      to: |-
        int games = 0;
            scanf("%d", games);
  cause: crash
  at: 'scanf('

- name: turn-loop-never-subtracts
  suite: hilo
  edits:
    - from: 'player = player % players + 1;'
      to: |-
        player++;
            while (player > players) {
              player - players;
            }
  cause: time-limit
  at: 'while (player > players)'

- name: winner-search-never-advances
  suite: hilo
  edits:
    - from: '// Everyone who lost'
      to: |-
        int next = 1;
          while (next <= players) {
            fewest = min(fewest, lossesOf(next, losses1, losses2, losses3, losses4));
          }
          // Everyone who lost
  cause: time-limit
  at: 'while (next <= players)'

- name: space-after-lower-prompt
  suite: range-guess
  edits:
    - {from: 'Lower Limit=', to: 'Lower Limit= '}
  cause: whitespace
  at: 'Lower Limit'

- name: no-blank-line-after-done
  suite: range-guess
  edits:
    - {from: 'cout << "Done!" << endl << endl;', to: 'cout << "Done!" << endl;'}
  cause: whitespace
  at: 'Done!'

- name: putchar-newline-after-guess-prompt
  suite: range-guess
  edits:
    - from: '#include <iostream>'
      to: |-
        #include <cstdio>
        #include <iostream>
    - from: 'cout << "Please guess the secret Number";'
      to: |-
        cout << "Please guess the secret Number";
          putchar('\n');
  cause: whitespace
  at: 'putchar('

- name: lower-case-number
  suite: range-guess
  edits:
    - {from: 'secret Number', to: 'secret number'}
  cause: letter-case
  at: 'Please guess'

- name: printf-lower-case-enter
  suite: range-guess
  edits:
    - from: '#include <iostream>'
      to: |-
        #include <cstdio>
        #include <iostream>
    - {from: 'cout << "Please Enter the Upper Limit=";', to: 'printf("Please enter the Upper Limit=");'}
  cause: letter-case
  at: 'Upper Limit'

- name: full-width-equals
  suite: range-guess
  edits:
    - {from: 'Upper Limit=', to: 'Upper Limit＝'}
  cause: look-alike
  at: 'Upper Limit'

- name: puts-full-width-exclamation
  suite: range-guess
  edits:
    - from: '#include <iostream>'
      to: |-
        #include <cstdio>
        #include <iostream>
    - {from: 'cout << "Done!" << endl << endl;', to: 'puts("Done！\n");'}
  cause: look-alike
  at: 'Done'

- name: secert-number
  suite: range-guess
  edits:
    - {from: 'secret Number', to: 'secert Number'}
  cause: spelling
  at: 'secert'

- name: unsynced-uper-limit
  suite: range-guess
  edits:
    - from: 'int main() {'
      to: |-
        int main() {
          ios::sync_with_stdio(false);
    - {from: 'Upper Limit', to: 'Uper Limit'}
  cause: spelling
  at: 'Uper'

- name: colon-for-equals
  suite: range-guess
  edits:
    - {from: 'Lower Limit=', to: 'Lower Limit:'}
  cause: punctuation
  at: 'Lower Limit'

- name: colon-after-guess-prompt
  suite: range-guess
  edits:
    - {from: 'secret Number"', to: 'secret Number:"'}
  cause: punctuation
  at: 'Please guess'

- name: limits-echoed
  suite: range-guess
  edits:
    - from: 'cout << "Done!" << endl << endl;'
      to: |-
        cout << "The range is " << lower
               << " to " << upper << endl;
          cout << "Done!" << endl << endl;
  cause: extra-output
  at: 'The range is'

- name: no-done
  suite: range-guess
  edits:
    - {from: 'cout << "Done!" << endl << endl;', to: ''}
  cause: missing-output
  at: 'Upper Limit'

- name: the-left-out-of-prompt
  suite: range-guess
  edits:
    - {from: 'guess the secret Number', to: 'guess secret Number'}
  cause: missing-output
  at: 'Please guess'

- name: lower-read-before-prompt
  suite: range-guess
  edits:
    - from: |-
        cout << "Please Enter the Lower Limit=";
          cin >> lower;
      to: |-
        cin >> lower;
          cout << "Please Enter the Lower Limit=";
  cause: order
  at: 'Lower Limit'

- name: both-limits-read-at-once
  suite: range-guess
  edits:
    - {from: 'cin >> lower;', to: 'cin >> lower >> upper;'}
    - {from: 'cin >> upper;', to: ''}
  cause: order
  at: 'Upper Limit'

- name: constant-seed
  suite: range-guess
  edits:
    - {from: 'srand(time(NULL));', to: 'srand(42);'}
  cause: random-seed
  at: 'srand('

- name: srand-left-out
  suite: range-guess
  edits:
    - {from: 'srand(time(NULL));', to: ''}
  cause: random-seed
  at: 'rand() %'

- name: seeded-after-drawing
  suite: range-guess
  edits:
    - {from: 'srand(time(NULL));', to: ''}
    - from: 'cout << "Done!" << endl << endl;'
      to: |-
        srand(time(NULL));
          cout << "Done!" << endl << endl;
  cause: random-seed
  at: 'srand('

- name: right-guess-called-less
  suite: range-guess
  edits:
    - {from: 'guess < secret', to: 'guess <= secret'}
  cause: other
  at: 'is less than'

- name: range-size-is-zero
  suite: range-guess
  edits:
    - from: 'int secret = lower + rand() % (upper - lower + 1);'
      to: |-
        int size = 0;
          int secret = lower + rand() % size;
          size = upper - lower + 1;
  cause: crash
  at: 'rand() %'

- name: redraw-never-stored
  suite: range-guess
  edits:
    - from: 'int secret = lower + rand() % (upper - lower + 1);'
      to: |-
        int secret = rand();
          while (secret < lower || secret > upper) {
            secret == lower + rand() % (upper - lower + 1);
          }
  cause: time-limit
  at: 'while (secret'

- name: no-trailing-space-after-welcome
  suite: guess-1000
  edits:
    - {from: 'correct number "', to: 'correct number"'}
  cause: whitespace
  at: 'Welcome to'

- name: two-spaces-after-too-high
  suite: guess-1000
  edits:
    - {from: 'High. Try', to: 'High.  Try'}
  cause: whitespace
  at: 'Too High'

- name: no-final-newline
  suite: guess-1000
  edits:
    - {from: 'cout << "Quitting the game..." << endl;', to: 'cout << "Quitting the game...";'}
  cause: whitespace
  at: 'Quitting'

- name: puts-with-its-own-newline
  suite: guess-1000
  edits:
    - from: '#include <iostream>'
      to: |-
        #include <cstdio>
        #include <iostream>
    - from: 'cout << "Excellent! You guessed the number!" << endl;'
      to: 'puts("Excellent! You guessed the number!\n");'
  cause: whitespace
  at: 'Excellent'

- name: lower-case-low
  suite: guess-1000
  edits:
    - {from: 'Too Low', to: 'Too low'}
  cause: letter-case
  at: 'Too low'

- name: capital-y-or-n-in-split-prompt
  suite: guess-1000
  edits:
    - from: 'cout << "Would you like to play again (y or n)? " << endl;'
      to: |-
        cout << "Would you like to play again "
                 << "(Y or N)? "
                 << endl;
  cause: letter-case
  at: '(Y or N)'

- name: ellipsis-character
  suite: guess-1000
  edits:
    - {from: 'game...', to: 'game…'}
  cause: look-alike
  at: 'Quitting'

- name: full-width-question-mark
  suite: guess-1000
  edits:
    - {from: 'n)? ', to: 'n)？ '}
  cause: look-alike
  at: 'Would you like'

- name: excelent
  suite: guess-1000
  edits:
    - {from: 'Excellent', to: 'Excelent'}
  cause: spelling
  at: 'Excelent'

- name: printf-quiting
  suite: guess-1000
  edits:
    - from: '#include <iostream>'
      to: |-
        #include <cstdio>
        #include <iostream>
    - {from: 'cout << "Quitting the game..." << endl;', to: 'printf("Quiting the game...\n");'}
  cause: spelling
  at: 'Quiting'

- name: two-dots-after-quitting
  suite: guess-1000
  edits:
    - {from: 'game...', to: 'game..'}
  cause: punctuation
  at: 'Quitting'

- name: comma-in-hint-function
  suite: guess-1000
  edits:
    - from: 'using namespace std;'
      to: |-
        using namespace std;

        void hint(const char* word) {
          cout << "Too " << word << ", Try again." << endl;
        }
    - {from: 'cout << "Too Low. Try again." << endl;', to: 'hint("Low");'}
    - {from: 'cout << "Too High. Try again." << endl;', to: 'hint("High");'}
  cause: punctuation
  at: 'cout << "Too "'

- name: prompt-says-100
  suite: guess-1000
  edits:
    - from: 'cout << "Guess any number between 1 and 1000. " << endl;'
      to: 'cout << "Guess any number between 1 and 100. " << endl;'
  cause: number
  at: '"Guess any'

- name: split-warning-starts-at-zero
  suite: guess-1000
  edits:
    - from: 'cout << "Invalid number. Guess any number between 1 and 1000. " << endl;'
      to: |-
        cout << "Invalid number. Guess any number between "
                 << 0 << " and " << 1000
                 << ". " << endl;
  cause: number
  at: '<< 0'

- name: guess-echoed
  suite: guess-1000
  edits:
    - from: 'if (guess < secret) {'
      to: |-
        cout << "You typed " << guess << endl;
            if (guess < secret) {
  cause: extra-output
  at: 'You typed'

- name: good-luck-after-too-high
  suite: guess-1000
  edits:
    - {from: 'High. Try again.', to: 'High. Try again. Good luck!'}
  cause: extra-output
  at: 'Too High'

- name: no-quitting-line
  suite: guess-1000
  edits:
    - {from: 'cout << "Quitting the game..." << endl;', to: ''}
  cause: missing-output
  at: 'Would you like'

- name: no-try-again-after-too-low
  suite: guess-1000
  edits:
    - from: 'int main() {'
      to: |-
        int main() {
          ios::sync_with_stdio(false);
    - {from: 'Too Low. Try again.', to: 'Too Low.'}
  cause: missing-output
  at: 'Too Low'

- name: no-excellent-line
  suite: guess-1000
  edits:
    - {from: 'cout << "Excellent! You guessed the number!" << endl;', to: ''}
  cause: missing-output
  at: ['"Guess any', 'Invalid number']

- name: reply-read-before-prompt
  suite: guess-1000
  edits:
    - {from: 'cout << "Would you like to play again (y or n)? " << endl;', to: ''}
    - from: |-
        return 0;
            }
      to: |-
        return 0;
            }
            cout << "Would you like to play again (y or n)? " << endl;
  cause: order
  at: 'Would you like'

- name: retry-read-before-warning
  suite: guess-1000
  edits:
    - from: |-
        cout << "Invalid number. Guess any number between 1 and 1000. " << endl;
            guess = readNumber();
      to: |-
        guess = readNumber();
            cout << "Invalid number. Guess any number between 1 and 1000. " << endl;
  cause: order
  at: 'Invalid number'

- name: comparison-reversed
  suite: guess-1000
  edits:
    - {from: 'guess < secret', to: 'guess > secret'}
  cause: other
  at: ['Too Low', 'Too High']

- name: 1000-refused
  suite: guess-1000
  edits:
    - {from: 'guess > 1000', to: 'guess >= 1000'}
  cause: other
  at: 'Invalid number'

- name: reply-indexed-past-its-end
  suite: guess-1000
  edits:
    - from: '#include <iostream>'
      to: |-
        #include <string>
        #include <iostream>
    - from: |-
        if (!(cin >> reply)) {
              return 0;
            }
      to: |-
        string answer;
            if (!(cin >> answer)) {
              return 0;
            }
            reply = answer.at(1);
  cause: crash
  at: 'answer.at(1)'

- name: semicolon-after-while
  suite: guess-1000
  edits:
    - {from: 'while (guess != secret) {', to: 'while (guess != secret); {'}
  cause: [time-limit, other]
  at: ['while (guess != secret)', 'Too High']
