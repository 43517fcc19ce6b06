/*
 * Name: Bo Sample
 * Student ID: 1000000102
 * E-mail: bo.sample@example.com
 */
#include <cstdlib>
#include <iostream>
using namespace std;

// true if x lies from a to b
bool between(int x, int a, int b) {
    return !(x < a) && !(x > b);
}

// keeps asking until both settings make sense
void setup(int &people, int &rounds) {
    for (people = 0; !between(people, 2, 4);) {
        cout << "How many players (2-4)? ";
        cin >> people;
        if (!between(people, 2, 4)) cout << "Number of players must be 2-4! Try again.\n";
    }
    for (rounds = 0; rounds < people;) {
        cout << "How many games? ";
        cin >> rounds;
        if (rounds < people) cout << "At least " << people << " games! Try again.\n";
    }
}

// one try: 0 = outside the range, 1 = safe, 2 = hit the bomb
int attempt(int who, int bomb, int &left, int &right) {
    int pick;
    cout << "Player " << who + 1 << ", make a guess (" << left << '-' << right << "): ";
    cin >> pick;
    if (!between(pick, left, right)) {
        cout << "Guess must be " << left << '-' << right << "! Try again.\n";
        return 0;
    }
    if (pick == bomb) return 2;
    // move the boundry past the guess so nobody can chose it agian
    left = pick < bomb ? pick + 1 : left;
    right = pick > bomb ? pick - 1 : right;
    cout << "Your guess is " << (pick < bomb ? "LO" : "HI") << ".\n";
    return 1;
}

// prints a score line and remembers the best score so far
void report(int who, int people, int score, int &best) {
    if (who > people) return;
    cout << "Player " << who << " loses " << score << " time(s).\n";
    best = score < best ? score : best;
}

// prints the player if they got the best score
void crown(int who, int people, int score, int best) {
    if (who <= people && score == best) cout << "Player " << who << "\n";
}

int main() {
    int people, rounds;
    setup(people, rounds);
    srand(people * rounds);

    int a = 0, b = 0, c = 0, d = 0;
    int who = 0;  // counts from 0 so that % works
    for (int r = 0; r < rounds; ++r) {
        cout << "Game #" << r + 1 << ":\n";
        int bomb = rand() % 100 + 1, left = 1, right = 100, result;
        while ((result = attempt(who, bomb, left, right)) != 2) {
            who = (who + result) % people;
        }
        cout << "Boom! Player " << who + 1 << " loses.\n";
        a += who == 0;
        b += who == 1;
        c += who == 2;
        d += who == 3;
    }

    int best = rounds;
    report(1, people, a, best);
    report(2, people, b, best);
    report(3, people, c, best);
    report(4, people, d, best);
    cout << "Overall winner(s):\n";
    crown(1, people, a, best);
    crown(2, people, b, best);
    crown(3, people, c, best);
    crown(4, people, d, best);
    return 0;
}
