#include <stdexcept>
#include <vector>

int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }

int digit_sum(int n) { return n == 0 ? 0 : n % 10 + digit_sum(n / 10); }

double mean(const std::vector<int>& values) {
  if (values.empty()) throw std::invalid_argument("no values");
  double sum = 0;
  for (const int value : values) sum += value;
  return sum / static_cast<double>(values.size());
}

void reduce(int& top, int& bottom) {
  const int common = gcd(top, bottom);
  top /= common;
  bottom /= common;
}
