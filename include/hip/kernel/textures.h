/* Reading textures, through objects or references, and reading and writing surfaces. */
#pragma once

#include <hip/amd_detail/amd_surface_functions.h>
#include <hip/amd_detail/texture_fetch_functions.h>
#include <hip/amd_detail/texture_indirect_functions.h>
