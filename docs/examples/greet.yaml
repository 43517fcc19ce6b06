cases:
  - name: greets
    transcript: |
      Name? <<Ada>>
      Hello, Ada.
