class Scores {
  static double mean(int[] marks) {
    if (marks.length == 0) throw new IllegalArgumentException("no marks");
    double whole = 0;
    for (int mark : marks) whole += mark;
    return whole / marks.length;
  }

  static String verdict(int mark) {
    boolean passed = mark >= 50;
    return passed ? "pass" : "fail";
  }
}
