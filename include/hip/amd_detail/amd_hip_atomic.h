#pragma once

#include <hip/amd_detail/amd_device_functions.h>
#include <hip/kernel/atomics.h>
