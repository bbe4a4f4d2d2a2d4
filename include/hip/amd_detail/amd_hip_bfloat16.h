/* Some programs include this name directly. */
#include <hip/hip_bfloat16.h>
