/* The numbers of the API's functions, for tracing tools. AMD's CMake targets ask for this with USE_PROF_API, so most
 * programs get the three headers below through it. */
#ifndef _HIP_PROF_STR_H
#define _HIP_PROF_STR_H

#include <hip/hip_runtime_api.h>

#include <hip/amd_detail/amd_hip_gl_interop.h>
#include <hip/hip_deprecated.h>
#include <string.h>

#define HIP_PROF_VER 1

enum hip_api_id_t {
#define __ROSEHIP_NUMBERED(name, number) HIP_API_ID_##name = number,
#include <hip/api/function_numbers.h>
#undef __ROSEHIP_NUMBERED
  HIP_API_ID_hipChooseDevice = HIP_API_ID_hipChooseDeviceR0600,
  HIP_API_ID_hipGetDeviceProperties = HIP_API_ID_hipGetDevicePropertiesR0600,
  HIP_API_ID_NONE = 0,
  HIP_API_ID_FIRST = 1,
  HIP_API_ID_LAST = 449
};

static const struct {
  const char* name;
  uint32_t number;
} __rosehip_numbered_functions[] = {
#define __ROSEHIP_NUMBERED(name, number) {#name, number},
#include <hip/api/function_numbers.h>
#undef __ROSEHIP_NUMBERED
};

/* The list gives the functions that are not traced last, so both searches stop at the first of those. */
static inline const char* hip_api_name(uint32_t number) {
  size_t index;
  for (index = 0; __rosehip_numbered_functions[index].number != HIP_API_ID_NONE; ++index) {
    if (__rosehip_numbered_functions[index].number == number) return __rosehip_numbered_functions[index].name;
  }
  return "unknown";
}

static inline uint32_t hipApiIdByName(const char* name) {
  size_t index;
  for (index = 0; __rosehip_numbered_functions[index].number != HIP_API_ID_NONE; ++index) {
    if (strcmp(__rosehip_numbered_functions[index].name, name) == 0) break;
  }
  return __rosehip_numbered_functions[index].number;
}

#endif
