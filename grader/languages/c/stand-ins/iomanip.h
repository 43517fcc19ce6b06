/* Stands in for the header from before namespaces. */
#pragma once
#include <iomanip>

using std::resetiosflags;
using std::setfill;
using std::setiosflags;
using std::setprecision;
using std::setw;
