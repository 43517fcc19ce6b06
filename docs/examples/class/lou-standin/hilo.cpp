// Name: Lou Standin
// Student ID: 1000000112
// Email: lou.standin@example.com

#include <iostream>
#include <cstdlib>

using namespace std;

// Winner output
void showWinner(int id, int nPlayers, int lost, int lowest)
{
	if (id <= nPlayers && lost == lowest)
		cout << "Player " << id << "\n";
}

// Loss output
void showLosses(int id, int nPlayers, int lost, int& lowest)
{
	if (id > nPlayers)
		return;
	cout << "Player " << id << " loses " << lost << " time(s).\n";
	lowest = lost < lowest ? lost : lowest;
}

// Range check
bool inRange(int value, int first, int last)
{
	return !(value < first) && !(value > last);
}

// Handles a single guess and returns a status code
int takeGuess(int id, int secretNum, int& minVal, int& maxVal)
{
	int entry;

	cout << "Player " << id + 1 << ", make a guess ("
	     << minVal << '-' << maxVal << "): ";
	cin >> entry;

	if (!inRange(entry, minVal, maxVal))
	{
		cout << "Guess must be " << minVal << '-' << maxVal
		     << "! Try again.\n";
		return 0;
	}
	if (entry == secretNum)
		return 2;

	// move the boundry past the guess so nobody can chose it agian
	minVal = entry < secretNum ? entry + 1 : minVal;
	maxVal = entry > secretNum ? entry - 1 : maxVal;
	cout << "Your guess is " << (entry < secretNum ? "LO" : "HI") << ".\n";
	return 1;
}

// Reads the options from the keyboard
void readOptions(int& nPlayers, int& nGames)
{
	for (nPlayers = 0; !inRange(nPlayers, 2, 4); )
	{
		cout << "How many players (2-4)? ";
		cin >> nPlayers;
		if (!inRange(nPlayers, 2, 4))
			cout << "Number of players must be 2-4! Try again.\n";
	}

	for (nGames = 0; nGames < nPlayers; )
	{
		cout << "How many games? ";
		cin >> nGames;
		if (nGames < nPlayers)
			cout << "At least " << nPlayers << " games! Try again.\n";
	}
}

// Main program
int main()
{
	int nPlayers, nGames;
	readOptions(nPlayers, nGames);
	srand(nPlayers * nGames);

	int lost1 = 0, lost2 = 0, lost3 = 0, lost4 = 0;
	int id = 0;

	// Run all the games
	for (int g = 0; g < nGames; ++g)
	{
		cout << "Game #" << g + 1 << ":\n";
		int secretNum = rand() % 100 + 1, minVal = 1, maxVal = 100, status;
		while ((status = takeGuess(id, secretNum, minVal, maxVal)) != 2)
		{
			id = (id + status) % nPlayers;
		}
		cout << "Boom! Player " << id + 1 << " loses.\n";
		lost1 += id == 0;
		lost2 += id == 1;
		lost3 += id == 2;
		lost4 += id == 3;
	}

	// Final results
	int lowest = nGames;
	showLosses(1, nPlayers, lost1, lowest);
	showLosses(2, nPlayers, lost2, lowest);
	showLosses(3, nPlayers, lost3, lowest);
	showLosses(4, nPlayers, lost4, lowest);

	cout << "Overall winner(s):\n";
	showWinner(1, nPlayers, lost1, lowest);
	showWinner(2, nPlayers, lost2, lowest);
	showWinner(3, nPlayers, lost3, lowest);
	showWinner(4, nPlayers, lost4, lowest);

	return 0;
}
