/* Some programs include this name directly. */
#include <hip/hip_vector_types.h>
