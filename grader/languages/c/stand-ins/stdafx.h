/* Stands in for the header that Visual Studio puts in a new project. */
#pragma once
#include <stdio.h>

#include "tchar.h"
