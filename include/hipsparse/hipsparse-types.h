/* hipSPARSE's handles and enumerations. */
#ifndef HIPSPARSE_TYPES_H
#define HIPSPARSE_TYPES_H

#include "api/types.h"

#endif
