/* The functions for handles. They come with all the others. */
#ifndef HIPSPARSE_AUXILIARY_H
#define HIPSPARSE_AUXILIARY_H

#include "hipsparse.h"

#endif
