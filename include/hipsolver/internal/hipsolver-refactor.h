/* Refactorisation of sparse matrices. */
#ifndef HIPSOLVER_REFACTOR_H
#define HIPSOLVER_REFACTOR_H

#include "hipsolver-types.h"

#include "../api/refactor_functions.h"

#endif
