/* Direct solvers for sparse matrices. */
#ifndef HIPSOLVER_SPARSE_H
#define HIPSOLVER_SPARSE_H

#include "hipsolver-types.h"

typedef void* hipsparseMatDescr_t;

#include "../api/sparse_functions.h"

#endif
