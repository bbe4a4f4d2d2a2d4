// The parts of the library that are the same on every device.
#pragma once

#include "assembly.h"
#include "block.h"
#include "double_exponential.h"
#include "folds.h"
#include "half_math.h"
#include "image.h"
#include "integer.h"
#include "lane_mask.h"
#include "math.h"
#include "message.h"
#include "rounding.h"
#include "runtime.h"
#include "small_floats.h"
#include "trigonometry.h"
#include "wave.h"
