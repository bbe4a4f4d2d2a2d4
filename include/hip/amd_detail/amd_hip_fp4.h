/* Some programs include this name directly. */
#include <hip/hip_fp4.h>
