#include <iostream>

#include "garage.h"

int main() {
  Garage garage;
  std::string command;
  std::string plate;
  while (std::cout << garage.free_spaces() << " free. Command? " && std::cin >> command &&
         command != "quit") {
    std::cin >> plate;
    if (command == "out") {
      std::cout << (garage.leave(plate) ? "Goodbye.\n" : "That car is not here.\n");
    } else if (const int space = garage.park(plate)) {
      std::cout << "Take space " << space << ".\n";
    } else {
      std::cout << "Sorry, we are full.\n";
    }
  }
}
