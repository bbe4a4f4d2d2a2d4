/* The properties of a device, as HIP 5 laid them out. */
#pragma once

#include <hip/api/include_order.h>
#include <hip/api/old_properties_types.h>

#include <hip/api/old_properties_functions.h>
