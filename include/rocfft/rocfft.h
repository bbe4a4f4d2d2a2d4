/* rocFFT. Link with -lrocfft. */
#ifndef ROCFFT_H
#define ROCFFT_H

#include <stddef.h>
#ifdef __cplusplus
#include <cstddef>
#endif

#define ROCFFT_EXPORT

#include "api/types.h"

#include "api/functions.h"

#endif
