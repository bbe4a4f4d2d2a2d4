// Ends the test at the first condition that fails. It runs no destructors, so any thread may use it at any time.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

#define MUST(condition)                                   \
  do {                                                    \
    if (!(condition)) {                                   \
      printf("FAIL line %d: %s\n", __LINE__, #condition); \
      fflush(stdout);                                     \
      _Exit(1);                                           \
    }                                                     \
  } while (0)
#define OK(call) MUST((call) == hipSuccess)
