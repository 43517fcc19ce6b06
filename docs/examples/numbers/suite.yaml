reference: solution.cpp
submission: numbers.cpp

rules:
  require-recursion: {names: [digit_sum], deduct: 5}
  no-loops: {in: [digit_sum], deduct: 5}

groups:
  - name: gcd
    points: 30
    ranges: {a: [1, 1000], b: [0, 1000]}
    cases:
      - {name: common-factor, call: "gcd(12, 18)", returns: 6}
      - {name: no-common-factor, call: "gcd(9, 4)"}
      - {name: zero, call: "gcd(7, 0)"}

  - name: digits
    points: 30
    cases:
      - {name: one-digit, call: digit_sum(9)}
      - {name: ten, call: digit_sum(10)}
      - {name: many-digits, call: digit_sum(40961)}

  - name: mean
    points: 20
    cases:
      - {name: fraction, call: "mean({1, 2, 2})"}
      - {name: empty, call: "mean({})", raises: invalid_argument}

  - name: reduce
    points: 20
    needs: [gcd]
    cases:
      - name: changes-both
        code: |
          int top = 6, bottom = 8;
          reduce(top, bottom);
          cout << top << "/" << bottom << "\n";
