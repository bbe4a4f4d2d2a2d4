/* rocSOLVER. Link with -lrocsolver -lrocblas. */
#ifndef ROCSOLVER_H
#define ROCSOLVER_H

#include "rocsolver-aliases.h"
#include "rocsolver-export.h"
#include "rocsolver-extra-types.h"
#include "rocsolver-functions.h"
#include "rocsolver-version.h"

#endif
