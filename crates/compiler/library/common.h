// The parts of the library that are the same on every device.
#pragma once

#include "block.h"
#include "integer.h"
#include "math.h"
#include "rounding.h"
#include "runtime.h"
#include "texture.h"
#include "wave.h"
