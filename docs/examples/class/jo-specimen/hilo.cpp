// Jo Specimen, student ID 1000000110, jo.specimen@example.com
// Hi-Lo

#include <algorithm>
#include <cstdlib>
#include <iostream>

using std::cin;
using std::cout;

int main() {
    int size, matches;

    // settings
    while (cout << "How many players (2-4)? " && cin >> size && (size < 2 || 4 < size))
        cout << "Number of players must be 2-4! Try again.\n";
    while (cout << "How many games? " && cin >> matches && matches < size)
        cout << "At least " << size << " games! Try again.\n";
    srand(size * matches);

    int defeats[4] = {0};  // much shorter than four variables
    int idx = 0;

    for (int m = 1; m <= matches; ++m) {
        cout << "Game #" << m << ":\n";
        int mine = rand() % 100 + 1;

        // the range closes in until someone steps on the mine
        for (int start = 1, end = 100, val = -1; val != mine;) {
            cout << "Player " << idx + 1 << ", make a guess (" << start << "-" << end << "): ";
            cin >> val;
            if (val < start || end < val) {
                cout << "Guess must be " << start << "-" << end << "! Try again.\n";
                continue;
            }
            if (val == mine) {
                cout << "Boom! Player " << idx + 1 << " loses.\n";
                ++defeats[idx];
                continue;
            }
            if (mine < val) end = --val, cout << "Your guess is HI.\n";
            else start = ++val, cout << "Your guess is LO.\n";
            val = -1;
            ++idx %= size;
        }
    }

    // summary
    for (int i = 0; i != size; ++i)
        cout << "Player " << i + 1 << " loses " << defeats[i] << " time(s).\n";
    cout << "Overall winner(s):\n";
    for (int i = 0; i != size; ++i)
        if (defeats[i] == *std::min_element(defeats, defeats + size))
            cout << "Player " << i + 1 << "\n";
}
