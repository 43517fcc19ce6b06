#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
  string name;
  cout << "Name? ";
  cin >> name;
  vector<int> counts(3);
  counts[3] = 0;
  cout << "Hello, " << name << ".\n";
}
