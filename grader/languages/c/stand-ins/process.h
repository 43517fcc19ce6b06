/* Stands in for the header that Windows programs take exit() and system() from. */
#pragma once
#include <stdlib.h>
