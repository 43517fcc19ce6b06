double mean(const int* marks, int many) {
  double whole = 0;
  for (int i = 0; i < many; ++i) whole += marks[i];
  return whole / many;
}

const char* verdict(int mark) {
  int passed = mark >= 50;
  return passed ? "pass" : "fail";
}
