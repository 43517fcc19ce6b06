/* Stands in for the names in Visual Studio's older template for main(). */
#pragma once
#define _tmain main
typedef char _TCHAR;
