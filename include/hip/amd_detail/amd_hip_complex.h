/* Some programs include this name directly. */
#include <hip/hip_complex.h>
