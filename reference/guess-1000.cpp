// Name: Model Answer
// Student ID: 1000000000
// E-mail: model.answer@example.com
//
// Guess a number from 1 to 1000, for as many games as the player likes.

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

// Asks until the guess is from 1 to 1000.
int askForGuess() {
  cout << "Guess any number between 1 and 1000. " << endl;
  int guess = readNumber();
  while (guess < 1 || guess > 1000) {
    cout << "Invalid number. Guess any number between 1 and 1000. " << endl;
    guess = readNumber();
  }
  return guess;
}

void playGame() {
  int secret = rand() % 1000 + 1;
  cout << endl << "Welcome to the game of guessing the correct number " << endl;
  int guess = askForGuess();
  while (guess != secret) {
    if (guess < secret) {
      cout << "Too Low. Try again." << endl;
    } else {
      cout << "Too High. Try again." << endl;
    }
    guess = askForGuess();
  }
  cout << "Excellent! You guessed the number!" << endl;
}

int main() {
  char reply = 'y';
  while (reply == 'y') {
    playGame();
    cout << "Would you like to play again (y or n)? " << endl;
    if (!(cin >> reply)) {
      return 0;
    }
  }
  cout << "Quitting the game..." << endl;
  return 0;
}
