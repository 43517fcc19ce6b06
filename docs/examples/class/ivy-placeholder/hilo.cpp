// Author: Ivy Placeholder
// Student ID: 1000000109
// E-mail: ivy.placeholder@example.com

#include <cstdlib>
#include <ctime>
#include <iostream>
#include <string>
using namespace std;

// Purpose: show a question and return what the user types
int prompt(string question)
{
    int reply;
    cout << question;
    cin >> reply;
    return reply;
}

// Purpose: tell the user what was wrong
void complain(string problem)
{
    cout << problem << "! Try again." << endl;
}

// Purpose: turn 3 into "Player 3"
string label(int number)
{
    return "Player " + to_string(number);
}

int main()
{
    srand(time(0)); // so the game is different every time

    int totalPlayers = prompt("How many players (2-4)? ");
    while (!(totalPlayers >= 2 && totalPlayers <= 4))
    {
        complain("Number of players must be 2-4");
        totalPlayers = prompt("How many players (2-4)? ");
    }
    int totalGames = prompt("How many games? ");
    while (!(totalGames >= totalPlayers))
    {
        complain("At least " + to_string(totalPlayers) + " games");
        totalGames = prompt("How many games? ");
    }

    int oneLost = 0, twoLost = 0, threeLost = 0, fourLost = 0;
    int active = 1;
    for (int gameNumber = 1; gameNumber <= totalGames; gameNumber++)
    {
        cout << "Game #" << gameNumber << ":" << endl;
        int hidden = rand() % 100 + 1;
        int bottom = 1;
        int top = 100;
        bool playing = true;
        while (playing == true)
        {
            string limits = to_string(bottom) + "-" + to_string(top);
            int choice = prompt(label(active) + ", make a guess (" + limits + "): ");
            int difference = choice - hidden;
            if (choice < bottom || choice > top)
            {
                complain("Guess must be " + limits);
            }
            else if (difference == 0)
            {
                playing = false;
            }
            else
            {
                cout << "Your guess is ";
                if (difference > 0) { cout << "HI."; top = choice - 1; }
                else { cout << "LO."; bottom = choice + 1; }
                cout << endl;
                active = (active == totalPlayers) ? 1 : active + 1;
            }
        }
        cout << "Boom! " << label(active) << " loses." << endl;
        oneLost += (active == 1) ? 1 : 0;
        twoLost += (active == 2) ? 1 : 0;
        threeLost += (active == 3) ? 1 : 0;
        fourLost += (active == 4) ? 1 : 0;
    }

    // Build the list of winners while printing the losses
    string winnerList;
    int winningScore = totalGames + 1;
    for (int number = 1; number <= totalPlayers; number++)
    {
        int score = oneLost;
        if (number == 2) { score = twoLost; }
        if (number == 3) { score = threeLost; }
        if (number == 4) { score = fourLost; }
        cout << label(number) << " loses " << score << " time(s)." << endl;
        if (score < winningScore)
        {
            winningScore = score;
            winnerList.clear();
        }
        if (score == winningScore)
        {
            winnerList.append(label(number) + "\n");
        }
    }
    cout << "Overall winner(s):" << endl << winnerList;
    return 0;
}
