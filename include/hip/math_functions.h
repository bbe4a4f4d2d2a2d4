/* The device's math functions are all in hip_runtime.h. */
#include <hip/hip_runtime.h>
