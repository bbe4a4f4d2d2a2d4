#pragma once

#include <hip/hip_runtime_api.h>

#include <cstdio>
#include <cstdlib>

#define CHECK(call) \
  do { \
    if (hipError_t error = (call); error != hipSuccess) { \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, hipGetErrorString(error)); \
      exit(1); \
    } \
  } while (0)
