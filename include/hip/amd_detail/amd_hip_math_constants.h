/* Some programs include this name directly. */
#include <hip/hip_math_constants.h>
