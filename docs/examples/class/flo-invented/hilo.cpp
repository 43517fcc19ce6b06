// name: Flo Invented
// student id: 1000000106
// email: flo.invented@example.com
#include <iostream>
#include <cstdlib>
using namespace std;

int main() {
    int n = 0, g = 0;
    int stage = 1; // 1 = ask players, 2 = ask games, 3 = ready
    while (stage != 3) {
        if (stage == 1) {
            cout << "How many players (2-4)? ";
            cin >> n;
            if (n > 1 && n < 5) stage = 2;
            else cout << "Number of players must be 2-4! Try again.\n";
        } else {
            cout << "How many games?";
            cin >> g;
            if (g >= n) stage = 3;
            else cout << "At least " << n << " games! Try again.\n";
        }
    }
    srand(n * g);

    int l1 = 0, l2 = 0, l3 = 0, l4 = 0;
    int p = 1, done = 0, s = 0, lo = 0, hi = 0, x;
    bool fresh = true;
    // one big loop, one guess each time round
    while (done < g) {
        if (fresh) {
            s = 1 + rand() % 100;
            lo = 1; hi = 100;
            fresh = false;
            cout << "Game #" << (done + 1) << ":\n";
        }
        cout << "Player " << p << ", make a guess (" << lo << "-" << hi << "): ";
        cin >> x;
        if (x == s) {
            cout << "Boom! Player " << p << " loses.\n";
            if (p == 4) l4 += 1;
            else if (p == 3) l3 += 1;
            else if (p == 2) l2 += 1;
            else l1 += 1;
            done += 1;
            fresh = true;
        } else if (x > s && x <= hi) {
            cout << "Your guess is HI.\n";
            hi = x - 1; p += 1;
        } else if (x < s && x >= lo) {
            cout << "Your guess is LO.\n";
            lo = x + 1; p += 1;
        } else {
            cout << "Guess must be " << lo << "-" << hi << "! Try again.\n";
        }
        if (p > n) p -= n; // wrap round
    }

    // results. the counters rotate so l1 is always the one i want
    int m = g;
    for (p = 1; p < 5; p++) {
        if (p <= n) {
            cout << "Player " << p << " loses " << l1 << " time(s).\n";
            if (m > l1) m = l1;
        }
        x = l1; l1 = l2; l2 = l3; l3 = l4; l4 = x;
    }
    cout << "Overall winner(s):\n";
    for (p = 1; p <= n; p++) {
        if (l1 == m) cout << "Player " << p << "\n";
        l1 = l2; l2 = l3; l3 = l4;
    }
}
