/* The functions with 64-bit sizes, whose arguments name the type of their elements. */
#ifndef HIPSOLVER_DENSE64_H
#define HIPSOLVER_DENSE64_H

#include "hipsolver-dense.h"

#include "../api/dense64_functions.h"

#endif
