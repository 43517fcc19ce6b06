// Name: Model Answer
// Student ID: 1000000000
// E-mail: model.answer@example.com
//
// One guess at a secret number between two limits that the player chooses.

#include <cstdlib>
#include <ctime>
#include <iostream>
using namespace std;

int main() {
  int lower = 0;
  int upper = 0;
  cout << "Please Enter the Lower Limit=";
  cin >> lower;
  cout << "Please Enter the Upper Limit=";
  cin >> upper;
  // Without two limits in the right order there is no range to pick from.
  if (!cin || lower > upper) {
    return 1;
  }

  // There are upper - lower + 1 numbers in the range, and the first of them is lower.
  srand(time(NULL));
  int secret = lower + rand() % (upper - lower + 1);
  cout << "Done!" << endl << endl;

  int guess = 0;
  cout << "Please guess the secret Number";
  if (!(cin >> guess)) {
    return 1;
  }
  if (guess < secret) {
    cout << "Your guess is less than the secret number." << endl;
  } else if (guess > secret) {
    cout << "Your guess is greater than the secret number." << endl;
  } else {
    cout << "Your guess is equal to the secret number." << endl;
  }
  return 0;
}
