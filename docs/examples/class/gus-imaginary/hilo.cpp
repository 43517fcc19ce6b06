/* Name: Gus Imaginary
   Student ID: 1000000107
   Email: gus.imaginary@example.com */

#include <cstdio>
#include <cstdlib>

int lost_a, lost_b, lost_c, lost_d; /* globals start at zero */

/* reads one integer */
int get_int()
{
	int v;
	if (scanf("%d", &v) != 1)
		exit(1);
	return v;
}

/* where the counter of player id is kept */
int *counter(int id)
{
	if (id == 1) return &lost_a;
	if (id == 2) return &lost_b;
	if (id == 3) return &lost_c;
	return &lost_d;
}

/* a player wins if nobody did better */
int is_winner(int id, int np)
{
	while (np > 0) {
		if (*counter(np) < *counter(id))
			return 0;
		np--;
	}
	return 1;
}

int main(void)
{
	int np, ng, i, id = 1;

	printf("How many players (2-4)? ");
	while ((np = get_int()) < 2 || np > 4)
		printf("Number of players must be 2-4! Try again.\nHow many players (2-4)? ");
	printf("How many games?");
	while ((ng = get_int()) < np)
		printf("At least %d games! Try again.\nHow many games?", np);
	srand(np * ng);

	for (i = 0; i < ng; i++) {
		/* the guess has to be strictly between these two */
		int below = 0, above = 101;
		int magic = rand() % 100 + 1, t;

		printf("Game #%d:\n", i + 1);
		for (;;) {
			printf("Player %d, make a guess (%d-%d): ", id, below + 1, above - 1);
			if ((t = get_int()) == magic)
				break;
			if (below < t && t < above) {
				puts(t > magic ? "Your guess is HI." : "Your guess is LO.");
				if (t > magic) above = t; else below = t;
				if (++id > np) id = 1;
			} else
				printf("Guess must be %d-%d! Try again.\n", below + 1, above - 1);
		}
		printf("Boom! Player %d loses.\n", id);
		++*counter(id);
	}

	for (i = 1; i <= np; i++)
		printf("Player %d loses %d time(s).\n", i, *counter(i));
	puts("Overall winner(s):");
	for (i = 1; i <= np; i++)
		if (is_winner(i, np))
			printf("Player %d\n", i);
	return 0;
}
