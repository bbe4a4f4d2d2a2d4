/* What hip_fp4.h and hip_fp6.h share. */
#pragma once

/* Their conversions take one of these and, like AMD's, round to nearest whichever it is. */
enum hipRoundMode { hipRoundNearest, hipRoundZero, hipRoundPosInf, hipRoundMinInf };
