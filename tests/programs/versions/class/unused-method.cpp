#include <iostream>
#include <string>
using namespace std;
template <class T>
struct Box {
  T value;
  T unused() { return this->valeu; }
};
int main() {
  Box<string> name;
  cout << "Name? ";
  cin >> name.value;
  cout << "Hello, " << name.value << ".\n";
}
