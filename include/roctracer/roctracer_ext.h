/* Says which part of a run is worth profiling. `rosehip trace` shows the calls as marks. Link with -lroctracer64. */
#pragma once

#include <stdint.h>

#define ROCTRACER_VERSION_MAJOR 4
#define ROCTRACER_VERSION_MINOR 1

#ifdef __cplusplus
extern "C" {
#endif

uint32_t roctracer_version_major(void);
uint32_t roctracer_version_minor(void);

void roctracer_start(void);
void roctracer_stop(void);

#ifdef __cplusplus
}
#endif
