#include <iostream>
#include "garage.h"
using namespace std;

int main() {
    Garage g;
    while (true) {
        string word, plate;
        cout << g.free_spaces() << " free. Command? ";
        cin >> word;
        if (word == "quit") return 0;
        cin >> plate;
        if (word == "in") {
            int space = g.park(plate);
            if (space == 0) cout << "Sorry, we are full." << endl;
            else cout << "Take space " << space << "." << endl;
        } else if (g.leave(plate)) cout << "Goodbye." << endl;
        else cout << "That car is not here." << endl;
    }
}
