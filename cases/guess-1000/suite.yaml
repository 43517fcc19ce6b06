# The task is in task.md. Each case scripts rand(), so it does not matter how a program seeds.
# Some lines end in a space, as the task says; an editor must not trim them.
format: 1
name: guess-1000
reference: ../../reference/guess-1000.cpp
rand: [499, 1036, 7999, 3000, 20741]

cases:
  - name: sample-run
    rand: [59]
    transcript: |

      Welcome to the game of guessing the correct number 
      Guess any number between 1 and 1000. 
      <<45>>
      Too Low. Try again.
      Guess any number between 1 and 1000. 
      <<56>>
      Too Low. Try again.
      Guess any number between 1 and 1000. 
      <<63>>
      Too High. Try again.
      Guess any number between 1 and 1000. 
      <<61>>
      Too High. Try again.
      Guess any number between 1 and 1000. 
      <<57>>
      Too Low. Try again.
      Guess any number between 1 and 1000. 
      <<58>>
      Too Low. Try again.
      Guess any number between 1 and 1000. 
      <<59>>
      Too Low. Try again.
      Guess any number between 1 and 1000. 
      <<60>>
      Excellent! You guessed the number!
      Would you like to play again (y or n)? 
      <<n>>
      Quitting the game...

  - name: right-at-once
    hint: The secret is rand() % 1000 + 1, so it may be anything from 1 to 1000.
    rand: [499]
    transcript: |

      Welcome to the game of guessing the correct number 
      Guess any number between 1 and 1000. 
      <<500>>
      Excellent! You guessed the number!
      Would you like to play again (y or n)? 
      <<n>>
      Quitting the game...

  - name: one-too-low
    rand: [499]
    transcript: |

      Welcome to the game of guessing the correct number 
      Guess any number between 1 and 1000. 
      <<499>>
      Too Low. Try again.
      Guess any number between 1 and 1000. 
      <<500>>
      Excellent! You guessed the number!
      Would you like to play again (y or n)? 
      <<n>>
      Quitting the game...

  - name: one-too-high
    rand: [499]
    transcript: |

      Welcome to the game of guessing the correct number 
      Guess any number between 1 and 1000. 
      <<501>>
      Too High. Try again.
      Guess any number between 1 and 1000. 
      <<500>>
      Excellent! You guessed the number!
      Would you like to play again (y or n)? 
      <<n>>
      Quitting the game...

  - name: secret-is-1
    hint: The secret is rand() % 1000 + 1, so it may be anything from 1 to 1000.
    rand: [7000]
    transcript: |

      Welcome to the game of guessing the correct number 
      Guess any number between 1 and 1000. 
      <<2>>
      Too High. Try again.
      Guess any number between 1 and 1000. 
      <<1>>
      Excellent! You guessed the number!
      Would you like to play again (y or n)? 
      <<n>>
      Quitting the game...

  - name: secret-is-1000
    hint: The secret is rand() % 1000 + 1, so it may be anything from 1 to 1000.
    rand: [31999]
    transcript: |

      Welcome to the game of guessing the correct number 
      Guess any number between 1 and 1000. 
      <<999>>
      Too Low. Try again.
      Guess any number between 1 and 1000. 
      <<1000>>
      Excellent! You guessed the number!
      Would you like to play again (y or n)? 
      <<n>>
      Quitting the game...

  - name: guesses-on-the-edges
    hint: 1 and 1000 are both valid guesses.
    rand: [12345]
    transcript: |

      Welcome to the game of guessing the correct number 
      Guess any number between 1 and 1000. 
      <<1>>
      Too Low. Try again.
      Guess any number between 1 and 1000. 
      <<1000>>
      Too High. Try again.
      Guess any number between 1 and 1000. 
      <<346>>
      Excellent! You guessed the number!
      Would you like to play again (y or n)? 
      <<n>>
      Quitting the game...

  - name: guess-below-1
    hint: Every invalid guess gets the "Invalid number." line as its next prompt.
    rand: [499]
    transcript: |

      Welcome to the game of guessing the correct number 
      Guess any number between 1 and 1000. 
      <<0>>
      Invalid number. Guess any number between 1 and 1000. 
      <<500>>
      Excellent! You guessed the number!
      Would you like to play again (y or n)? 
      <<n>>
      Quitting the game...

  - name: guess-above-1000
    hint: Every invalid guess gets the "Invalid number." line as its next prompt.
    rand: [499]
    transcript: |

      Welcome to the game of guessing the correct number 
      Guess any number between 1 and 1000. 
      <<1001>>
      Invalid number. Guess any number between 1 and 1000. 
      <<500>>
      Excellent! You guessed the number!
      Would you like to play again (y or n)? 
      <<n>>
      Quitting the game...

  - name: invalid-guess-then-a-miss
    hint: Every invalid guess gets the "Invalid number." line as its next prompt.
    rand: [499]
    transcript: |

      Welcome to the game of guessing the correct number 
      Guess any number between 1 and 1000. 
      <<-5>>
      Invalid number. Guess any number between 1 and 1000. 
      <<100>>
      Too Low. Try again.
      Guess any number between 1 and 1000. 
      <<2000>>
      Invalid number. Guess any number between 1 and 1000. 
      <<900>>
      Too High. Try again.
      Guess any number between 1 and 1000. 
      <<500>>
      Excellent! You guessed the number!
      Would you like to play again (y or n)? 
      <<n>>
      Quitting the game...

  - name: two-invalid-guesses-in-a-row
    hint: Every invalid guess gets the "Invalid number." line as its next prompt.
    rand: [499]
    transcript: |

      Welcome to the game of guessing the correct number 
      Guess any number between 1 and 1000. 
      <<0>>
      Invalid number. Guess any number between 1 and 1000. 
      <<1001>>
      Invalid number. Guess any number between 1 and 1000. 
      <<500>>
      Excellent! You guessed the number!
      Would you like to play again (y or n)? 
      <<n>>
      Quitting the game...

  - name: many-invalid-guesses-in-a-row
    hint: Every invalid guess gets the "Invalid number." line as its next prompt.
    rand: [499]
    transcript: |

      Welcome to the game of guessing the correct number 
      Guess any number between 1 and 1000. 
      <<1001>>
      Invalid number. Guess any number between 1 and 1000. 
      <<0>>
      Invalid number. Guess any number between 1 and 1000. 
      <<-1>>
      Invalid number. Guess any number between 1 and 1000. 
      <<5000>>
      Invalid number. Guess any number between 1 and 1000. 
      <<66036>>
      Invalid number. Guess any number between 1 and 1000. 
      <<500>>
      Excellent! You guessed the number!
      Would you like to play again (y or n)? 
      <<n>>
      Quitting the game...

  - name: range-does-not-narrow
    rand: [499]
    transcript: |

      Welcome to the game of guessing the correct number 
      Guess any number between 1 and 1000. 
      <<400>>
      Too Low. Try again.
      Guess any number between 1 and 1000. 
      <<300>>
      Too Low. Try again.
      Guess any number between 1 and 1000. 
      <<600>>
      Too High. Try again.
      Guess any number between 1 and 1000. 
      <<700>>
      Too High. Try again.
      Guess any number between 1 and 1000. 
      <<400>>
      Too Low. Try again.
      Guess any number between 1 and 1000. 
      <<500>>
      Excellent! You guessed the number!
      Would you like to play again (y or n)? 
      <<n>>
      Quitting the game...

  - name: play-again
    hint: Each game has a new secret.
    rand: [99, 799]
    transcript: |

      Welcome to the game of guessing the correct number 
      Guess any number between 1 and 1000. 
      <<100>>
      Excellent! You guessed the number!
      Would you like to play again (y or n)? 
      <<y>>

      Welcome to the game of guessing the correct number 
      Guess any number between 1 and 1000. 
      <<100>>
      Too Low. Try again.
      Guess any number between 1 and 1000. 
      <<800>>
      Excellent! You guessed the number!
      Would you like to play again (y or n)? 
      <<n>>
      Quitting the game...

  - name: play-again-and-again
    hint: Play again for as long as the answer is y.
    rand: [99, 799, 4, 2249]
    transcript: |

      Welcome to the game of guessing the correct number 
      Guess any number between 1 and 1000. 
      <<100>>
      Excellent! You guessed the number!
      Would you like to play again (y or n)? 
      <<y>>

      Welcome to the game of guessing the correct number 
      Guess any number between 1 and 1000. 
      <<800>>
      Excellent! You guessed the number!
      Would you like to play again (y or n)? 
      <<y>>

      Welcome to the game of guessing the correct number 
      Guess any number between 1 and 1000. 
      <<0>>
      Invalid number. Guess any number between 1 and 1000. 
      <<6>>
      Too High. Try again.
      Guess any number between 1 and 1000. 
      <<5>>
      Excellent! You guessed the number!
      Would you like to play again (y or n)? 
      <<y>>

      Welcome to the game of guessing the correct number 
      Guess any number between 1 and 1000. 
      <<250>>
      Excellent! You guessed the number!
      Would you like to play again (y or n)? 
      <<n>>
      Quitting the game...
