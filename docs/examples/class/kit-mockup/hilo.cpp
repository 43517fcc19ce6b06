// Name: Kit Mockup
// Student ID: 1000000111
// Email: kit.mockup@example.com

#include <iostream>
#include <cstdlib>
using namespace std;

struct Scores {
  int one, two, three, four;
  // looks up one player's score
  int &of(int no) {
    if (no < 3) return no == 1 ? one : two;
    return no == 3 ? three : four;
  }
};

int main() {
  Scores sc = {0, 0, 0, 0};
  int noOfPlayer, noOfGame, no = 1;

  // input part
  do {
    cout << "How many players (2-4)? ";
    cin >> noOfPlayer;
    if (noOfPlayer < 2 || noOfPlayer > 4)
      cout << "Number of players must be 2-4! Try again." << endl;
  } while (noOfPlayer < 2 || noOfPlayer > 4);
  do {
    cout << "How many games? ";
    cin >> noOfGame;
    if (noOfGame < noOfPlayer)
      cout << "At least " << noOfPlayer << " games! Try again." << endl;
  } while (noOfGame < noOfPlayer);
  srand(noOfPlayer * noOfGame);

  // game part
  int round = 1;
  while (round <= noOfGame) {
    int ans, tried, L, H;
    ans = rand() % 100 + 1;
    L = 1;
    H = 100
    cout << "Game #" << round++ << ":" << endl;
    do {
      cout << "Player " << no << ", make a guess (" << L << "-" << H << "): ";
      cin >> tried;
      if (tried >= L && tried <= H) {
        if (tried > ans) { H = tried - 1; cout << "Your guess is HI." << endl; }
        if (tried < ans) { L = tried + 1; cout << "Your guess is LO." << endl; }
        if (tried != ans) no++;
        if (no == noOfPlayer + 1) no = 1;
      }
      else cout << "Guess must be " << L << "-" << H << "! Try again." << endl;
    } while (tried != ans);
    cout << "Boom! Player " << no << " loses." << endl;
    sc.of(no)++;
  }

  // output part
  int top = 1;
  for (no = 1; no <= noOfPlayer; no++) {
    if (sc.of(no) < sc.of(top)) top = no;
    cout << "Player " << no << " loses " << sc.of(no) << " time(s)." << endl;
  }
  cout << "Overall winner(s):" << endl;
  for (no = top; no <= noOfPlayer; no++)
    if (sc.of(no) == sc.of(top)) cout << "Player " << no << endl;
  return 0;
}
