/* The device properties of HIP 5 are declared with the rest of the host API. */
#pragma once

#include <hip/hip_runtime_api.h>
