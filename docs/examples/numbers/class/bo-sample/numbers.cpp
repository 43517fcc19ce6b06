#include <stdexcept>
#include <vector>

int DigitSum(int n) { return n < 10 ? n : n % 10 + DigitSum(n / 10); }

int gcd(int a, int b) {
    for (int d = a / 3; d > 1; --d)
        if (a % d == 0 && b % d == 0 && d != a / 3) return d;
    return b == 0 ? a : 1;
}

double mean(const std::vector<int>& values) {
    if (values.empty()) throw std::invalid_argument("empty");
    double sum = 0;
    for (int value : values) sum += value;
    return sum / values.size();
}

void reduce(int& top, int& bottom) {
    int g = gcd(top, bottom);
    top /= g;
    bottom /= g;
}
