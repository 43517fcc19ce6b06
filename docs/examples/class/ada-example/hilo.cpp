// Name: Ada Example
// Student ID: 1000000101
// Email: ada.example@example.com

#include <iostream>
#include <cstdlib>
using namespace std;

int main()
{
    int numPlayers, numGames;
    int p1 = 0, p2 = 0, p3 = 0, p4 = 0; // times each player lost

    // get the number of players
    cout << "How many players (2-4)? ";
    cin >> numPlayers;
    while (numPlayers < 2 || numPlayers > 4)
    {
        cout << "Number of players must be 2-4! Try again." << endl;
        cout << "How many players (2-4)? ";
        cin >> numPlayers;
    }

    // get the number of games
    cout << "How many games? ";
    cin >> numGames;
    while (numGames < numPlayers)
    {
        cout << "At least " << numPlayers << " games! Try again." << endl;
        cout << "How many games? ";
        cin >> numGames;
    }

    srand(numPlayers * numGames);

    int turn = 1; // not reset, so the loser goes first next time
    for (int i = 1; i <= numGames; i++)
    {
        int answer = rand() % 100 + 1;
        int lower = 1, upper = 100;
        int guess = 0;
        cout << "Game #" << i << ":" << endl;

        while (guess != answer)
        {
            cout << "Player " << turn << ", make a guess (" << lower << "-" << upper << "): ";
            cin >> guess;
            if (guess < lower || guess > upper)
            {
                cout << "Guess must be " << lower << "-" << upper << "! Try again." << endl;
            }
            else if (guess != answer)
            {
                if (guess > answer)
                {
                    cout << "Your guess is HI." << endl;
                    upper = guess - 1;
                }
                else
                {
                    cout << "Your guess is LO." << endl;
                    lower = guess + 1;
                }
                turn++;
                if (turn > numPlayers)
                    turn = 1;
            }
        }

        cout << "Boom! Player " << turn << " loses." << endl;
        if (turn == 1) p1++;
        if (turn == 2) p2++;
        if (turn == 3) p3++;
        if (turn == 4) p4++;
    }

    // print the scores
    cout << "Player 1 loses " << p1 << " time(s)." << endl;
    cout << "Player 2 loses " << p2 << " time(s)." << endl;
    if (numPlayers >= 3)
        cout << "Player 3 loses " << p3 << " time(s)." << endl;
    if (numPlayers == 4)
        cout << "Player 4 loses " << p4 << " time(s)." << endl;

    // find the smallest score
    int least = p1;
    if (p2 < least) least = p2;
    if (numPlayers >= 3 && p3 < least) least = p3;
    if (numPlayers == 4 && p4 < least) least = p4;

    cout << "Overall winner(s):" << endl;
    if (p1 == least) cout << "Player 1" << endl;
    if (p2 == least) cout << "Player 2" << endl;
    if (numPlayers >= 3 && p3 == least) cout << "Player 3" << endl;
    if (numPlayers == 4 && p4 == least) cout << "Player 4" << endl;

    return 0;
}
