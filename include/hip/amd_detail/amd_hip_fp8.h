/* Some programs include this name directly. */
#include <hip/hip_fp8.h>
