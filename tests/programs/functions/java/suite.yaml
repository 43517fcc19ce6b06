reference: Scores.java
cases:
  - {name: mean, call: "Scores.mean(new int[] {1, 2})"}
  - {name: none, call: "Scores.mean(new int[0])"}
  - {name: asserts, code: "assert Scores.verdict(3).equals(\"fail\");"}
  - {name: shows, code: "show(Scores.verdict(70));"}
