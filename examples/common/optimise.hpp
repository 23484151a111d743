// CodinGame compiles without optimisation, unless the file asks for it. A bot includes this before
// anything else, because the pragma reaches only the code below it.
#pragma once

#if defined(__GNUC__) && !defined(__clang__) && !defined(__OPTIMIZE__) && \
    !defined(__SANITIZE_ADDRESS__)
#pragma GCC optimize("O3,inline")
#define NDEBUG
#endif
