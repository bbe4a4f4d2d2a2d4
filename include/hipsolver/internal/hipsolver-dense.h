/* The same functions with cuSOLVER's parameters, whose names start with hipsolverDn. */
#ifndef HIPSOLVER_DENSE_H
#define HIPSOLVER_DENSE_H

#include "hipsolver-types.h"

typedef hipsolverHandle_t hipsolverDnHandle_t;

#include "../api/dense_functions.h"

#endif
