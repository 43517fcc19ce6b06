#ifndef GARAGE_H
#define GARAGE_H

#include <string>

const int SPACES = 10;

class Garage {
 public:
  // The number of the space that it takes, from 1, or 0 if there is none.
  int park(const std::string& plate);
  // False if that car is not here.
  bool leave(const std::string& plate);
  int free_spaces() const;

 private:
  // Empty for a free space.
  std::string plates[SPACES];
};

#endif
