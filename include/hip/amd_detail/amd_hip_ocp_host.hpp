/* Some programs include this name directly. AMD's holds the workings of its conversions. */
#include <hip/kernel/floats/microscaling.h>
