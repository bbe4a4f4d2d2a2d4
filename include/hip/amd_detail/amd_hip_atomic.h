/* Some programs include this name directly. */
#include <hip/hip_runtime.h>
