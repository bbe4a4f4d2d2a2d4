// Assertions, the heap and the clocks.
#pragma once

#include "prelude.h"

EXPORT void __assert_fail(const char* condition, const char* file, u32 line, const char* function) {
  const struct {
    const char* file;
    u32 line;
    const char *function, *condition;
  } values = {file, line, function, condition};
  __rosehip_assert_fail("%s:%u: %s: Device-side assertion `%s' failed.\n", &values, sizeof values);
}

LOWER("debugtrap", void) { __builtin_trap(); }

EXPORT u64 __ockl_dm_alloc(u64 bytes) { return reinterpret_cast<u64>(__rosehip_malloc(bytes)); }
EXPORT void __ockl_dm_dealloc(u64 address) {
  if (address != 0) __rosehip_free(reinterpret_cast<void*>(address));
}

EXPORT u64 __ockl_cyclectr_u64() { return __rosehip_clock(); }
EXPORT u64 __ockl_steadyctr_u64() { return __rosehip_wall_clock(); }
LOWER("readcyclecounter", u64) { return __rosehip_clock(); }
LOWER("readsteadycounter", u64) { return __rosehip_wall_clock(); }
LOWER("amdgcn.s.memtime", u64) { return __rosehip_clock(); }
LOWER("amdgcn.s.memrealtime", u64) { return __rosehip_wall_clock(); }

// The instruction reads seven bits, and counts in units of 64 cycles.
LOWER("amdgcn.s.sleep", void, u32 units) { __rosehip_sleep((units & 127) * 64); }
