// Put above the tour on Windows. MinGW's C++ headers turn off `min` and `max`, and its <windows.h>
// has no `small`, so these are defined as Microsoft's headers have them. libstdc++ cannot stand the
// first two, as Microsoft's library can, so it goes first.
#pragma once

#include <bits/stdc++.h>
#include <immintrin.h>
#include <windows.h>

#undef min
#undef max
#undef small
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define small char
