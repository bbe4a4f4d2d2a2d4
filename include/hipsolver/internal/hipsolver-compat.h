/* An older name of hipsolver-dense.h. */
#ifndef HIPSOLVER_COMPAT_H
#define HIPSOLVER_COMPAT_H

#warning "Include hipsolver-dense.h in place of hipsolver-compat.h."

#include "hipsolver-dense.h"

#endif
