// hilo.cpp : Defines the entry point for the console application.
//
// Name: Cy Madeup
// Student ID: 1000000103
// Email: cy.madeup@example.com

#include "stdafx.h"
#include <stdio.h>
#include <stdlib.h>

void main()
{
	int nPlayer, nGame, nInput;
	int nLose1 = 0, nLose2 = 0, nLose3 = 0, nLose4 = 0;
	int nNow = 1;

	//Step 1: players
	while (1) {
		printf("How many players (2-4)? ");
		scanf_s("%d", &nPlayer);
		if (nPlayer == 2 || nPlayer == 3 || nPlayer == 4)
			break;
		printf("Number of players must be 2-4! Try again.\n");
	}
	//Step 2: games
	while (1) {
		printf("How many games? ");
		scanf_s("%d", &nGame);
		if (nGame >= nPlayer)
			break;
		printf("At least %d games! Try again.\n", nPlayer);
	}
	srand(nPlayer * nGame);

	//Step 3: play
	for (int k = 1; k <= nGame; k++) {
		int nMin = 1;
		int nMax = 100;
		int nKey = rand() % 100 + 1;
		printf("Game #%d:\n", k);
		while (1) {
			printf("Player %d, make a guess (%d-%d): ", nNow, nMin, nMax);
			scanf_s("%d", &nInput);
			if (nInput > nMax || nInput < nMin) {
				printf("Guess must be %d-%d! Try again.\n", nMin, nMax);
				continue;
			}
			if (nInput == nKey)
				break;
			if (nInput < nKey) {
				nMin = nInput + 1;
				printf("Your guess is LO.\n");
			}
			if (nInput > nKey) {
				nMax = nInput - 1;
				printf("Your guess is HI.\n");
			}
			if (nNow == nPlayer)
				nNow = 1;
			else
				nNow = nNow + 1;
		}
		printf("Boom! Player %d loses.\n", nNow);
		switch (nNow) {
		case 1: nLose1++; break;
		case 2: nLose2++; break;
		case 3: nLose3++; break;
		case 4: nLose4++; break;
		}
	}

	//Step 4: result (an empty seat gets a score too big to win)
	printf("Player 1 loses %d time(s).\nPlayer 2 loses %d time(s).\n", nLose1, nLose2);
	if (nPlayer > 2)
		printf("Player 3 loses %d time(s).\n", nLose3);
	else
		nLose3 = nGame + 1;
	if (nPlayer > 3)
		printf("Player 4 loses %d time(s).\n", nLose4);
	else
		nLose4 = nGame + 1;
	printf("Overall winner(s):\n");
	if (nLose1 <= nLose2 && nLose1 <= nLose3 && nLose1 <= nLose4)
		printf("Player 1\n");
	if (nLose2 <= nLose1 && nLose2 <= nLose3 && nLose2 <= nLose4)
		printf("Player 2\n");
	if (nLose3 <= nLose1 && nLose3 <= nLose2 && nLose3 <= nLose4)
		printf("Player 3\n");
	if (nLose4 <= nLose1 && nLose4 <= nLose2 && nLose4 <= nLose3)
		printf("Player 4\n");

	system("pause");
}
