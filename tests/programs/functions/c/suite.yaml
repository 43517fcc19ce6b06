reference: scores.c
cases:
  - {name: mean, code: "int N = 2, marks[] = {1, 2}; show(mean(marks, N));"}
  - {name: passes, call: "verdict(50)"}
  - {name: asserts, code: "assert(strcmp(verdict(3), \"fail\") == 0);"}
