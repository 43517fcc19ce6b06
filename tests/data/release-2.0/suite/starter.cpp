#include "sum.h"
