// Checks that end the test at once, from any thread or child.
#pragma once

#include <hip/hip_runtime.h>
#include <sys/resource.h>

#include <cstdio>
#include <cstdlib>

#define MUST(condition) \
  ((condition) ? void() : (printf("FAIL line %d: %s\n", __LINE__, #condition), fflush(stdout), _Exit(1)))
#define OK(call) MUST((call) == hipSuccess)

inline long peak_kib() {
  rusage usage;
  MUST(getrusage(RUSAGE_SELF, &usage) == 0);
  return usage.ru_maxrss;
}
