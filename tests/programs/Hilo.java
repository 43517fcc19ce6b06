// Name: Java Example
// Student ID: 1000000203
// E-mail: java.example@example.com
//
// A correct Hi-Lo in Java.

import java.util.Collections;
import java.util.Map;
import java.util.Scanner;
import java.util.TreeMap;

public class Hilo {
  private static final Scanner INPUT = new Scanner(System.in);
  private static int state;

  // Microsoft's rand(). An int wraps round, which supplies the "mod 2^32".
  private static int microsoftRand() {
    state = state * 214013 + 2531011;
    return (state >> 16) & 32767;
  }

  // Shows the prompt and reads a whole number. Ends the program if there is none.
  private static int ask(String prompt) {
    System.out.print(prompt);
    if (!INPUT.hasNextInt()) {
      System.exit(0);
    }
    return INPUT.nextInt();
  }

  // Plays one game, opened by the given player, and returns the loser.
  private static int play(int players, int player) {
    int secret = microsoftRand() % 100 + 1;
    int low = 1;
    int high = 100;
    while (true) {
      int guess = ask("Player " + player + ", make a guess (" + low + "-" + high + "): ");
      if (guess < low || guess > high) {
        System.out.println("Guess must be " + low + "-" + high + "! Try again.");
        continue;
      }
      if (guess == secret) {
        System.out.println("Boom! Player " + player + " loses.");
        return player;
      }
      if (guess > secret) {
        System.out.println("Your guess is HI.");
        high = guess - 1;
      } else {
        System.out.println("Your guess is LO.");
        low = guess + 1;
      }
      player = player % players + 1;
    }
  }

  public static void main(String[] args) {
    int players;
    while ((players = ask("How many players (2-4)? ")) < 2 || players > 4) {
      System.out.println("Number of players must be 2-4! Try again.");
    }
    int games;
    while ((games = ask("How many games? ")) < players) {
      System.out.println("At least " + players + " games! Try again.");
    }
    state = players * games;

    Map<Integer, Integer> losses = new TreeMap<>();
    for (int player = 1; player <= players; player++) {
      losses.put(player, 0);
    }
    int loser = 1;
    for (int game = 1; game <= games; game++) {
      System.out.println("Game #" + game + ":");
      loser = play(players, loser);
      losses.merge(loser, 1, Integer::sum);
    }

    for (int player = 1; player <= players; player++) {
      System.out.println("Player " + player + " loses " + losses.get(player) + " time(s).");
    }
    System.out.println("Overall winner(s):");
    int fewest = Collections.min(losses.values());
    for (int player = 1; player <= players; player++) {
      if (losses.get(player) == fewest) {
        System.out.println("Player " + player);
      }
    }
  }
}
