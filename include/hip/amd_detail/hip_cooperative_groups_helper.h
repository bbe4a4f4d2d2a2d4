/* Some programs include this name directly. */
#include <hip/kernel/groups/queries.h>
