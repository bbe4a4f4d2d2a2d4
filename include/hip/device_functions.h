/* The kernel language's built-in functions are all in hip_runtime.h. */
#include <hip/hip_runtime.h>
