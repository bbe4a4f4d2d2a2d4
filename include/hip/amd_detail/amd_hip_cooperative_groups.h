/* Some programs include this name directly. */
#include <hip/hip_cooperative_groups.h>
