/* Some programs include this name directly. */
#include <hip/hip_bf16.h>
