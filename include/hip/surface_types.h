/* Surfaces have their types among those of the host API. */
#pragma once

#include <hip/driver_types.h>
