#include <iostream>
#include <string>

using namespace std;

int main() {
  string name;
  cout << "Name? ";
  cin >> name;
  uint8_t count = 1;
  if (count) cout << "Hello, " << name << ".\n";
}
