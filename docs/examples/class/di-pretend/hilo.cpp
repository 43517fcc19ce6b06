// Di Pretend
// ID 1000000104
// di.pretend@example.com
// Assignment 2, the Hi-Lo game

#include <algorithm>
#include <cstdlib>
#include <iostream>

const int SMALLEST = 1;
const int LARGEST = 100;

int main() {
  int player_count = 0;
  int game_count = 0;
  bool ok = false;

  // Both questions repeat until the flag says the answer is fine.
  do {
    std::cout << "How many players (2-4)? ";
    std::cin >> player_count;
    ok = (2 <= player_count and player_count <= 4);
    if (not ok) {
      std::cout << "Number of players must be 2-4! Try again." << std::endl;
    }
  } while (not ok);
  do {
    std::cout << "How many games? ";
    std::cin >> game_count;
    ok = (player_count <= game_count);
    if (not ok) {
      std::cout << "At least " << player_count << " games! Try again." << std::endl;
    }
  } while (not ok);

  std::srand(player_count * game_count);
  int first{0}, second{0}, third{0}, fourth{0};
  int safe_guesses = 0;  // Whose turn it is follows from this total.
  int played = 0;

  do {
    std::cout << "Game #" << ++played << ":" << std::endl;
    const int target = std::rand() % LARGEST + SMALLEST;
    int from = SMALLEST;
    int to = LARGEST;
    bool exploded = false;
    do {
      const int seat = safe_guesses % player_count + 1;
      int number;
      do {
        std::cout << "Player " << seat << ", make a guess (" << from << "-" << to << "): ";
        std::cin >> number;
        ok = (from <= number and number <= to);
        if (not ok) {
          std::cout << "Guess must be " << from << "-" << to << "! Try again." << std::endl;
        }
      } while (not ok);

      if (number < target) {
        from = number + 1;
        safe_guesses += 1;
        std::cout << "Your guess is LO." << std::endl;
      } else if (target < number) {
        to = number - 1;
        safe_guesses += 1;
        std::cout << "Your guess is HI." << std::endl;
      } else {
        exploded = true;
        std::cout << "Boom! Player " << seat << " loses." << std::endl;
        int& tally = seat == 1 ? first : seat == 2 ? second : seat == 3 ? third : fourth;
        tally += 1;
      }
    } while (not exploded);
  } while (played < game_count);

  // The first pass prints the losses, and the second pass prints the winners.
  int record = game_count;
  for (int pass = 1; pass <= 2; pass += 1) {
    if (pass == 2) {
      std::cout << "Overall winner(s):" << std::endl;
    }
    for (int seat = 1; seat <= player_count; seat += 1) {
      const int tally = seat == 1 ? first : seat == 2 ? second : seat == 3 ? third : fourth;
      if (pass == 1) {
        record = std::min(record, tally);
        std::cout << "Player " << seat << " loses " << tally << " time(s)." << std::endl;
      } else if (tally == record) {
        std::cout << "Player " << seat << std::endl;
      }
    }
  }
}
