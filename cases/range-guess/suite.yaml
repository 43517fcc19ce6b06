# The task is in task.md. The result line is the student's own, so each case matches it by a pattern.
format: 1
name: range-guess
reference: ../../reference/range-guess.cpp
rand: glibc
clock: 1700000000

cases:
  - name: guess-is-right
    hint: The guess is the secret. Say so in one line, with one of the words equal, correct or right.
    transcript: |-
      Please Enter the Lower Limit=<<1>>
      Please Enter the Upper Limit=<<10>>
      Done!

      Please guess the secret Number<<4>>
      {{(?i).*(\b(equal|correct|right)).*\n?}}

  - name: guess-is-one-too-low
    hint: &low The guess is below the secret. Say so in one line, with one of the words less, low or small.
    transcript: |-
      Please Enter the Lower Limit=<<1>>
      Please Enter the Upper Limit=<<100>>
      Done!

      Please guess the secret Number<<3>>
      {{(?i).*(less|low|small).*\n?}}

  - name: guess-is-one-too-high
    hint: &high The guess is above the secret. Say so in one line, with one of the words greater, high, large or big.
    transcript: |-
      Please Enter the Lower Limit=<<1>>
      Please Enter the Upper Limit=<<100>>
      Done!

      Please guess the secret Number<<5>>
      {{(?i).*(greater|high|large|big).*\n?}}

  - name: guess-is-far-too-low
    hint: *low
    transcript: |-
      Please Enter the Lower Limit=<<1>>
      Please Enter the Upper Limit=<<1000>>
      Done!

      Please guess the secret Number<<1>>
      {{(?i).*(less|low|small).*\n?}}

  - name: guess-is-far-too-high
    hint: *high
    transcript: |-
      Please Enter the Lower Limit=<<1>>
      Please Enter the Upper Limit=<<1000>>
      Done!

      Please guess the secret Number<<1000>>
      {{(?i).*(greater|high|large|big).*\n?}}

  - name: secret-follows-the-clock
    hint: Seed with srand(time(NULL)) before you call rand().
    clock: 1234567890
    transcript: |-
      Please Enter the Lower Limit=<<1>>
      Please Enter the Upper Limit=<<1000>>
      Done!

      Please guess the secret Number<<15>>
      {{(?i).*(\b(equal|correct|right)).*\n?}}

  - name: secret-stays-within-the-limits
    hint: &formula >-
      rand() % upper + lower can be greater than the upper limit.
      Use lower + rand() % (upper - lower + 1).
    transcript: |-
      Please Enter the Lower Limit=<<50>>
      Please Enter the Upper Limit=<<60>>
      Done!

      Please guess the secret Number<<54>>
      {{(?i).*(\b(equal|correct|right)).*\n?}}

  - name: secret-stays-within-equal-limits
    hint: *formula
    transcript: |-
      Please Enter the Lower Limit=<<7>>
      Please Enter the Upper Limit=<<7>>
      Done!

      Please guess the secret Number<<7>>
      {{(?i).*(\b(equal|correct|right)).*\n?}}

  - name: secret-stays-within-limits-from-zero
    hint: *formula
    clock: 1700000002
    transcript: |-
      Please Enter the Lower Limit=<<0>>
      Please Enter the Upper Limit=<<9>>
      Done!

      Please guess the secret Number<<8>>
      {{(?i).*(\b(equal|correct|right)).*\n?}}

  - name: secret-stays-within-negative-limits
    hint: *formula
    clock: 1700000001
    transcript: |-
      Please Enter the Lower Limit=<<-20>>
      Please Enter the Upper Limit=<<-10>>
      Done!

      Please guess the secret Number<<-19>>
      {{(?i).*(\b(equal|correct|right)).*\n?}}
