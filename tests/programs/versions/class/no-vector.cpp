#include <algorithm>
#include <iostream>
#include <string>
using namespace std;

int main() {
  string name;
  cout << "Name? ";
  cin >> name;
  vector<int> counts{1};
  if (counts[0]) cout << "Hello, " << name << ".\n";
}
