/* Names for moments and ranges of the host's time, which `rosehip trace` shows. Link with -lroctx64. */
#pragma once

#include <stdint.h>

#define ROCTX_VERSION_MAJOR 4
#define ROCTX_VERSION_MINOR 1

#ifdef __cplusplus
extern "C" {
#endif

typedef uint64_t roctx_range_id_t;

uint32_t roctx_version_major(void);
uint32_t roctx_version_minor(void);

void roctxMarkA(const char* text);

/* These nest within one thread. Each returns the range's depth from zero, and a pop with no range open returns -1. */
int roctxRangePushA(const char* text);
int roctxRangePop(void);

/* These may overlap, and any thread may stop one. */
roctx_range_id_t roctxRangeStartA(const char* text);
void roctxRangeStop(roctx_range_id_t range);

#ifdef __cplusplus
}
#endif

#define roctxMark(text) roctxMarkA(text)
#define roctxRangePush(text) roctxRangePushA(text)
#define roctxRangeStart(text) roctxRangeStartA(text)
