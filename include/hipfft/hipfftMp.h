/* hipFFT's transforms over several processes. */
#ifndef HIPFFT_MP_H
#define HIPFFT_MP_H

#include "hipfft.h"

#include "api/mp_types.h"

#include "api/mp_functions.h"

#endif
