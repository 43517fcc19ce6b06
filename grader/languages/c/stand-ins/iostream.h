/* Stands in for the header from before namespaces. It names only streams, so a global `count` stays legal. */
#pragma once
#include <iostream>

using std::cerr;
using std::cin;
using std::clog;
using std::cout;
using std::dec;
using std::endl;
using std::ends;
using std::flush;
using std::hex;
using std::ios;
using std::istream;
using std::oct;
using std::ostream;
using std::ws;
