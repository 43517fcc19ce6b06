# The task is in task.md. The result is in the student's own words, so each case says what it must mean.
format: 1
name: range-guess
reference: ../../reference/range-guess.cpp
rand: glibc
clock: 1700000000

meanings:
  too-low:
    says: a message that the guess is too low
    any:
      - low/small/less/lesser/below
      - higher/bigger/larger
      - too low/small
      - your/you/guess ... lower/smaller/less/lesser/below
      - your/you ... lower/smaller/less/lesser/below than ... secret/my/mine/answer/number
      - lower/smaller/less/lesser than ... secret/my/mine/answer/number
      - secret/my/answer/it/it's ... higher/bigger/larger/greater/above/more
      - higher/bigger/larger/greater/more than your/that/#
      - try/go/aim/pick/choose ... higher/bigger/larger/greater/high/big
      - guess higher/bigger/larger
    none: [too-high]
  too-high:
    says: a message that the guess is too high
    any:
      - high/big/large/greater/above
      - lower/smaller
      - too high/big/large
      - your/you/guess ... higher/bigger/larger/greater/above
      - your/you ... higher/bigger/larger/greater/above than ... secret/my/mine/answer/number
      - higher/bigger/larger/greater/more than ... secret/my/mine/answer/number
      - secret/my/answer/it/it's ... lower/smaller/less/lesser/below
      - lower/smaller/less/lesser than your/that/#
      - try/go/aim/pick/choose ... lower/smaller/less/low/small
      - guess lower/smaller
    none: [too-low]
  right:
    says: a message that the guess is right
    any: [equal*, correct*, right, congrat*, excellent, well done, got it, you win/won, guessed it/the/my]
    none: [too-low, too-high, wrong, incorrect]

cases:
  - name: guess-is-right
    hint: The guess is the secret. Say so, as in "Correct".
    transcript: |-
      Please Enter the Lower Limit=<<1>>
      Please Enter the Upper Limit=<<10>>
      Done!

      Please guess the secret Number<<4>>
      {{right}}

  - name: guess-is-one-too-low
    hint: &low The guess is below the secret. Say so, as in "Too low" or "Go higher".
    transcript: |-
      Please Enter the Lower Limit=<<1>>
      Please Enter the Upper Limit=<<100>>
      Done!

      Please guess the secret Number<<3>>
      {{too-low}}

  - name: guess-is-one-too-high
    hint: &high The guess is above the secret. Say so, as in "Too high" or "Go lower".
    transcript: |-
      Please Enter the Lower Limit=<<1>>
      Please Enter the Upper Limit=<<100>>
      Done!

      Please guess the secret Number<<5>>
      {{too-high}}

  - name: guess-is-far-too-low
    hint: *low
    transcript: |-
      Please Enter the Lower Limit=<<1>>
      Please Enter the Upper Limit=<<1000>>
      Done!

      Please guess the secret Number<<1>>
      {{too-low}}

  - name: guess-is-far-too-high
    hint: *high
    transcript: |-
      Please Enter the Lower Limit=<<1>>
      Please Enter the Upper Limit=<<1000>>
      Done!

      Please guess the secret Number<<1000>>
      {{too-high}}

  - name: secret-follows-the-clock
    hint: Seed with srand(time(NULL)) before you call rand().
    clock: 1234567890
    transcript: |-
      Please Enter the Lower Limit=<<1>>
      Please Enter the Upper Limit=<<1000>>
      Done!

      Please guess the secret Number<<15>>
      {{right}}

  - name: secret-stays-within-the-limits
    hint: &formula >-
      rand() % upper + lower can be greater than the upper limit.
      Use lower + rand() % (upper - lower + 1).
    transcript: |-
      Please Enter the Lower Limit=<<50>>
      Please Enter the Upper Limit=<<60>>
      Done!

      Please guess the secret Number<<54>>
      {{right}}

  - name: secret-stays-within-equal-limits
    hint: *formula
    transcript: |-
      Please Enter the Lower Limit=<<7>>
      Please Enter the Upper Limit=<<7>>
      Done!

      Please guess the secret Number<<7>>
      {{right}}

  - name: secret-stays-within-limits-from-zero
    hint: *formula
    clock: 1700000002
    transcript: |-
      Please Enter the Lower Limit=<<0>>
      Please Enter the Upper Limit=<<9>>
      Done!

      Please guess the secret Number<<8>>
      {{right}}

  - name: secret-stays-within-negative-limits
    hint: *formula
    clock: 1700000001
    transcript: |-
      Please Enter the Lower Limit=<<-20>>
      Please Enter the Upper Limit=<<-10>>
      Done!

      Please guess the secret Number<<-19>>
      {{right}}
