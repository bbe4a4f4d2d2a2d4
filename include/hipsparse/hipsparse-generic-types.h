/* The types of hipSPARSE's generic functions. */
#ifndef HIPSPARSE_GENERIC_TYPES_H
#define HIPSPARSE_GENERIC_TYPES_H

#include "api/types.h"

#endif
