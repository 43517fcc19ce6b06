#include "garage.h"

int Garage::park(const std::string& plate) {
  for (int space = 0; space != SPACES; ++space) {
    if (plates[space].empty()) {
      plates[space] = plate;
      return space + 1;
    }
  }
  return 0;
}

bool Garage::leave(const std::string& plate) {
  for (std::string& parked : plates) {
    if (parked == plate) {
      parked.clear();
      return true;
    }
  }
  return false;
}

int Garage::free_spaces() const {
  int count = 0;
  for (const std::string& parked : plates) count += parked.empty() ? 1 : 0;
  return count;
}
