/* The functions for debugging. They come with all the others. */
#ifndef ROCSPARSE_DEBUGGING_H
#define ROCSPARSE_DEBUGGING_H

#include "rocsparse-functions.h"

#endif
