#include <iostream>
#include <string>

using namespace std;
int greet(string name) { cout << "Hello, " << name << ".\n"; }
int main() {
  string name;
  cout << "Name? ";
  cin >> name;
  greet(name);
}
