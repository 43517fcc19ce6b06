#include <iostream>
#include <map>
#include <string>
using namespace std;

int main() {
  string name;
  cout << "Name? ";
  cin >> name;
  array<int, 2> counts{1, 2};
  if (counts[0]) cout << "Hello, " << name << ".\n";
}
