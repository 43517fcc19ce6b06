// Name: Model Answer
// Student ID: 1000000000
// E-mail: model.answer@example.com
//
// Hi-Lo: players take turns to guess, and whoever reveals the secret number loses the game.

#include <cstdlib>
#include <iostream>
using namespace std;

// Reads a whole number. If there is none to read, the program has nothing more to do.
int readNumber() {
  int number = 0;
  if (!(cin >> number)) {
    exit(0);
  }
  return number;
}

int askForPlayers() {
  while (true) {
    cout << "How many players (2-4)? ";
    int players = readNumber();
    if (players >= 2 && players <= 4) {
      return players;
    }
    cout << "Number of players must be 2-4! Try again." << endl;
  }
}

int askForGames(int players) {
  while (true) {
    cout << "How many games? ";
    int games = readNumber();
    if (games >= players) {
      return games;
    }
    cout << "At least " << players << " games! Try again." << endl;
  }
}

// Asks the same player until the guess is from low to high.
int askForGuess(int player, int low, int high) {
  while (true) {
    cout << "Player " << player << ", make a guess (" << low << "-" << high << "): ";
    int guess = readNumber();
    if (guess >= low && guess <= high) {
      return guess;
    }
    cout << "Guess must be " << low << "-" << high << "! Try again." << endl;
  }
}

// Plays one game, starting with the given player, and returns the loser.
int playGame(int players, int player) {
  int secret = rand() % 100 + 1;
  int low = 1;
  int high = 100;
  while (true) {
    int guess = askForGuess(player, low, high);
    if (guess == secret) {
      cout << "Boom! Player " << player << " loses." << endl;
      return player;
    }
    if (guess > secret) {
      cout << "Your guess is HI." << endl;
      high = guess - 1;
    } else {
      cout << "Your guess is LO." << endl;
      low = guess + 1;
    }
    // After the last player it is Player 1's turn again.
    player = player % players + 1;
  }
}

// Picks out one player's count. Arrays are not allowed, so each count is a variable of its own.
int lossesOf(int player, int losses1, int losses2, int losses3, int losses4) {
  switch (player) {
    case 1: return losses1;
    case 2: return losses2;
    case 3: return losses3;
    default: return losses4;
  }
}

void showResults(int players, int losses1, int losses2, int losses3, int losses4) {
  int fewest = losses1;
  for (int player = 1; player <= players; player++) {
    int losses = lossesOf(player, losses1, losses2, losses3, losses4);
    cout << "Player " << player << " loses " << losses << " time(s)." << endl;
    if (losses < fewest) {
      fewest = losses;
    }
  }

  // Everyone who lost the fewest games is a winner.
  cout << "Overall winner(s):" << endl;
  for (int player = 1; player <= players; player++) {
    if (lossesOf(player, losses1, losses2, losses3, losses4) == fewest) {
      cout << "Player " << player << endl;
    }
  }
}

int main() {
  int players = askForPlayers();
  int games = askForGames(players);
  srand(players * games);

  int losses1 = 0;
  int losses2 = 0;
  int losses3 = 0;
  int losses4 = 0;
  // Player 1 opens the first game, and the loser of each game opens the next.
  int loser = 1;
  for (int game = 1; game <= games; game++) {
    cout << "Game #" << game << ":" << endl;
    loser = playGame(players, loser);
    if (loser == 1) {
      losses1++;
    } else if (loser == 2) {
      losses2++;
    } else if (loser == 3) {
      losses3++;
    } else {
      losses4++;
    }
  }

  showResults(players, losses1, losses2, losses3, losses4);
  return 0;
}
