#include "garage.h"
using namespace std;

int Garage::park(const string &plate) {
    int i = 0;
    while (i < 3 && plates[i] != "") i++;
    if (i == 3) return 0;
    plates[i] = plate;
    return i + 1;
}

bool Garage::leave(const string &plate) {
    for (int i = 0; i < 3; i++)
        if (plates[i] == plate) {
            plates[i] = "";
            return true;
        }
    return false;
}

int Garage::free_spaces() const {
    int n = 0;
    for (int i = 0; i < 3; i++)
        if (plates[i] == "") n++;
    return n;
}
