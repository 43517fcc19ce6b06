#include "garage.h"
using namespace std;

int Garage::park(const string &plate) {
    int i = 0;
    while (i < SPACES && plates[i] != "") i++;
    if (i == SPACES) return 0;
    plates[i] = plate;
    return i + 1;
}

bool Garage::leave(const string &plate) {
    for (int i = 0; i < SPACES; i++)
        if (plates[i] == plate) {
            return true;
        }
    return false;
}

int Garage::free_spaces() const {
    int n = 0;
    for (int i = 0; i < SPACES; i++)
        if (plates[i] == "") n++;
    return n;
}
