/* The functions for handles and descriptors. They come with all the others. */
#ifndef ROCSPARSE_AUXILIARY_H
#define ROCSPARSE_AUXILIARY_H

#include "rocsparse-functions.h"

#endif
