#include <iostream>
#include <stdexcept>
#include <vector>
using namespace std;

int gcd(int a, int b) {
    while (b != 0) {
        int rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

int digit_sum(int n) {
    if (n < 10) return n;
    return digit_sum(n / 10) + n % 10;
}

double mean(vector<int> values) {
    if (values.size() == 0) throw invalid_argument("empty");
    double total = 0;
    for (int v : values) total += v;
    return total / values.size();
}

void reduce(int &top, int &bottom) {
    int g = gcd(top, bottom);
    top = top / g;
    bottom = bottom / g;
}

int main() {
    int a, b;
    cout << "Two numbers? ";
    cin >> a >> b;
    cout << gcd(a, b) << endl;
}
