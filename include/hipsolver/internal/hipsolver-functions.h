/* hipSOLVER's regular functions for dense matrices. */
#ifndef HIPSOLVER_FUNCTIONS_H
#define HIPSOLVER_FUNCTIONS_H

#include "hipsolver-types.h"

#include "../api/functions.h"

#endif
