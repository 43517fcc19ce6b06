#include <vector>
using namespace std;

int gcd(int a, int b) {
    if (a % b == 0) return b;
    return gcd(b, a % b);
}

int digit_sum(int n) {
    int sum = 0;
    for (; n > 0; n /= 10) sum += n % 10;
    return sum;
}

double mean(vector<int> values) {
    int sum = 0;
    for (int v : values) sum += v;
    return values.empty() ? 0 : sum / values.size();
}

void reduce(int top, int bottom) {
    int g = gcd(top, bottom);
    top /= g;
    bottom /= g;
}
