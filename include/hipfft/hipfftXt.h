/* hipFFT's plans for any type of data, its callbacks, and its transforms on several devices. */
#ifndef HIPFFTXT_H_
#define HIPFFTXT_H_

#include "hipfft.h"
#include "hiplibxt.h"

/* Each takes an array, an index, any element to store, the program's own data, and shared memory. */
typedef hipfftComplex (*hipfftCallbackLoadC)(void*, size_t, void*, void*);
typedef hipfftDoubleComplex (*hipfftCallbackLoadZ)(void*, size_t, void*, void*);
typedef hipfftReal (*hipfftCallbackLoadR)(void*, size_t, void*, void*);
typedef hipfftDoubleReal (*hipfftCallbackLoadD)(void*, size_t, void*, void*);
typedef void (*hipfftCallbackStoreC)(void*, size_t, hipfftComplex, void*, void*);
typedef void (*hipfftCallbackStoreZ)(void*, size_t, hipfftDoubleComplex, void*, void*);
typedef void (*hipfftCallbackStoreR)(void*, size_t, hipfftReal, void*, void*);
typedef void (*hipfftCallbackStoreD)(void*, size_t, hipfftDoubleReal, void*, void*);

#include "api/xt_types.h"

#include "api/xt_functions.h"

#endif
