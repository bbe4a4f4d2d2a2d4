/* The OpenGL calls are declared with the rest of the host API. They all return hipErrorNotSupported. */
#pragma once

#include <hip/hip_runtime_api.h>
