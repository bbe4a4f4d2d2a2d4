/* The functions for descriptors. They come with all the others. */
#ifndef HIPSPARSE_GENERIC_AUXILIARY_H
#define HIPSPARSE_GENERIC_AUXILIARY_H

#include "hipsparse.h"

#endif
