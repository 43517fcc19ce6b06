# Each program in class/ is taken one way by some compilers, interpreters or processors, and another way by others.
# Under the grader it passes with all of them, or crashes with all of them if its name says so.
cases:
  - name: greets
    transcript: |
      Name? <<Ada>>
      Hello, Ada.
