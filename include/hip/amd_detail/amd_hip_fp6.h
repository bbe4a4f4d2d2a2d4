/* Some programs include this name directly. */
#include <hip/hip_fp6.h>
