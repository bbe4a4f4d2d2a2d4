/* The functions for roctx. They come with all the others. */
#ifndef ROCSPARSE_ROCTX_H
#define ROCSPARSE_ROCTX_H

#include "rocsparse-functions.h"

#endif
